"""This module plays a chat's codes again, to learn how each player did. A code holds one person's moves in one game.

Comparing every move with the best one is slow, and people run their league on the same growing chat day after day. So
each result is kept in the index, a small database that is safe to delete. The `cache` holds the solver's tables.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cardcli.analysis.first_tries import daily_date
from cardcli.analysis.review import replay_for_review
from cardcli.core import rule_names
from cardcli.core.game import Costs
from cardcli.errors import BadInput
from cardcli.match.match import Match
from cardcli.saves import codes
from cardcli.saves.duels import score_of
from cardcli.saves.index import LEAGUE_TABLE, Index
from cardcli.system.cache import Cache, WouldWait

# Raise this whenever the fields of an Entry or their values change, so that those in the index are worked out again.
_ENTRY_VERSION = "1"

# A kind of game is a rule set and a length. Each may need its own solver table, which takes seconds and megabytes.
_MOST_KINDS_TO_WAIT_FOR = 10


class Entry(NamedTuple):
    """An Entry is one player's result in one game. The index stores its fields as a list, in this order."""

    code: str
    game: str
    rules: str  # This identifies the rules by their values, as in "house down=5".
    terms: str  # This is whatever else must be equal for two scores to be compared, such as "13 turns".
    seed: int
    rules_title: str  # This is how the rules are named to people.
    daily_date: str  # This is the day whose daily game it is, as in "2026-12-25", or else "".
    name: str
    score: int
    assisted: bool  # The player had help, such as a hint or an undo, or was a computer.
    given_away: float | None  # The moves lost this much against the best ones. It is None if that is not known exactly.
    costs_by_turn: list[float | None]


def entries_for(chat_codes: Sequence[str], cache: Cache, report_progress: Callable[[float], None]) -> list[Entry]:
    """Return an entry for each code, in the same order. A code that holds no playable game is left out."""
    entries = []
    weigher = _Weigher(cache)
    with Index(_ENTRY_VERSION, enabled=cache.writable, table=LEAGUE_TABLE) as index:
        # The index wants a stamp that changes whenever a game does. A code's game never changes.
        stored = index.look_up(chat_codes, stamps=[""] * len(chat_codes))
        for done_count, (code, fields) in enumerate(zip(chat_codes, stored, strict=True)):
            if fields:
                entries.append(Entry(*fields))
                continue
            report_progress(done_count / len(chat_codes))
            try:
                finished = codes.decode(code)
            except BadInput:
                continue
            entry = _entry_of(code, finished, weigher.costs_of(finished))
            entries.append(entry)
            if entry.given_away is not None:  # Otherwise it may become known, once a table has been built.
                index.store(code, "", entry)
    return entries


class _Weigher:
    """A _Weigher works out what each game's moves cost. It builds solver tables for only the first few kinds."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._kinds_waited_for: set[object] = set()

    def costs_of(self, finished: Match) -> Costs:
        assert finished.game.duelling
        kind = (finished.setup.rules, finished.setup.options)
        has_tables = finished.game.prepare is not None
        if has_tables and len(self._kinds_waited_for) < _MOST_KINDS_TO_WAIT_FOR:
            self._kinds_waited_for.add(kind)
        cache = self._cache if kind in self._kinds_waited_for else self._cache.without_waiting
        try:
            return finished.game.duelling.costs(replay_for_review(finished), cache)
        except WouldWait:
            return Costs(total=None, by_turn=[])


def _entry_of(code: str, finished: Match, costs: Costs) -> Entry:
    setup = finished.setup
    figures = finished.game.figures
    assert figures
    day = daily_date(setup)
    return Entry(
        code=code,
        game=setup.rules.game,
        rules=rule_names.label(setup.rules),
        terms=figures.terms(setup),
        seed=setup.seed,
        rules_title=rule_names.title(setup.rules),
        daily_date=day.isoformat() if day else "",
        name=setup.name(1),
        score=score_of(finished),
        assisted=finished.assisted,
        given_away=costs.total,
        costs_by_turn=costs.by_turn,
    )
