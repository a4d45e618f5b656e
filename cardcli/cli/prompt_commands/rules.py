"""The `rules` command explains the rules that are in play."""

from cardcli.cli.playing.command_action import CommandAction
from cardcli.cli.playing.prompt_context import PromptContext


class Action(CommandAction[PromptContext]):
    """This works before the game has begun, too."""

    def run(self, arguments: list[str]) -> None:
        self.context.screen.say(self.context.rules.explain())
