"""This module asks a guest for their name, on their own screen, and lets them into the room under it."""

import contextlib

from cardcli import games
from cardcli.cli.hosting.hosted_table import HostedTable
from cardcli.cli.screens.shared import SharedScreen
from cardcli.cli.screens.terminal.prompt_keys import HELP_KEY
from cardcli.core.view import Prompt
from cardcli.errors import BadInput
from cardcli.host.client import Client
from cardcli.host.flooding import Throttle
from cardcli.system.bell import Bell, Woken

_PROMPT = Prompt("Your name?", tips=("Enter joins · quit leaves",), takes_commands=False)


def enter_under_a_typed_name(table: HostedTable, screen: SharedScreen, bell: Bell) -> Client | None:
    """Ask until the room accepts a name. Return None if the guest leaves instead, or if the bell rings."""
    banner = games.load_game(table.rules.declaration).view.BANNER
    throttle = Throttle()
    with screen.opened(banner, None), contextlib.suppress(Woken):
        while True:
            throttle.rest(bell)
            screen.say(_welcome(table))
            answer = screen.ask(_PROMPT)
            if answer is None or answer.strip().lower() == "quit":
                return None
            if answer.strip() in ("", HELP_KEY):
                continue
            try:
                return table.room.enter(answer)
            except BadInput as refusal:
                screen.say([str(refusal)], refusal=True)
    return None


def _welcome(table: HostedTable) -> list[str]:
    attendance = table.room.attendance()
    lines = table.attendance_lines()
    if attendance.away or attendance.replaced:
        lines.append("To go back to your seat, type the same name as before. Under a new name, you watch.")
    elif attendance.free_seats == 0:
        lines.append("The seats are full, but you can watch.")
    return lines
