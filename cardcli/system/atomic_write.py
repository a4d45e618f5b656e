"""This module replaces a file in one step, so that nobody ever finds it half written.

The new contents go into a draft beside the file, named `<file>.<process id>.part`, which is then renamed. A process
locks its draft while it writes, so a draft that is not locked has been abandoned.
"""

import contextlib
import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

# Windows keeps readers out of the bytes that are locked, so the lock goes on a byte far past the end of any file.
_WINDOWS_LOCK_OFFSET = 2**40


def try_lock(file: BinaryIO) -> bool:
    """Try to lock an open file, and return False if another process has locked it.

    The system releases the lock when the file is closed, however the process ends.
    """
    try:
        _lock_without_waiting(file)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # This file system has no locks, which is no reason not to write.
    return True


def _lock_without_waiting(file: BinaryIO) -> None:
    if sys.platform == "win32":
        import msvcrt

        position = file.tell()
        file.seek(_WINDOWS_LOCK_OFFSET)
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        finally:
            file.seek(position)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def delete_abandoned_drafts(folder: Path, name: str | None = None) -> None:
    """Delete the drafts that killed processes left in a folder. Given a `name`, delete only the drafts of that file."""
    with contextlib.suppress(OSError):
        for entry in os.listdir(folder):
            draft_match = re.fullmatch(r"(?P<name>.*)\.[0-9]+\.part", entry)
            if not draft_match:
                continue
            if name is None or name == draft_match["name"]:
                _delete_unless_locked(folder / entry)


def _delete_unless_locked(path: Path) -> None:
    with path.open("rb") as file:
        is_abandoned = try_lock(file)
    if is_abandoned:
        path.unlink()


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
            try_lock(file)
            with contextlib.suppress(OSError):
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
