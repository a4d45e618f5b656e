"""Going through the saved games, with a bar if that is slow."""

import contextlib
from dataclasses import replace

from cardcli.analysis import high_scores
from cardcli.analysis.lessons import Learnt, Teacher
from cardcli.analysis.pairs import Pairs
from cardcli.cli.screens import output, progress_bars
from cardcli.cli.study.reports import Totals
from cardcli.drawing.words import quoted
from cardcli.errors import BadInput
from cardcli.saves import ids, store
from cardcli.system.cache import Cache

_PATIENCE = 3  # seconds, for a table that would add the points given away to the totals


def totals(wanted: store.Filter, warn: store.Warn, cache: Cache) -> Totals:
    with progress_bars.progress_if_slow("Reading", cache.progress) as report:
        teacher = Teacher(
            replace(cache, progress=lambda label: contextlib.nullcontext(report), patience=_PATIENCE), report
        )
        fitting, pairs = store.summaries(wanted, warn, ids.saved_ids(), report, cache.writable), Pairs()
        groups = high_scores.summarise(pairs.noting(fitting), teacher, wanted.player)
        return Totals(groups, pairs.records(wanted.player), teacher.lacks_table)


def latest_lessons(game: str | None, player: str | None, how_many: int) -> Learnt:
    with progress_bars.progress_if_slow("Weighing the games") as report:
        teacher = Teacher(
            replace(progress_bars.table_cache(), progress=lambda label: contextlib.nullcontext(report)), report
        )
        finished = store.summaries(
            store.Filter(game, player=player, finished=True), output.note, ids.saved_ids(), report
        )
        with contextlib.closing(finished):
            learnt = teacher.latest(finished, player, how_many)
    if not learnt or not learnt.lessons:
        whose = "" if player is None else f" by {quoted(player)}"
        raise BadInput(
            f"There is no finished game{f' of {game}' if game else ''}{whose} with moves that have exact odds."
        )
    return learnt
