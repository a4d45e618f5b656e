"""This module passes one guest's input and output between the server's thread and the thread of the guest's screen.

A Bell is a flag that one thread sets (rings) to wake another that is waiting. It makes no sound.
"""

import codecs
import io
import re
import threading
from collections.abc import Callable
from typing import NamedTuple

from cardcli.host import limits
from cardcli.system.bell import Bell

_CTRL_C = "\x03"


class WindowSize(NamedTuple):
    """A WindowSize is the size of a guest's terminal, in characters."""

    columns: int
    rows: int


_DEFAULT_SIZE = WindowSize(columns=80, rows=24)


class Connection(io.TextIOBase):
    """A Connection holds what a guest has typed, and is also a text stream that leads to the guest's screen.

    The server's thread calls `resize`, `feed`, `take_output`, `end_input` and `disconnect`. The screen's thread calls
    `take` and `write`. So a client that takes no output blocks only the thread of its own screen.
    """

    encoding = "utf-8"

    def __init__(self, login_name: str, on_output: Callable[[], None]) -> None:
        """Take the name under which the guest logged in, and a function that tells the server to `take_output`."""
        self.login_name = login_name
        self.terminal: str | None = None  # This is the type of the guest's terminal, or None if there is none.
        self.size = _DEFAULT_SIZE
        self.wants_no_color = False
        self.has_flooded = False  # This is true once the guest has been dropped for sending too much.
        self.arrival = Bell()  # This rings when input comes, and when it ends.
        self.departure = Bell()  # This rings when the guest presses Ctrl-C, is dropped or is disconnected.
        self.can_send = threading.Event()  # The server clears this while the client is behind with its output.
        self.can_send.set()

        self._on_output = on_output
        self._unsent = bytearray()
        self._unsent_lock = threading.Lock()
        self._decoder = codecs.getincrementaldecoder("utf-8-sig")(errors="replace")
        self._unread = ""
        self._unread_lock = threading.Lock()
        self._has_input_ended = False

    def resize(self, columns: int, rows: int) -> None:
        """Record the size of the guest's window, held within the limits. A 0 means that the client doesn't know."""
        self.size = WindowSize(
            columns=_clamp(columns or _DEFAULT_SIZE.columns, limits.WINDOW_COLUMNS),
            rows=_clamp(rows or _DEFAULT_SIZE.rows, limits.WINDOW_ROWS),
        )

    def feed(self, data: bytes) -> None:
        """Store bytes from the guest, and drop the guest if too much then lies unread."""
        with self._unread_lock:
            if self.has_flooded:
                return
            text = self._decoder.decode(data)
            self._unread += text
            is_too_much = len(self._unread) > limits.MAX_UNREAD
        if is_too_much:
            self.drop_for_flooding()
        elif self.terminal is not None and _CTRL_C in text:
            self.departure.ring()
        else:
            self.arrival.ring()

    def drop_for_flooding(self) -> None:
        """Discard the guest's input, now and from now on, and make them leave. They can still be sent a message."""
        with self._unread_lock:
            self.has_flooded = True
            self._unread = ""
        self.departure.ring()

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

    def take(self, most: int = limits.MAX_UNREAD) -> str:
        """Return up to this many characters of what the guest has typed, without waiting for more."""
        self.arrival.clear()
        with self._unread_lock:
            text = self._unread[:most]
            self._unread = self._unread[most:]
        # The bell stays rung at the end of the input too, so that nobody waits for input that will never come.
        if self._unread or self._has_input_ended:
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
        with self._unsent_lock:
            is_server_told = len(self._unsent) > 0
            self._unsent += outgoing.encode(errors="replace")
        # A message to the server for every write would pile up, and keep it from reading anybody's input.
        if not is_server_told:
            self._on_output()
        return len(text)

    def take_output(self) -> bytes:
        """Return all that has been written since the last call."""
        with self._unsent_lock:
            output = bytes(self._unsent)
            self._unsent.clear()
        return output


def _clamp(number: int, allowed: range) -> int:
    return min(max(number, allowed[0]), allowed[-1])
