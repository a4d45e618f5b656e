"""This module goes through many saved games for their totals or their lessons, with a progress bar if that is slow.

A lesson is what one player gave away in one game, which is the points that their moves lost against perfect play.
"""

import contextlib
from dataclasses import replace

from cardcli.analysis import high_scores
from cardcli.analysis.lessons import USUAL_GAMES, LessonFinder, PlayerLessons
from cardcli.analysis.pairs import Pairs
from cardcli.cli.screens import output, progress_bars
from cardcli.cli.study.stats_report import Totals
from cardcli.drawing.words import quoted
from cardcli.errors import BadInput
from cardcli.saves import ids, store
from cardcli.system.cache import Cache

# Lessons need one of the solver's lookup tables. If that takes longer than this to build, the totals leave them out.
_SECONDS_TO_WAIT_FOR_A_TABLE = 3


def read_totals(wanted: store.Filter, warn: store.Warn, cache: Cache) -> Totals:
    """Return the statistics of the games that the filter picks. `warn` is told of each game that is damaged."""
    with progress_bars.progress_if_slow("Reading", cache.progress) as report_progress:
        impatient_cache = replace(
            progress_bars.sharing_bar(cache, report_progress), max_wait_seconds=_SECONDS_TO_WAIT_FOR_A_TABLE
        )
        lesson_finder = LessonFinder(impatient_cache, report_progress)
        summaries = store.summaries(wanted, warn, ids.saved_ids(), report_progress, cache.writable)
        pairs = Pairs()
        groups = high_scores.summarise(pairs.counting(summaries), lesson_finder, wanted.player)
        return Totals(groups, pairs.records(wanted.player), lesson_finder.lacks_table)


def latest_lessons(game: str | None, player: str | None, how_many: int | None) -> PlayerLessons:
    """Return the lessons of a player's latest finished games, or raise BadInput if there are none.

    With None, the game and the player are those of the latest game, and `how_many` is the usual number.
    """
    with progress_bars.progress_if_slow("Weighing the games") as report_progress:
        lesson_finder = LessonFinder(
            progress_bars.sharing_bar(progress_bars.table_cache(), report_progress), report_progress
        )
        wanted = store.Filter(game, player=player, finished=True)
        summaries = store.summaries(wanted, output.note, ids.saved_ids(), report_progress)
        with contextlib.closing(summaries):
            player_lessons = lesson_finder.latest(summaries, player, how_many or USUAL_GAMES)
    if not player_lessons or not player_lessons.lessons:
        raise BadInput(_no_lessons_message(game, player))
    return player_lessons


def _no_lessons_message(game: str | None, player: str | None) -> str:
    if game and player is not None:
        return f"There is no finished game of {game} by {quoted(player)} with moves that have exact odds."
    if game:
        return f"There is no finished game of {game} with moves that have exact odds."
    if player is not None:
        return f"There is no finished game by {quoted(player)} with moves that have exact odds."
    return "There is no finished game with moves that have exact odds."
