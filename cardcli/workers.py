"""Sharing work among processes, so that Ctrl-C stops them all quietly."""

import contextlib
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from itertools import islice
from typing import Any, TypeVar

from cardcli.errors import BadInput, StrategyError

Task = TypeVar("Task")
Done = TypeVar("Done")


@contextlib.contextmanager
def _on_ctrl_c(handler: Any) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


@contextlib.contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back until the block is done."""
    pressed = []
    with _on_ctrl_c(lambda number, frame: pressed.append(number)):
        yield
    if pressed:
        signal.raise_signal(signal.SIGINT)


def in_order(
    work: Callable[[Task], Done], tasks: Iterator[Task], jobs: int
) -> Generator[tuple[Task, Done], None, None]:
    """Each task and what came of it. Only a few are under way at once, which keeps memory flat."""
    if jobs == 1:
        yield from ((task, work(task)) for task in tasks)
        return
    import multiprocessing
    import pickle
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    try:
        pickle.dumps(work)
    except (pickle.PicklingError, AttributeError, TypeError):
        raise BadInput("With several jobs, a strategy must be a function at the top level of a module.") from None
    others = set(multiprocessing.active_children())
    # Spawn is the one start method that every system has, and it is safe beside threads.
    pool = ProcessPoolExecutor(
        jobs, multiprocessing.get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN)
    )
    try:
        with _on_ctrl_c(signal.SIG_IGN):  # workers inherit this, and so are deaf to it from their first moment
            running = deque((task, pool.submit(work, task)) for task in islice(tasks, 2 * jobs))
        while running:
            task, future = running.popleft()
            done = future.result()
            running.extend((task, pool.submit(work, task)) for task in islice(tasks, 1))
            yield task, done
    except BrokenProcessPool as error:
        raise StrategyError("A worker process died. Run with one job to see why.") from error
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        pool.shutdown()
