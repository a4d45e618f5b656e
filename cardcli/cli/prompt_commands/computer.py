"""The `computer` command lets the host give empty seats to a computer, as in `computer Bo perfect`."""

from cardcli.cli.hosting.hosted_context import HostedContext
from cardcli.cli.playing.command_action import CommandAction


class Action(CommandAction[HostedContext]):
    """This reads the last argument as a level if it is one, and the rest as the name of a guest who is away."""

    def run(self, arguments: list[str]) -> None:
        context = self.context
        declaration = context.rules.declaration
        level = None
        if arguments and declaration.has_decisions and arguments[-1] in declaration.strategies:
            level = arguments[-1]
            arguments = arguments[:-1]
        context.table.room.hand_to_computer(context.client, " ".join(arguments), level)

    def help_text(self, usual: str) -> str | None:
        if not self.context.client.is_host:
            return None
        return usual
