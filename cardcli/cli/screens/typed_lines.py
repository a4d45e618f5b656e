"""This module reads whole lines for the plain screens of a hosted game, both the host's and the guests'.

Such a screen waits for a line and for news of the game at the same time, so it can't simply block on a read.

News is whatever happens elsewhere in the game, such as another player's move. A Bell is a flag that one thread sets
(rings) to wake another that is waiting. It makes no sound.
"""

import re
import sys
from collections import deque
from typing import Protocol

from cardcli.cli.screens import output, standard_input
from cardcli.drawing.words import is_control
from cardcli.host.connection import Connection
from cardcli.limits import MAX_ANSWER
from cardcli.system.bell import Bell

_CTRL_D = "\x04"
_BACKSPACE_KEYS = ("\b", "\x7f")
_ERASE_LAST_CHARACTER = "\b \b"


class TypedLines(Protocol):
    """TypedLines are a source of lines that can be asked whether one is ready, without waiting for it."""

    @property
    def arrival(self) -> Bell:
        """Return the bell to wait for after `is_ready` has said no. It rings when it is worth asking again."""

    @property
    def is_keyboard(self) -> bool:
        """Tell whether the lines come from a keyboard, as opposed to a pipe or a file."""

    def is_ready(self) -> bool:
        """Tell whether `read` would return at once, be it with a line or with the end of the input."""

    def read(self) -> str | None:
        """Return the next line without its ending, or None if the input has ended. Call `is_ready` first."""


class OwnLines:
    """OwnLines are the host's lines, from this process's standard input. TypedLines describes the methods."""

    def __init__(self) -> None:
        self.arrival = Bell()
        self.is_keyboard = output.is_tty(sys.stdin)

    def is_ready(self) -> bool:
        """Start to read a line in the background if none is being read, and tell whether it has come."""
        self.arrival = standard_input.read_ahead()
        return self.arrival.is_rung

    def read(self) -> str | None:
        """Return the line that was read in the background."""
        return standard_input.read_line()


class GuestLines:
    """GuestLines are put together from what a guest's connection delivers. TypedLines describes the methods."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.arrival = self._connection.arrival
        self.is_keyboard = self._connection.terminal is not None
        self._whole_lines: deque[str | None] = deque()  # None stands for the end of the input.
        self._unfinished_line = ""

    def is_ready(self) -> bool:
        """Take in what the guest has sent, and tell whether it makes a whole line or ends the input."""
        if self._whole_lines:
            return True

        text = self._connection.take()
        if self.is_keyboard:
            self._add_keys(text)
        else:
            self._add_piped_text(text)

        if not self._whole_lines and self._connection.is_exhausted:
            # A last line counts even if it has no line ending.
            self._finish_line(self._unfinished_line or None)
        return bool(self._whole_lines)

    def read(self) -> str | None:
        """Return the oldest line that has not been read."""
        return self._whole_lines.popleft()

    def _finish_line(self, line: str | None) -> None:
        self._whole_lines.append(line)
        self._unfinished_line = ""

    def _add_piped_text(self, text: str) -> None:
        """Split the text into lines. Of a line past the limit, keep just enough to refuse it."""
        *whole_lines, unfinished_line = (self._unfinished_line + text).split("\n")
        for line in whole_lines:
            kept = line[: standard_input.MAX_KEPT_OF_A_LINE]
            self._whole_lines.append(kept.removesuffix("\r"))
        self._unfinished_line = unfinished_line[: standard_input.MAX_KEPT_OF_A_LINE]

    def _add_keys(self, text: str) -> None:
        """Edit the line for a dumb terminal, which sends each key as it is pressed and shows only what is sent back."""
        echo = ""
        for key in re.sub("\r\n?", "\n", text):
            echo += self._press(key)
        self._connection.write(echo)

    def _press(self, key: str) -> str:
        """Apply one key to the unfinished line, and return what the terminal should show for it."""
        if key == "\n":
            self._finish_line(self._unfinished_line)
            return "\n"
        if key == _CTRL_D:
            self._finish_line(None)
            return "\n"
        if key in _BACKSPACE_KEYS and self._unfinished_line:
            self._unfinished_line = self._unfinished_line[:-1]
            return _ERASE_LAST_CHARACTER
        if is_control(key) or len(self._unfinished_line) > MAX_ANSWER:
            return ""
        self._unfinished_line += key
        return key
