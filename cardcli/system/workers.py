"""Sharing work among processes, so that Ctrl-C stops them all quietly.

Each has a pipe of its own. The standard pools share one, and wait for ever if a worker dies half-way through an answer.
"""

from __future__ import annotations

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

if TYPE_CHECKING:
    from multiprocessing.connection import _ConnectionBase
    from multiprocessing.process import BaseProcess

    Pipe = _ConnectionBase[object, Any]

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


def _serve(pipe: Pipe) -> None:
    """Leave Ctrl-C to the parent, and go when it goes, even if it is killed."""
    import multiprocessing
    import traceback

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        while True:
            work, task = pipe.recv()
            try:
                answer: object = work(task), None
            except Exception as error:
                error.add_note(f"In a worker process:\n{traceback.format_exc()}")
                answer = None, error
            pipe.send(answer)
            del answer


@contextlib.contextmanager
def _unless_dead() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise ChildProcessError("A worker process died, perhaps for want of memory") from None


class Workers:
    """So many processes, or with one job just this one. They stop when the block ends."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._workers: dict[Pipe, BaseProcess] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with uninterrupted():
            for pipe, worker in self._workers.items():
                worker.kill()
                worker.join()
                pipe.close()

    def _start(self) -> None:
        import multiprocessing

        # Spawn is the one start method that every system has, and it is safe beside threads.
        spawn = multiprocessing.get_context("spawn")
        with uninterrupted(), _deaf_children():
            while len(self._workers) < self._jobs:
                ours, theirs = spawn.Pipe()
                with theirs:
                    worker = spawn.Process(target=_serve, args=[theirs])
                    worker.start()
                self._workers[ours] = worker

    def in_order(self, work: Callable[[Task], Done], tasks: Iterable[Task]) -> Iterator[tuple[Task, Done]]:
        """Each task and what came of it. Only a few are under way at once, which keeps memory flat."""
        if self._jobs == 1:
            yield from ((task, work(task)) for task in tasks)
            return
        from multiprocessing.connection import wait

        self._start()
        waiting, turn = enumerate(tasks), 0
        busy: dict[Any, tuple[int, Task]] = {}  # by pipe
        answered: dict[int, tuple[Task, Done, Exception | None]] = {}
        while True:
            with _unless_dead():
                for pipe in wait(list(busy), 0 if turn in answered else None) if busy else ():
                    number, task = busy.pop(pipe)
                    done, error = cast("Pipe", pipe).recv()
                    answered[number] = task, done, error
                for idle in self._workers.keys() - busy.keys():
                    if len(answered) + len(busy) < 2 * self._jobs and (job := next(waiting, None)):
                        idle.send((work, job[1]))
                        busy[idle] = job
            if turn in answered:
                task, done, error = answered.pop(turn)
                if error:
                    raise error
                yield task, done
                turn += 1
            elif not busy:
                return


@contextlib.contextmanager
def _deaf_children() -> Iterator[None]:
    """A process started in this block inherits a blocked Ctrl-C, and so can't be caught half-started."""
    if sys.platform == "win32":
        yield
    else:
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # now, since starting it lifts the block
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
