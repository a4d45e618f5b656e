"""Whole lines that can be waited for beside other news: the host's, and those of a guest in plain mode."""

import re
import sys
from collections import deque
from typing import Protocol

from cardcli.cli.screens import output, plain
from cardcli.drawing.words import is_control
from cardcli.host.connection import Connection
from cardcli.limits import MAX_ANSWER
from cardcli.system.bell import Bell

_CTRL_D, _RUB_OUT = "\x04", "\b\x7f"


class TypedLines(Protocol):
    @property
    def arrival(self) -> Bell: ...

    @property
    def is_keyboard(self) -> bool: ...

    def is_ready(self) -> bool:
        """Whether `read` would answer at once. If not, `arrival` will ring when it may."""

    def read(self) -> str | None:
        """None when the input has ended."""


class OwnLines:
    def __init__(self) -> None:
        self.arrival, self.is_keyboard = Bell(), output.is_tty(sys.stdin)

    def is_ready(self) -> bool:
        self.arrival = plain.read_ahead()
        return self.arrival.is_rung

    def read(self) -> str | None:
        return plain.read_line()


class GuestLines:
    def __init__(self, line: Connection) -> None:
        self.arrival, self.is_keyboard = line.arrival, line.terminal is not None
        self._line, self._begun = line, ""
        self._whole: deque[str | None] = deque()

    def is_ready(self) -> bool:
        if not self._whole:
            (self._edit if self.is_keyboard else self._split)(self._line.take())
        if not self._whole and self._line.is_spent:
            self._whole.append(self._begun or None)
            self._begun = ""
        return bool(self._whole)

    def read(self) -> str | None:
        return self._whole.popleft()

    def _split(self, text: str) -> None:
        """Of a line past the limit, just enough is kept to refuse it."""
        *whole, self._begun = (each[: MAX_ANSWER + 2] for each in (self._begun + text).split("\n"))
        self._whole += (each.removesuffix("\r") for each in whole)

    def _edit(self, text: str) -> None:
        """A dumb terminal sends each key as it is pressed, and shows only what is sent back."""
        echo = ""
        for key in re.sub("\r\n?", "\n", text):
            if key in ("\n", _CTRL_D):
                self._whole.append(self._begun if key == "\n" else None)
                self._begun, echo = "", echo + "\n"
            elif key in _RUB_OUT and self._begun:
                self._begun, echo = self._begun[:-1], echo + "\b \b"
            elif not is_control(key) and len(self._begun) <= MAX_ANSWER:
                self._begun, echo = self._begun + key, echo + key
        self._line.write(echo)
