"""The `quit` command leaves the game, the drill or the hosted table."""

from cardcli.cli.playing.command_action import CommandAction
from cardcli.cli.playing.prompt_context import PromptContext
from cardcli.match.match import Request


class Action(CommandAction[PromptContext]):
    """This has nothing to save, as every move was saved when it was made."""

    def run(self, arguments: list[str]) -> Request:
        return Request.QUIT

    def help_text(self, usual: str) -> str:
        return self.context.what_quitting_does() or usual
