"""This module keeps the score of a series, such as the best of 3 games. Players call a series a match."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

# With more players than this, a tally leaves out those who have not won, so that it stays on one line.
_MOST_NAMED_IN_FULL = 4


def tally(names: Sequence[str], winners: Sequence[str | None]) -> str:
    """Say how many games each player has won, as in "Ann 2, Bo 1, 1 drawn".

    `winners` holds the name of each game's winner, or None for a draw.
    """
    if len(names) > _MOST_NAMED_IN_FULL:
        names = [name for name in names if name in winners]
    entries = [f"{name} {winners.count(name)}" for name in names]
    if None in winners:
        entries.append(f"{winners.count(None)} drawn")
    return ", ".join(entries)


class Series(NamedTuple):
    """A Series is the score so far in a contest of at most `best_of` games."""

    best_of: int
    winners: tuple[str | None, ...] = ()  # This holds the name of each finished game's winner, or None for a draw.

    def after(self, winner: str | None) -> "Series":
        """Return the series after one more game, which this player won. None stands for a draw."""
        return Series(self.best_of, (*self.winners, winner))

    def tally(self, names: Iterable[str]) -> str:
        """Say how many games each player has won. The leaders come first, as the seats change from game to game."""
        leaders_first = sorted(names, key=lambda name: (-self.winners.count(name), name))
        return tally(leaders_first, self.winners)

    @property
    def is_over(self) -> bool:
        """Tell whether all the games have been played, or the leader can't be caught."""
        games_left = self.best_of - len(self.winners)
        return games_left <= 0 or self._lead() > games_left

    @property
    def leader(self) -> str | None:
        """Return the name of the player who has won more games than any other, or None if there is no such player."""
        if self._lead() == 0:
            return None
        wins = self._wins_by_name()
        return max(wins, key=lambda name: wins[name])

    def _wins_by_name(self) -> Counter[str]:
        return Counter(name for name in self.winners if name is not None)

    def _lead(self) -> int:
        """Return how many more games the best player has won than the second best."""
        wins = sorted(self._wins_by_name().values(), reverse=True)
        if not wins:
            return 0
        if len(wins) == 1:
            return wins[0]
        return wins[0] - wins[1]
