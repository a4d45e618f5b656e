"""This module replaces a file in one step, so that nobody ever finds it half written.

The new contents go into a draft beside the file, named `<file>.<process id>.part`, which is then renamed. A process
locks its draft while it writes, so a draft that is not locked has been abandoned.
"""

import contextlib
import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from cardcli.system import locks


def delete_abandoned_drafts(folder: Path, name: str | None = None) -> None:
    """Delete the drafts that killed processes left in a folder. Given a `name`, delete only the drafts of that file."""
    try:
        entries = os.listdir(folder)
    except OSError:
        return
    for entry in entries:
        draft_match = re.fullmatch(r"(?P<name>.*)\.[0-9]+\.part", entry)
        if not draft_match:
            continue
        if name is None or name == draft_match["name"]:
            with contextlib.suppress(OSError):  # A draft stays unless it is known to be abandoned.
                locks.delete_unless_locked(folder / entry)


@contextlib.contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Open a draft to write, which replaces the file at `path` only if the block ends without an error.

    An existing file keeps its permissions, and a new one is created with `mode`.
    """
    path = Path(os.path.realpath(path))  # A link must stay a link, so it is its target that is replaced.
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    delete_abandoned_drafts(path.parent, path.name)
    try:
        draft.touch(mode)
        with draft.open("wb") as file:
            with contextlib.suppress(OSError):  # A file system without locks is no reason not to write.
                locks.lock(file)
            with contextlib.suppress(OSError):
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
