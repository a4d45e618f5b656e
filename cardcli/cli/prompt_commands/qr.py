"""The `qr` command shows the QR code again, for somebody who comes once the game has begun."""

from cardcli.cli.hosting.hosted_context import HostedContext
from cardcli.cli.playing.command_action import CommandAction
from cardcli.errors import IllegalMove


class Action(CommandAction[HostedContext]):
    """Only the host may see it, because it holds the table code."""

    def run(self, arguments: list[str]) -> None:
        if not self._has_a_code():
            raise IllegalMove(
                "Only the host's terminal has a QR code, and only with --web. who gives the ways to join."
            )
        self.context.show_qr_code()

    def help_text(self, usual: str) -> str | None:
        return usual if self._has_a_code() else None

    def _has_a_code(self) -> bool:
        context = self.context
        return context.client.is_host and context.table.draw_posters is not None and context.screen.draws_pictures
