"""This module finds out what a player's mistakes have cost them over many games.

To weigh a game is to compare each of its moves with the best one, which takes a table from the solver. That gives each
person a lesson: the points that they gave away, and their leaks, which are their mistakes sorted into kinds. Weighing
is slow, so each game is weighed once, and its lessons are then kept in the index.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from cardcli import games
from cardcli.analysis.review import replay_for_review
from cardcli.core.figures import Json
from cardcli.core.game import Leak, Lesson
from cardcli.core.names import name_key
from cardcli.core.options import COACH
from cardcli.errors import BadInput
from cardcli.saves import record
from cardcli.saves.ids import path_of
from cardcli.saves.index import LESSONS_TABLE, Index
from cardcli.saves.summary import GameStatus, Summary
from cardcli.system.cache import Cache, WouldWait
from cardcli.system.files import change_stamp

USUAL_GAMES = 20  # This many of the latest games are looked at, unless the player asks for another number.

# Raise this when a game would give other lessons, so that indexes are renewed.
_LESSONS_VERSION = "2"
_DECIMAL_PLACES = 4


class PlayerLessons(NamedTuple):
    """A Learnt holds one player's lessons from their latest games of one kind."""

    game: str
    player: str
    lessons: dict[str, Lesson]  # These are keyed by game id, with the latest first.
    left_out: int  # This counts the games whose moves can't be weighed.


class _WeighedGame(NamedTuple):
    """A _WeighedGame is what came of weighing a game. The index stores it as a JSON list, in this order."""

    lessons: list[tuple[str, Lesson]]  # Each lesson comes after the name of its person.
    gave_up: bool  # A table was missing, and would have taken too long to build.
    tables: list[str]  # If the game gave no lesson, these are the tables that the cache had at the time.


class _LeakInGame(NamedTuple):
    """A _LeakInGame is a mistake, with the id of the game in which it was made."""

    leak: Leak
    game_id: str


def is_coached(game: str) -> bool:
    """Tell whether the game of this name has a coach, and so can give lessons."""
    return COACH in games.declaration_of(game).options


class LessonFinder:
    """A Teacher gives the lessons of saved games, from the index if it can, and otherwise by weighing them."""

    def __init__(self, cache: Cache, report_progress: Callable[[float], None]) -> None:
        """Take the cache of tables, and a function to call with the share that is done whenever a game is weighed."""
        self._cache = cache
        self._report_progress = report_progress
        self.lacks_table = False  # This turns true once a game is left out because its table takes too long to build.

    def lessons(self, ids: Sequence[str], player: str) -> dict[str, Lesson]:
        """Return a player's lesson from each of these finished games, by id. Leave out any that can't be weighed."""
        stamps = [change_stamp(path_of(game_id)) for game_id in ids]
        lessons = {}
        with Index(_LESSONS_VERSION, enabled=self._cache.writable, table=LESSONS_TABLE) as index:
            entries = index.look_up(ids, stamps)
            for done, (game_id, file_stamp, entry) in enumerate(zip(ids, stamps, entries, strict=True)):
                weighed = _from_index(entry) if entry else None
                if weighed is None or self._is_worth_another_try(weighed):
                    self._report_progress(done / len(ids))
                    weighed = self._weigh(game_id)
                    index.store(game_id, file_stamp, weighed)
                if weighed.gave_up:
                    self.lacks_table = True
                if lesson := _lesson_of(player, weighed):
                    lessons[game_id] = lesson
        return lessons

    def latest(self, finished: Iterable[Summary], player: str | None, how_many: int) -> PlayerLessons | None:
        """Return a player's lessons from their latest games, or None if they have finished no game with a coach.

        `finished` has the latest game first. The first game in it that has a coach decides which kind of game is looked
        at. With no `player`, the first person in that game is meant.
        """
        game = ""
        name = ""
        ids = []
        for summary in finished:
            seated_as = _find_person(summary.status, name or player)
            if seated_as is None:
                continue
            if not game and is_coached(summary.heading.game):
                game = summary.heading.game
                name = seated_as
            if summary.heading.game == game:
                ids.append(summary.game_id)
            if len(ids) == how_many:
                break
        if not ids:
            return None
        lessons = self.lessons(ids, name)
        return PlayerLessons(game, name, lessons, left_out=len(ids) - len(lessons))

    def _is_worth_another_try(self, weighed: _WeighedGame) -> bool:
        """Tell whether a game that gave no lesson may give one, with a new table or with the time to build one."""
        if weighed.lessons:
            return False
        if weighed.gave_up and self._cache.max_wait_seconds == math.inf:
            return True
        return weighed.tables != self._cache.names()

    def _weigh(self, game_id: str) -> _WeighedGame:
        lessons = []
        gave_up = False
        try:
            match = record.read(path_of(game_id)).match
            if match.game.coach and match.result is not None:
                by_seat = match.game.coach.lessons(replay_for_review(match), self._cache)
                lessons = [(match.setup.name(seat), lesson) for seat, lesson in by_seat.items()]
        except BadInput:
            pass  # The file has changed since it was listed.
        except WouldWait:
            gave_up = True
        tables = [] if lessons else self._cache.names()
        return _WeighedGame(lessons, gave_up, tables)


def leaks_of(learnt: PlayerLessons) -> Json:
    """Return a player's kinds of mistake, the costliest first, each with its cost a game and its worst example."""
    coach = games.load_game(games.declaration_of(learnt.game)).coach
    assert coach
    game_count = len(learnt.lessons)
    by_kind: dict[str, list[_LeakInGame]] = defaultdict(list)
    for game_id, lesson in learnt.lessons.items():
        for leak in lesson.leaks:
            by_kind[leak.kind].append(_LeakInGame(leak, game_id))

    kinds: list[Json] = []
    for kind, mistakes in by_kind.items():
        total_cost = sum(mistake.leak.cost for mistake in mistakes)
        worst = max(mistakes, key=lambda mistake: mistake.leak.cost)
        kinds.append(
            {
                "kind": kind,
                "title": coach.leaks[kind],
                "times": len(mistakes),
                "cost": round(total_cost / game_count, _DECIMAL_PLACES),
                "example": {"id": worst.game_id, "cost": worst.leak.cost, "text": worst.leak.example},
            }
        )
    kinds.sort(key=lambda kind: kind["cost"], reverse=True)

    given_away = sum(lesson.given_away for lesson in learnt.lessons.values())
    return {
        "game": learnt.game,
        "player": learnt.player,
        "games": game_count,
        "left_out": learnt.left_out,
        "given_away": round(given_away / game_count, _DECIMAL_PLACES),
        "leaks": kinds,
    }


def _from_index(entry: list[Any]) -> _WeighedGame:
    """Rebuild a weighed game from the plain lists that JSON has made of it."""
    stored_lessons, gave_up, tables = entry
    lessons = []
    for name, (given_away, leaks) in stored_lessons:
        lessons.append((name, Lesson(given_away, [Leak(*leak) for leak in leaks])))
    return _WeighedGame(lessons, gave_up, tables)


def _lesson_of(player: str, weighed: _WeighedGame) -> Lesson | None:
    for name, lesson in weighed.lessons:
        if name_key(name) == name_key(player):
            return lesson
    return None


def _find_person(status: GameStatus, player: str | None) -> str | None:
    """Return a player's name as a game spells it, or None if they are not in it. With no player, take its first."""
    if not status.standings:
        return None
    for name, *_ in status.standings:
        if not player or name_key(name) == name_key(player):
            return str(name)
    return None
