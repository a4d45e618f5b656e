"""A series is what players call a match: the best of so many games."""

from typing import NamedTuple


class Series(NamedTuple):
    best_of: int
    winners: tuple[str | None, ...] = ()  # of the games so far, by name; None for a draw

    def after(self, winner: str | None) -> "Series":
        return Series(self.best_of, (*self.winners, winner))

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
