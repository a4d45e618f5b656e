"""What a player has given away over many games. Each game is weighed once, and then kept in the index."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from cardcli import games
from cardcli.analysis.review import laid_out
from cardcli.core.figures import Json
from cardcli.core.game import Leak, Lesson
from cardcli.core.names import identity
from cardcli.core.options import COACH
from cardcli.errors import BadInput
from cardcli.saves import record
from cardcli.saves.ids import path_of
from cardcli.saves.index import LESSONS, Index
from cardcli.saves.summary import Summary
from cardcli.system.cache import Cache, WouldWait
from cardcli.system.files import stamp

USUAL_GAMES = 20

# Raise this when a game would give other lessons, so that indexes are renewed.
_METHOD = "2"


class Learnt(NamedTuple):
    """One player's lessons from one kind of game."""

    game: str
    player: str
    lessons: dict[str, Lesson]  # by id, the latest first
    left_out: int  # games whose moves can't be weighed


class _Weighed(NamedTuple):
    """A game, as the index keeps it."""

    lessons: list[tuple[str, Lesson]]  # with each person's name
    gave_up: bool  # for want of patience
    tables: list[str]  # that there were, if it gave no lesson


def is_coached(game: str) -> bool:
    return COACH in games.declared(game).options


class Teacher:
    def __init__(self, cache: Cache, reading: Callable[[float], None]) -> None:
        """`reading` hears the share done whenever the index is of no help."""
        self._cache, self._reading = cache, reading
        self.lacks_table = False  # whether a game was left out for want of patience

    def lessons(self, ids: Sequence[str], player: str) -> dict[str, Lesson]:
        """Of these finished games, those in which the player's moves can be weighed."""
        found, stamps = {}, [stamp(path_of(game_id)) for game_id in ids]
        with Index(_METHOD, self._cache.writable, LESSONS) as index:
            for place, kept in enumerate(index.recall(ids, stamps) if ids else ()):
                weighed = kept and _Weighed(*kept)
                if not weighed or self._may_differ(weighed):
                    self._reading(place / len(ids))
                    index.keep(ids[place], stamps[place], weighed := self._weigh(ids[place]))
                self.lacks_table |= weighed.gave_up
                for name, (given_away, leaks) in reversed(weighed.lessons):
                    if identity(name) == identity(player):
                        found[ids[place]] = Lesson(given_away, [Leak(*leak) for leak in leaks])
        return found

    def _may_differ(self, weighed: _Weighed) -> bool:
        """A game that gave no lesson may give one with another table, or with the patience to build it."""
        would_wait = weighed.gave_up and self._cache.patience == math.inf
        return not weighed.lessons and (would_wait or weighed.tables != self._cache.names())

    def _weigh(self, game_id: str) -> _Weighed:
        lessons, gave_up = [], False
        try:
            match = record.read(path_of(game_id)).match
            if match.game.coach and match.result is not None:
                by_seat = match.game.coach.lessons(laid_out(match), self._cache)
                lessons = [(match.setup.name(seat), lesson) for seat, lesson in by_seat.items()]
        except BadInput:  # it has changed since it was listed
            pass
        except WouldWait:
            gave_up = True
        return _Weighed(lessons, gave_up, [] if lessons else self._cache.names())

    def latest(self, finished: Iterable[Summary], player: str | None, how_many: int) -> Learnt | None:
        """Of the kind of game that was played last. With no `player`, for the first person in that game."""
        ids: list[str] = []
        game = name = ""
        for game_id, heading, status in finished:
            wanted = name or player
            people = [each[0] for each in status.standings or () if not wanted or identity(each[0]) == identity(wanted)]
            if people and (heading.game == game if game else is_coached(heading.game)):
                game, name = heading.game, name or people[0]
                ids.append(game_id)
            if len(ids) == how_many:
                break
        lessons = self.lessons(ids, name)
        return Learnt(game, name, lessons, len(ids) - len(lessons)) if ids else None


def leaks_of(learnt: Learnt) -> Json:
    """By kind, the costliest first, each with its costliest example."""
    coach, played = games.parts(games.declared(learnt.game)).coach, len(learnt.lessons)
    assert coach
    by_kind: dict[str, list[tuple[Leak, str]]] = defaultdict(list)
    for game_id, lesson in learnt.lessons.items():
        for leak in lesson.leaks:
            by_kind[leak.kind].append((leak, game_id))
    listed: list[Json] = []
    for kind, leaks in by_kind.items():
        worst, game_id = max(leaks, key=lambda each: each[0].cost)
        listed.append(
            {
                "kind": kind,
                "title": coach.leaks[kind],
                "times": len(leaks),
                "cost": round(sum(leak.cost for leak, _ in leaks) / played, 4),
                "example": {"id": game_id, "cost": worst.cost, "text": worst.example},
            }
        )
    return {
        "game": learnt.game,
        "player": learnt.player,
        "games": played,
        "left_out": learnt.left_out,
        "given_away": round(sum(each.given_away for each in learnt.lessons.values()) / played, 4),
        "leaks": sorted(listed, key=lambda each: -each["cost"]),
    }
