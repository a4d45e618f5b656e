"""Being told to end."""

import signal
from types import FrameType


class Terminated(SystemExit):
    """Raised for the signal, so that drafts, workers and the terminal are all cleared up on the way out."""


def _terminate(number: int, frame: FrameType | None) -> None:
    signal.signal(number, signal.SIG_IGN)  # a second one would cut the clearing up short
    raise Terminated(128 + number)


def heed() -> None:
    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP", "SIGBREAK") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _terminate)
