"""The record between each pair of players: in how many games each finished ahead of the other."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from operator import itemgetter

from cardcli.core.figures import Json
from cardcli.core.names import identity
from cardcli.saves.summary import Summary

_NAME = itemgetter(0)


class Pairs:
    def __init__(self) -> None:
        self._alike: dict[tuple[str, ...], int] = defaultdict(int)  # by game, places, every name, and the people's

    def noting(self, finished: Iterable[Summary]) -> Iterator[Summary]:
        """The same games, counted as they pass, so that none has to be kept. The latest comes first."""
        for summary in finished:
            _, heading, status = summary
            if status.places and status.standings:
                self._alike[heading.game, status.places, *heading.players, *map(_NAME, status.standings)] += 1
            yield summary

    def records(self, player: str | None) -> list[Json]:
        """Of the pairs with a person in them, the busiest first. `player` is an identity."""
        names: dict[str, str] = {}
        records: dict[tuple[str, str, str], Counter[int]] = defaultdict(Counter)
        for (game, places, *seated), times in self._alike.items():
            people = seated[len(places) :]
            seats = [(name not in people, identity(name), place) for name, place in zip(seated, places, strict=False)]
            for name in seated:
                names.setdefault(identity(name), name)
            for (is_computer, one, place), (_, other, others_place) in combinations(sorted(seats), 2):
                if not is_computer and one != other and player in (None, one, other):
                    records[game, one, other][(place < others_place) - (place > others_place)] += times
        return [
            {"game": game, "players": [names[one], names[other]], "wins": [ahead[1], ahead[-1]], "level": ahead[0]}
            for (game, one, other), ahead in sorted(records.items(), key=lambda each: (-each[1].total(), each[0]))
        ]
