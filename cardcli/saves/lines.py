"""This module reads the lines of a saved game's file as a stream, without playing the game.

It loads no engine, so tab completion can afford to use it.
"""

import contextlib
import json
import os
from collections.abc import Generator, Mapping
from pathlib import Path

from cardcli.errors import BadInput
from cardcli.system.files import EDITOR_MARKS, as_text, open_for_reading

MAX_LINE = 64 * 1024

_TAIL_BYTES = 256  # This much of a file's end holds the whole line of nearly any result.

Fields = Mapping[str, object]  # Each line is one JSON object.


def whole_lines(path: Path) -> Generator[str, None, None]:
    """Yield each line of a file, without its line break or any marks that an editor left around it.

    A last line that was cut short is left out, unless it is the only one. A line that is too long ends the file: its
    beginning is yielded, for `parse_line` to refuse.
    """
    with open_for_reading(path) as file, as_text(file) as text:
        is_first = True
        line = text.readline(MAX_LINE + 1)
        while line.endswith("\n"):
            yield line[:-1].strip(EDITOR_MARKS)
            is_first = False
            line = text.readline(MAX_LINE + 1)
        if len(line) > MAX_LINE:
            yield line
        elif line:
            last_line = line.strip(EDITOR_MARKS)
            if is_first or _can_be_parsed(last_line):
                yield last_line


def parse_line(line: str) -> Fields:
    """Return the JSON object on a line. Raise BadInput if the line is too long or holds anything else."""
    if len(line) > MAX_LINE:
        raise BadInput(f"This is longer than the limit of {MAX_LINE // 1024} KiB a line.")
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise BadInput("This is not a JSON object, so the file is damaged or is no game record.")
    return fields


def _can_be_parsed(line: str) -> bool:
    try:
        parse_line(line)
    except BadInput:
        return False
    return True


def read_header_fields(path: Path) -> Fields:
    """Return the JSON object on the first line that is not blank. Raise BadInput if there is none."""
    return parse_line(_first_line_with_text(path))


def _first_line_with_text(path: Path) -> str:
    with contextlib.closing(whole_lines(path)) as lines:
        for line in lines:
            if line.strip():
                return line
    return ""


def ends_in_result(path: Path) -> bool:
    """Tell whether a file's last line is a result. This lets a search for unfinished games skip the others quickly."""
    try:
        with path.open("rb") as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(0, size - _TAIL_BYTES))
            tail = file.read()
    except OSError:
        return False
    tail = tail.replace(b"\0", b"")  # Without its zero bytes, UTF-16 reads as ASCII.
    tail = tail.rstrip(b" \r\n\x1a")  # Some editors end a file with Ctrl-Z.
    _, _, last_line = tail.rpartition(b"\n")
    return last_line.startswith(b'{"result"')


def can_be_appended_to(path: Path) -> bool:
    """Tell whether a file is nothing but whole lines of plain UTF-8, so that more lines can follow them."""
    with open_for_reading(path) as file, contextlib.closing(whole_lines(path)) as lines:
        for line in lines:
            expected = f"{line}\n".encode()
            if file.read(len(expected)) != expected:
                return False
        return file.read(1) == b""
