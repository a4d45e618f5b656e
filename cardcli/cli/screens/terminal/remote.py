"""This module lets prompt_toolkit use the terminal of a guest, who has joined a hosted game over ssh.

Only the keys that a game uses get through. So no guest can open an editor or a shell on the host, or send it a signal.

A Bell is a flag that one thread sets (rings) to wake another that is waiting. It makes no sound.
"""

import asyncio
import contextlib
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import TextIO, cast

from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import Input
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output.vt100 import Vt100_Output

from cardcli.cli.screens.terminal.keyboard import Keyboard
from cardcli.cli.screens.terminal.tty import WhileSuspended
from cardcli.drawing.words import is_control
from cardcli.host.connection import Connection
from cardcli.system.bell import Bell, wait_for

_ONE_KEY = re.compile(
    r"""
    \x1b \[ [0-9;<]{0,16} [@-~]  # Most special keys and all clicks are Esc, [, some parameters and a final character.
    | \x1b O [A-Z]               # Some terminals send the arrows, Home and End as Esc, O and a letter.
    | .                          # Any other character is a key by itself.
    """,
    re.VERBOSE | re.DOTALL,
)

# This matches Esc, [ and parameters at the very end of the text, where the final character has yet to come.
_UNFINISHED_SEQUENCE = re.compile(r"\x1b\[[0-9;<]{0,16}\Z")
_MAX_SEQUENCE_LENGTH = 20

# This matches a press (M) or a release (m) of the left button, at a column and a row.
_LEFT_CLICK = re.compile(r"\x1b\[<0;[0-9]{1,3};[0-9]{1,3}[Mm]")

_ALLOWED_SPECIAL_KEYS = {
    # These answer a question, or leave it.
    Keys.Enter,
    Keys.ControlJ,
    Keys.Escape,
    Keys.ControlD,
    # These move among the choices, or scroll.
    Keys.Tab,
    Keys.BackTab,
    Keys.Up,
    Keys.Down,
    Keys.Left,
    Keys.Right,
    Keys.PageUp,
    Keys.PageDown,
    # These edit the line.
    Keys.Backspace,
    Keys.Delete,
    Keys.Home,
    Keys.End,
    Keys.ControlA,
    Keys.ControlE,
    Keys.ControlU,
    Keys.ControlW,
}


@contextlib.contextmanager
def guest_terminal(connection: Connection, bell: Bell) -> Iterator[Keyboard]:
    """Send this thread's prompts to the guest for as long as the block lasts, and yield the guest's keyboard.

    The bell is the one that rings when news, such as another player's move, must end a prompt.
    """

    def window_size() -> Size:
        columns, rows = connection.size
        return Size(rows=rows, columns=columns)

    guest_input = GuestKeys(connection)
    guest_output = Vt100_Output(cast("TextIO", connection), window_size, term=connection.terminal, enable_cpr=False)
    try:
        with create_app_session(guest_input, guest_output):
            yield _GuestKeyboard(guest_input, connection, bell)
    finally:
        clear_typeahead(guest_input)


class GuestKeys(Input):
    """GuestKeys are prompt_toolkit's source of key presses for one guest.

    They parse the keys themselves, because prompt_toolkit's parser would keep an endless paste or escape in memory.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._unfinished_sequence = ""

    def read_keys(self) -> list[KeyPress]:
        """Return the allowed keys that have come since the last call. A key that is cut short waits for its rest."""
        text = self._unfinished_sequence + self._connection.take()
        self._unfinished_sequence = _unfinished_sequence_at_end(text)
        finished_text = text.removesuffix(self._unfinished_sequence)

        presses = []
        for sequence in _ONE_KEY.findall(finished_text):
            if press := _allowed_key_press(sequence):
                presses.append(press)
        return presses

    @property
    def closed(self) -> bool:
        """Tell whether the guest's input has ended and all of it has been read."""
        return self._connection.is_exhausted

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        """Have the running event loop call the function whenever input arrives, for as long as the block lasts."""
        loop = asyncio.get_running_loop()
        return self._connection.arrival.listening(lambda: loop.call_soon_threadsafe(input_ready_callback))

    def detach(self) -> AbstractContextManager[None]:
        """Do nothing, because no other program ever borrows a guest's input."""
        return contextlib.nullcontext()

    def raw_mode(self) -> AbstractContextManager[None]:
        """Do nothing, because the guest's own ssh sets the mode of their terminal."""
        return contextlib.nullcontext()

    def cooked_mode(self) -> AbstractContextManager[None]:
        """Do nothing, because the guest's own ssh sets the mode of their terminal."""
        return contextlib.nullcontext()

    def fileno(self) -> int:
        """Raise NotImplementedError, because a guest's input is no file."""
        raise NotImplementedError

    def typeahead_hash(self) -> str:
        """Return the name under which prompt_toolkit keeps this guest's typeahead apart from everybody else's."""
        return f"guest-{id(self)}"


def _unfinished_sequence_at_end(text: str) -> str:
    match = _UNFINISHED_SEQUENCE.search(text[-_MAX_SEQUENCE_LENGTH:])
    return match[0] if match else ""


def _allowed_key_press(sequence: str) -> KeyPress | None:
    """Return the key press that these characters stand for, or None if it is not one that a guest may use."""
    if _LEFT_CLICK.fullmatch(sequence):
        return KeyPress(Keys.Vt100MouseEvent, sequence)
    special_key = ANSI_SEQUENCES.get(sequence)
    if special_key in _ALLOWED_SPECIAL_KEYS:
        return KeyPress(special_key, sequence)
    if len(sequence) == 1 and not is_control(sequence):
        return KeyPress(sequence)
    return None


class _GuestKeyboard(Keyboard):
    """A _GuestKeyboard waits on a guest's connection, and never touches the host's own terminal or process."""

    def __init__(self, source: GuestKeys, connection: Connection, bell: Bell) -> None:
        super().__init__(source, bell)
        self._connection = connection

    def captured(self, *, discard_unread: bool, while_suspended: WhileSuspended) -> AbstractContextManager[None]:
        """Do nothing, because the guest's own ssh has already turned off the echo."""
        return contextlib.nullcontext()

    def suspend_process(self) -> None:
        """Do nothing, because a guest must not stop the host."""

    def _wait_for_input(self, seconds: float, bells: Sequence[Bell]) -> bool:
        if seconds:
            wait_for(self._connection.arrival, self._connection.departure, *bells, seconds=seconds)
        return self._connection.arrival.is_rung
