"""This module turns the signals that end a process into an exception, so that the program can clean up first."""

import signal
from types import FrameType

# These are given by name, because no system has all three.
_ENDING_SIGNALS = ("SIGTERM", "SIGHUP", "SIGBREAK")

# By the shells' convention, a process that a signal ends has this plus the signal's number as its exit status.
_SIGNAL_EXIT_BASE = 128


class Terminated(SystemExit):
    """Terminated is raised for a signal to end, such as SIGTERM.

    On the way out, half-written files are deleted, worker processes are stopped and the terminal is restored.
    """


def _raise_terminated(number: int, frame: FrameType | None) -> None:
    signal.signal(number, signal.SIG_IGN)  # A second signal would cut the cleaning up short.
    raise Terminated(_SIGNAL_EXIT_BASE + number)


def install_handlers() -> None:
    """Make each signal to end raise Terminated, unless it is already handled or ignored, as it is under `nohup`."""
    for number in signal.Signals:
        if number.name in _ENDING_SIGNALS and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _raise_terminated)
