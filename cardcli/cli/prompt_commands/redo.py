"""The `redo` command brings back the decision that `undo` took last."""

from cardcli.cli.playing.command_action import CommandAction
from cardcli.cli.playing.prompt_context import PromptContext
from cardcli.match.match import Request


class Action(CommandAction[PromptContext]):
    """This leaves the work to the context, since a hosted table has its own rules on who may move."""

    def run(self, arguments: list[str]) -> Request | None:
        return self.context.redo()

    def help_text(self, usual: str) -> str | None:
        return usual if self.context.offers_undo else None
