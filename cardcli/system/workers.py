"""This module shares work among processes, in such a way that Ctrl-C stops them all quietly.

Each worker has a pipe of its own. The standard library's pools share one, and wait for ever if a worker dies half-way
through an answer.

multiprocessing and pickle are slow to load, and most games never need them. So the functions that do import them.
"""

from __future__ import annotations

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast

if TYPE_CHECKING:
    from multiprocessing.connection import _ConnectionBase
    from multiprocessing.process import BaseProcess

    Pipe = _ConnectionBase[object, Any]

TaskT = TypeVar("TaskT")
ResultT = TypeVar("ResultT")

# For each worker, at most this many tasks may be running or finished but not yet yielded. This keeps memory flat.
_TASKS_PER_WORKER = 2

# Starting a worker changes a setting of multiprocessing for a moment, so only one thread may do it at a time.
_STARTING_LOCK = threading.Lock()


def cores() -> int:
    """Return how many processor cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextlib.contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold back Ctrl-C until the block is done."""
    if threading.current_thread() is not threading.main_thread():
        yield  # Only the main thread is ever interrupted.
        return
    interrupts = []
    previous_handler = signal.signal(signal.SIGINT, lambda number, frame: interrupts.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous_handler)
    if interrupts:
        signal.raise_signal(signal.SIGINT)


class Workers:
    """Workers is a pool of `jobs` processes, to be used in a `with` block. They are killed when the block ends.

    With one job there are no other processes, and the work is done in this one.
    """

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._processes: dict[Pipe, BaseProcess] = {}  # Each is found by our end of its pipe.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with uninterrupted():
            for pipe, process in self._processes.items():
                process.kill()
                process.join()
                pipe.close()

    def in_order(self, work: Callable[[TaskT], ResultT], tasks: Iterable[TaskT]) -> Iterator[tuple[TaskT, ResultT]]:
        """Call `work` on each task, and yield each task with its result, in the order of the tasks.

        If `work` raises an error, it is raised here when that task's turn comes. An error from `tasks` is raised at
        once. If a worker dies, ChildProcessError is raised.
        """
        if self._jobs == 1:
            for task in tasks:
                yield task, work(task)
            return

        self._start_processes()
        dispatcher = _Dispatcher(work, tasks, list(self._processes))
        next_number = 0
        while True:
            dispatcher.receive_answers(must_wait=next_number not in dispatcher.finished)
            dispatcher.send_tasks()
            if next_number in dispatcher.finished:
                task, result, error = dispatcher.finished.pop(next_number)
                if error:
                    raise error
                yield task, result
                next_number += 1
            elif not dispatcher.running:
                return

    def _start_processes(self) -> None:
        import multiprocessing

        # Spawning is the one start method that every system has, and it is safe beside threads.
        context = multiprocessing.get_context("spawn")
        with uninterrupted(), _current_folder_hidden_from_children(), _ctrl_c_blocked_for_children():
            while len(self._processes) < self._jobs:
                our_end, worker_end = context.Pipe()
                with worker_end:
                    process = context.Process(target=_run_worker, args=[worker_end])
                    process.start()
                self._processes[our_end] = process


class _Dispatcher(Generic[TaskT, ResultT]):
    """A _Dispatcher numbers the tasks, sends them to idle workers, and keeps the answers, which come in any order."""

    def __init__(self, work: Callable[[TaskT], ResultT], tasks: Iterable[TaskT], pipes: list[Pipe]) -> None:
        self._work = work
        self._unsent = enumerate(tasks)
        self._pipes = pipes
        # This maps the pipe of each busy worker to the number of its task, and the task.
        self.running: dict[Any, tuple[int, TaskT]] = {}
        # This maps the number of each finished task to the task, its result, and any error that it raised.
        self.finished: dict[int, tuple[TaskT, ResultT, Exception | None]] = {}

    def send_tasks(self) -> None:
        """Give a task to each idle worker, until the tasks run out or too many are outstanding."""
        import pickle

        idle_pipes = [pipe for pipe in self._pipes if pipe not in self.running]
        for pipe in idle_pipes:
            outstanding = len(self.running) + len(self.finished)
            if outstanding >= _TASKS_PER_WORKER * len(self._pipes):
                return
            numbered_task = next(self._unsent, None)
            if numbered_task is None:
                return
            number, task = numbered_task
            with _noticing_a_dead_worker():
                # If Ctrl-C lands in the pipe's own send or recv, newer Pythons print a BufferError on the way out.
                pipe.send_bytes(pickle.dumps((self._work, task)))
            self.running[pipe] = (number, task)

    def receive_answers(self, must_wait: bool) -> None:
        """Collect the answers that are ready. With `must_wait`, first wait for one, unless no worker is busy."""
        import pickle
        from multiprocessing.connection import wait

        if not self.running:
            return
        timeout = None if must_wait else 0
        for pipe in wait(list(self.running), timeout):
            number, task = self.running.pop(pipe)
            with _noticing_a_dead_worker():
                result, error = pickle.loads(cast("Pipe", pipe).recv_bytes())
            self.finished[number] = (task, result, error)


@contextlib.contextmanager
def _noticing_a_dead_worker() -> Iterator[None]:
    """Raise ChildProcessError if the worker's pipe that is used in the block turns out to be closed."""
    try:
        yield
    except (EOFError, OSError):
        raise ChildProcessError("A worker process died, perhaps for want of memory") from None


@contextlib.contextmanager
def _current_folder_hidden_from_children() -> Iterator[None]:
    """Give Python's -P flag to each process that multiprocessing starts in the block.

    Without the flag, such a process would run a `signal.py` in the current folder in place of Python's own module.
    multiprocessing has no public way to add a flag, so the function that lists the flags is replaced. Setting
    PYTHONSAFEPATH would not be enough, because a child of `python -E` ignores that variable.
    """
    from multiprocessing import util

    function_name = "_args_from_interpreter_flags"
    with _STARTING_LOCK:
        usual_flags = getattr(util, function_name)
        setattr(util, function_name, lambda: [*usual_flags(), "-P"])
        try:
            yield
        finally:
            setattr(util, function_name, usual_flags)


@contextlib.contextmanager
def _ctrl_c_blocked_for_children() -> Iterator[None]:
    """Block Ctrl-C. A process that is started in the block inherits that, so it can't be interrupted half-started."""
    if sys.platform == "win32":
        yield
    else:
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # Starting the tracker unblocks Ctrl-C, so it must be started first.
        previous_mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, previous_mask)


def _run_worker(pipe: Pipe) -> None:
    """Run in a worker process, and answer tasks until the pipe closes. Ctrl-C is left to the parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        while True:
            work, task = pipe.recv()
            answer = _result_and_error(work, task)
            pipe.send(answer)
            del answer  # It may be large, and would otherwise stay in memory during the next task.


def _result_and_error(work: Callable[[TaskT], ResultT], task: TaskT) -> tuple[ResultT | None, Exception | None]:
    """Do one task. An error carries its traceback as a note, because a traceback can't be sent through a pipe."""
    import traceback

    try:
        return work(task), None
    except Exception as error:
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return None, error


def _exit_with_parent() -> None:
    """Wait for the parent process to end, and then end this one. This works even if the parent is killed."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
