"""Where Windows differs: its console, its pipes and its command lines."""

import errno
import re
import shlex
import sys
from collections.abc import Iterable
from typing import TextIO

WINDOWS = sys.platform == "win32"


def _is_console(stream: TextIO) -> bool:
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True


def is_tty(stream: TextIO | None) -> bool:
    """Windows calls NUL a terminal too, so the console itself is asked."""
    return stream is not None and stream.isatty() and _is_console(stream)


def is_closed_pipe(failed_write: OSError) -> bool:
    return failed_write.errno == errno.EPIPE or (WINDOWS and failed_write.errno == errno.EINVAL)


def _for_windows(word: str) -> str:
    """Double quotes are the only ones that both cmd.exe and PowerShell take."""
    return word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"'


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(_for_windows if WINDOWS else shlex.quote, words))
