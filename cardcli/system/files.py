"""Reading text files as people really save them."""

import codecs
import contextlib
import io
import json
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from cardcli.drawing.words import printable
from cardcli.errors import BadInput
from cardcli.limits import MAX_FILE

Read = TypeVar("Read")

MARKS = "\ufeff\x1a"  # that editors leave at the start of a file and at its end


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


_AS_WINDOWS_1252 = "cardcli.cp1252"  # what Notepad saves as "ANSI"
codecs.register_error(_AS_WINDOWS_1252, _as_windows_1252)


def user_path(text: str) -> Path:
    return Path(os.path.expanduser(text) if "\0" not in text else text)


def names_a_file(text: str) -> bool:
    """Whether a word that could also be a name is meant as a path."""
    return any(mark in text for mark in "./\\") or os.path.exists(text)


def stamp(path: str | Path) -> str:
    """What changes whenever the file does. Empty if it can't be seen."""
    try:
        facts = os.stat(path)
    except (OSError, ValueError):
        return ""
    return f"{facts.st_size} {facts.st_mtime_ns} {facts.st_ctime_ns} {facts.st_ino}"


@contextlib.contextmanager
def opened(path: Path) -> Iterator[io.BufferedReader]:
    """A file to read, with any refusal by the system as BadInput."""
    try:
        with path.open("rb") as file:
            yield file
    except BadInput:
        raise
    except (OSError, ValueError) as error:
        # For a folder, Windows says that permission is denied.
        cause = "Is a directory" if os.path.isdir(path) else getattr(error, "strerror", None) or error
        raise BadInput(f"{path}: {cause}.") from None


def as_text(file: io.BufferedReader) -> io.TextIOWrapper:
    """With plain line ends.

    json's detector goes by the first bytes alone, so it tells the UTFs apart in any file that begins with ASCII or
    a byte-order mark. The statistical detectors misread short files, even some in UTF-8.
    """
    return io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), _AS_WINDOWS_1252)


def decode(data: bytes) -> str:
    return as_text(io.BufferedReader(io.BytesIO(data))).read().strip(MARKS)


def read_file(path: Path, parse: Callable[[str], Read], name: str | None = None) -> Read:
    """A fault in the text is reported with the file's name."""
    with opened(path) as file:
        data = file.read(MAX_FILE + 1)
    if len(data) > MAX_FILE:
        raise BadInput(f"{path}: The file is larger than the limit of {MAX_FILE // 1024:,} KiB.")
    try:
        return parse(decode(data))
    except BadInput as error:
        raise BadInput(f"{name or path}: {error}") from None


def read_text_or_file(source: str, parse: Callable[[str], Read]) -> Read:
    """What the file at `source` holds, or else `source` itself."""
    path = user_path(source)
    if os.path.exists(path) or re.fullmatch(r"[^#\n]*\.\w+", source[-200:]):
        return read_file(path, parse, source)
    try:
        return parse(source)
    except BadInput as error:
        if len(source) <= 200 and re.search(r"[^\s/]/[^\s/]|\\|^\S+$", source):  # it may be meant as a path
            raise BadInput(f"{printable(source)}: No such file. Read as text instead: {error}") from None
        raise
