"""This module reads standard input a line at a time, either at once or ahead of time in another thread.

A Bell is a flag that one thread sets (rings) to wake another that is waiting. It makes no sound.
"""

import codecs
import contextlib
import functools
import importlib
import io
import sys
import threading
from collections.abc import Iterator
from typing import TextIO

from cardcli.limits import MAX_ANSWER
from cardcli.system.bell import Bell, wait_for
from cardcli.system.files import EDITOR_MARKS

# Of a longer line only this many characters are kept. That is enough to see that it is too long, and to refuse it.
MAX_KEPT_OF_A_LINE = MAX_ANSWER + 2

# The first two bytes of a byte-order mark are enough to tell the encodings apart.
_ENCODING_BY_FIRST_BYTES = {
    codecs.BOM_UTF8[:2]: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class _BackgroundRead:
    """A _BackgroundRead reads one line in a thread of its own, and rings `done` once `line` holds it."""

    def __init__(self) -> None:
        self.line: str | None = None
        self.done = Bell()

    def start(self) -> None:
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        self.line = _read_line_now()
        self.done.ring()


_background_read: _BackgroundRead | None = None
_long_line_limit: int | None = None


@contextlib.contextmanager
def allowing_long_lines(max_length: int) -> Iterator[None]:
    """Keep up to this many characters of a line, for as long as the block lasts. The rest of a line stays unread."""
    global _long_line_limit
    _long_line_limit = max_length
    try:
        yield
    finally:
        _long_line_limit = None


def read_ahead() -> Bell:
    """Start to read the next line in a thread, and return a bell that rings once `read_line` needn't wait for it.

    The read can't be called off. Its line goes to whoever next calls `read_line`, which may be the menu after a game.
    """
    global _background_read
    if sys.platform == "win32":
        # Windows hangs if it has to load NumPy, as a hint does, while another thread is waiting to read a pipe.
        importlib.import_module("numpy")
    if _background_read is None:
        _background_read = _BackgroundRead()
        _background_read.start()
    return _background_read.done


def read_line() -> str | None:
    """Return the next line without its line ending, or None if the input has ended."""
    global _background_read
    if _background_read is None:
        return _read_line_now()
    wait_for(_background_read.done)
    line = _background_read.line
    _background_read = None
    return line


def read_to_end(max_length: int) -> str:
    """Return the rest of the input, or its next `max_length` characters if it has more."""
    if not sys.stdin:
        return ""
    _follow_byte_order_mark(sys.stdin)
    return sys.stdin.read(max_length)


def _read_line_now() -> str | None:
    if not sys.stdin:
        return None
    try:
        _follow_byte_order_mark(sys.stdin)
        if _long_line_limit is None:
            line = _read_shortened_line(sys.stdin)
        else:
            line = sys.stdin.readline(_long_line_limit)
    except OSError:  # The terminal is gone.
        return None
    # Some editors leave invisible characters at the start and the end of a file. They are no part of any line.
    if not line.strip(EDITOR_MARKS):
        return None
    return line.rstrip("\r\n").strip(EDITOR_MARKS)


def _read_shortened_line(stream: TextIO) -> str:
    """Return the start of the next line, and skip the rest in pieces so that an endless line can't fill the memory."""
    line = stream.readline(MAX_KEPT_OF_A_LINE)
    piece = line
    while len(piece) >= MAX_ANSWER and not piece.endswith("\n"):
        piece = stream.readline(MAX_ANSWER)
    return line


@functools.lru_cache(maxsize=1)
def _follow_byte_order_mark(stream: TextIO) -> None:
    """Switch a pipe or file to the encoding that its byte-order mark names, whatever the locale says.

    An encoding can only be changed before the first read. The cache makes sure that this runs just once for a stream.
    """
    if not isinstance(stream, io.TextIOWrapper) or not hasattr(stream.buffer, "peek") or stream.isatty():
        return
    first_bytes = stream.buffer.peek(2)[:2]
    if first_bytes in _ENCODING_BY_FIRST_BYTES:
        stream.reconfigure(encoding=_ENCODING_BY_FIRST_BYTES[first_bytes], errors="replace")
