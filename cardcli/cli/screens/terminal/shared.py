"""A terminal that is one of several at a game."""

import time
from collections.abc import Callable, Sequence

from cardcli.cli.screens.live_text import REFRESH
from cardcli.cli.screens.perspective import Ending, Perspective
from cardcli.cli.screens.terminal.keyboard import Keyboard
from cardcli.cli.screens.terminal.prompts import at_rest
from cardcli.cli.screens.terminal.screen import Terminal
from cardcli.core.view import Prompt
from cardcli.system.bell import Bell, Woken

_READING = 20  # seconds for which a reply outlasts other people's moves


class SharedTerminal(Terminal):
    def __init__(self, delay: float, mouse: bool, keys: Keyboard, bell: Bell, is_behind: Callable[[], bool]) -> None:
        super().__init__(delay, False, mouse, keys)
        self._bell, self._is_behind = bell, is_behind
        self._read_by = 0.0

    def say(self, lines: Sequence[str], *, refusal: bool = False) -> None:
        self._read_by = time.monotonic() + _READING
        super().say(lines, refusal=refusal)

    def show(self, perspective: Perspective, asks_next: bool) -> None:
        if time.monotonic() > self._read_by:
            self._frame.clear_reply()
        super().show(perspective, asks_next)

    def end(self, perspective: Perspective, ending: Ending) -> None:
        self._frame.clear_reply()
        super().end(perspective, ending)

    def ask(self, prompt: Prompt) -> str | None:
        """Most screens only look on, so an idle prompt is a mere picture of one until a key is pressed."""
        painted_for = None
        while prompt.is_idle and not self._bell.is_rung and not any(self._asker.pasted):
            if painted_for != (size := self._output.get_size()) or self._frame.is_pending:
                painted_for, below = size, at_rest(prompt, *size)
                self._draw([*self._frame.layout(size.columns, size.rows - len(below)), *below])
            if self._keys.wait(REFRESH, or_bell=True):
                break
        if self._bell.is_rung:
            raise Woken
        return super().ask(prompt)

    def forget_typed(self) -> bool:
        self._frame.clear_reply()
        self._asker.pasted.clear()
        self._keys.forget()
        return False

    def rest(self, seconds: float) -> None:
        self._linger(seconds * bool(self._delay), long_run=True)

    def _linger(self, seconds: float, long_run: bool) -> None:
        """A picture that would only flash by is left out, if the one that it leads to comes at once."""
        if long_run or not self._hurried():
            super()._linger(seconds, long_run)

    def _hurried(self) -> bool:
        return self._is_behind() or super()._hurried()
