"""This module lets guests join a hosted table with ssh, and gives each of them a screen."""

import contextlib
import functools
from collections.abc import Iterator

from cardcli.cli.hosting.client_loop import ClientLoop
from cardcli.cli.hosting.hosted_table import HostedTable
from cardcli.cli.screens import output
from cardcli.cli.screens.shared import SharedPlain, SharedScreen
from cardcli.cli.screens.terminal.remote import guest_terminal
from cardcli.cli.screens.terminal.shared import SharedTerminal
from cardcli.cli.screens.typed_lines import GuestLines
from cardcli.core import rule_names
from cardcli.errors import BadInput
from cardcli.host import addresses
from cardcli.host.client import Client
from cardcli.host.connection import Connection

_ADDRESSES_IN_INVITATION = 3
_STANDARD_SSH_PORT = 22


@contextlib.contextmanager
def listen(table: HostedTable) -> Iterator[list[str]]:
    """Run the ssh server for as long as the block lasts, and yield the lines that tell guests how to join."""
    from cardcli.host.server import Server  # It needs the `host` extra, whose absence is reported before this runs.

    with Server(table.address, table.code_check, functools.partial(_serve, table)) as server:
        yield _invitation(table, server.port, server.fingerprint)


def _invitation(table: HostedTable, port: int, fingerprint: str) -> list[str]:
    ssh = "ssh" if port == _STANDARD_SSH_PORT else f"ssh -p {port}"
    lines = [f"{rule_names.heading(table.rules)}. Friends join with this, and their own name for NAME:"]
    for address in addresses.reachable_addresses(table.address)[:_ADDRESSES_IN_INVITATION]:
        lines.append(f"  {ssh} NAME@{address}")
    return [
        *lines,
        f"Table code: {table.code_check.code}",
        "That is their password. The first time, ssh asks them to trust this key:",
        f"  {fingerprint}",
        addresses.describe_reach(table.address),
    ]


def _serve(table: HostedTable, connection: Connection) -> int:
    """Run one guest's screen, in a thread of its own, and return the exit status for their ssh."""
    room = table.room
    with output.redirected_to_guest(connection):
        try:
            client = room.enter(connection.name)
        except BadInput as refusal:
            output.say(str(refusal))
            return 1

        leave = functools.partial(room.leave, client)
        try:
            # If the connection drops, the seat is given up at once, even while this thread is stuck writing.
            with connection.departure.listening(leave), _screen_for(table, connection, client) as screen:
                loop = ClientLoop(table, client, screen)
                loop.run()
        finally:
            leave()

        if room.is_closed and loop.game_is_unfinished:
            output.say("The host has closed the table. The game is saved there.")
        elif room.is_closed:
            output.say("The host has closed the table.")
        elif client.has_seat and loop.game_is_unfinished:
            output.say("Your seat is kept. To go on, join again under the same name.")
        return 0


@contextlib.contextmanager
def _screen_for(table: HostedTable, connection: Connection, client: Client) -> Iterator[SharedScreen]:
    """Yield a screen that redraws if the guest has a terminal that can, and otherwise one of whole lines."""
    if connection.terminal is None or output.is_dumb(connection.terminal):
        yield SharedPlain(GuestLines(connection), client.bell)
        return
    with guest_terminal(connection, client.bell) as keys:
        yield SharedTerminal(table.pace, mouse=True, keys=keys, bell=client.bell, is_behind=lambda: client.is_behind)
