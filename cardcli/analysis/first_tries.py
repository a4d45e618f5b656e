"""This module finds a player's first try at each seed, and counts their streak of daily games.

A seed always deals the same dice or cards, so only the first try at it is a fair one.

The daily game is one whose seed is the date, so that everybody gets the same game on the same day.
"""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta, timezone

from cardcli.core.rules import Rules
from cardcli.core.setup import Setup
from cardcli.match.new import load_rules, new_setup
from cardcli.saves import ids, store
from cardcli.saves.summary import Summary

_ONE_DAY = timedelta(days=1)
_FIRST_YEAR = 2000  # A seed such as 10101 could be read as a date, but nobody means it as one.

# A date begins first in the one time zone, and ends last in the other.
_EARLIEST_ZONE = timezone(timedelta(hours=14))
_LATEST_ZONE = timezone(timedelta(hours=-12))


def seed_of(day: date) -> int:
    """Return the seed of a day's daily game, which is its date written as one number, such as 20261225."""
    return day.year * 10_000 + day.month * 100 + day.day


def day_of(seed: int) -> date | None:
    """Return the day whose daily game has this seed, or None if the seed is no date."""
    try:
        return date.fromisoformat(f"{seed:08}")
    except ValueError:
        return None


def daily_date(setup: Setup[Rules]) -> date | None:
    """Return the day whose daily game this is, or None if it is no daily game.

    A code doesn't say whether it came from `cardcli daily`. So any game counts that has that game's rules and options,
    and a date for its seed.
    """
    day = day_of(setup.seed)
    if setup.is_daily:
        return day
    daily_rules = setup.declaration.daily_rules
    if day is None or day.year < _FIRST_YEAR or not daily_rules:
        return None
    daily = new_setup(load_rules(setup.rules.game, daily_rules), setup.seed, setup.seats, {})
    if setup.rules == daily.rules and setup.options == daily.options:
        return day
    return None


def first_tries(rules: Rules, player: str, report_progress: Callable[[float], None]) -> dict[int, Summary]:
    """Return, by seed, the earliest game that a player played alone under these rules, however they came to it.

    `report_progress` is called with the fraction that is done, whenever a saved game has to be read.
    """
    wanted = store.Filter.for_rules(rules, player, finished=None)
    tries = {}
    # The latest game comes first, so the earliest game of each seed is the one that stays.
    for summary in store.summaries(wanted, lambda warning: None, ids.saved_ids(), report_progress):
        if len(summary.heading.players) == 1:
            tries[summary.heading.seed] = summary
    return tries


def streak(tries: dict[int, Summary], today: date) -> int:
    """Return for how many days in a row the daily game was played. Today's may still be to come."""
    day = today
    if counts_for_streak(tries, today):
        # A player who has flown east over the date line is living a day again, and may have played the next one.
        while counts_for_streak(tries, day + _ONE_DAY):
            day += _ONE_DAY
    else:
        day -= _ONE_DAY

    days = 0
    while counts_for_streak(tries, day):
        days += 1
        day -= _ONE_DAY
        if _was_lost_in_travel(tries, day):
            day -= _ONE_DAY
    return days


def streak_ending_on(tries: dict[int, Summary], day: date) -> int | None:
    """Return the streak as it stood after a day's game, or None if that game is in no streak."""
    if not counts_for_streak(tries, day):
        return None
    tries_until_then = {seed: first_try for seed, first_try in tries.items() if seed <= seed_of(day)}
    return streak(tries_until_then, day)


def counts_for_streak(tries: dict[int, Summary], day: date) -> bool:
    """Tell whether the first try at a day's game was begun on that day, and has been finished."""
    return _start_on_its_day(tries, day) is not None


def _start_on_its_day(tries: dict[int, Summary], day: date) -> datetime | None:
    """Return when the first try at a day's game was begun, or None unless that was on the day and it is finished.

    A saved game doesn't say where it was played, so it is enough that it was that day anywhere on Earth.
    """
    first_try = tries.get(seed_of(day))
    if first_try is None or first_try.status.result is None:
        return None
    started = ids.start_time(first_try.game_id)
    day_begins = datetime.combine(day, time.min, _EARLIEST_ZONE)
    day_ends = datetime.combine(day, time.max, _LATEST_ZONE)
    if started is not None and day_begins <= started <= day_ends:
        return started
    return None


def _was_lost_in_travel(tries: dict[int, Summary], day: date) -> bool:
    """Tell whether the player skipped a day by flying west over the date line.

    The sign of it is that the games of the days before and after were begun less than 24 hours apart.
    """
    if counts_for_streak(tries, day):
        return False
    before = _start_on_its_day(tries, day - _ONE_DAY)
    after = _start_on_its_day(tries, day + _ONE_DAY)
    return before is not None and after is not None and after - before < _ONE_DAY
