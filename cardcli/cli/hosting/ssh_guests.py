"""This module lets guests join a hosted table with ssh, and gives each of them a screen."""

import contextlib
import functools
from collections.abc import Callable, Iterator

from cardcli.cli.hosting.client_loop import ClientLoop
from cardcli.cli.hosting.hosted_table import HostedTable
from cardcli.cli.hosting.name_question import enter_under_a_typed_name
from cardcli.cli.screens import output
from cardcli.cli.screens.shared import SharedPlain, SharedScreen
from cardcli.cli.screens.terminal.remote import guest_terminal
from cardcli.cli.screens.terminal.shared import SharedTerminal
from cardcli.cli.screens.typed_lines import GuestLines
from cardcli.errors import BadInput
from cardcli.host import addresses
from cardcli.host.client import Client
from cardcli.host.connection import Connection
from cardcli.saves import own_rules
from cardcli.system.bell import Bell

# ssh refuses many names, such as O'Brien. So all are invited to log in under this one, and are then asked their own.
# Any other login name is taken as the guest's name.
_LOGIN_FOR_EVERYBODY = "join"

_STANDARD_SSH_PORT = 22


@contextlib.contextmanager
def listen(table: HostedTable) -> Iterator[list[str]]:
    """Run the ssh server for as long as the block lasts, if it is wanted. Yield the lines on how to join."""
    address = table.terms.ssh_address
    if address is None:
        yield []
        return

    from cardcli.host.server import Server  # It needs the `host` extra, whose absence is reported before this runs.

    with Server(address, table.code_check, functools.partial(_serve, table)) as server:
        yield _invitation(table, address, server.port, server.fingerprint)


def _invitation(table: HostedTable, address: addresses.ListenAddress, port: int, fingerprint: str) -> list[str]:
    ssh = "ssh" if port == _STANDARD_SSH_PORT else f"ssh -p {port}"
    return [
        f"{own_rules.heading(table.rules)}. Friends join with this, and are then asked their name:",
        f"  {ssh} {_LOGIN_FOR_EVERYBODY}@{addresses.likeliest_address(address)}",
        f"Table code: {table.code_check.code}",
        "That is their password. The first time, ssh asks them to trust this key:",
        f"  {fingerprint}",
        *addresses.describe_addresses(address, "--listen"),
    ]


def _serve(table: HostedTable, connection: Connection) -> int:
    """Run one guest's screen, in a thread of its own, and return the exit status for their ssh."""
    with output.redirected_to_guest(connection):
        return _Guest(table, connection).serve()


class _Guest:
    """A _Guest is somebody who has given the table code. They enter the room, play or watch, and are told goodbye."""

    def __init__(self, table: HostedTable, connection: Connection) -> None:
        self._table = table
        self._room = table.room
        self._connection = connection
        # A pipe sends the name and the moves together, so the same lines must serve both screens.
        self._lines = GuestLines(connection)

    def serve(self) -> int:
        """Serve the guest until they leave, and return the exit status for their ssh."""
        try:
            client = self._enter()
        except BadInput as refusal:
            output.say(str(refusal))
            return 1
        if client is None:
            self._say_goodbye(has_seat=False)
            return 1

        self._play(client)
        self._say_goodbye(client.has_seat)
        if self._connection.has_flooded:
            self._room.tell_host(f"{client.name} was dropped for sending too much.")
            return 1
        return 0

    def _enter(self) -> Client | None:
        """Let the guest into the room. Return None if they go, or the room closes, before they have given a name."""
        if self._connection.login_name != _LOGIN_FOR_EVERYBODY:
            return self._room.enter(self._connection.login_name)
        bell = Bell()
        with (
            self._connection.departure.listening(bell.ring),
            self._room.closing.listening(bell.ring),
            self._screen(bell, is_behind=lambda: False) as screen,
        ):
            return enter_under_a_typed_name(self._table, screen, bell)

    def _play(self, client: Client) -> None:
        """Show the game until the guest leaves the room."""
        leave = functools.partial(self._room.leave, client)
        try:
            # If the connection drops, the seat is given up at once, even while this thread is stuck writing.
            with (
                self._connection.departure.listening(leave),
                self._screen(client.bell, lambda: client.is_behind) as screen,
            ):
                ClientLoop(self._table, client, screen).run()
        finally:
            leave()

    def _say_goodbye(self, has_seat: bool) -> None:
        game_is_unfinished = self._room.has_unfinished_game
        if self._connection.has_flooded:
            output.say("You were dropped, because you sent more than a host takes at once.")
        if self._room.is_closed and game_is_unfinished:
            output.say("The host has closed the table. The game is saved there.")
        elif self._room.is_closed:
            output.say("The host has closed the table.")
        elif has_seat and game_is_unfinished:
            output.say("Your seat is kept. To go on, join again under the same name.")

    @contextlib.contextmanager
    def _screen(self, bell: Bell, is_behind: Callable[[], bool]) -> Iterator[SharedScreen]:
        """Yield a screen that redraws if the guest has a terminal that can, and otherwise one of whole lines."""
        terminal = self._connection.terminal
        if terminal is None or output.is_dumb(terminal):
            yield SharedPlain(self._lines, bell)
            return
        with guest_terminal(self._connection, bell) as keys:
            yield SharedTerminal(self._table.pace, mouse=True, keys=keys, bell=bell, is_behind=is_behind)
