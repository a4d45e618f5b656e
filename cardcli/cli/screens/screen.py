"""What a sitting needs of a screen, and the choice between the two kinds."""

import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from cardcli import games
from cardcli.cli.screens import output
from cardcli.config import defaults_for
from cardcli.core.view import Intro, Prompt
from cardcli.match.match import Table


class Screen(Protocol):
    def opened(self, banner: str, intro: Intro | None, /) -> AbstractContextManager[None]: ...

    def begin(self, table: Table, /) -> None:
        """A game starts, or is taken up again."""

    def show(self, table: Table, asks_next: bool, /) -> None:
        """The latest events. There is no need to linger on the last if a question follows."""

    def went_back(self, table: Table, /) -> None: ...

    def board(self, table: Table, /) -> None: ...

    def end(self, table: Table, verdict: Sequence[str], /) -> None: ...

    def say(self, lines: Sequence[str], /, *, refusal: bool = False) -> None: ...

    def ask(self, prompt: Prompt, /) -> str:
        """Raises EOFError when the input ends."""

    def note(self, text: str, /, *, urgent: bool = False) -> None:
        """For standard error."""

    def progress(self, label: str, /) -> AbstractContextManager[Callable[[float], None]]: ...


def open_screen(game: str, plain: bool, delay: float | None, watching: bool) -> Screen:
    defaults = defaults_for(game)
    pace = games.find(game).view.PACE if defaults.delay is None else defaults.delay
    if plain or defaults.plain or not output.is_terminal():
        from cardcli.cli.screens.plain import Plain

        return Plain(delay if delay is not None else pace if watching and output.is_tty(sys.stdout) else 0)
    from cardcli.cli.screens.terminal.terminal import Terminal

    return Terminal(pace if delay is None else delay, watching)
