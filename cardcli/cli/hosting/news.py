"""This module shows the news of a hosted table, such as "Bo has arrived.", on one screen."""

from collections.abc import Sequence

from cardcli.cli.screens.live_text import NEWS, LiveText
from cardcli.cli.screens.screen import Screen
from cardcli.host.updates import Moved, Update

_EARLIER_LINES_KEPT = 2


def who_entered_it(update: Update) -> list[str]:
    """Return a line that names whoever corrected a shared scorepad or wrote on another's card, or else no line."""
    if isinstance(update.change, Moved) and update.change.is_on_behalf:
        return [f"Last entry by {update.change.by}."]
    return []


class News:
    """A News keeps the last few lines in view on a terminal until it is cleared. Plain mode prints each line once."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._lines: list[str] = []

    def add(self, lines: Sequence[str]) -> None:
        """Show these lines below the latest that are already there."""
        if self._screen.draws_pictures:
            self.replace([*self._lines[-_EARLIER_LINES_KEPT:], *lines])
        else:
            self.replace(lines)

    def replace(self, lines: Sequence[str]) -> None:
        """Show these lines and no others."""
        self._lines = list(lines)
        self._show(self._lines)

    @property
    def latest_lines(self) -> list[str]:
        """Return the last line of news, or none if there is no news."""
        return self._lines[-1:]

    def clear(self) -> None:
        """Take the news off the screen."""
        self.replace([])

    def forget(self) -> None:
        """Leave the news so far out of whatever is shown next."""
        self._lines = []

    def show_below(self, page: Sequence[str]) -> None:
        """Fill the screen with a page of text and the latest line of news, while there is no game to draw."""
        self._show(["", *page, *self.latest_lines, ""])

    def _show(self, lines: Sequence[str]) -> None:
        self._screen.show_live_text(LiveText(lambda: lines, lambda: ""), NEWS)
