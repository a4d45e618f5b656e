"""A best-of series keeps its score, and stats gives the record between each pair of players."""

import json

import pytest

from cardcli.core.series import Series
from cardcli.saves import ids
from tests.running import Running
from tests.support import in_order, latest, refusal, report, run, saved
from tests.terminal import Terminal

MATCH = "yahtzee --seed 1 --turns 1 --player Ann --player Bo --best-of 3"
FIRST_WINS, SECOND_WINS, DRAWN = "chance\nskip\n", "skip\nchance\n", "skip\nskip\n"


@pytest.mark.parametrize(
    ("best_of", "winners", "is_over", "leader"),
    [
        (3, "A", False, "A"),
        (3, "AA", True, "A"),
        (3, "A-", False, "A"),
        (3, "AB-", True, None),
        (5, "A--A", True, "A"),
        (4, "AA", False, "A"),
        (3, "ABC", True, None),
    ],
)
def test_a_series_is_over_when_its_leader_cannot_be_caught(best_of, winners, is_over, leader):
    series = Series(best_of, tuple(None if name == "-" else name for name in winners))
    assert (series.is_over, series.leader) == (is_over, leader)


def test_players_take_turns_to_start_and_their_wins_are_counted():
    shown = run(MATCH, f"{FIRST_WINS}y\n{DRAWN}y\n{FIRST_WINS}y\n").stdout
    in_order(
        shown,
        *("Seed: 1.", "Game 1, best of 3.", "Ann rolls", "The match, best of 3: Ann 1, Bo 0.", "GO ON WITH THE MATCH?"),
        *("Seed: 2.", "Game 2, best of 3:", "Bo rolls", "Ann 1, Bo 0, 1 drawn."),
        *("Seed: 3.", "Ann rolls", "Ann wins the match: Ann 2, Bo 0, 1 drawn.", "PLAY AGAIN?", "Game 1, best of 3."),
    )


@pytest.mark.parametrize("leaving", ["", "n\n", "y\n", "y\nchance\n"], ids=["at the end", "no", "unmoved", "mid-game"])
def test_resume_goes_on_with_the_match(leaving):
    assert "To go on: cardcli resume" in run(MATCH, FIRST_WINS + leaving).stderr
    shown = run("resume", FIRST_WINS if "chance" not in leaving else "skip\n").stdout
    in_order(shown, "Game 2, best of 3:", "Ann 1, Bo 0.", "Ann 1, Bo 1.")
    assert saved().setup.series == Series(3, ("Ann", "Bo"))
    assert len(ids.saved_ids()) == 3


def test_a_crash_between_games_loses_no_match():
    with Running(MATCH) as game:
        game.stdin.write(FIRST_WINS.encode())
        game.read_until(b"GO ON WITH")
        game.kill()
    assert "Game 2, best of 3:" in run("resume").stdout


def test_an_undo_between_games_takes_the_win_back_too():
    run(MATCH, f"{FIRST_WINS}undo\nchance\n")
    assert (saved().setup.series, len(ids.saved_ids())) == (Series(3, ("Bo",)), 2)


def test_leaving_a_game_that_is_being_lost_counts_as_assisted():
    run(MATCH, "skip\nrestart\nchance\n")
    assert (saved().assisted, saved().setup.series) == (True, Series(3))


@pytest.mark.parametrize(
    ("args", "seats"),
    [("war --rounds 3", [0, 0]), ("acey --hands 2", [0, 1]), ("yahtzee --turns 2 --players 3", [0, 2])],
)
def test_every_game_plays_a_series_under_json(args, seats):
    lines = map(json.loads, run(f"{args} --auto --seed 1 --best-of 5 --json").stdout.splitlines())
    headers = [line for line in lines if "format" in line]
    assert [each["seats"].index(headers[0]["seats"][0]) for each in headers[:2]] == seats
    assert [(each["format"], each["seed"], len(each["winners"])) for each in headers[:3]] == [
        (2, 1, 0),
        (2, 2, 1),
        (2, 3, 2),
    ]
    assert run(f"{args} --auto --seed 1 --best-of 5").stdout.count("GAME OVER") == len(headers)


def test_a_side_bet_goes_with_a_match_only_where_the_seats_stay(home):
    assert "side bet" in refusal(f"{MATCH} --wallet 5")
    assert "YOU NOW HAVE 10" in run("war --deal 3/2 --wallet 5 --best-of 3", "5\n\ny\n").stdout
    (home / "config.toml").write_text("[yahtzee]\nwallet = 5")
    assert "BET" not in run(MATCH).stdout


@pytest.mark.parametrize(
    ("change", "cause"), [('["Cy"]', "no seat"), ('["Ann", "Ann"]', "was over"), ("[[]]", "no seat"), ("3", "winners")]
)
def test_a_record_with_an_impossible_series_score_is_refused(change, cause):
    run(MATCH, FIRST_WINS)
    latest().write_text(latest().read_text().replace('["Ann"]', change))
    assert cause in refusal(f"resume {latest().stem}")


def test_stats_has_the_record_of_each_pair():
    run(MATCH, f"{FIRST_WINS}y\n{FIRST_WINS}y\n{DRAWN}")
    run("yahtzee --seed 1 --turns 1 --player bo --player Ann --vs easy --vs easy", FIRST_WINS)
    run("war --player Ann --player Bo --player Cy --deal '9 9 / 2 2 / 3' --rounds 1", "\n")
    pairs = {
        (each["game"], *map(str.lower, each["players"])): (*each["wins"], each["level"])
        for each in report("stats")["pairs"]
    }
    assert (pairs["yahtzee", "ann", "bo"], pairs["yahtzee", "ann", "easy 1"], pairs["war", "bo", "cy"]) == (
        (1, 2, 1),
        (0, 1, 0),
        (1, 0, 0),
    )
    assert len(pairs) == 5 + 3
    assert len(report("stats --player cy")["pairs"]) == 2
    in_order(run("stats").stdout, "Head to head", "Yahtzee: Ann against Bo, 1 to 2, and 1 level")


def test_a_series_is_played_on_a_terminal():
    with Terminal(f"{MATCH} --delay 0") as game:
        game.shows("game 1, best of 3", "Ann: Reroll").answer("chance", "Bo: Reroll").answer("skip", "GO ON WITH")
        game.answer("y", "game 2, best of 3", "Ann 1, Bo 0", "Bo: Reroll")
