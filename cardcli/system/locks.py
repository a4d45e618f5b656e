"""This module locks the files that are being written, so that no other process writes to them or deletes them.

The system releases a lock when its file is closed, however the process ends.
"""

import os
import sys
from pathlib import Path
from typing import BinaryIO

# Windows keeps readers out of the bytes that are locked, so the lock goes on a byte far past the end of any file.
_WINDOWS_LOCK_OFFSET = 2**40


class InUse(OSError):
    """InUse means that another process is using a file."""


class CannotLock(OSError):
    """CannotLock means that locking failed, so it is unknown whether another process is using the file."""


def lock(file: BinaryIO) -> None:
    """Lock an open file without waiting, or else raise InUse or CannotLock.

    A file that is open for writing gets an exclusive lock. One that is only open for reading gets a shared lock, which
    is the only kind that NFS gives it. Either kind is refused while a writer has the file locked.
    """
    try:
        _ask_system_for_lock(file)
    except (BlockingIOError, PermissionError) as error:
        raise InUse(error.errno, error.strerror) from None
    except OSError as error:
        raise CannotLock(error.errno, error.strerror) from None
    if not os.path.samestat(os.fstat(file.fileno()), os.stat(file.name)):
        raise InUse  # Another process has put a new file in this one's place since it was opened.


def _ask_system_for_lock(file: BinaryIO) -> None:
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

        kind = fcntl.LOCK_EX if file.writable() else fcntl.LOCK_SH
        fcntl.flock(file, kind | fcntl.LOCK_NB)


def delete_unless_locked(path: Path) -> None:
    """Delete a file that no process is writing. Otherwise raise InUse, CannotLock or another OSError."""
    with path.open("rb") as file:
        lock(file)
        if sys.platform == "win32":
            file.close()  # Windows deletes no file that is open, here or in any other process.
        path.unlink()
