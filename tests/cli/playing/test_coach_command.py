"""These tests switch the coach on and off inside a game."""

from pathlib import Path

import pytest

from tests.support import in_order, report, run, saved
from tests.terminal import Terminal

pytestmark = pytest.mark.usefixtures("shared_tables")

TWO_TURNS = "yahtzee --rules official --seed 1 --players 1 --turns 2"


def assisted_games():
    return [game["assisted"] for game in reversed(report("history")["games"])]


def test_the_command_says_what_the_option_says():
    by_option = run(f"{TWO_TURNS} --coach", "chance\nones\n").stdout
    by_command = run(TWO_TURNS, "coach\nchance\nones\n").stdout
    assert by_command.partition("scores 14")[2] == by_option.partition("scores 14")[2] != ""
    in_order(by_command, "The coach is on", "Expected total", "scores 14")
    assert saved().assisted


def test_switching_off_silences_the_coach_and_leaves_the_game_assisted():
    shown = run(TWO_TURNS, "coach\ncoach\nchance\nones\n").stdout
    assert "Expected total" not in shown.partition("The coach is off.")[2]
    assert saved().assisted


@pytest.mark.parametrize(("option", "second_has_coach"), [("", True), ("--coach", False)])
def test_the_next_game_keeps_the_switch_as_it_was_left(option, second_has_coach):
    shown = run(f"{TWO_TURNS} {option}", "coach\nchance\nones\nyes\nchance\n").stdout
    assert ("Expected total" in shown.partition("PLAY AGAIN?")[2]) == second_has_coach
    assert assisted_games() == [True, second_has_coach]


def test_a_finished_game_is_not_made_assisted():
    assert "The game is over." in run(TWO_TURNS, "chance\nones\ncoach\n").stdout
    assert not saved().assisted


def test_a_box_called_coach_is_still_filled_by_its_name():
    Path("ours.toml").write_text('base = "yacht"\nboxes = [{name = "coach", pays = "all"}]')
    run("yahtzee --rules ours.toml --seed 1 --players 1", "coach\n")
    assert (list(saved().moves), saved().assisted) == (["score coach"], False)


def test_only_a_game_with_a_coach_lists_the_command():
    assert ["coach:" in run(game, "n\n?\n").stdout for game in ("acey", "war", "yahtzee")] == [False, False, True]


def test_switching_off_clears_the_coachs_lines_from_a_terminal():
    with Terminal(f"{TWO_TURNS} --delay 0") as game:
        game.shows("Reroll").answer("coach", "Expected total").answer("coach", "The coach is off.")
        assert "Expected total" not in game.text
