"""The keyboard between prompts, while a picture is on show, and Ctrl-Z."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

from prompt_toolkit.input import Input
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.keys import Keys

Away = Callable[[], AbstractContextManager[None]]

if sys.platform == "win32":
    import msvcrt
    import time

    @contextlib.contextmanager
    def taken(discard: bool, away: Away) -> Iterator[None]:
        yield

    def suspend() -> None:
        pass

    def _wait_for_key(seconds: float) -> bool:
        end = time.monotonic() + seconds
        while not msvcrt.kbhit() and time.monotonic() < end:
            time.sleep(0.02)
        return bool(msvcrt.kbhit())

else:
    import os
    import select
    import signal
    import termios

    @contextlib.contextmanager
    def taken(discard: bool, away: Away) -> Iterator[None]:
        """Keys typed ahead wait unseen for the next prompt. With `discard`, they don't reach the shell.

        Ctrl-Z gives the shell its terminal as it was, for as long as the block of `away` lasts.
        """
        before, quiet = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
        quiet[3] &= ~(termios.ECHO | termios.ICANON)

        def stop(number: int, frame: object) -> None:
            ours = termios.tcgetattr(sys.stdin)
            with away():
                termios.tcsetattr(sys.stdin, termios.TCSANOW, before)
                signal.signal(number, signal.SIG_DFL)
                signal.raise_signal(number)
                signal.signal(number, stop)
                termios.tcsetattr(sys.stdin, termios.TCSANOW, ours)

        termios.tcsetattr(sys.stdin, termios.TCSANOW, quiet)
        handler = signal.signal(signal.SIGTSTP, stop)
        try:
            yield
        finally:
            signal.signal(signal.SIGTSTP, handler)
            with contextlib.suppress(termios.error):
                termios.tcsetattr(sys.stdin, termios.TCSAFLUSH if discard else termios.TCSANOW, before)

    def suspend() -> None:
        """A prompt reads Ctrl-Z as a key, and so must send the signal itself."""
        os.killpg(os.getpgrp(), signal.SIGTSTP)

    def _wait_for_key(seconds: float) -> bool:
        return bool(select.select([sys.stdin], [], [], seconds)[0])


class KeysAhead:
    """Keys pressed before a prompt. Any of them hurries the pictures along."""

    def __init__(self, source: Input) -> None:
        self._source = source

    def wait(self, seconds: float, swallow: bool = False) -> bool:
        """Whether a key has come, or does within so many seconds. With `swallow`, a lone one goes no further."""
        keys = get_typeahead(self._source)
        if not keys and _wait_for_key(seconds):
            keys = self._source.read_keys() or self._source.flush_keys()
            keys = [each for each in keys if each.key not in (Keys.Vt100MouseEvent, Keys.WindowsMouseEvent)]
            if swallow and len(keys) == 1:
                return True
        store_typeahead(self._source, keys)
        return bool(keys) or self._source.closed

    def drop_leading(self, *unwanted: str) -> None:
        keys = get_typeahead(self._source)
        while keys and keys[0].data in unwanted:
            del keys[0]
        store_typeahead(self._source, keys)
