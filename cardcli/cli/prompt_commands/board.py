"""The `board` command shows the whole position again."""

from cardcli.cli.playing.command_action import CommandAction
from cardcli.cli.playing.prompt_context import PromptContext


class Action(CommandAction[PromptContext]):
    """This leaves it to the screen whether to draw the position or to tell it in sentences."""

    def run(self, arguments: list[str]) -> None:
        self.context.screen.board(self.context.game_on_screen())

    def help_text(self, usual: str) -> str | None:
        if self.context.perspective is None:
            return None
        return usual
