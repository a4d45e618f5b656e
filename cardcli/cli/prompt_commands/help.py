"""The `help` command lists what can be typed at this prompt."""

from cardcli.cli.playing.command_action import CommandAction, action_for
from cardcli.cli.playing.prompt_context import PromptContext

_WORD_COLUMN_WIDTH = 11


class Action(CommandAction[PromptContext]):
    """This lists the game's own moves, and then the commands."""

    def run(self, arguments: list[str]) -> None:
        entries: list[tuple[str, str]] = []
        perspective = self.context.perspective
        if perspective and not perspective.is_over:
            entries += perspective.view.help_entries(perspective.setup)
        elif perspective and perspective.setup.scorepad and perspective.game.scorekeeping:
            entries += perspective.game.scorekeeping.help_entries
        for command in self.context.commands():
            text = action_for(command, self.context).help_text(command.help)
            if text is not None:
                entries.append((command.word, text))
        self.context.screen.say([f"{typed + ':':{_WORD_COLUMN_WIDTH}} {text}" for typed, text in entries])

    def help_text(self, usual: str) -> None:
        """Leave help out of its own list."""
