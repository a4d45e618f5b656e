"""The keyboard between prompts, while a picture is on show, and Ctrl-Z."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

from prompt_toolkit.application import get_app_session
from prompt_toolkit.input import Input
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.keys import Keys

from cardcli.system.bell import Bell

Away = Callable[[], AbstractContextManager[None]]

if sys.platform == "win32":
    import msvcrt
    import time

    @contextlib.contextmanager
    def _taken(discard: bool, away: Away) -> Iterator[None]:
        yield

    def _suspend() -> None:
        pass

    def _wait_for_key(seconds: float, *bells: Bell) -> bool:
        end = time.monotonic() + seconds
        while not msvcrt.kbhit() and time.monotonic() < end and not any(bell.is_rung for bell in bells):
            time.sleep(0.02)
        return bool(msvcrt.kbhit())

else:
    import functools
    import os
    import select
    import signal
    import termios

    @contextlib.contextmanager
    def _taken(discard: bool, away: Away) -> Iterator[None]:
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

    def _suspend() -> None:
        """A prompt reads Ctrl-Z as a key, and so must send the signal itself."""
        os.killpg(os.getpgrp(), signal.SIGTSTP)

    def _wait_for_key(seconds: float, *bells: Bell) -> bool:
        with contextlib.ExitStack() as stack:
            sources = [sys.stdin.fileno()]
            for bell in bells:
                heard, rung = os.pipe()
                stack.callback(os.close, heard)
                stack.callback(os.close, rung)
                stack.enter_context(bell.heard(functools.partial(os.write, rung, b".")))
                sources.append(heard)
            return sources[0] in select.select(sources, [], [], seconds)[0]


class Keyboard:
    """This process's own. Any key that is pressed before a prompt hurries the pictures along."""

    def __init__(self, source: Input | None = None, bell: Bell | None = None) -> None:
        """A prompt gives way when the `bell` rings."""
        self._source, self.bell = source or get_app_session().input, bell

    def taken(self, discard: bool, away: Away) -> AbstractContextManager[None]:
        return _taken(discard, away)

    def suspend(self) -> None:
        _suspend()

    def _key_comes(self, seconds: float, *bells: Bell) -> bool:
        return _wait_for_key(seconds, *bells)

    def forget(self) -> None:
        if self._key_comes(0):
            self._source.read_keys()
        get_typeahead(self._source)

    def wait(self, seconds: float, swallow: bool = False, or_bell: bool = False) -> bool:
        """Whether a key has come, or does within so many seconds. With `swallow`, a lone one goes no further."""
        keys = get_typeahead(self._source)
        if not keys and self._key_comes(seconds, *[self.bell] if or_bell and self.bell else ()):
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
