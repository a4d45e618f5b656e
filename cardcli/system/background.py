"""This module builds the solver's tables on a thread of their own, while a person is busy at a prompt.

A table is a file of values that the solver has computed in order to find the best moves. It can be slow to build.
"""

import contextlib
import queue
import threading
from collections.abc import Callable, Iterator
from dataclasses import replace

from cardcli.system.cache import Cache
from cardcli.system.workers import uninterrupted

# A job is run only for what it leaves in the cache. Whatever it returns is ignored.
Job = Callable[[Cache], object]


class _StopRequested(Exception):
    """_StopRequested is raised inside a running job, to break it off."""


class Background:
    """A Background runs jobs one after another on its own thread. A large job may go on to start processes."""

    def __init__(self, cache: Cache) -> None:
        self.status = ""  # This line says how the latest job is going.
        self._cache = replace(cache, progress=self._progress)
        # Each item is a job and its delay. None tells the thread to end.
        self._queue: queue.SimpleQueue[tuple[Job, float] | None] = queue.SimpleQueue()
        self._stop_requested = threading.Event()
        self._thread = threading.Thread(target=self._run_jobs, daemon=True)

    def submit(self, job: Job, delay: float = 0) -> None:
        """Queue a job. When its turn comes, it waits for `delay` seconds before it starts."""
        self._queue.put((job, delay))
        if not self._has_started():
            self._thread.start()

    def stop(self, longest_wait: float | None = None) -> None:
        """End the thread, and wait for it. A job stops when it next reports progress, and keeps what it has done.

        After `longest_wait` seconds, a job that is still running is left to end with the process.
        """
        self._stop_requested.set()
        self._queue.put(None)
        if self._has_started():
            with uninterrupted():
                self._thread.join(longest_wait)

    def _has_started(self) -> bool:
        return self._thread.ident is not None

    def _run_jobs(self) -> None:
        while queued := self._queue.get():
            job, delay = queued
            if self._stop_requested.wait(delay):
                return
            try:
                job(self._cache)
            except _StopRequested:
                return
            except Exception as error:
                # Whoever needs the table will try to build it again, and the error will be raised there.
                self.status = f"That has failed: {error}"

    @contextlib.contextmanager
    def _progress(self, label: str) -> Iterator[Callable[[float], None]]:
        """Stand in for a progress bar. Each report updates the status, and is a chance to break the job off."""

        def report(fraction_done: float) -> None:
            self.status = f"{label}: {fraction_done:.0%}"
            if self._stop_requested.is_set():
                raise _StopRequested

        yield report
