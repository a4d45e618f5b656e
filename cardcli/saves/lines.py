"""A record's lines, read as a stream. No engine is loaded here, so Tab can afford a glance at them."""

import contextlib
import json
import os
from collections.abc import Generator, Mapping
from pathlib import Path

from cardcli.errors import BadInput
from cardcli.system.files import MARKS, as_text, opened

MAX_LINE = 64 * 1024

_TAIL = 256  # bytes, which hold the whole of nearly any result

Fields = Mapping[str, object]


def whole_lines(path: Path) -> Generator[str, None, None]:
    """Each line, without its break. A last one that was cut short is left out, and one too long ends the file."""
    with opened(path) as file, as_text(file) as text:
        is_first = True
        while line := text.readline(MAX_LINE + 1):
            if line[-1] != "\n":
                if len(line) > MAX_LINE:
                    yield line
                elif is_first or _is_whole(line.strip(MARKS)):
                    yield line.strip(MARKS)
                return
            yield line[:-1].strip(MARKS)
            is_first = False


def _is_whole(line: str) -> bool:
    try:
        fields_of(line)
    except BadInput:
        return False
    return True


def fields_of(line: str) -> Fields:
    if len(line) > MAX_LINE:
        raise BadInput(f"This is longer than the limit of {MAX_LINE // 1024} KiB a line.")
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise BadInput("This is not a JSON object, so the file is damaged or is no game record.")
    return fields


def first_fields(path: Path) -> Fields:
    with contextlib.closing(whole_lines(path)) as lines:
        return fields_of(next((line for line in lines if line.strip()), ""))


def ends_in_result(path: Path) -> bool:
    """A glance at the last line, which spares replaying a finished game in a search for the others."""
    try:
        with path.open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL))
            last = file.read().replace(b"\0", b"").rstrip(b" \r\n\x1a").rpartition(b"\n")[2]  # zeros: UTF-16
    except OSError:
        return False
    return last.startswith(b'{"result"')


def is_clean(path: Path) -> bool:
    """Whether the file is just whole lines of UTF-8, and so can be added to."""
    with opened(path) as file, contextlib.closing(whole_lines(path)) as lines:
        encoded = (f"{line}\n".encode() for line in lines)
        return all(file.read(len(line)) == line for line in encoded) and not file.read(1)
