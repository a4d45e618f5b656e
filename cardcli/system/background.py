"""Building tables behind a prompt."""

import contextlib
import queue
import threading
from collections.abc import Callable, Iterator
from dataclasses import replace

from cardcli.system.cache import Cache
from cardcli.system.workers import uninterrupted

Job = Callable[[Cache], object]


class _Dismissed(Exception):
    pass


class Background:
    """A thread that does one job after another, for what they leave in the cache. Large ones go on to processes."""

    def __init__(self, cache: Cache) -> None:
        self.status = ""  # what is under way
        self._cache = replace(cache, progress=self._progress)
        self._jobs: queue.SimpleQueue[tuple[Job, float] | None] = queue.SimpleQueue()
        self._dismissed = threading.Event()
        self._thread = threading.Thread(target=self._work, daemon=True)

    def submit(self, job: Job, delay: float = 0) -> None:
        self._jobs.put((job, delay))
        if self._thread.ident is None:
            self._thread.start()

    def stop(self) -> None:
        """A job stops at its next report, and keeps what it has done."""
        self._dismissed.set()
        self._jobs.put(None)
        if self._thread.ident is not None:
            with uninterrupted():
                self._thread.join()

    def _work(self) -> None:
        while (due := self._jobs.get()) and not self._dismissed.wait(due[1]):
            try:
                due[0](self._cache)
            except _Dismissed:
                return
            except Exception as error:  # whoever needs the table will try again, and meet it in the open
                self.status = f"That has failed: {error}"

    @contextlib.contextmanager
    def _progress(self, label: str) -> Iterator[Callable[[float], None]]:
        def report(share: float) -> None:
            self.status = f"{label}: {share:.0%}"
            if self._dismissed.is_set():
                raise _Dismissed

        yield report
