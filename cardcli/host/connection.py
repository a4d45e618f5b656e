"""One guest's connection, between the server's thread and their screen's."""

import codecs
import io
import re
import threading
from collections.abc import Callable

from cardcli.host.limits import COLUMNS, MAX_UNREAD, ROWS
from cardcli.system.bell import Bell

_CTRL_C = "\x03"


def _within(size: int, usual: int, allowed: range) -> int:
    return min(max(size or usual, allowed[0]), allowed[-1])


class Connection(io.TextIOBase):
    """As a stream, it leads to their screen. A client that takes no output blocks only the thread that writes here."""

    encoding = "utf-8"

    def __init__(self, name: str, send: Callable[[bytes], None], want_more: Callable[[], None]) -> None:
        self.name, self._send, self._want_more = name, send, want_more
        self.terminal: str | None = None  # its type, if they have one
        self.size = 80, 24
        self.arrival, self.parting = Bell(), Bell()
        self.has_room = threading.Event()
        self.has_room.set()
        self._decoder = codecs.getincrementaldecoder("utf-8-sig")("replace")
        self._unread, self._has_ended, self._lock = "", False, threading.Lock()

    def resize(self, columns: int, rows: int) -> None:
        self.size = _within(columns, 80, COLUMNS), _within(rows, 24, ROWS)

    def feed(self, data: bytes) -> bool:
        """Whether more is welcome. If not, `want_more` tells when."""
        with self._lock:
            self._unread += (text := self._decoder.decode(data))
            is_welcome = len(self._unread) < MAX_UNREAD
        (self.parting if self.terminal is not None and _CTRL_C in text else self.arrival).ring()
        return is_welcome

    def end_input(self) -> None:
        self._has_ended = True
        self.arrival.ring()

    def cut(self) -> None:
        self.parting.ring()
        self.end_input()
        self.has_room.set()

    @property
    def is_spent(self) -> bool:
        """Whether all that they will ever type has been taken."""
        return self._has_ended and not self._unread

    def take(self) -> str:
        """What they have typed since the last time."""
        self.arrival.clear()
        with self._lock:
            text, self._unread = self._unread, ""
        if len(text) >= MAX_UNREAD:
            self._want_more()
        if self._has_ended:
            self.arrival.ring()
        return text

    def write(self, text: str, /) -> int:
        if text:
            self.has_room.wait()
            self._send((text if self.terminal is None else re.sub("\r?\n", "\r\n", text)).encode(errors="replace"))
        return len(text)
