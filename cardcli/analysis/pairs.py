"""This module counts, for each pair of players, in how many games each of them finished ahead of the other.

A duel counts too. In that, one person has played the same seed as a friend did earlier.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from cardcli.core.figures import Json
from cardcli.core.names import name_key
from cardcli.saves.summary import NO_PLACE, Summary


class _Finish(NamedTuple):
    """A _Finish says who played a game, and in what order they finished. Many games have the same one."""

    game: str
    players: tuple[str, ...]
    people: tuple[str, ...]  # These are the players that are not computers.
    places: str  # Each player has one digit here: the number of players who finished ahead of them.


class _Finisher(NamedTuple):
    """A _Finisher is one player in one game. Finishers sort with the people first, and then by name."""

    is_computer: bool
    player: str  # This is the name as `name_key` returns it, so that all its spellings are one player.
    place: int


class _Pair(NamedTuple):
    """A _Pair is two players of one kind of game, in the order in which finishers sort."""

    game: str
    first: str
    second: str


class Pairs:
    """Pairs counts finished games as they go by, and then says how often each player beat each other one."""

    def __init__(self) -> None:
        # A key holds the fields of a _Finish. It is a plain tuple, as one is made for each of thousands of games.
        self._counts: dict[tuple[str, tuple[str, ...], tuple[str, ...], str], int] = defaultdict(int)
        # Once two people have played a seed, they know its dice. So only their first duel with each seed counts.
        self._first_duels: dict[tuple[str, str, int, frozenset[str]], _Finish] = {}

    def counting(self, finished: Iterable[Summary]) -> Iterator[Summary]:
        """Yield the same games, the latest first, and count each as it passes, so that none has to be kept."""
        for summary in finished:
            _, heading, status = summary
            if heading.rival:
                self._add_duel(summary)
            elif status.places and status.standings:
                people = tuple([standing[0] for standing in status.standings])  # A standing begins with the name.
                self._counts[heading.game, tuple(heading.players), people, status.places] += 1
            yield summary

    def records(self, player: str | None) -> list[Json]:
        """Return the wins and ties of each pair that has a person in it, beginning with the pair that played most.

        `player` keeps the list to one player's pairs, and must be a name as `name_key` returns it.
        """
        tallies = self._tallies()
        names = self._latest_spellings()
        records = []
        for pair in sorted(tallies, key=lambda pair: (-tallies[pair].total(), pair)):
            if player is None or player in (pair.first, pair.second):
                tally = tallies[pair]
                records.append(
                    {
                        "game": pair.game,
                        "players": [names[pair.first], names[pair.second]],
                        "wins": [tally["first ahead"], tally["second ahead"]],
                        "level": tally["level"],
                    }
                )
        return records

    def _add_duel(self, summary: Summary) -> None:
        """Count a duel. The latest game comes first, so this one replaces any with the same seed and the same pair."""
        _, heading, status = summary
        names = (heading.players[0], heading.rival)
        pair = frozenset(map(name_key, names))
        finish = _Finish(heading.game, players=names, people=names, places=status.places)
        self._first_duels[heading.game, heading.rules, heading.seed, pair] = finish

    def _games_by_finish(self) -> dict[_Finish, int]:
        """Return how many games had each finish. The latest game comes first, but duels come after all others."""
        counts = Counter({_Finish(*fields): games for fields, games in self._counts.items()})
        counts.update(self._first_duels.values())
        return counts

    def _tallies(self) -> dict[_Pair, Counter[str]]:
        """Return, for each pair, in how many games each of the two was ahead, and in how many they were level."""
        tallies: dict[_Pair, Counter[str]] = defaultdict(Counter)
        for finish, games in self._games_by_finish().items():
            for first, second in combinations(sorted(_finishers(finish)), 2):
                # People sort first, so if the first of a pair is a computer, both are.
                if first.is_computer or first.player == second.player:
                    continue
                tally = tallies[_Pair(finish.game, first.player, second.player)]
                if first.place < second.place:
                    tally["first ahead"] += games
                elif second.place < first.place:
                    tally["second ahead"] += games
                else:
                    tally["level"] += games
        return tallies

    def _latest_spellings(self) -> dict[str, str]:
        """Return each player's name as their latest game spelled it, keyed by its `name_key`."""
        names: dict[str, str] = {}
        for finish in self._games_by_finish():
            for name in finish.players:
                names.setdefault(name_key(name), name)
        return names


def _finishers(finish: _Finish) -> Iterator[_Finisher]:
    for name, place in zip(finish.players, finish.places, strict=True):
        if place != NO_PLACE:
            yield _Finisher(is_computer=name not in finish.people, player=name_key(name), place=int(place))
