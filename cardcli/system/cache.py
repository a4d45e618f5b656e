"""This module keeps the solver's tables on disk, because they are slow to build.

The solver works out the best play of a game, and a table is a file of the values that it has computed.

A `Cache` also carries the caller's wishes about the wait: how long it may be, and how to show its progress.
"""

import contextlib
import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path

# Such a function opens a progress bar with a given label. The bar yields a function to call with the fraction done.
Progress = Callable[[str], AbstractContextManager[Callable[[float], None]]]

# An answer that takes no more than this many seconds seems to come at once.
_INSTANT_SECONDS = 0.05


@contextlib.contextmanager
def no_progress(label: str) -> Iterator[Callable[[float], None]]:
    """Open a progress bar that shows nothing."""
    yield lambda fraction_done: None


def _ignore_warning(message: str) -> None:
    pass


class WouldWait(Exception):
    """WouldWait means that an answer would take longer than the caller is willing to wait."""

    def __init__(self, *estimate: str) -> None:
        self.estimate = estimate  # These lines are the rough answer that can be given at once, if there is one.


@dataclass(frozen=True)
class Cache:
    """A Cache is a folder of tables, together with how to behave while a missing one is built.

    Each table is a zip file of named parts. Zip gives each part a checksum, so one part can be read and trusted alone.

    Two caches that differ only in how they wait are equal, so a result that is memoised for one serves the other.
    """

    folder: Path

    # If this is false, a table that is built is not saved.
    writable: bool = True

    # This shows how far a table has been built.
    progress: Progress = field(default=no_progress, compare=False)

    # This passes a warning on to the player.
    warn: Callable[[str], None] = field(default=_ignore_warning, compare=False)

    # If this is true, worker processes may share the building. It is false by default, because they would run a script
    # a second time if it had no `__main__` guard.
    parallel: bool = field(default=False, compare=False)

    # The caller is willing to wait for this many seconds.
    max_wait_seconds: float = field(default=math.inf, compare=False)

    @property
    def without_waiting(self) -> "Cache":
        """Return a cache on the same folder that allows only work that can be done at once."""
        return Cache(self.folder, self.writable, warn=self.warn, max_wait_seconds=_INSTANT_SECONDS)

    @property
    def never_waits(self) -> bool:
        """Tell whether this cache allows only work that can be done at once."""
        return self.max_wait_seconds <= _INSTANT_SECONDS

    def check_wait(self, seconds: float) -> None:
        """Raise WouldWait if work that is expected to take this long is more than the caller will wait for."""
        if seconds > self.max_wait_seconds:
            raise WouldWait

    def names(self) -> list[str]:
        """List the saved tables, each as its name and its size, so that the list changes when a table grows."""
        try:
            return sorted(f"{path.stem} {path.stat().st_size}" for path in self.folder.glob("*.zip"))
        except OSError:
            return []

    def read(self, name: str, part: str) -> bytes | None:
        """Return one part of a table, or None if it is missing or damaged."""
        import zipfile  # This is slow to load, and most games need no table.

        path = self.folder / f"{name}.zip"
        try:
            # The file is opened first, because a ZipFile that fails to open one still runs its finaliser, and that
            # would swallow a Ctrl-C.
            with path.open("rb") as file, zipfile.ZipFile(file) as archive:
                # Each part is stored under its table's name, so a file that was renamed is not taken for another.
                return archive.read(f"{name}/{part}")
        except Exception:  # Damage shows as a dozen kinds of error, and they all mean that it must be built again.
            return None

    def write(self, name: str, parts: Mapping[str, memoryview]) -> None:
        """Save a table, replacing any old one in a single step.

        A failure gives only a warning, because the table can be built again next time.
        """
        # These are slow to load, and most games need no table.
        import zipfile

        from cardcli.system.atomic_write import delete_abandoned_drafts, replacing

        if not self.writable:
            return
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            delete_abandoned_drafts(self.folder)
            with replacing(self.folder / f"{name}.zip") as draft, zipfile.ZipFile(draft, "w") as archive:
                for part, data in parts.items():
                    archive.writestr(f"{name}/{part}", bytes(data))
        except OSError as error:
            self.warn(f"The table can't be kept in {self.folder}: {error.strerror}.")
