"""These tests check that a game which shared code has never heard of gets all that the other games do."""

import json
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import cardcli
from tests.pig import game
from tests.support import ROOT, in_order, latest, refusal, report, run, saved
from tests.terminal import DOWN, Terminal

pytestmark = pytest.mark.usefixtures("with_pig")

PIG = [sys.executable, "-m", "tests.pig"]
TO_THE_END = "roll\nroll\nhold\n" * 40


def test_pig_plays_in_a_terminal_from_the_menu():
    with Terminal("", program=PIG, PYTHONPATH=str(ROOT)) as pig:
        pig.shows("Pig: roll as often").type("4").shows("Which rules?").answer("", "Who is playing?")
        assert "Alone" not in pig.text
        pig.answer("", "Bold: holds at 25").answer(DOWN, "name?").answer(
            "", "*** PIG ***", "Player 1 0, Bold 0", "Roll or hold?"
        )
        # A fourth game makes ten rows, so the last two move to a second page.
        assert pig.answer("quit", "5  More").type("5").shows("q  Quit").type("q").exit_status() == 0


def test_a_move_with_no_event_is_still_drawn_and_can_be_undone():
    with Terminal("pig --seed 3 --players 2 --start 7 --delay 0", program=PIG, PYTHONPATH=str(ROOT)) as pig:
        pig.shows("Player 1 7, Player 2 7").answer("roll", "rolls 3.", "At risk: 3")
        pig.answer("hold", "Player 1 10, Player 2 7", "At risk: 0").answer("undo", "Took back hold.", "At risk: 3")
        assert pig.answer("undo", "Took back roll.", "At risk: 0").answer("quit").exit_status() == 0


def test_pig_is_saved_resumed_and_replayed():
    run("pig --seed 3 --vs bold --start 40", TO_THE_END)
    whole = latest().read_text()
    run("pig --seed 3 --vs bold --start 40", "roll\n")
    assert "cardcli replay" in run("resume pig", TO_THE_END.removeprefix("roll\n")).stderr
    assert latest().read_text() == whole == run("replay --json").stdout
    in_order(run("replay").stdout, "Player 1 rolls 3.", "wins.", "GAME OVER")
    assert "Pig has no review" in refusal("review")
    assert [group["game"] for group in report("stats")["groups"]] == ["pig"]
    assert "Player 1" in run("history pig --rules house").stdout


def test_a_record_of_pig_holds_only_pigs_options():
    header = json.loads(run("pig --seed 3 --start 7 --players 1 --json").stdout)
    assert header == {
        "format": 2,
        "game": "pig",
        "rules": {"goal": 100},
        "seed": 3,
        "seats": [{"name": "Player 1", "strategy": None}, {"name": "Computer", "strategy": "careful"}],
        "start": 7,
        "events": [],
    }


def test_pig_takes_its_own_options_and_refuses_those_of_other_games(home):
    helped = run("pig --help").stdout
    in_order(helped, "--seed", "--rules", "--player", "careful, bold or file", "--start", "careful (the default)")
    assert "--wallet" not in helped
    assert "No such option" in refusal("pig --wallet 5")
    assert "pig has no wallet" in refusal("simulate pig --wallet 5")
    assert "from 2 to 6, not 7" in refusal("pig --players 6 --vs bold")
    for options in ({"wallet": 5}, {"start": 51}, {"players": 7}):
        with pytest.raises(cardcli.BadInput):
            cardcli.start("pig", **options)
    assert cardcli.observe(cardcli.start("pig", players=6, start=9)).scores == (9,) * 6
    Path(home, "short.toml").write_text("goal = 60")
    Path(home, "config.toml").write_text('[pig]\nrules = "short.toml"')
    run("pig", "roll\n")
    assert saved().setup.rules.goal == 60
    Path(home, "config.toml").write_text("[pig]\nwallet = 5")
    assert 'no [pig] key "wallet"' in refusal("pig")


def test_pig_is_simulated_in_workers_and_the_reported_commands_replay_its_games(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    args = "simulate pig --games 210 --seed 1 --start 50 --strategy bold --jobs 2 --json"
    summary = json.loads(subprocess.check_output([*PIG, *args.split()]))
    for end, command in summary.pop("commands").items():
        assert report(shlex.join(shlex.split(command)[1:]))["result"]["scores"][0] == summary["metrics"]["score"][end]
    assert summary == cardcli.simulate("pig", "bold", games=210, seed=1, start=50)


def test_a_game_can_do_without_figures(monkeypatch):
    monkeypatch.setattr(game, "GAME", replace(game.GAME, figures=None))
    assert "GAME OVER" in run("pig --seed 3 --start 40", TO_THE_END).stdout
    assert report("stats") == {"groups": [], "pairs": []}
    assert "no figures" in refusal("simulate pig")
