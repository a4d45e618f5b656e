"""A function of the player's own, as a rival in a real game."""

from pathlib import Path

import pytest

from cardcli.match import computers
from tests.support import in_order, latest, refusal, report, run, saved

BOT = """
open("ran", "w").close()
def dull(position):
    return "chance" if "chance" in position.pays else "skip"
def raises(position):
    return 1 / 0
"""


@pytest.fixture(autouse=True)
def unfinished_game_against_a_bot():
    Path("rival.py").write_text(BOT)
    computers._load_bot.cache_clear()
    done = run("yahtzee --seed 1 --turns 2 --vs rival.py:dull --vs easy", "chance\n")
    computers._load_bot.cache_clear()
    Path("ran").unlink()
    return done


def test_a_bot_takes_its_seat_and_resumes_when_it_is_named_again(unfinished_game_against_a_bot):
    in_order(unfinished_game_against_a_bot.stdout, "Dull scores", "in chance", "Easy")
    assert "cardcli resume --vs rival.py:dull" in unfinished_game_against_a_bot.stderr
    in_order(run("resume --vs rival.py:dull", "skip\n").stdout, "Dull skips", "GAME OVER")


def test_a_saved_game_runs_no_file_by_itself():
    before = latest().read_bytes()
    in_order(refusal("resume"), "rival.py:dull", "--vs")
    for args in ("replay", "history", "stats", "advise yahtzee --from yahtzee"):
        run(args)
    assert (Path("ran").exists(), latest().read_bytes()) == (False, before)


def test_a_game_resumes_with_a_bot_whose_file_has_moved():
    Path("rival.py").rename("other.py")
    assert "rival.py" in refusal("resume --vs rival.py:dull")
    assert "GAME OVER" in run("resume --vs other.py:dull", "skip\n").stdout
    assert report("history")["games"][0]["result"]


def test_too_many_bots_are_refused():
    assert "has 1 bot" in refusal("resume --vs rival.py:dull --vs rival.py:raises")


def test_a_faulty_bot_loses_no_move():
    in_order(refusal("yahtzee --seed 5 --vs rival.py:raises", "chance\n"), "seed 5", "ZeroDivisionError")
    assert list(saved().moves) == ["score chance"]
