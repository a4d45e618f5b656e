"""These tests play turns of Yahtzee on a terminal, with keys and clicks, in windows of several sizes."""

import re
import sys

import pytest

from tests.support import saved
from tests.terminal import CTRL_Z, DOWN, ENTER, LEFT, RIGHT, UP, Terminal

SOLO = "yahtzee --seed 1 --rules official --players 1 --delay 0"  # The first roll is 1 1 2 4 6.


def test_a_whole_turn_can_be_played_with_space_and_enter():
    with Terminal(SOLO) as game:
        game.shows("Round 1 of 13", "Reroll").type(" ").shows("dice? 345").type(ENTER).shows("roll 2 of 3")
        game.type(" ").shows("reroll\n").type(ENTER).shows("Which box?", "►").type(ENTER).shows("Round 2 of 13")
    assert [move.split()[0] for move in saved().moves] == ["reroll", "reroll", "score"]


def test_space_steps_through_groups_of_dice_but_types_a_space_after_a_digit():
    with Terminal(SOLO) as game:
        game.shows("Reroll").type("  ").shows("dice? 25").type("5").shows("dice? 2\n", "2 reroll")
        game.type(" 4").shows("dice? 2 4", "4 reroll")


@pytest.mark.parametrize(
    ("size", "way"),
    [((80, 24), ["Chance", "Sixes", "Fives", "Large straight"]), ((40, 10), ["Chance", "4 kind", "3 kind", "Yahtzee"])],
)
def test_the_cursor_starts_on_the_highest_scoring_box_and_all_four_arrows_move_it(size, way):
    with Terminal(SOLO, size) as game:
        game.shows("Reroll", "Ones", "Yahtzee", "Chance")
        for key, label in zip((RIGHT, LEFT, UP, RIGHT), way, strict=True):
            game.type(key).shows(f"►{label}")
        game.type(DOWN).shows("►Yahtzee" if size[0] > 40 else "►Chance")


def test_a_whole_turn_can_be_played_with_the_mouse():
    with Terminal(SOLO) as game:
        game.shows("Reroll").click("  3  ", 2).shows("3 reroll").click("  5", 2).shows("5 reroll")
        game.click("5 reroll").until(lambda: "5 reroll" not in game.text)
        game.click("[Reroll]").shows("roll 2 of 3").click("Sixes").shows("►Sixes").click("Sixes").shows("Round 2")
    assert list(saved().moves) == ["reroll 3", "score sixes"]


def test_the_mouse_is_not_captured_if_it_is_turned_off_or_there_is_nothing_to_click(home):
    def takes_the_mouse(args, question):
        with Terminal(args) as game:
            return "\x1b[?1000h" in game.shows(question).raw

    assert (takes_the_mouse(SOLO, "Reroll"), takes_the_mouse("war", "Flip?")) == (True, False)
    (home / "config.toml").write_text("mouse = false")
    assert not takes_the_mouse(SOLO, "Reroll")


def test_the_help_key_needs_no_enter_and_an_enter_after_it_takes_no_box():
    with Terminal(SOLO) as game:
        game.shows("Reroll").answer("1", "roll 2").answer("1", "Which box?").type("?").shows("restart:")
        game.type(ENTER, "z").shows("restart:", "Which box? z").type("\x7f")
        assert len(saved().moves) == 2
        game.type(ENTER).shows("Round 2")


def test_typing_keep_marks_the_other_dice_for_a_reroll():
    with Terminal(SOLO) as game:
        game.shows("Reroll").type("keep 1").shows("2 reroll", "3 reroll").type("1").shows("keep 11")
        assert re.findall(r"(\d) reroll", game.text) == ["3", "4", "5"]


@pytest.mark.parametrize("config", ["", "sort = true"])
def test_sorted_dice_are_recorded_in_their_true_positions(home, config):
    (home / "config.toml").write_text(config)
    with Terminal("yahtzee --seed 7 --players 1 --delay 0", (40, 12)) as game:
        game.shows("Reroll")
        if not config:
            game.shows("1:[6] 2:[2] 3:[3] 4:[6] 5:[2]").answer("sort")
        game.shows("1:[2] 2:[2] 3:[3] 4:[6] 5:[6]").answer("123", "Last reroll")
    assert list(saved().moves) == ["reroll 235"]


@pytest.mark.parametrize("plain", ["", "--plain"])
@pytest.mark.parametrize(
    ("typed", "question", "move"),
    [("y", "Take 0 in yahtzee, with 2 rerolls left?", "score yahtzee"), ("c", "Take 14 in chance?", "score chance")],
)
def test_a_likely_typing_mistake_must_be_confirmed(plain, typed, question, move):
    with Terminal(f"{SOLO} {plain}") as game:
        game.shows("Reroll").answer(typed, question).type(ENTER)
        game.until(lambda: "Reroll which" in game.text.rpartition(question)[2])
        game.type(typed, ENTER).until(lambda: "goes back" in game.text.splitlines()[-1]).answer("y", "Round 2")
    assert list(saved().moves) == [move]


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_similar_names_are_shown_in_full_in_the_prompt_and_the_columns(size):
    names = ["Martin", "Maria", "Marit", "Martina"]
    with Terminal(f"yahtzee --seed 1 --delay 0 --player {' --player '.join(names)}", size) as game:
        game.shows("Martin: Reroll", "48 turns left").answer("chance", "Maria: Reroll", "47 turns left")
        card = game.text.partition("[Skip]")[2].partition("Ones")[0]
        assert [card.split().count(name) for name in names] == [2] * 4
        assert len(card.strip().splitlines()) == (2 if size[0] == 80 else 1)


def test_keys_that_skip_ahead_do_not_play_the_next_turn():
    with Terminal("yahtzee --seed 1 --vs easy --delay 20") as game:
        game.shows("Reroll").answer("chance", "►Chance").type(" ", ENTER)
        game.shows("46 turns left", "Reroll which dice?\n")
    assert saved().position.rolls_left == 2


@pytest.mark.parametrize(("args", "shown"), [(SOLO, "Reroll"), ("war --auto --seed 9053", "Round")])
def test_ctrl_z_suspends_and_fg_redraws(args, shown):
    with Terminal("", program=["bash", "--norc"], PS1="$ ") as shell:
        shell.answer(f"'{sys.executable}' -m cardcli {args}", shown).type(CTRL_Z).shows("Stopped")
        assert shell.raw.count("\x1b[?1049h") == shell.raw.count("\x1b[?1049l")
        assert shell.raw.rfind("\x1b[?1000h") <= shell.raw.rfind("\x1b[?1000l")
        shell.answer("clear; stty -a | grep -o ' icanon'", " icanon\n").type("fg", ENTER).shows("***", shown)
        if args == SOLO:
            shell.type("2").shows("2 reroll")


def test_ascii_changes_the_pictures_and_not_the_names(home):
    with Terminal("yahtzee --player Zoë --ascii") as game:
        assert game.shows("Zoë", "+-------+", "Reroll").text.replace("ë", "").isascii()
    (home / "config.toml").write_text("ascii = true")
    with Terminal("") as menu:
        assert (
            menu.shows("play?")
            .answer("2", "Who is playing?")
            .answer("", "name?")
            .answer("", "Flip?")
            .answer("", "Round 1")
            .raw.isascii()
        )
