"""A guest's terminal. Only the keys that a game uses get through, so none reaches an editor, a shell or a signal."""

import asyncio
import contextlib
import re
from collections.abc import Callable, Iterator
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

from cardcli.cli.screens.terminal.keyboard import Away, Keyboard
from cardcli.drawing.words import is_control
from cardcli.host.connection import Connection
from cardcli.system.bell import Bell, wait_for

_KEY = re.compile(r"\x1b\[[0-9;<]{0,16}[@-~]|\x1bO[A-Z]|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b\[[0-9;<]{0,16}\Z")
_CLICK = re.compile(r"\x1b\[<0;[0-9]{1,3};[0-9]{1,3}[Mm]")
_USED = {
    *(Keys.Enter, Keys.ControlJ, Keys.Escape, Keys.Tab, Keys.BackTab, Keys.Backspace, Keys.Delete, Keys.ControlD),
    *(Keys.Up, Keys.Down, Keys.Left, Keys.Right, Keys.PageUp, Keys.PageDown, Keys.Home, Keys.End),
    *(Keys.ControlA, Keys.ControlE, Keys.ControlU, Keys.ControlW),
}


def _pressed(data: str) -> KeyPress | None:
    if _CLICK.fullmatch(data):
        return KeyPress(Keys.Vt100MouseEvent, data)
    if (key := ANSI_SEQUENCES.get(data)) in _USED:
        return KeyPress(key, data)
    return KeyPress(data) if len(data) == 1 and not is_control(data) else None


class GuestKeys(Input):
    """prompt_toolkit's own parser would keep an endless paste or escape in memory."""

    def __init__(self, line: Connection) -> None:
        self._line, self._rest = line, ""

    def read_keys(self) -> list[KeyPress]:
        text = self._rest + self._line.take()
        self._rest = unfinished[0] if (unfinished := _UNFINISHED.search(text[-20:])) else ""
        return [key for data in _KEY.findall(text[: len(text) - len(self._rest)]) if (key := _pressed(data))]

    @property
    def closed(self) -> bool:
        return self._line.is_spent

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        loop = asyncio.get_running_loop()
        return self._line.arrival.heard(lambda: loop.call_soon_threadsafe(input_ready_callback))

    def detach(self) -> AbstractContextManager[None]:
        return contextlib.nullcontext()

    raw_mode = cooked_mode = detach

    def fileno(self) -> int:
        raise NotImplementedError

    def typeahead_hash(self) -> str:
        return f"guest-{id(self)}"


class _GuestKeyboard(Keyboard):
    def __init__(self, source: GuestKeys, line: Connection, bell: Bell) -> None:
        super().__init__(source, bell)
        self._line = line

    def taken(self, discard: bool, away: Away) -> AbstractContextManager[None]:
        return contextlib.nullcontext()

    def suspend(self) -> None:
        pass

    def _key_comes(self, seconds: float, *bells: Bell) -> bool:
        if seconds:
            wait_for(self._line.arrival, self._line.parting, *bells, seconds=seconds)
        return self._line.arrival.is_rung


@contextlib.contextmanager
def guest_terminal(line: Connection, bell: Bell) -> Iterator[Keyboard]:
    """In this block, and this thread, prompts go to the guest."""
    source = GuestKeys(line)
    screen = Vt100_Output(cast("TextIO", line), lambda: Size(*line.size[::-1]), line.terminal, enable_cpr=False)
    try:
        with create_app_session(source, screen):
            yield _GuestKeyboard(source, line, bell)
    finally:
        clear_typeahead(source)
