"""These tests cover how games under a player's own rule file are named."""

from pathlib import Path

import pytest

from tests.support import report, run
from tests.terminal import Terminal

FAMILY = 'base = "yatzy"\n[labels]\nchance = "Anything"\n'
PLAY = "yahtzee --rules family.toml --seed 1 --turns 1 --players 1"


@pytest.fixture
def played(shared_tables):
    Path("family.toml").write_text(FAMILY)
    run(PLAY, "chance\n")


@pytest.mark.parametrize("command", ["history", "stats", "review"])
def test_listings_name_the_file(played, command):
    shown = run(command).stdout
    assert "family" in shown
    assert "#" not in shown


def test_the_title_line_names_the_file(played):
    with Terminal(PLAY) as game:
        assert "#" not in game.shows("family · seed 1").text


def test_json_keeps_the_label_that_depends_only_on_the_rules(played):
    assert report("history")["games"][0]["rules"].startswith("yatzy labels=#")


def test_a_friend_is_told_the_rules_and_not_the_file(played):
    assert run("share").stdout.startswith("Yahtzee (yatzy with own labels)")


def test_a_changed_file_no_longer_names_its_old_games(played):
    Path("family.toml").write_text('base = "yatzy"\nbonus = 1\n')
    run(PLAY, "chance\n")
    newer, older = run("history").stdout.splitlines()[1:]
    assert "family" in newer
    assert "yatzy with own labels" in older


def test_a_preset_keeps_its_name_when_a_file_holds_the_same_rules():
    Path("same.toml").write_text('base = "classic"')
    run("war --rules same.toml --seed 1", "auto\n")
    assert "classic" in run("history").stdout


@pytest.mark.parametrize("text", ["", "7", '[{"game": "yahtzee"}]', "[" * 9999], ids=lambda text: text[:30])
def test_damaged_notes_leave_the_description(played, home, text):
    (home / "own_rules.json").write_text(text)
    assert "yatzy with own labels" in run("history").stdout
