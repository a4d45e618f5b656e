"""A series is what players call a match: the best of so many games."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

_ALL_TOLD = 4  # of more seats, a tally names only those that have won, which keeps it to a line


def tally(names: Sequence[str], winners: Sequence[str | None]) -> str:
    wins = [f"{name} {winners.count(name)}" for name in names if name in winners or len(names) <= _ALL_TOLD]
    return ", ".join(wins + [f"{winners.count(None)} drawn"] * (None in winners))


class Series(NamedTuple):
    best_of: int
    winners: tuple[str | None, ...] = ()  # of the games so far, by name; None for a draw

    def after(self, winner: str | None) -> "Series":
        return Series(self.best_of, (*self.winners, winner))

    def tally(self, names: Iterable[str]) -> str:
        """The leaders first, as the seats change from game to game."""
        return tally(sorted(names, key=lambda name: (-self.winners.count(name), name)), self.winners)

    def _most_wins(self) -> list[int]:
        return sorted((self.winners.count(name) for name in {*self.winners} - {None}), reverse=True)

    @property
    def is_over(self) -> bool:
        """All its games have been played, or the leader can't be caught."""
        first, second, *_ = (*self._most_wins(), 0, 0)
        return len(self.winners) >= self.best_of or first - second > self.best_of - len(self.winners)

    @property
    def leader(self) -> str | None:
        first, second, *_ = (*self._most_wins(), 0, 0)
        return (
            next(name for name in self.winners if name and self.winners.count(name) == first)
            if first > second
            else None
        )
