"""A screen that is one of several at a game: what it does besides, its plain kind, and what it sees."""

import time
from typing import Protocol

from cardcli.cli.screens.plain import Plain
from cardcli.cli.screens.screen import Screen
from cardcli.cli.screens.typed_lines import TypedLines
from cardcli.core.view import Prompt
from cardcli.system.bell import Bell, Woken, wait_for

_TO_FORGET = 0.02  # seconds at most, as a pipe may never run dry


class SharedScreen(Screen, Protocol):
    """Its `ask` raises Woken as soon as there is news."""

    def forget_typed(self) -> bool:
        """Drop what was typed before their turn came. Whether any of it was a whole answer."""

    def rest(self, seconds: float) -> None:
        """Leave the picture in view, unless they press a key."""


class SharedPlain(Plain):
    def __init__(self, typed: TypedLines, bell: Bell) -> None:
        super().__init__(0)
        self._typed, self._bell = typed, bell
        self._has_ended, self._last = False, Prompt("")

    @property
    def is_typed(self) -> bool:
        return self._typed.is_keyboard

    def ask(self, prompt: Prompt) -> str | None:
        """A pipe that has ended can still watch, until its turn comes."""
        if self._bell.is_rung:
            raise Woken
        if not (prompt.is_idle and prompt == self._last):
            self._put(prompt)
        self._last = prompt
        while not self._bell.is_rung:
            if self._has_ended and not prompt.is_idle:
                return None
            if self._has_ended or not self._typed.is_ready():
                wait_for(self._bell, *[self._typed.arrival] * (not self._has_ended))
            elif (line := self._typed.read()) is not None or self.is_typed:
                return line
            else:
                self._has_ended = True
        raise Woken

    def forget_typed(self) -> bool:
        dropped, end = False, time.monotonic() + _TO_FORGET
        while not self._has_ended and time.monotonic() < end and self._typed.is_ready():
            self._has_ended = self._typed.read() is None
            dropped = dropped or not self._has_ended
        return dropped

    def rest(self, seconds: float) -> None:
        pass
