"""Sharing work among processes, so that Ctrl-C stops them all quietly."""

import contextlib
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from itertools import islice
from typing import Self, TypeVar

Task = TypeVar("Task")
Done = TypeVar("Done")


@contextlib.contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back until the block is done."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed = []
    before = signal.signal(signal.SIGINT, lambda number, frame: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
    if pressed:
        signal.raise_signal(signal.SIGINT)


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and go when it goes, even if it is killed."""
    import multiprocessing

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()


class Workers:
    """So many processes, or with one job just this one. They stop when the block ends."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._pool: Executor | None = None

    def __enter__(self) -> Self:
        if self._jobs > 1:
            import multiprocessing
            from concurrent.futures import ProcessPoolExecutor

            self._children = multiprocessing.active_children
            self._strangers = set(self._children())
            # Spawn is the one start method that every system has, and it is safe beside threads.
            spawn = multiprocessing.get_context("spawn")
            with contextlib.suppress(OSError, NotImplementedError):  # no semaphores here: work alone
                self._pool = ProcessPoolExecutor(self._jobs, spawn, _serve_parent)
        return self

    def __exit__(self, *error: object) -> None:
        if self._pool:
            with uninterrupted():
                for worker in set(self._children()) - self._strangers:
                    worker.terminate()
                self._pool.shutdown()

    def in_order(self, work: Callable[[Task], Done], tasks: Iterable[Task]) -> Iterator[tuple[Task, Done]]:
        """Each task and what came of it. Only a few are under way at once, which keeps memory flat."""
        if self._pool is None:
            yield from ((task, work(task)) for task in tasks)
            return
        tasks = iter(tasks)
        try:
            with uninterrupted(), _deaf_children():
                running = deque((task, self._pool.submit(work, task)) for task in islice(tasks, 2 * self._jobs))
            while running:
                task, future = running.popleft()
                done = future.result()
                running.extend((task, self._pool.submit(work, task)) for task in islice(tasks, 1))
                yield task, done
        except BrokenExecutor as error:
            raise ChildProcessError("A worker process died, perhaps for want of memory") from error


@contextlib.contextmanager
def _deaf_children() -> Iterator[None]:
    """A process started in this block inherits a blocked Ctrl-C, and so can't be caught half-started."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
