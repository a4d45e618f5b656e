"""The `undo` command takes back the last decision that a person made."""

from cardcli.cli.playing.command_action import CommandAction
from cardcli.cli.playing.prompt_context import PromptContext
from cardcli.core.prompt_commands import Place
from cardcli.match.match import Request


class Action(CommandAction[PromptContext]):
    """This leaves the work to the context, since a hosted table has its own rules on who may undo."""

    def run(self, arguments: list[str]) -> Request | None:
        return self.context.undo()

    def help_text(self, usual: str) -> str | None:
        context = self.context
        if not context.offers_undo:
            return None
        if context.place is Place.HOSTED:
            return "take back your last decision; assisted too"
        if context.perspective and context.perspective.setup.scorepad:
            return "take back the last thing typed"
        return usual
