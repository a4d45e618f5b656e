"""Waking a thread, whatever it is waiting in."""

import contextlib
import math
import threading
import time
from collections.abc import Callable, Iterator

_SLICE = 0.5  # seconds; Windows heeds Ctrl-C only between waits


class Woken(Exception):
    """A bell rang before the question was answered."""


class Bell:
    """It stays rung until it is cleared, so nothing is missed between two waits."""

    def __init__(self) -> None:
        self.is_rung = False
        self._lock = threading.Lock()
        self._listeners: list[Callable[[], object]] = []

    def ring(self) -> None:
        with self._lock:
            self.is_rung = True
            for listener in self._listeners:
                listener()

    def clear(self) -> None:
        self.is_rung = False

    @contextlib.contextmanager
    def heard(self, listener: Callable[[], object]) -> Iterator[None]:
        """The listener is called from any thread, and never once the block has ended."""
        with self._lock:
            self._listeners.append(listener)
            if self.is_rung:
                listener()
        try:
            yield
        finally:
            with self._lock:
                self._listeners.remove(listener)


def wait_for(*bells: Bell, seconds: float = math.inf) -> None:
    """Until any of them is rung."""
    rung, end = threading.Event(), time.monotonic() + seconds
    with contextlib.ExitStack() as stack:
        for bell in bells:
            stack.enter_context(bell.heard(rung.set))
        while (left := end - time.monotonic()) > 0 and not rung.wait(min(left, _SLICE)):
            pass
