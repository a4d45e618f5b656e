"""This module says what a screen must do when it is one of several at a hosted game, and holds the plain kind.

News, such as another player's move, can come at any moment. It rings the screen's bell, which ends any wait for input.

A Bell is a flag that one thread sets (rings) to wake another that is waiting. It makes no sound.
"""

import time
from collections.abc import Callable, Iterable
from typing import Protocol

from cardcli.cli.screens.plain import Plain
from cardcli.cli.screens.screen import Screen
from cardcli.cli.screens.typed_lines import TypedLines
from cardcli.core.view import Prompt
from cardcli.drawing.picture import Picture
from cardcli.system.bell import Bell, Woken, wait_for

# A pipe may never run dry, so its early lines are dropped for no longer than this.
_MAX_SECONDS_TO_FORGET = 0.02


class SharedScreen(Screen, Protocol):
    """A SharedScreen is one of several screens at a hosted game.

    Its `ask` raises Woken as soon as there is news, and keeps a half-typed answer for the next question.
    """

    def forget_typed(self) -> bool:
        """Drop whatever was typed before the player's turn came, so that it isn't played as a move.

        Return True if whole lines were dropped, of which the player should be told.
        """

    def rest(self, seconds: float) -> None:
        """Keep the picture in view for this long, or until a key is pressed. Return at once if there is no picture."""

    def show_poster(self, draw: Callable[[int], Iterable[Picture]]) -> None:
        """Show a picture in place of all else, until the next key or move. `draw` yields its sizes for a width."""

    def take_poster_down(self) -> None:
        """Show the game again, if a poster is in its place."""

    @property
    def has_input_ended(self) -> bool:
        """Tell whether the player's lines came from a pipe or a file, and have run out."""


class SharedPlain(Plain):
    """A SharedPlain is a plain screen at a hosted game. The SharedScreen protocol describes the methods."""

    def __init__(self, typed: TypedLines, bell: Bell) -> None:
        """Take the source of the player's lines, and the bell that rings when there is news."""
        super().__init__(delay=0)
        self._typed_lines = typed
        self._bell = bell
        self.has_input_ended = False
        self._last_prompt: Prompt | None = None

    @property
    def has_keyboard(self) -> bool:
        """Tell whether the player's lines come from a keyboard."""
        return self._typed_lines.is_keyboard

    def ask(self, prompt: Prompt) -> str | None:
        """Print the question and wait for a line. Raise Woken if news comes first."""
        if self._bell.is_rung:
            raise Woken
        # An idle prompt only says whom the game is waiting for, which needn't be said twice in a row.
        is_repeated_idle_prompt = prompt.is_idle and prompt == self._last_prompt
        if not is_repeated_idle_prompt:
            self._print_prompt(prompt)
        self._last_prompt = prompt
        return self._wait_for_line(prompt)

    def _wait_for_line(self, prompt: Prompt) -> str | None:
        while not self._bell.is_rung:
            if self.has_input_ended:
                if not prompt.is_idle:
                    return None
                # A pipe that has ended can still watch, until its turn comes.
                wait_for(self._bell)
            elif self._typed_lines.is_ready():
                line = self._typed_lines.read()
                # At a keyboard the end of the input is Ctrl-D, by which the player leaves at once.
                if line is not None or self.has_keyboard:
                    return line
                self.has_input_ended = True
            else:
                wait_for(self._bell, self._typed_lines.arrival)
        raise Woken

    def forget_typed(self) -> bool:
        """Drop the whole lines that are waiting, and tell whether there were any."""
        has_dropped_a_line = False
        deadline = time.monotonic() + _MAX_SECONDS_TO_FORGET
        while not self.has_input_ended and time.monotonic() < deadline and self._typed_lines.is_ready():
            if self._typed_lines.read() is None:
                self.has_input_ended = True
            else:
                has_dropped_a_line = True
        return has_dropped_a_line

    def rest(self, seconds: float) -> None:
        """Return at once, because printed lines stay in view."""

    def show_poster(self, draw: Callable[[int], Iterable[Picture]]) -> None:
        """Show nothing, because this screen draws no pictures."""

    def take_poster_down(self) -> None:
        """Do nothing, because this screen shows no poster."""
