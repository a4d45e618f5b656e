"""These tests cover `advise`, `solve` and hints."""

import re
from pathlib import Path

import pytest

from tests.support import SOLVER_ERROR, in_order, refusal, report, run, saved, within_last_digit
from tests.terminal import Terminal

pytestmark = pytest.mark.usefixtures("shared_tables")


def expected_by_move(args):
    return {each["move"]: each["expected"] for each in report(f"advise yahtzee {args}")["options"]}


def test_advice_on_an_opening_roll_matches_the_published_values():
    advice = expected_by_move("6 1 6 1 6 --rules free-joker")
    assert next(iter(advice)) == "keep 666"
    assert (advice["keep 666"], advice["score full-house"]) == pytest.approx((265.12, 253.91), abs=0.005)
    assert list(advice.values()) == sorted(advice.values(), reverse=True)
    assert (len(advice), "keep none" in advice, "keep 11666" in advice) == (13 + 11, True, False)
    row = " ".join(run("advise yahtzee 11666 --rules free-joker").stdout.splitlines()[1].split())
    assert within_last_digit(row, "keep 666 265.12 0.00") == "keep 666 265.12 0.00"


def test_a_terminal_gets_the_best_few_moves_and_a_pipe_gets_them_all():
    command = "advise yahtzee 12346 --rules official --turns-left 1"
    piped = run(command).stdout.splitlines()
    *moves, gap, reason = piped
    assert (len(moves), gap) == (1 + 31 + 13, "")
    with Terminal(command) as few:
        assert few.exit_status() == 0
        *table, footer = few.text.splitlines()[:8]
        assert [row.split() for row in table] == [row.split() for row in moves[:7]]
        assert footer == "Add --all to see 38 more moves."
        assert " ".join(few.text.split()).endswith(reason)
    with Terminal(f"{command} --all", size=(80, 50)) as every:
        assert (every.exit_status(), every.text.split()) == (0, " ".join(piped).split())


def test_held_dice_stay_and_only_boxes_that_fit_are_listed():
    advice = expected_by_move(
        "12366 --rules my.toml --rolls-left 1 --held 266 --used ones,'Three of a kind' --upper 1 --turns-left 1"
    )
    boxes = {"score twos": 2, "score threes": 3, "score sixes": 12, "score chance": 18, "skip": 0}
    assert {move: advice.pop(move) for move in boxes} == boxes
    assert sorted(advice) == ["keep 1266", "keep 2366", "keep 266"]


@pytest.fixture(autouse=True)
def short_house_rule_file(tmp_path):
    (tmp_path / "my.toml").write_text("turns = 6")


def test_a_card_with_zeros_that_must_fit_forbids_still_gets_advice():
    Path("lax.toml").write_text("turns = 8\nbonus_at = 12")
    position = "12346 --rules lax.toml --rolls-left 0 --turns-left 2 --used sixes,fives"
    # With nothing in the sixes and fives the bonus is still to play for; with 11 it is all but earned.
    assert 20 < expected_by_move(f"{position} --upper 0")["skip"] < expected_by_move(f"{position} --upper 11")["skip"]


def test_expected_points_leave_out_a_bonus_that_is_already_earned():
    used = "--rules official --rolls-left 0 --used twos,threes,fours,fives,sixes,3k,4k,fh,ss,ls,yahtzee,chance"
    assert [expected_by_move(f"11123 {used} --upper {upper}") for upper in (59, 60, 63)] == [
        {"score ones": points} for points in (3, 38, 3)
    ]
    assert expected_by_move(f"11111 {used} --upper 63 --yahtzee-scored") == {"score ones": 105}


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--used ones,ones", "twice"),
        ("--used sevens", "no box"),
        ("--used twos --upper 3", "--upper 3 is impossible: twos"),
        ("--upper 3", "no upper box"),
        ("--held 1", "--rolls-left 1"),
        ("--held 66 --rolls-left 1", "--held 66 is impossible"),
        ("--held 12345 --rolls-left 1", "all five"),
        ("--rolls-left 3", "--rolls-left"),
        ("--rules my.toml --used 3k,4k,fh", "no turn"),
        ("--used 1s,2s,3s,4s,5s,6s,3k,4k,fh,ss,ls,chance --yahtzee-scored", "Every box"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(args, cause):
    assert cause in refusal(f"advise yahtzee 12345 {args}")


def test_solve_reports_the_expected_score_and_the_number_of_turns():
    assert report("solve --turns 1") == {"expected": pytest.approx(28.4012, abs=SOLVER_ERROR), "turns": 1}
    assert "in 3 turns" in run("solve --rules my.toml").stdout


def test_a_free_skip_has_no_odds_and_gets_mediums_advice():
    assert "no odds" in refusal("solve --rules free-skip")
    assert set(expected_by_move("12345 --rules free-skip").values()) == {None}
    in_order(run("advise yahtzee 12345 --rules free-skip").stdout, "no odds", "Medium would score large-straight")
    in_order(
        run("yahtzee --rules free-skip --turns 1 --vs perfect", "hint\nchance\n").stdout, "no odds", "Medium would"
    )
    in_order(run("review").stdout, "no odds", "medium agrees with")


def test_a_hint_can_be_typed_back_and_changes_no_dice():
    shown = run("yahtzee --seed 1 --turns 3 --players 1", "hint\n").stdout
    move = re.search(r"Best: (reroll \d+|score \S+|skip)", shown)[1]
    assert shown.count(" costs ") == 2
    unhinted, hinted = (
        run("yahtzee --seed 1 --turns 3 --players 1", f"{before}{move}\n").stdout for before in ("", "hint\n")
    )
    assert saved().assisted
    assert hinted.splitlines()[-3:] == unhinted.splitlines()[-3:]


def test_a_hint_gives_the_odds_in_acey_ducey_and_says_that_war_has_no_decisions():
    in_order(run("acey --seed 42", "n\nhint\n").stdout, "7 of the 11", "63.6%", "Bet 27:")
    assert "no decisions" in run("war", "hint\n").stdout


def test_a_game_with_no_hint_or_perfect_seat_builds_no_table(monkeypatch):
    monkeypatch.delattr("cardcli.games.yahtzee.solver.exact.solve")
    assert "GAME OVER" in run("yahtzee --vs medium --vs easy --turns 30", "skip\n" * 30).stdout


def test_an_even_bet_is_not_said_to_lose():
    assert "a dollar only breaks even on average" in run("advise acey 2 10 --rules in-between").stdout
