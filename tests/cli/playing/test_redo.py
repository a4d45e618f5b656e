"""`redo` brings back what `undo` took."""

import pytest

from tests.support import run, saved

GAMES = [
    ("acey --seed 42", "no\n5\n6\n7\n"),
    ("acey --seed 42 --rules ahl --vs kelly", "no\n5\n6\n7\n"),
    ("war --seed 1 --wallet 9", "3\n\n\n"),
    ("yahtzee --seed 1 --rules official --vs easy", "12\nchance\nones\n"),
    ("yahtzee --seed 1 --rules official --players 1 --turns 2", "12\nchance\nones\n"),
    ("yahtzee --real-dice --rules official --players 2", "fh\njoin Cy\nfix 1 fh 0\n"),
]


@pytest.mark.parametrize(("game", "answers"), GAMES)
def test_redo_leads_back_to_the_same_game(game, answers):
    run(game, answers)
    wanted = list(saved().moves)
    shown = run(game, answers + "undo\n" * 2 + "redo\n" * 3).stdout
    assert list(saved().moves) == wanted
    assert shown.count("There is nothing to redo.") == 1
    assert saved().assisted == ("--real-dice" not in game)


def test_redo_works_after_a_game_is_resumed():
    run("yahtzee --seed 1 --rules official --vs easy", "chance\nones\n")
    wanted = list(saved().moves)
    run("resume", "undo\nundo\n")
    run("resume", "redo\nredo\n")
    assert list(saved().moves) == wanted


def test_a_different_move_leaves_nothing_to_redo():
    shown = run("yahtzee --seed 1 --rules official --players 1", "chance\nundo\nones\nredo\n").stdout
    assert "There is nothing to redo." in shown
    assert list(saved().moves) == ["score ones"]
