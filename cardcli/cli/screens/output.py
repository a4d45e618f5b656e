"""This module writes lines to standard output and standard error, in characters that their encodings have.

A guest is somebody who has joined a hosted game over ssh. In a guest's thread, the lines go to that guest instead.

`--help` and Tab load this module. So it imports whatever is slow to load inside the functions that need it.
"""

import contextlib
import functools
import io
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextvars import ContextVar
from typing import TextIO, cast

from cardcli.cli.screens import display_settings
from cardcli.drawing.words import printable
from cardcli.system import windows
from cardcli.system.windows import is_tty as is_tty

_SIZE_WITHOUT_A_TERMINAL = os.terminal_size((80, 24))
_MAX_PARAGRAPH_WIDTH = 80

# Each substitute is as wide as the character above it, so pictures keep their shape.
_TO_ASCII = str.maketrans(
    "╭╮╰╯┌┐└┘─│♠♥♦♣•●·►↑↓←→★✦░▒█▁▂▃▄▅▆▇",
    "++++++++-|SHDC*o.>^v<>*+/=#_.:-=+*",
)
_TO_SQUARE_CORNERS = str.maketrans("╭╮╰╯", "┌┐└┘")

_guest_stream: ContextVar[TextIO | None] = ContextVar("guest", default=None)


@contextlib.contextmanager
def redirected_to_guest(guest: io.TextIOBase) -> Iterator[None]:
    """Send this thread's standard output and standard error to a guest's stream, for as long as the block lasts."""
    token = _guest_stream.set(cast("TextIO", guest))
    try:
        yield
    finally:
        _guest_stream.reset(token)


def configure_streams() -> None:
    """Set the three standard streams to replace characters that they can't handle, and Windows's pipes to UTF-8."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = "utf-8" if _has_ansi_code_page(stream) else None
            with contextlib.suppress(io.UnsupportedOperation):
                stream.reconfigure(encoding=encoding, errors="replace")


def _has_ansi_code_page(stream: TextIO) -> bool:
    """Tell whether this is a pipe or file on Windows, whose default encoding lacks most of the world's letters."""
    return windows.WINDOWS and not is_tty(stream) and not os.environ.get("PYTHONIOENCODING")


def discard_buffered_output() -> None:
    """Discard what standard output still holds, so that Python doesn't report a failed stream again as it exits."""
    with contextlib.suppress(OSError, ValueError, AttributeError):
        null_device = os.open(os.devnull, os.O_WRONLY)
        os.dup2(null_device, sys.stdout.fileno())


def is_dumb(terminal: str) -> bool:
    """Tell whether a terminal of this type, as TERM names it, is unable to move its cursor."""
    return terminal.lower() in ("dumb", "unknown")


def can_redraw(stream: TextIO | None) -> bool:
    """Tell whether the stream leads to a terminal that can move its cursor."""
    return is_tty(stream) and not is_dumb(os.environ.get("TERM", ""))


def is_person_at_keyboard() -> bool:
    """Tell whether there is somebody to answer a question. There is not if the input or the output is a pipe."""
    return is_tty(sys.stdin) and is_tty(sys.stdout)


def is_terminal() -> bool:
    """Tell whether the input is a keyboard and the output is a terminal that can be redrawn."""
    return is_tty(sys.stdin) and can_redraw(sys.stdout)


def width() -> int:
    """Return the number of columns in the window, or 80 if standard output is no terminal."""
    return _window_size().columns


def height() -> int:
    """Return the number of rows in the window, or 24 if standard output is no terminal."""
    return _window_size().lines


def _window_size() -> os.terminal_size:
    if not is_tty(sys.stdout):
        return _SIZE_WITHOUT_A_TERMINAL
    import shutil

    return shutil.get_terminal_size()


def chart_width() -> int:
    """Return the number of columns that a chart may fill. In plain mode that is 0, which leaves charts out."""
    if display_settings.is_plain():
        return 0
    return width()


def encodable(text: str, stream: TextIO | None = None) -> str:
    """Return the text with its control characters made harmless, and only in characters that the stream can encode.

    The stream is standard output unless another is given.
    """
    text = printable(text)
    if text.isascii():
        return text
    if display_settings.is_ascii():
        text = text.translate(_TO_ASCII)
    destination = _guest_stream.get() or stream or sys.stdout
    encoding = getattr(destination, "encoding", None) or "ascii"
    if encoding == "utf-8":
        return text
    return "".join(_nearest_encodable(char, encoding) for char in text)


@functools.cache
def _nearest_encodable(char: str, encoding: str) -> str:
    """Return the character or its closest substitute in the encoding, or else question marks of the same width."""
    for candidate in (char, char.translate(_TO_SQUARE_CORNERS), char.translate(_TO_ASCII)):
        if candidate.encode(encoding, "ignore"):
            return candidate
    from cardcli.drawing import picture

    return "?" * picture.text_width(char)


def write(text: str) -> None:
    """Write the text to standard output as it is, and flush it. Raise BrokenPipeError if its reader has gone."""
    try:
        print(text, end="", file=_guest_stream.get(), flush=True)
    except OSError as error:
        if windows.is_closed_pipe(error):
            raise BrokenPipeError from None
        raise OSError(error.errno, error.strerror, "standard output") from None


def say(*lines: str, wrap: bool = True) -> None:
    """Print the lines on standard output. On a terminal, break long ones between words unless `wrap` is false."""
    if wrap and is_tty(_guest_stream.get() or sys.stdout):
        lines = tuple(wrap_lines(map(printable, lines), width()))
    write("".join(encodable(line) + "\n" for line in lines))


def say_paragraphs(paragraphs: Sequence[str]) -> None:
    """Print the paragraphs with empty lines between them. One that is indented, as in a list, gets none above it."""
    lines: list[str] = []
    for paragraph in paragraphs:
        if lines and not paragraph.startswith(" "):
            lines.append("")
        lines.append(paragraph)
    say(*wrap_lines(lines, min(width(), _MAX_PARAGRAPH_WIDTH)))


def wrap_lines(lines: Iterable[str], max_width: int) -> list[str]:
    """Return the lines, with each one that is too wide broken between words."""
    from cardcli.drawing import picture

    wrapped = []
    for line in lines:
        wrapped += picture.wrap(line, max_width)
    return wrapped


def say_json(data: object) -> None:
    """Print the data on standard output as one line of JSON."""
    import json

    write(json.dumps(data) + "\n")


def note(*lines: str) -> None:
    """Print the lines on standard error. If that stream is missing or fails, they are dropped."""
    stream = _guest_stream.get() or sys.stderr
    if not stream:
        return
    with contextlib.suppress(OSError):
        text = "\n".join(encodable(line, stream) for line in lines)
        print(text, file=stream, flush=True)
