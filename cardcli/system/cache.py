"""Where slow-to-build tables are kept, and who hears about the wait."""

import contextlib
import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path

# Given a label, opens a bar and yields a function that takes the share done.
Progress = Callable[[str], AbstractContextManager[Callable[[float], None]]]

_AT_ONCE = 0.05  # seconds


@contextlib.contextmanager
def silent(label: str) -> Iterator[Callable[[float], None]]:
    yield lambda share: None


def _ignore(message: str) -> None:
    pass


class WouldWait(Exception):
    """There is more work to do than the caller has patience for."""

    def __init__(self, *estimate: str) -> None:
        self.estimate = estimate  # what can be said without it


@dataclass(frozen=True)
class Cache:
    """A folder of zip files. Zip gives each part a checksum, so one part can be read and trusted alone.

    Two that differ only in how they wait are equal, so what is remembered under one serves the other.
    """

    folder: Path
    writable: bool = True
    progress: Progress = field(default=silent, compare=False)
    warn: Callable[[str], None] = field(default=_ignore, compare=False)
    parallel: bool = field(default=False, compare=False)  # processes would run a careless script a second time
    patience: float = field(default=math.inf, compare=False)  # seconds

    @property
    def without_waiting(self) -> "Cache":
        """For an answer at once."""
        return Cache(self.folder, self.writable, warn=self.warn, patience=_AT_ONCE)

    @property
    def never_waits(self) -> bool:
        return self.patience <= _AT_ONCE

    def allow(self, seconds: float) -> None:
        """Raise WouldWait unless there is patience for work that is reckoned to take so long."""
        if seconds > self.patience:
            raise WouldWait

    def names(self) -> list[str]:
        """Of the tables, each with its size, so that one that has grown counts as another."""
        with contextlib.suppress(OSError):
            return sorted(f"{path.stem} {path.stat().st_size}" for path in self.folder.glob("*.zip"))
        return []

    def read(self, name: str, part: str) -> bytes | None:
        """One part of a table, or None if it is missing or damaged."""
        import zipfile

        try:
            # Opened first: a ZipFile that fails still runs its finaliser, which would swallow a Ctrl-C.
            with (self.folder / f"{name}.zip").open("rb") as file, zipfile.ZipFile(file) as archive:
                return archive.read(f"{name}/{part}")  # the name inside exposes a renamed file
        except Exception:  # damage surfaces as a dozen kinds of error, and all mean: build it again
            return None

    def write(self, name: str, parts: Mapping[str, memoryview]) -> None:
        """Replace a table atomically. A failure only means building it again next time."""
        import zipfile

        from cardcli.system.atomic_write import replacing, sweep

        if not self.writable:
            return
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            sweep(self.folder)
            with replacing(self.folder / f"{name}.zip") as draft, zipfile.ZipFile(draft, "w") as archive:
                for part, data in parts.items():
                    archive.writestr(f"{name}/{part}", bytes(data))
        except OSError as error:
            self.warn(f"The table can't be kept in {self.folder}: {error.strerror}.")
