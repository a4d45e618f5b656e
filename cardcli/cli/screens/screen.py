"""This module says what a game needs of a screen, and chooses between the plain screen and the terminal one."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Protocol

from cardcli import games
from cardcli.cli.screens import display_settings, output
from cardcli.cli.screens.live_text import LiveText
from cardcli.cli.screens.perspective import Ending, Perspective
from cardcli.cli.screens.plain import Plain
from cardcli.config import Defaults
from cardcli.core.declaration import Declaration
from cardcli.core.view import Intro, Prompt

if TYPE_CHECKING:
    from cardcli.cli.screens.choices import Menus


class Screen(Protocol):
    """A Screen shows games to the people in front of it, and takes their answers.

    It knows no game. A Perspective gives it the position and the latest events, along with the game's view, which
    turns those into sentences and pictures.

    Games are shown inside the block of `opened`. Each starts with `begin`, goes on with `show` after every move and
    `ask` whenever a person must answer, and finishes with `end`.
    """

    @property
    def draws_pictures(self) -> bool:
        """Tell whether the screen keeps a picture in view and redraws it, as opposed to printing line after line."""

    @property
    def has_keyboard(self) -> bool:
        """Tell whether the answers come from a person at a keyboard, as opposed to a pipe or a file."""

    def opened(self, banner: str, intro: Intro | None, /, leaves_picture: bool = True) -> AbstractContextManager[None]:
        """Take over the display for as long as the block lasts, and restore it however the block ends.

        The banner is the game's title. A screen that draws shows the intro's picture until a game begins. If
        `leaves_picture` is true, it also leaves its last picture in view after the block.
        """

    def begin(self, perspective: Perspective, /) -> None:
        """Introduce a game that starts or is resumed: its rules, its seed, its mode and any position reached so far."""

    def show(self, perspective: Perspective, asks_next: bool, /) -> None:
        """Show the events of the latest move in order, with pauses in which they can be followed.

        If `asks_next` is true, a question follows at once, so the last event needs no pause after it.
        """

    def redraw(self, perspective: Perspective, /) -> None:
        """Show the position afresh, because something other than a move has changed it, such as an undo."""

    def reopen(self) -> None:
        """Take the ending off the screen, because the finished game is about to be changed."""

    def board(self, perspective: Perspective, /) -> None:
        """Answer the `board` command by describing the whole position."""

    def end(self, perspective: Perspective, ending: Ending, /) -> None:
        """Show the final position and the ending, and say that the game is over."""

    def say(self, lines: Sequence[str], /, *, refusal: bool = False) -> None:
        """Show a message, and keep it in view until the next answer. A refusal says why an answer was not taken."""

    def show_live_text(self, live_text: LiveText, slot: str, /) -> None:
        """Show text that may still get better. A screen that draws refreshes it for as long as it is pending.

        A slot is a place on the screen, and `live_text.py` lists them. Text stays until other text takes its slot,
        except that text in the REPLY slot goes away at the next answer.
        """

    def ask(self, prompt: Prompt, /) -> str | None:
        """Ask the prompt's question and return the answer, unchecked. Return None if the input has ended."""

    def note(self, text: str, /, *, urgent: bool = False) -> None:
        """Write a line that is no part of the game, such as a warning, to standard error.

        A screen that draws may hold it back until the block of `opened` ends, but also shows an urgent one at once.
        """

    def progress(self, label: str, /) -> AbstractContextManager[Callable[[float], None]]:
        """Show that slow work is going on, for as long as the block lasts, and raise `Stopped` at Ctrl-C.

        The block gets a function to call with the share of the work that is done, from 0 to 1.
        """


def uses_terminal() -> bool:
    """Tell whether this run gets the terminal's screen and menus, as opposed to the plain ones."""
    return output.is_terminal() and not display_settings.is_plain()


def pause_seconds(declaration: Declaration, defaults: Defaults, delay: float | None) -> float:
    """Return the seconds to pause after a move: as `--delay` says, or else `config.toml`, or else the game."""
    if delay is not None:
        return delay
    if defaults.delay is not None:
        return defaults.delay
    return games.load_game(declaration).view.PACE


def open_screen(declaration: Declaration, defaults: Defaults, delay: float | None, watching: bool) -> Screen:
    """Return the screen for a game. `delay` is the value of `--delay`, and `watching` says that nobody here plays."""
    display_settings.use_defaults(defaults)
    pause = pause_seconds(declaration, defaults, delay)
    if uses_terminal():
        # The terminal's screen loads prompt_toolkit, which a plain game must not wait for.
        from cardcli.cli.screens.terminal.screen import Terminal

        return Terminal(pause, watching=watching, mouse=defaults.mouse)

    # Plain lines stay in view, so they are only paced on request, or for somebody who watches them go by.
    is_watched_live = watching and output.is_tty(sys.stdout)
    if delay is not None or is_watched_live:
        return Plain(delay=pause)
    return Plain(delay=0)


def open_menus() -> Menus:
    """Return the menus that suit this run's input and output."""
    # Most games start without a menu, and the terminal's menus load prompt_toolkit, so neither kind is loaded early.
    if uses_terminal():
        from cardcli.cli.screens.terminal.menus import TerminalMenus

        return TerminalMenus()

    from cardcli.cli.screens.plain_menus import PlainMenus

    return PlainMenus()
