"""What a sitting needs of a screen, and the choice between the two kinds."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Protocol

from cardcli import games
from cardcli.cli.deferring import deferred
from cardcli.cli.screens import display_settings, output
from cardcli.cli.screens.live_text import LiveText
from cardcli.cli.screens.perspective import Ending, Perspective
from cardcli.cli.screens.plain import Plain
from cardcli.config import Defaults
from cardcli.core.declaration import Declaration
from cardcli.core.view import Intro, Prompt

with deferred():
    from cardcli.cli.screens import choices
    from cardcli.cli.screens.terminal import menus
    from cardcli.cli.screens.terminal import screen as terminal

if TYPE_CHECKING:
    from cardcli.cli.screens.choices import Menus


class Screen(Protocol):
    @property
    def draws(self) -> bool:
        """Whether it shows pictures."""

    @property
    def is_typed(self) -> bool:
        """Whether its answers come from a keyboard."""

    def opened(
        self, banner: str, intro: Intro | None, /, leaves_picture: bool = True
    ) -> AbstractContextManager[None]: ...

    def begin(self, perspective: Perspective, /) -> None:
        """A game starts, or is taken up again."""

    def show(self, perspective: Perspective, asks_next: bool, /) -> None:
        """The latest events. There is no need to linger on the last if a question follows."""

    def redraw(self, perspective: Perspective, /) -> None:
        """The position has changed by something other than a move."""

    def board(self, perspective: Perspective, /) -> None: ...

    def end(self, perspective: Perspective, ending: Ending, /) -> None: ...

    def say(self, lines: Sequence[str], /, *, refusal: bool = False) -> None: ...

    def show_live_text(self, remark: LiveText, slot: str, /) -> None:
        """One in a named slot stays until the next in that slot. Any other goes with the next answer."""

    def ask(self, prompt: Prompt, /) -> str | None:
        """None when the input has ended."""

    def note(self, text: str, /, *, urgent: bool = False) -> None:
        """For standard error."""

    def progress(self, label: str, /) -> AbstractContextManager[Callable[[float], None]]: ...


def redraws() -> bool:
    return output.is_terminal() and not display_settings.is_plain()


def pace(declared: Declaration, defaults: Defaults, delay: float | None) -> float:
    """The pause after a move: as `--delay` says, or else `config.toml`, or else the game."""
    usual = games.parts(declared).view.PACE if defaults.delay is None else defaults.delay
    return usual if delay is None else delay


def open_screen(declared: Declaration, defaults: Defaults, delay: float | None, watching: bool) -> Screen:
    display_settings.use_defaults(defaults)
    pause = pace(declared, defaults, delay)
    if not redraws():
        return Plain(pause if delay is not None or (watching and output.is_tty(sys.stdout)) else 0)
    return terminal.Terminal(pause, watching, defaults.mouse)


def open_menus() -> Menus:
    return menus.TerminalMenus() if redraws() else choices.PlainMenus()
