"""This module passes one guest's input and output between the server's thread and the thread of the guest's screen.

A Bell is a flag that one thread sets (rings) to wake another that is waiting. It makes no sound.
"""

import codecs
import io
import re
import threading
from collections.abc import Callable
from typing import NamedTuple

from cardcli.host.limits import MAX_UNREAD, WINDOW_COLUMNS, WINDOW_ROWS
from cardcli.system.bell import Bell

_CTRL_C = "\x03"


class WindowSize(NamedTuple):
    """A WindowSize is the size of a guest's terminal, in characters."""

    columns: int
    rows: int


_DEFAULT_SIZE = WindowSize(columns=80, rows=24)


class Connection(io.TextIOBase):
    """A Connection holds what a guest has typed, and is also a text stream that leads to the guest's screen.

    The server's thread calls `resize`, `feed`, `end_input` and `disconnect`. The screen's thread calls `take` and
    `write`. So a client that takes no output blocks only the thread of its own screen.
    """

    encoding = "utf-8"

    def __init__(self, name: str, send: Callable[[bytes], None], want_more: Callable[[], None]) -> None:
        """Take the name under which the guest logged in, and two functions of the server's.

        `send` sends bytes to the guest. `want_more` asks the server to read on after `feed` has told it to stop.
        """
        self.name = name
        self.terminal: str | None = None  # This is the type of the guest's terminal, or None if there is none.
        self.size = _DEFAULT_SIZE
        self.arrival = Bell()  # This rings when input comes, and when it ends.
        self.departure = Bell()  # This rings when the guest presses Ctrl-C or is disconnected.
        self.can_send = threading.Event()  # The server clears this while the client is behind with its output.
        self.can_send.set()

        self._send = send
        self._want_more = want_more
        self._decoder = codecs.getincrementaldecoder("utf-8-sig")(errors="replace")
        self._unread = ""
        self._unread_lock = threading.Lock()
        self._has_input_ended = False

    def resize(self, columns: int, rows: int) -> None:
        """Record the size of the guest's window, held within the limits. A 0 means that the client doesn't know."""
        self.size = WindowSize(
            columns=_clamp(columns or _DEFAULT_SIZE.columns, WINDOW_COLUMNS),
            rows=_clamp(rows or _DEFAULT_SIZE.rows, WINDOW_ROWS),
        )

    def feed(self, data: bytes) -> bool:
        """Store bytes from the guest, and tell whether there is room for more. If not, `want_more` will say when."""
        with self._unread_lock:
            text = self._decoder.decode(data)
            self._unread += text
            has_room = len(self._unread) < MAX_UNREAD
        if self.terminal is not None and _CTRL_C in text:
            self.departure.ring()
        else:
            self.arrival.ring()
        return has_room

    def end_input(self) -> None:
        """Record that the guest will send nothing more. They may still be watching."""
        self._has_input_ended = True
        self.arrival.ring()

    def disconnect(self) -> None:
        """Record that the guest is gone, and wake the screen's thread whether it waits to read or to write."""
        self.departure.ring()
        self.end_input()
        self.can_send.set()

    @property
    def is_exhausted(self) -> bool:
        """Tell whether the input has ended and all of it has been taken."""
        return self._has_input_ended and not self._unread

    def take(self) -> str:
        """Return what the guest has typed since the last call, without waiting for more."""
        self.arrival.clear()
        with self._unread_lock:
            text = self._unread
            self._unread = ""
        if len(text) >= MAX_UNREAD:
            self._want_more()
        if self._has_input_ended:
            # The bell stays rung from here on, so that nobody waits for input that will never come.
            self.arrival.ring()
        return text

    def write(self, text: str, /) -> int:
        """Send the text to the guest, and wait first if the client is behind with its output."""
        if not text:
            return 0
        self.can_send.wait()
        outgoing = text
        if self.terminal is not None:
            # The guest's terminal is in raw mode, where a line feed alone doesn't return to the first column.
            outgoing = re.sub("\r?\n", "\r\n", text)
        self._send(outgoing.encode(errors="replace"))
        return len(text)


def _clamp(number: int, allowed: range) -> int:
    return min(max(number, allowed[0]), allowed[-1])
