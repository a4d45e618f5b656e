"""The keyboard between prompts, while a picture is on show."""

import contextlib
import sys
from collections.abc import Iterator

if sys.platform == "win32":
    import msvcrt
    import time

    @contextlib.contextmanager
    def muted(discard: bool) -> Iterator[None]:
        yield

    def wait_for_key(seconds: float) -> bool:
        end = time.monotonic() + seconds
        while not msvcrt.kbhit() and time.monotonic() < end:
            time.sleep(0.02)
        return bool(msvcrt.kbhit())

else:
    import select
    import termios

    @contextlib.contextmanager
    def muted(discard: bool) -> Iterator[None]:
        """Keys typed ahead wait unseen for the next prompt. With `discard`, they don't reach the shell."""
        before = termios.tcgetattr(sys.stdin)
        quiet = termios.tcgetattr(sys.stdin)
        quiet[3] &= ~(termios.ECHO | termios.ICANON)
        termios.tcsetattr(sys.stdin, termios.TCSANOW, quiet)
        try:
            yield
        finally:
            with contextlib.suppress(termios.error):
                termios.tcsetattr(sys.stdin, termios.TCSAFLUSH if discard else termios.TCSANOW, before)

    def wait_for_key(seconds: float) -> bool:
        """Whether a key is waiting, or comes within so many seconds. It is left unread."""
        return bool(select.select([sys.stdin], [], [], seconds)[0])
