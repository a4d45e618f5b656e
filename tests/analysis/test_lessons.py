"""Points given away over many games: in `stats`, as leaks, and as drills."""

import json
import re
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise, permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli.analysis.lessons import LessonFinder, PlayerLessons
from cardcli.cli.study.drill import index_of_next
from cardcli.cli.study.habit_report import habit_lines
from cardcli.core.game import Leak, Lesson
from cardcli.games.yahtzee.coach import leaks
from cardcli.games.yahtzee.coach.habit_texts import HABITS
from cardcli.games.yahtzee.solver import advice
from cardcli.saves import ids
from cardcli.system.cache import Cache
from cardcli.system.folders import drills_file, index_file
from tests.support import examples, in_order, refusal, report, run, saved
from tests.terminal import ENTER, ESCAPE, Terminal

GAME = "yahtzee --rules official --turns 2 --player Ann"
BLUNDERS = "chance\nkeep none\nones\n"  # with seed 1: 12.70, 11.94 and 26.50
BEST = ["keep 5666", "keep 24", "keep 1234"]  # in those positions, the costliest first


@pytest.fixture(autouse=True)
def a_game_with_blunders(shared_tables):
    run(f"{GAME} --seed 1", BLUNDERS)


def reviews():
    return [report(f"review {game['id']}")["players"][0] for game in reversed(report("history yahtzee")["games"])]


def test_stats_gives_the_same_points_given_away_as_the_reviews():
    run(f"{GAME} --seed 2", "chance\nones\n")
    (player,) = report("stats")["groups"][0]["players"]
    away = [round(each["given_away"], 1) for each in reviews()]
    assert (player["recent_given_away"], player["given_away"]) == (away, pytest.approx(sum(away) / 2, abs=0.051))
    assert re.search(r"Recent +Given away\n.* \d\d\.\d [▁-█]{2}\n", run("stats").stdout)
    assert re.search(r"Recent +Given away\n.* \d\d\.\d\n", run("stats --plain").stdout)


def test_stats_waits_for_no_slow_table():
    run("yahtzee --rules yatzy --turns 1 --player Ann", "chance\n")
    run("yahtzee --player Ann --rules free-skip --turns 1", "chance\n")
    Path("slow.toml").write_text("bonus_at = 65")
    run("yahtzee --player Ann --rules slow.toml --turns 24", "skip\n" * 24)
    weighed = {group["rules"]: group["players"][0]["given_away"] is not None for group in report("stats")["groups"]}
    assert sorted(weighed.values()) == [False, False, True, True]
    assert "cardcli review --last 20" in run("stats").stdout


def test_leaks_add_up_to_what_was_given_away():
    run(f"{GAME} --seed 2", "chance\nones\n")
    run("acey --seed 1", "n\nleave\n")
    found = report("review --last 5")
    assert (found["player"], found["games"], found["left_out"]) == ("Ann", 2, 0)
    assert found["given_away"] == pytest.approx(sum(each["given_away"] for each in reviews()) / 2, abs=1e-3)
    assert sum(leak["cost"] for leak in found["leaks"]) == pytest.approx(found["given_away"], abs=0.01)
    assert [leak["cost"] for leak in found["leaks"]] == sorted((leak["cost"] for leak in found["leaks"]), reverse=True)
    assert report("review --last 1")["games"] == 1
    in_order(run("review --last 5").stdout, "Ann gave away", "over 2 games", "Spending chance early", "cardcli drill")


def test_programs_find_a_narrow_habit_among_the_leaks_under_its_broad_kind():
    run("yahtzee --rules official --turns 1 --player Bo --seed 1", "keep none\nchance\n")
    found = report("review --last 5 --player Bo")
    assert "useful-die" in [habit["kind"] for habit in found["habits"]]
    assert {leak["kind"] for leak in found["leaks"]} == {"wrong-dice", "broken-straight"}
    assert sum(habit["cost"] for habit in found["habits"]) == pytest.approx(found["given_away"], abs=0.01)


def test_stats_and_a_review_of_many_games_give_the_same_mean(monkeypatch):
    """Each game rounds down on its own, and the mean of those figures would be 1.0."""
    lessons = {"a": Lesson(1.04, []), "b": Lesson(1.04, []), "c": Lesson(1.14, [])}
    monkeypatch.setattr(LessonFinder, "lessons", lambda *args: lessons)
    assert report("stats")["groups"][0]["players"][0]["given_away"] == 1.1
    in_order(run("review --last 5").stdout, "Ann gave away 1.1 points a game", "There are no mistakes to work on.")


@examples(150)
@given(st.lists(st.integers(50, 300_000), min_size=1, max_size=len(HABITS)), st.sampled_from([0, 12_345]))
def test_the_habits_add_up_as_they_are_printed(costs, spent_on_chances):
    mistakes = [Leak(0, kind, kind, cost / 10_000, "", "", "") for kind, cost in zip(HABITS, costs, strict=False)]
    lesson = Lesson((sum(costs) + spent_on_chances) / 10_000, mistakes)
    text = "\n".join(habit_lines(PlayerLessons("yahtzee", "Ann", {"id": lesson}, left_out=0), 5, "cardcli drill"))
    total, *parts = map(Decimal, re.findall(r"\d+\.\d", text))
    assert sum(parts) == total
    assert ("for a better chance" in text) == (spent_on_chances > 0)
    for part, cost in zip(parts, sorted(costs, reverse=True), strict=False):
        assert abs(10_000 * part - cost) < 1000


def test_a_low_window_gets_fewer_examples_and_every_habit():
    assert run("review --last 5").stdout.count("Better:") == 3
    with Terminal("review --last 5", size=(80, 12)) as window:
        assert window.exit_status() == 0
        in_order(window.text, "Ann gave away", "Stopping with", "The rest: spending chance", "breaking a straight")


def test_each_habit_has_advice_a_position_with_its_reason_and_a_drill_of_its_own():
    in_order(
        run("review --player ann --last 5").stdout,
        *("Spending chance early", "Save it for", "Turn 1, 11246: score chance cost 12.70", "It beats taking 14"),
        "Practise: cardcli drill --player ann --last 5 --habit early-chance",
    )
    for habit in report("review --last 5")["habits"]:
        assert habit["advice"] == HABITS[habit["kind"]].advice
        assert "Position 1 of 1." in run(f"drill --habit {habit['kind']}").stdout

    shown = run("drill --habit early-chance", "keep 24\n").stdout
    in_order(shown, "Dice: 1 1 2 4 6", "Right: keep 24", "Keeping 24 ends in", "Remember: Save it for")
    assert "no position of that kind left" in run("drill --habit early-chance").stdout


def test_leaks_are_counted_for_one_player_only():
    run(f"{GAME} --player Bo --seed 1", "chance\nchance\nones\nones\n")
    run("yahtzee --rules free-skip --turns 1 --player bo", "chance\n")
    counted = [report(f"review --last 9 {who}") for who in ("", "--player ANN")]
    assert [(each["player"], each["games"], each["left_out"]) for each in counted] == [("bo", 1, 1), ("Ann", 2, 0)]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("review --last 5 --player Cy", 'by "Cy"'),
        ("review --last 5 war", "of war"),
        ("review --last 5 --step", "--step"),
        ("review --last 0", "--last"),
        ("drill --player Cy", 'by "Cy"'),
        ("drill --habit early-chanse", '"early-chanse"'),
    ],
)
def test_a_review_or_drill_with_no_fitting_games_or_a_bad_option_is_refused(args, cause):
    assert cause in refusal(args)


def test_a_game_is_weighed_once(monkeypatch):
    weighed, real = [], leaks.decisions_of
    monkeypatch.setattr(leaks, "decisions_of", lambda *args: weighed.append(1) or real(*args))
    first = [report(args) for args in ("stats", "review --last 5")]
    run("drill")
    assert (len(weighed), [report(args) for args in ("stats", "review --last 5")]) == (1, first)
    index_file().write_bytes(b"rubbish" * 1000)
    assert [report(args) for args in ("stats", "review --last 5")] == first


def test_a_drill_brings_back_what_was_missed_until_it_is_right():
    before = ids.path_of(ids.saved_ids()[0]).read_bytes()
    shown = run("drill", f"{BEST[0]}\nchance\nundo\nhint\n{BEST[2]}\n{BEST[1]}\n{BEST[2]}\n").stdout
    in_order(
        shown,
        *("Position 1 of 3", "Dice: 6 5 6 3 6", "Right: keep 5666"),
        *("Position 2 of 3", "Not the best: score chance cost 12.70. Better: keep 24.", "will come back"),
        *("Position 3 of 3", "not for a drill", "Right, with a hint", "will come back"),
        *("One that you missed", "Right: keep 24", "One that you missed", "Right: keep 1234"),
        "first try: 1 of 3",
    )
    in_order(run("drill", f"{BEST[1]}\n{BEST[2]}\n").stdout, "Position 1 of 2", "first try: 2 of 2")
    assert "no costly position left" in run("drill").stdout
    assert [ids.path_of(each).read_bytes() for each in ids.saved_ids()] == [before]


def test_a_drill_asks_a_missed_position_before_a_costlier_new_one():
    run("drill", f"{BEST[0]}\nchance\n")
    run(f"{GAME} --seed 1", BLUNDERS)
    in_order(run("drill").stdout, "Position 1 of 5", "Dice: 1 1 2 4 6")


def test_a_drill_keeps_two_positions_from_one_turn_apart():
    """The two costliest mistakes are both from the second turn."""
    run("yahtzee --rules official --turns 2 --player Bo --seed 1", "keep 24\nkeep none\nchance\nkeep none\nones\n")
    drilled = report("review")["players"][0]["mistakes"]
    assert [mistake["turn"] for mistake in drilled] == [2, 2, 1]
    shown = run("drill", "".join(f"{drilled[rank]['better']}\n" for rank in (0, 2, 1))).stdout
    in_order(shown, "Dice: 6 5 6 3 6", "Dice: 2 1 2 4 3", "Dice: 3 6 4 2 1", "first try: 3 of 3")


@examples(150)
@given(st.lists(st.sampled_from("abc"), max_size=7), st.sampled_from("abcd"))
def test_no_order_has_fewer_pairs_from_one_turn_than_the_drills(turns, last_turn):
    def pairs_in(order):
        return sum(first == second for first, second in pairwise(order))

    waiting = list(turns)
    asked = [last_turn]
    while waiting:
        asked.append(waiting.pop(index_of_next(waiting, asked[-1])))
    assert pairs_in(asked) == min(pairs_in([last_turn, *order]) for order in set(permutations(turns)))


def test_a_drill_that_is_left_at_once_gives_no_score():
    assert run("drill", "quit\n").stdout.endswith("No position was answered. They will all be in the next drill.\n")


@pytest.mark.parametrize("kept", ["", "[1]", "{", json.dumps({"x": {}})])
def test_damaged_drills_only_mean_drilling_again(kept):
    drills_file().write_text(kept)
    assert "first try: 1 of 1" in run("drill", f"{BEST[0]}\n").stdout
    assert "Position 1 of 2" in run("drill").stdout


def test_a_drill_on_a_terminal_grades_each_answer_and_can_be_left():
    with Terminal("drill") as drill:
        drill.shows("Position 1 of 3", "Round 2 of 2", "Chance", "Last reroll").answer("4", "Right: keep 5666")
        drill.type(ENTER).shows("Position 2 of 3").answer("chance", "Better: keep 24", "1 reroll")
        assert drill.type(ESCAPE).shows("first try: 1 of 2").exit_status() == 0


def test_a_game_that_was_left_out_for_want_of_a_table_is_weighed_once_there_is_time(tmp_path):
    cache = Cache(tmp_path / "no tables")
    run("yahtzee --rules house --turns 4 --player Ann", "skip\n" * 4)
    needs_a_table = ids.saved_ids()[:1]
    hurried = LessonFinder(replace(cache, max_wait_seconds=0), lambda share: None)
    assert (hurried.lessons(needs_a_table, "Ann"), hurried.lacks_table) == ({}, True)
    patient = LessonFinder(cache, lambda share: None)
    assert (list(patient.lessons(needs_a_table, "Ann")), patient.lacks_table) == (needs_a_table, False)


def test_the_latest_players_games_are_found_on_both_sides_of_somebody_elses():
    run("yahtzee --rules official --turns 2 --player Bo --seed 2", "chance\nones\n")
    run(f"{GAME} --seed 2", "chance\nones\n")
    found = report("review --last 5")
    assert (found["player"], found["games"], found["left_out"]) == ("Ann", 2, 0)


def test_a_game_that_was_left_out_is_weighed_without_a_wait_once_its_table_exists(tmp_path):
    cache = Cache(tmp_path / "no tables")
    run("yahtzee --rules house --turns 4 --player Ann", "skip\n" * 4)
    needs_a_table = ids.saved_ids()[:1]
    hurried = LessonFinder(replace(cache, max_wait_seconds=0), lambda share: None)
    assert hurried.lessons(needs_a_table, "Ann") == {}
    advice.prepare_tables(saved().setup.rules, 4, risks=False, cache=cache, asked=True)
    assert list(hurried.lessons(needs_a_table, "Ann")) == needs_a_table
