"""These tests cover `--since` and `--until`, and the dates of high scores."""

from datetime import date, datetime, time, timedelta

import pytest

from cardcli.saves import base32, ids
from tests.support import in_order, latest, refusal, report, run


def save_game_at(local_time, points):
    """Save a finished game, with the id that it would have had at this time."""
    run("yahtzee --real-dice --rules official --turns 1 --player Ann", f"chance {points}\n")
    game_id = base32.encode(round(local_time.timestamp() * 1000), 9)
    latest().rename(ids.path_of(game_id))


def scores_listed(options):
    return [game["result"]["totals"][0] for game in report(f"history {options}")["games"]]


@pytest.fixture
def christmas():
    """Save a game on each side of both midnights of a day. Each one's score is its day of the month."""
    for moment in ("24 23:59:59", "25 00:00:00", "25 23:59:59", "26 00:00:00"):
        local_time = datetime.fromisoformat(f"2025-12-{moment}")
        save_game_at(local_time, points=local_time.day)


def test_both_dates_are_local_and_included(christmas):
    assert scores_listed("--since 2025-12-25") == [26, 25, 25]
    assert scores_listed("--until 2025-12-25") == [25, 25, 24]
    assert scores_listed("--since 2025-12-25 --until 2025-12-25") == [25, 25]
    assert scores_listed("--since 0001-01-01 --until 9999-12-31 --limit 1") == [26]
    assert report("stats --since 2025-12-25 --until 2025-12-25")["groups"][0]["games"] == 2
    assert run("history --until 2025-12-23").stdout == "No saved game fits.\n"
    assert run("stats --since 2025-12-27").stdout == "No finished game fits.\n"


def test_today_and_yesterday_are_dates():
    for days_ago in (2, 1, 0):
        save_game_at(datetime.combine(date.today() - timedelta(days_ago), time()), points=10 + days_ago)
    assert scores_listed("--since today") == [10]
    assert scores_listed("--since Yesterday --until yesterday") == [11]


def test_high_scores_show_their_dates(christmas):
    in_order(run("stats").stdout, "26 by Ann on 2025-12-26", "25 by Ann on 2025-12-25")
    assert report("stats")["groups"][0]["high_scores"][0]["date"] == "2025-12-26"


def test_a_file_that_somebody_has_renamed_has_no_date():
    run("yahtzee --real-dice --rules official --turns 1 --player Ann", "chance 20\n")
    latest().rename(ids.path_of("my best game"))
    assert "20 by Ann (my best game)" in run("stats").stdout
    assert scores_listed("--until today") == []


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("history --since 25/12/2025", "no date such as"),
        ("stats --until 2025-02-30", "no date such as"),
        ("stats --since today --until yesterday", "is after --until"),
        ("history --since today --delete 1", "no filter"),
    ],
)
def test_a_bad_date_is_refused(args, cause):
    assert cause in refusal(args)
