"""The record between each pair of players: in how many games each finished ahead of the other."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations

from cardcli.core.figures import Json
from cardcli.core.names import identity
from cardcli.saves.summary import Summary


def pairs(finished: Iterable[Summary], player: str | None = None) -> list[Json]:
    """Those with a person in them, the busiest first. It takes the latest game first, and a `player`'s identity."""
    alike = Counter(
        (heading.game, course.places, *heading.players, *(each[0] for each in course.standings))
        for _, heading, course in finished
        if course.places and course.standings
    )
    names: dict[str, str] = {}
    records: dict[tuple[str, str, str], Counter[int]] = defaultdict(Counter)
    for (game, places, *seated), times in alike.items():
        people = seated[len(places) :]
        seats = sorted((name not in people, identity(name), place) for name, place in zip(seated, places, strict=False))
        names = {identity(name): name for name in seated} | names
        for (is_computer, one, place), (_, other, others_place) in combinations(seats, 2):
            if not is_computer and one != other and player in (None, one, other):
                records[game, one, other][(place < others_place) - (place > others_place)] += times
    return [
        {"game": game, "players": [names[one], names[other]], "wins": [ahead[1], ahead[-1]], "level": ahead[0]}
        for (game, one, other), ahead in sorted(records.items(), key=lambda each: (-each[1].total(), each[0]))
    ]
