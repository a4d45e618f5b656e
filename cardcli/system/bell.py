"""This module lets one thread wake another, whether that one is sleeping or waiting at a prompt.

It does so with a Bell, which is a flag that threads share. It makes no sound, and is not the terminal's bell.
"""

import contextlib
import math
import threading
import time
from collections.abc import Callable, Iterator

# Windows notices Ctrl-C only between waits, so a long wait is made of short ones.
_LONGEST_WAIT_SECONDS = 0.5


class Woken(Exception):
    """Woken is raised by a prompt when a bell rings before the question has been answered."""


class Bell:
    """A Bell is a flag that calls its listeners when it is set, which is called ringing it.

    It stays rung until it is cleared, so a ring that comes between two waits is not missed.
    """

    def __init__(self) -> None:
        self.is_rung = False
        self._lock = threading.Lock()
        self._listeners: list[Callable[[], object]] = []

    def ring(self) -> None:
        """Set the flag, and call every listener."""
        with self._lock:
            self.is_rung = True
            for listener in self._listeners:
                listener()

    def clear(self) -> None:
        """Reset the flag, so that the next wait lasts until the bell rings again."""
        self.is_rung = False

    @contextlib.contextmanager
    def listening(self, listener: Callable[[], object]) -> Iterator[None]:
        """Call the listener whenever the bell rings during the block, and at once if it has already rung.

        The listener may be called from any thread, but never after the block has ended.
        """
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
    """Wait until any of the bells has rung, or until the seconds have passed."""
    any_rung = threading.Event()
    deadline = time.monotonic() + seconds
    with contextlib.ExitStack() as stack:
        for bell in bells:
            stack.enter_context(bell.listening(any_rung.set))
        while not any_rung.is_set():
            seconds_left = deadline - time.monotonic()
            if seconds_left <= 0:
                return
            any_rung.wait(min(seconds_left, _LONGEST_WAIT_SECONDS))
