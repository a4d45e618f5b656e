"""The `start` command deals the first game to those who are there, at a table that has no set number of guests."""

from cardcli.cli.hosting.hosted_context import HostedContext
from cardcli.cli.playing.command_action import CommandAction


class Action(CommandAction[HostedContext]):
    """The room refuses this at any other table, and once a game has begun."""

    def run(self, arguments: list[str]) -> None:
        self.context.table.room.start_early(self.context.client)

    def help_text(self, usual: str) -> str | None:
        if self.context.update is not None or not self.context.table.room.permissions.early_start:
            return None
        return usual
