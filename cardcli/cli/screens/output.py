"""Writing lines to the two streams, or to a guest, whatever their encoding and wherever they lead."""

import contextlib
import functools
import io
import json
import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from typing import TextIO, cast

from cardcli.cli.deferring import deferred
from cardcli.cli.screens import display_settings
from cardcli.drawing.words import printable
from cardcli.system import windows
from cardcli.system.windows import is_tty as is_tty

with deferred():
    from cardcli.drawing import picture

# Each stand-in is as wide as its glyph, so pictures keep their shape.
_STAND_INS = {
    glyph: stand_in
    for glyphs, stand_ins in (
        ("╭╮╰╯┌┐└┘─│", "++++++++-|"),
        ("♠♥♦♣•●·►↑↓←→★✦", "SHDC*o.>^v<>*+"),
        ("░▒█▁▂▃▄▅▆▇", "/=#_.:-=+*"),
    )
    for glyph, stand_in in zip(glyphs, stand_ins, strict=True)
}
_TO_ASCII = str.maketrans(_STAND_INS)
_SQUARE_CORNERS = dict(zip("╭╮╰╯", "┌┐└┘", strict=True))
_guest: ContextVar[TextIO | None] = ContextVar("guest", default=None)


@contextlib.contextmanager
def leading_to(guest: io.TextIOBase) -> Iterator[None]:
    """In this block, and this thread, a guest's stream stands for both of the process's own."""
    token = _guest.set(cast("TextIO", guest))
    try:
        yield
    finally:
        _guest.reset(token)


def prepare() -> None:
    """A pipe or file on Windows would get the ANSI code page, which lacks most of the world's letters."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_ansi = windows.WINDOWS and not is_tty(stream) and not os.environ.get("PYTHONIOENCODING")
            with contextlib.suppress(io.UnsupportedOperation):
                stream.reconfigure(encoding="utf-8" if is_ansi else None, errors="replace")


def abandon() -> None:
    """Send what is still buffered nowhere, or Python would report the failed stream again as it exits."""
    with contextlib.suppress(OSError, ValueError, AttributeError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def is_dumb(terminal: str) -> bool:
    return terminal.lower() in ("dumb", "unknown")


def can_redraw(stream: TextIO | None) -> bool:
    return is_tty(stream) and not is_dumb(os.environ.get("TERM", ""))


def is_terminal() -> bool:
    return is_tty(sys.stdin) and can_redraw(sys.stdout)


@functools.cache
def _glyph(char: str, encoding: str) -> str:
    for option in (char, _SQUARE_CORNERS.get(char), _STAND_INS.get(char)):
        if option and option.encode(encoding, "ignore"):
            return option
    return "?" * picture.cells(char)


def encodable(text: str, stream: TextIO | None = None) -> str:
    """Safe text in the glyphs that the stream has."""
    text, encoding = printable(text), getattr(_guest.get() or stream or sys.stdout, "encoding", None) or "ascii"
    if text.isascii():
        return text
    text = text.translate(_TO_ASCII) if display_settings.is_ascii() else text
    return text if encoding == "utf-8" else "".join(_glyph(char, encoding) for char in text)


def width() -> int:
    return shutil.get_terminal_size().columns if is_tty(sys.stdout) else 80


def height() -> int:
    return shutil.get_terminal_size().lines if is_tty(sys.stdout) else 24


def chart_width() -> int:
    return 0 if display_settings.is_plain() else width()


def write(text: str) -> None:
    try:
        print(text, end="", file=_guest.get(), flush=True)
    except OSError as error:
        if windows.is_closed_pipe(error):
            raise BrokenPipeError from None
        raise OSError(error.errno, error.strerror, "standard output") from None


def say(*lines: str, wrap: bool = True) -> None:
    """Lines on standard output. On a terminal they break between words."""
    if wrap and is_tty(_guest.get() or sys.stdout):
        lines = tuple(part for line in lines for part in picture.wrap(printable(line), width()))
    write("".join(encodable(line) + "\n" for line in lines))


def say_paragraphs(paragraphs: Sequence[str]) -> None:
    """With an empty line before each, unless it is indented, as in a list."""
    spaced = [line for each in paragraphs for line in ([each] if each.startswith(" ") else ["", each])][1:]
    say(*(line for each in spaced for line in picture.wrap(each, min(width(), 80))))


def say_json(data: object) -> None:
    write(json.dumps(data) + "\n")


def note(*lines: str) -> None:
    """Lines on standard error."""
    with contextlib.suppress(OSError):
        if stream := _guest.get() or sys.stderr:
            print(*(encodable(line, stream) for line in lines), sep="\n", file=stream, flush=True)
