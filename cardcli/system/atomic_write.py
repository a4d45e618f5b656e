"""Replacing a file only by a whole one, and claiming a file while it is written."""

import contextlib
import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO


def claim(file: BinaryIO) -> bool:
    """Lock a file, unless another process has. The system lets go of it however the process ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            place = file.tell()
            file.seek(2**40)  # past any end, since Windows keeps readers out of what is locked
            try:
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            finally:
                file.seek(place)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # this file system has no locks, which is no reason not to write
    return True


def sweep(folder: Path, name: str | None = None) -> None:
    """Delete the drafts that killed processes left: of one file, or of any."""
    with contextlib.suppress(OSError):
        for each in os.listdir(folder):
            if (draft := re.fullmatch(r"(.*)\.[0-9]+\.part", each)) and name in (None, draft[1]):
                with (folder / each).open("rb") as file:
                    abandoned = claim(file)
                if abandoned:
                    (folder / each).unlink()


@contextlib.contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """A draft to write, which takes the file's place only if the block ends well. A new file gets this `mode`."""
    path = Path(os.path.realpath(path))  # a link stays a link
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    sweep(path.parent, path.name)
    try:
        draft.touch(mode)
        with draft.open("wb") as file:
            claim(file)
            with contextlib.suppress(OSError):
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
