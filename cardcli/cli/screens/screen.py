"""What a sitting needs of a screen, and the choice between the two kinds."""

import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from cardcli import games
from cardcli.cli.deferring import deferred
from cardcli.cli.screens import output
from cardcli.cli.screens.plain import Plain
from cardcli.config import Defaults
from cardcli.core.declaration import Declaration
from cardcli.core.view import Intro, Prompt
from cardcli.match.match import Match

with deferred():
    from cardcli.cli.screens.terminal import screen as terminal


class Screen(Protocol):
    def opened(self, banner: str, intro: Intro | None, /) -> AbstractContextManager[None]: ...

    def begin(self, match: Match, /) -> None:
        """A game starts, or is taken up again."""

    def show(self, match: Match, asks_next: bool, /) -> None:
        """The latest events. There is no need to linger on the last if a question follows."""

    def went_back(self, match: Match, /) -> None: ...

    def board(self, match: Match, /) -> None: ...

    def end(self, match: Match, verdict: Sequence[str], /) -> None: ...

    def say(self, lines: Sequence[str], /, *, refusal: bool = False) -> None: ...

    def ask(self, prompt: Prompt, /) -> str | None:
        """None when the input has ended."""

    def note(self, text: str, /, *, urgent: bool = False) -> None:
        """For standard error."""

    def progress(self, label: str, /) -> AbstractContextManager[Callable[[float], None]]: ...


def open_screen(declared: Declaration, defaults: Defaults, plain: bool, delay: float | None, watching: bool) -> Screen:
    pace = games.parts(declared).view.PACE if defaults.delay is None else defaults.delay
    if plain or defaults.plain or not output.is_terminal():
        return Plain(delay if delay is not None else pace if watching and output.is_tty(sys.stdout) else 0)
    return terminal.Terminal(pace if delay is None else delay, watching)
