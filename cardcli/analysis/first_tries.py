"""A player's tries at the same dice or cards, and their streak of daily games."""

from collections.abc import Callable
from datetime import date, timedelta

from cardcli.core.rules import Rules
from cardcli.saves import ids, store
from cardcli.saves.summary import Summary


def seed_of(day: date) -> int:
    return day.year * 10_000 + day.month * 100 + day.day


def first_tries(rules: Rules, player: str, reading: Callable[[float], None]) -> dict[int, Summary]:
    """By seed, the earliest game that they played alone under these rules, however they came to it."""
    saved = store.summaries(store.Filter.alike(rules, player, None), lambda fault: None, ids.saved_ids(), reading)
    return {each.heading.seed: each for each in saved if len(each.heading.players) == 1}


def streak(tries: dict[int, Summary], today: date) -> int:
    """The days in a row whose game was begun on the day, and finished. Today's may be still to come."""

    def counts(day: date) -> bool:
        first = tries.get(seed_of(day))
        began = first and first.status.result is not None and ids.started(first.game_id)
        return bool(began and began.date() == day)

    last, days = today - timedelta(not counts(today)), 0
    while counts(last - timedelta(days)):
        days += 1
    return days
