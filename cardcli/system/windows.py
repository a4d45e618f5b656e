"""This module hides how Windows differs from other systems in its console, its pipes and its command lines."""

import errno
import re
import shlex
import sys
from collections.abc import Iterable
from typing import TextIO

WINDOWS = sys.platform == "win32"


def is_tty(stream: TextIO | None) -> bool:
    """Tell whether a stream is a terminal. On Windows `isatty` is true of NUL too, so the console is asked as well."""
    return stream is not None and stream.isatty() and _is_console(stream)


def _is_console(stream: TextIO) -> bool:
    """Tell whether Windows knows the stream as a console. On any other system, return True."""
    if sys.platform == "win32":  # mypy understands only this form of the test.
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        mode = ctypes.c_ulong()
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)))
    return True


def is_closed_pipe(failed_write: OSError) -> bool:
    """Tell whether a write failed because the reader has closed the pipe. Windows may report that as EINVAL."""
    if WINDOWS and failed_write.errno == errno.EINVAL:
        return True
    return failed_write.errno == errno.EPIPE


def command_line(words: Iterable[str]) -> str:
    """Join the words into a command that can be pasted into this system's shell."""
    if WINDOWS:
        return " ".join(_quote_for_windows(word) for word in words)
    return shlex.join(words)


def _quote_for_windows(word: str) -> str:
    """Quote a word if it needs it. Double quotes are the only kind that both cmd.exe and PowerShell accept."""
    if re.fullmatch(r"[\w.:/\\-]+", word):
        return word
    return f'"{word}"'
