"""This module reads the text files that people write, in whatever encoding their editor saved them."""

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

ParsedT = TypeVar("ParsedT")

# Editors may leave a byte-order mark at the start of a file, and a Ctrl-Z at its end.
EDITOR_MARKS = "\ufeff\x1a"

# When guessing whether some text is meant as a path, at most this many characters are looked at.
_LONGEST_LIKELY_PATH = 200


def _decode_as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Handle bytes that can't be decoded by reading them as Windows-1252, which Notepad saves as "ANSI"."""
    assert isinstance(error, UnicodeDecodeError)
    bad_bytes = error.object[error.start : error.end]
    return bad_bytes.decode("cp1252", "replace"), error.end


_WINDOWS_1252_HANDLER = "cardcli.cp1252"
codecs.register_error(_WINDOWS_1252_HANDLER, _decode_as_windows_1252)


def user_path(text: str) -> Path:
    """Return the path that a person typed, with a leading `~` expanded."""
    if "\0" in text:  # `expanduser` could raise an error for this. Opening the path refuses it with a message.
        return Path(text)
    return Path(os.path.expanduser(text))


def looks_like_path(text: str) -> bool:
    """Tell whether a word that could be either a name or a path is meant as a path."""
    return "." in text or "/" in text or "\\" in text or os.path.exists(text)


def is_same_file(path: Path, other: str | Path | int) -> bool:
    """Tell whether a path leads to the same file or folder as another path, or as a file descriptor.

    The paths themselves can't be compared, because a folder may be mounted twice or be spelled in another case.
    """
    try:
        return os.path.samestat(path.stat(), os.stat(other))
    except (OSError, ValueError):
        return False


def change_stamp(path: str | Path) -> str:
    """Return some text that changes whenever the file does, or "" if the file can't be examined."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


@contextlib.contextmanager
def open_for_reading(path: Path) -> Iterator[io.BufferedReader]:
    """Open a file to read its bytes. If the system refuses to open or read it, raise BadInput."""
    try:
        with path.open("rb") as file:
            yield file
    except BadInput:  # This is a ValueError too, but its message is already fit to show.
        raise
    except (OSError, ValueError) as error:
        raise BadInput(f"{path}: {_why_unreadable(path, error)}.") from None


def _why_unreadable(path: Path, error: Exception) -> str:
    if os.path.isdir(path):  # For a folder, Windows says that permission is denied.
        return "Is a directory"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return str(error)


def as_text(file: io.BufferedReader) -> io.TextIOWrapper:
    """Wrap a binary file so that it reads as text, in whichever UTF it is, and with every line ending as a newline."""
    # json's detector goes by the first four bytes alone, so it tells the UTFs apart in any file that begins with ASCII
    # or a byte-order mark. The statistical detectors misread short files, even some that are in UTF-8.
    encoding = json.detect_encoding(file.peek(4))
    return io.TextIOWrapper(file, encoding, errors=_WINDOWS_1252_HANDLER)


def decode(data: bytes) -> str:
    """Return the text in the bytes of a file, without the marks that an editor may leave at either end."""
    text = as_text(io.BufferedReader(io.BytesIO(data))).read()
    return text.strip(EDITOR_MARKS)


def read_file(path: Path, parse: Callable[[str], ParsedT], name: str | None = None) -> ParsedT:
    """Read a small text file and return what `parse` makes of it, or raise BadInput.

    If `parse` raises BadInput, its message is given after the file's `name`, which is the path by default.
    """
    with open_for_reading(path) as file:
        data = file.read(MAX_FILE + 1)
    if len(data) > MAX_FILE:
        raise BadInput(f"{path}: The file is larger than the limit of {MAX_FILE // 1024:,} KiB.")
    try:
        return parse(decode(data))
    except BadInput as error:
        shown_name = name or path
        raise BadInput(f"{shown_name}: {error}") from None


def read_text_or_file(source: str, parse: Callable[[str], ParsedT]) -> ParsedT:
    """Parse the file that `source` names. If it names no file, parse `source` itself as the text."""
    path = user_path(source)
    if os.path.exists(path) or _ends_like_a_file_name(source):
        return read_file(path, parse, name=source)
    try:
        return parse(source)
    except BadInput as error:
        if _may_be_meant_as_a_path(source):
            raise BadInput(f"{printable(source)}: No such file. Read as text instead: {error}") from None
        raise


def _ends_like_a_file_name(text: str) -> bool:
    """Tell whether the text ends in a suffix such as ".txt", with no comment or line break shortly before it."""
    return re.fullmatch(r"[^#\n]*\.\w+", text[-_LONGEST_LIKELY_PATH:]) is not None


def _may_be_meant_as_a_path(text: str) -> bool:
    if len(text) > _LONGEST_LIKELY_PATH:
        return False
    has_slash_inside_a_word = re.search(r"[^\s/]/[^\s/]", text) is not None
    is_one_word = re.search(r"^\S+$", text) is not None
    return has_slash_inside_a_word or is_one_word or "\\" in text
