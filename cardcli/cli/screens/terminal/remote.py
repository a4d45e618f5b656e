"""This module lets prompt_toolkit use the terminal of a guest, who has joined a hosted game over ssh.

A Bell is a flag that one thread sets (rings) to wake another that is waiting. It makes no sound.
"""

import contextlib
import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from typing import TextIO, cast

from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

from cardcli.cli.screens.terminal.guest_keys import GuestKeys
from cardcli.cli.screens.terminal.keyboard import Keyboard
from cardcli.cli.screens.terminal.tty import WhileSuspended
from cardcli.host.connection import Connection
from cardcli.system.bell import Bell, wait_for


@contextlib.contextmanager
def guest_terminal(connection: Connection, bell: Bell) -> Iterator[Keyboard]:
    """Send this thread's prompts to the guest for as long as the block lasts, and yield the guest's keyboard.

    The bell is the one that rings when news, such as another player's move, must end a prompt.
    """

    def window_size() -> Size:
        columns, rows = connection.size
        return Size(rows=rows, columns=columns)

    guest_input = GuestKeys(connection, bell)
    guest_output = Vt100_Output(
        cast("TextIO", connection),
        window_size,
        term=connection.terminal,
        default_color_depth=_color_depth(connection),
        enable_cpr=False,
    )
    try:
        with create_app_session(guest_input, guest_output):
            yield _GuestKeyboard(guest_input, connection, bell)
    finally:
        clear_typeahead(guest_input)


def _color_depth(connection: Connection) -> ColorDepth | None:
    """Return no colour if the host or the guest has set NO_COLOR. None leaves it to the type of the terminal."""
    if os.environ.get("NO_COLOR") or connection.wants_no_color:
        return ColorDepth.MONOCHROME
    return None


class _GuestKeyboard(Keyboard):
    """A _GuestKeyboard waits on a guest's connection, and never touches the host's own terminal or process."""

    def __init__(self, source: GuestKeys, connection: Connection, bell: Bell) -> None:
        super().__init__(source, bell)
        self._guest_keys = source
        self._connection = connection

    def captured(self, *, discard_unread: bool, while_suspended: WhileSuspended) -> AbstractContextManager[None]:
        """Do nothing, because the guest's own ssh has already turned off the echo."""
        return contextlib.nullcontext()

    def suspend_process(self) -> None:
        """Do nothing, because a guest must not stop the host."""

    def drop_all_keys(self) -> None:
        """Drop whatever has been typed since the last prompt, even if that is more than one read would take."""
        self._guest_keys.drop_unread()
        super().drop_all_keys()

    def _wait_for_input(self, seconds: float, bells: Sequence[Bell]) -> bool:
        if seconds:
            wait_for(self._connection.arrival, self._connection.departure, *bells, seconds=seconds)
        return self._connection.arrival.is_rung
