"""A streak of daily games holds wherever on Earth they were played, and wherever it is counted."""

from datetime import date, datetime, time, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli.analysis.first_tries import seed_of, streak
from cardcli.saves import base32
from cardcli.saves.summary import GameStatus, Summary

FIRST_DAY = date(2026, 3, 1)
zones = st.integers(-12, 14).map(lambda hours: timezone(timedelta(hours=hours)))


def tries(starts):
    """Return finished first tries, given when the game of each day of March was begun."""
    found = {}
    for day, start in starts.items():
        game_id = base32.encode(int(datetime.fromisoformat(start).timestamp() * 1000), 9)
        found[seed_of(march(day))] = Summary(game_id, None, GameStatus(13, False, {"totals": [200]}))
    return found


def march(day):
    return FIRST_DAY.replace(day=day)


@given(st.lists(st.tuples(st.times() | st.sampled_from([time.min, time.max]), zones), min_size=1, max_size=9))
def test_a_game_on_each_day_makes_a_streak_in_any_time_zones(clocks):
    starts = {day: str(datetime.combine(march(day), *clock)) for day, clock in enumerate(clocks, 1)}
    days = len(clocks)
    assert [streak(tries(starts), march(days + later)) for later in range(3)] == [days, days, 0]


@pytest.mark.parametrize("start", ["2026-03-01 23:59+14:00", "2026-03-03 00:00-12:00"])
def test_a_game_that_was_begun_when_it_was_its_day_nowhere_does_not_count(start):
    assert streak(tries({2: start}), march(2)) == 0


def test_a_day_that_is_lived_twice_keeps_the_next_days_game():
    assert streak(tries({1: "2026-03-01 09:00+13:00", 2: "2026-03-02 09:00+13:00"}), march(1)) == 2


def test_tomorrows_game_alone_is_no_streak():
    assert streak(tries({2: "2026-03-01 20:00+00:00"}), march(1)) == 0


def test_a_day_that_is_lost_over_the_date_line_breaks_no_streak():
    assert streak(tries({1: "2026-03-01 20:00-08:00", 3: "2026-03-03 09:00+11:00"}), march(3)) == 2


def test_a_day_that_is_missed_at_home_breaks_the_streak():
    assert streak(tries({1: "2026-03-01 23:59+01:00", 3: "2026-03-03 00:00+01:00"}), march(3)) == 1
