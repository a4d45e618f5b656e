"""This module keeps a list of notes in a JSON file, such as the menu's last answers.

Such notes are only a convenience. So a file that can't be read holds none, and one that can't be written is no error.
"""

import contextlib
import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from cardcli.system.atomic_write import replacing
from cardcli.system.files import read_file

Note = TypeVar("Note")


def read_notes(path: Path, from_json: Callable[[dict[str, Any]], Note]) -> list[Note]:
    """Return what `from_json` makes of each object in the file's list."""
    try:
        return [from_json(entry) for entry in read_file(path, json.loads)]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return []


def write_notes(path: Path, entries: Sequence[Mapping[str, object]]) -> None:
    """Replace the file with one that lists these objects."""
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.write(json.dumps(entries).encode())
