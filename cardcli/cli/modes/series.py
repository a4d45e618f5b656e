"""This module is the mode of `--best-of`: a series of games, which players are told is a match."""

from cardcli.cli.modes.mode import Mode
from cardcli.cli.screens.perspective import ModeTitle
from cardcli.core.rules import Rules
from cardcli.core.series import Series
from cardcli.core.setup import PublicSetup
from cardcli.match.next_game import series_after
from cardcli.system.cache import Cache


def _tally(series: Series, setup: PublicSetup[Rules]) -> str:
    names = {seat.name for seat in setup.seats}
    names.update(winner for winner in series.winners if winner)  # With real dice, a winner may have gone home.
    return series.tally(names)


def series_title(series: Series, setup: PublicSetup[Rules]) -> ModeTitle:
    """Return a title such as "game 2, best of 3: Ann 1, Bo 0"."""
    short = f"game {len(series.winners) + 1}, best of {series.best_of}"
    if not series.winners:
        return ModeTitle(short, short)
    return ModeTitle(f"{short}: {_tally(series, setup)}", short)


class SeriesMode(Mode):
    """A SeriesMode keeps the score of the series in view, and asks for games until somebody has won it."""

    counts_wins = False  # The series has its own tally.

    @property
    def _series(self) -> Series:
        """Return the series, with this game counted in it once it is over."""
        series = series_after(self.match)
        assert series is not None
        return series

    def title(self) -> ModeTitle:
        assert self.match.setup.series is not None
        return series_title(self.match.setup.series, self.match.setup)

    def saves_before_first_move(self) -> bool:
        """Save a later game at once, since its record is what holds the score of the series."""
        return len(self._series.winners) > 0 or super().saves_before_first_move()

    def lines_after_verdict(self, cache: Cache) -> list[str]:
        series = self._series
        tally = _tally(series, self.match.public)
        if not series.is_over:
            return [f"The match, best of {series.best_of}: {tally}."]
        if series.leader:
            return [f"{series.leader} wins the match: {tally}."]
        return [f"The match is drawn: {tally}."]

    def has_more_games(self) -> bool:
        return not self._series.is_over
