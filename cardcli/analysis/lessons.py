"""This module finds out what a player's mistakes have cost them over many games.

To weigh a game is to compare each of its moves with the best one. That gives each person a lesson: the points that
they gave away in that game, and a list of leaks. A leak is one single mistake, labelled with its kind, such as "Chasing
a straight". All the leaks of one kind make a habit.

Weighing needs a solver table, which is a file of precomputed values that can be slow to build. Weighing is slow too, so
each game's lessons are kept in the index, which is an SQLite database of what is known about the saved games.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import chain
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
_LESSONS_VERSION = "5"
_DECIMAL_PLACES = 4


class PlayerLessons(NamedTuple):
    """PlayerLessons holds one player's lessons from their latest games, which are all of one game, such as Yahtzee."""

    game: str
    player: str
    lessons: dict[str, Lesson]  # These are keyed by game id, with the latest first.
    left_out: int  # This counts the games whose moves can't be weighed.


class Habit(NamedTuple):
    """A Habit sums up all of a player's mistakes of one kind."""

    kind: str
    title: str
    advice: str  # This says what to do differently.
    times: int
    cost: float  # These mistakes lose this many points in an average game.
    worst: Leak
    worst_game_id: str

    def as_data(self) -> Json:
        return {
            "kind": self.kind,
            "title": self.title,
            "advice": self.advice,
            "times": self.times,
            "cost": self.cost,
            "example": {"id": self.worst_game_id, "cost": self.worst.cost, "text": self.worst.example_for_json},
        }


class _WeighedGame(NamedTuple):
    """A _WeighedGame is what came of weighing a game. The index stores it as a JSON list, in this order."""

    lessons: list[tuple[str, Lesson]]  # Each lesson comes after the name of its person.
    lacks_table: bool  # A solver table was missing, and building it would take longer than the cache may wait.
    # If the game gave no lesson, this lists the solver tables that existed then, so that a new one can be noticed.
    solver_tables: list[str]


class _LeakInGame(NamedTuple):
    """A _LeakInGame is a mistake, with the id of the game in which it was made."""

    leak: Leak
    game_id: str


def is_coached(game: str) -> bool:
    """Tell whether the game of this name has a coach, and so can give lessons."""
    return COACH in games.declaration_of(game).options


class LessonFinder:
    """A LessonFinder gives the lessons of saved games, from the index if it can, and otherwise by weighing them."""

    def __init__(self, cache: Cache, report_progress: Callable[[float], None]) -> None:
        """Take the cache of solver tables, and a function to call with the fraction done before a game is weighed."""
        self._cache = cache
        self._report_progress = report_progress
        self.lacks_table = False  # This turns true once any game is left out for lack of a solver table.

    def lessons(self, ids: Sequence[str], player: str) -> dict[str, Lesson]:
        """Return a player's lesson from each of these finished games, by id. Leave out any that can't be weighed."""
        stamps = [change_stamp(path_of(game_id)) for game_id in ids]
        lessons = {}
        # LESSONS_TABLE is an SQL table in the index, and has nothing to do with the solver's tables.
        with Index(_LESSONS_VERSION, enabled=self._cache.writable, table=LESSONS_TABLE) as index:
            entries = index.look_up(ids, stamps)
            for done_count, (game_id, file_stamp, entry) in enumerate(zip(ids, stamps, entries, strict=True)):
                weighed = _from_index(entry) if entry else None
                if weighed is None or self._is_worth_another_try(weighed):
                    self._report_progress(done_count / len(ids))
                    weighed = self._weigh(game_id)
                    index.store(game_id, file_stamp, weighed)
                if weighed.lacks_table:
                    self.lacks_table = True
                if lesson := _lesson_of(player, weighed):
                    lessons[game_id] = lesson
        return lessons

    def latest(self, finished: Iterable[Summary], player: str | None, how_many: int) -> PlayerLessons | None:
        """Return a player's lessons from their latest games, or None if they have finished no game with a coach.

        `finished` has the latest game first. The first game in it that has a coach decides which kind of game is looked
        at. With no `player`, the first person in that game is meant.
        """
        summaries = iter(finished)
        found = _first_coached_game(summaries, player)
        if found is None:
            return None
        latest_coached, name = found
        game = latest_coached.heading.game
        # The iterator goes on from where the search stopped, so it holds only the earlier games.
        ids = _ids_of_games(chain([latest_coached], summaries), game, name, how_many)
        lessons = self.lessons(ids, name)
        return PlayerLessons(game, name, lessons, left_out=len(ids) - len(lessons))

    def _is_worth_another_try(self, weighed: _WeighedGame) -> bool:
        """Tell whether a game that gave no lesson may give one, with a new solver table or the time to build one."""
        if weighed.lessons:
            return False
        if weighed.lacks_table and self._cache.max_wait_seconds == math.inf:
            return True
        return weighed.solver_tables != self._cache.names()

    def _weigh(self, game_id: str) -> _WeighedGame:
        lessons = []
        lacks_table = False
        try:
            match = record.read(path_of(game_id)).match
            if match.game.coach and match.result is not None:
                by_seat = match.game.coach.lessons(replay_for_review(match), self._cache)
                lessons = [(match.public.name(seat), lesson) for seat, lesson in by_seat.items()]
        except BadInput:
            pass  # The file has changed since it was listed.
        except WouldWait:  # Building the solver table would take longer than the cache's `max_wait_seconds`.
            lacks_table = True
        solver_tables = [] if lessons else self._cache.names()
        return _WeighedGame(lessons, lacks_table, solver_tables)


def mean_given_away(lessons: Collection[Lesson]) -> float:
    """Return the points that were given away in an average one of these games."""
    total = sum(lesson.given_away for lesson in lessons)
    return round(total / len(lessons), _DECIMAL_PLACES)


def habits_of(player_lessons: PlayerLessons) -> list[Habit]:
    """Return the kinds of mistake that a player has made, the costliest first."""
    return _grouped(player_lessons, kind_of=lambda leak: leak.kind)


def _grouped(player_lessons: PlayerLessons, kind_of: Callable[[Leak], str]) -> list[Habit]:
    coach = games.load_game(games.declaration_of(player_lessons.game)).coach
    assert coach
    by_kind: dict[str, list[_LeakInGame]] = defaultdict(list)
    for game_id, lesson in player_lessons.lessons.items():
        for leak in lesson.leaks:
            by_kind[kind_of(leak)].append(_LeakInGame(leak, game_id))

    habits = []
    for kind, mistakes in by_kind.items():
        total_cost = sum(mistake.leak.cost for mistake in mistakes)
        cost = round(total_cost / len(player_lessons.lessons), _DECIMAL_PLACES)
        worst = max(mistakes, key=lambda mistake: mistake.leak.cost)
        text = coach.leaks[kind]
        habits.append(Habit(kind, text.title, text.advice, len(mistakes), cost, worst.leak, worst.game_id))
    return sorted(habits, key=lambda habit: habit.cost, reverse=True)


def habits_as_data(player_lessons: PlayerLessons) -> Json:
    """Return what `review --last --json` prints."""
    broad_habits = _grouped(player_lessons, kind_of=lambda leak: leak.broad_kind)
    return {
        "game": player_lessons.game,
        "player": player_lessons.player,
        "games": len(player_lessons.lessons),
        "left_out": player_lessons.left_out,
        "given_away": mean_given_away(player_lessons.lessons.values()),
        "leaks": [habit.as_data() for habit in broad_habits],
        "habits": [habit.as_data() for habit in habits_of(player_lessons)],
    }


def _first_coached_game(summaries: Iterable[Summary], player: str | None) -> tuple[Summary, str] | None:
    """Return the first game that has a coach and has the player in it, with their name as that game spells it."""
    for summary in summaries:
        name = _find_person(summary.status, player)
        if name is not None and is_coached(summary.heading.game):
            return summary, name
    return None


def _ids_of_games(summaries: Iterable[Summary], game: str, player: str, how_many: int) -> list[str]:
    """Return the ids of the first `how_many` saved games in which the player played this game."""
    ids = []
    for summary in summaries:
        if summary.heading.game == game and _find_person(summary.status, player) is not None:
            ids.append(summary.game_id)
            if len(ids) == how_many:
                break
    return ids


def _from_index(entry: list[Any]) -> _WeighedGame:
    """Rebuild a weighed game from the plain lists that JSON has made of it."""
    stored_lessons, lacks_table, solver_tables = entry
    lessons = []
    for name, (given_away, leaks) in stored_lessons:
        lessons.append((name, Lesson(given_away, [Leak(*leak) for leak in leaks])))
    return _WeighedGame(lessons, lacks_table, solver_tables)


def _lesson_of(player: str, weighed: _WeighedGame) -> Lesson | None:
    for name, lesson in weighed.lessons:
        if name_key(name) == name_key(player):
            return lesson
    return None


def _find_person(status: GameStatus, player: str | None) -> str | None:
    """Return a player's name as a game spells it, or None if they are not in it.

    With no `player`, return the name of the first person in the game. Computers never count.
    """
    if not status.standings:
        return None
    for standing in status.standings:
        name = standing[0]  # Each standing is a list of a person's name and then their figures, such as the score.
        if not player or name_key(name) == name_key(player):
            return str(name)
    return None
