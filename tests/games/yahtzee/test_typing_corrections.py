"""These tests cover the ways in which people type a correction, or pick it on the card."""

import json

import pytest

from tests.support import in_order, latest, refusal, report, run, saved
from tests.terminal import ENTER, ESCAPE, LEFT, UP, Terminal

TABLE = "yahtzee --real-dice --rules official --player Ann --player 'Bo Li'"
FIRST_ROUND = ["fours 8", "fh"]


def typed(*lines, args=TABLE):
    """Return what a game shows when these lines are typed."""
    return run(args, "".join(f"{line}\n" for line in lines)).stdout


@pytest.mark.parametrize(
    ("lines", "moves"),
    [
        (["fix 1 fours 12"], ["fix 1 fours 12"]),
        (["FIX ann 4s = 12"], ["fix 1 fours 12"]),
        (["fix Ann's fours to 12"], ["fix 1 fours 12"]),
        (["fix an 12 fours"], ["fix 1 fours 12"]),
        (["fix Ann fours -"], ["fix 1 fours 0"]),
        (["fix Bo Li full house x"], ["fix 2 full-house 0"]),
        (["fix Ann fours fives 15"], ["fix 1 fours fives 15"]),
        (["fix Ann fours to twos"], ["fix 1 fours twos 8"]),
        (["fix Bo fh small straight"], ["fix 2 full-house small-straight 30"]),
        (["fix Ann fours", "13", "12"], ["fix 1 fours 12"]),
        (["fix", "Ann fours", "chance 21"], ["fix 1 fours chance 21"]),
        (["fix", "", "fix Ann fours", ""], []),
        (["join Cy Lee"], ["join Cy Lee"]),
        (["leave bo"], ["leave 2"]),
        (["rename Bo Li to Bob"], ["rename 2 Bob"]),
        (["order Bo Li, Ann"], ["order 2 1"]),
        (["turn 2"], ["turn 2"]),
        (["Bo Li chance 20"], ["turn 2", "score chance 20"]),
        (["bo li: 12346 chance"], ["turn 2", "dice 12346", "score chance"]),
        (["Ann yahtzee /"], ["score yahtzee 0"]),
    ],
    ids=str,
)
def test_each_way_of_typing_a_correction_is_saved_as_the_right_moves(lines, moves):
    typed(*FIRST_ROUND, *lines)
    assert list(saved().moves)[2:] == moves
    assert not saved().assisted


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fix fours 12", "On whose card?"),
        ("fix Di fours 12", 'Who is "Di"?'),
        ("fix Ann fours fives", "Add the points for fives."),
        ("fix Ann sixes", "Ann has nothing in sixes to fix."),
        ("join", "Who joins?"),
        ("leave", "To stop the game, type quit."),
        ("rename Ann", "Add the new name"),
        ("order Ann", "leaves out Bo Li"),
        ("jion Cy", "join"),
    ],
)
def test_a_correction_that_is_not_whole_says_what_is_missing(line, cause):
    assert cause in typed(*FIRST_ROUND, line)


def test_a_lone_player_needs_no_name():
    typed("fours 8", "fix fours 12", "fix fours 3 of a kind 12", "rename Zoë", args="yahtzee --real-dice --players 1")
    assert list(saved().moves)[1:] == ["fix 1 fours 12", "fix 1 fours three-of-a-kind 12", "rename 1 Zoë"]


def test_a_player_may_be_named_like_a_box():
    typed("chance 20", "chance 21", args="yahtzee --real-dice --rules official --player Ann --player Chance")
    assert list(saved().moves) == ["score chance 20", "score chance 21"]


def test_without_real_dice_a_correction_is_refused_in_those_words():
    assert "real dice" in typed("fix 1 fours 12", args="yahtzee --seed 1")
    assert "real dice" in refusal("yahtzee --seed 1 --json", "join Cy\n")


def test_corrections_are_replayed_resumed_and_undone():
    typed(*FIRST_ROUND, "fix Ann fours 12", "join Cy", "rename Cy Di", "leave Ann")
    in_order(run("replay").stdout, "Fixed: Ann has 12", "Cy joins", "Cy is now called Di", "Ann leaves")
    in_order(typed("undo", "undo", "undo", args="resume"), "Di:", "Cy:", "Ann:")
    assert list(saved().moves)[2:] == ["fix 1 fours 12"]
    assert not saved().assisted


def test_a_correction_is_added_to_the_record_and_overwrites_nothing():
    typed(*FIRST_ROUND)
    before = latest().read_text("utf-8")
    typed("fix Ann fours 12", args="resume")
    after = latest().read_text("utf-8")
    assert after.startswith(before)
    assert json.loads(after.removeprefix(before))["move"] == "fix 1 fours 12"


def test_a_fix_at_play_again_changes_the_winner_everywhere():
    shown = typed(*FIRST_ROUND, "fix Bo fh -", "no", args=f"{TABLE} --turns 1")
    in_order(shown, "Bo Li wins", "Fixed: Bo Li has 0", "Ann wins")
    assert report("history")["games"][0]["result"]["winners"] == [1]
    assert [player["wins"] for player in report("stats")["groups"][0]["players"]] == [1, 0]
    assert run("replay").stdout.count("GAME OVER") == 1


def test_statistics_follow_who_joined_left_and_was_renamed():
    typed("yahtzee 50", "leave Ann", "join Cy", "rename Bo Bob", "fh", "fours 8", args=f"{TABLE} --turns 1")
    assert len(report("history --player Cy")["games"]) == 1
    stats = report("stats")
    (group,) = stats["groups"]
    assert [(player["name"], player["wins"]) for player in group["players"]] == [("Bob", 1), ("Cy", 0)]
    assert [best["score"] for best in group["high_scores"]] == [25, 8]
    assert [pair["players"] for pair in stats["pairs"]] == [["Bob", "Cy"]]


def test_a_review_leaves_out_a_turn_that_was_fixed(shared_tables):
    alone = "yahtzee --real-dice --rules official --players 1 --turns 2"
    typed("66665 ones", "55554 twos", "fix ones sixes 24", args=alone)
    (player,) = report("review")["players"]
    assert [mistake["turn"] for mistake in player["mistakes"]] == [2]


def test_an_entry_is_picked_with_the_arrows():
    with Terminal(f"{TABLE} --delay 0") as game:
        game.shows("Ann: Which dice?").answer("fours 8").answer("fours 4").answer("fives 5").answer("fives 10")
        game.answer("fix", "Which entry?").type(LEFT, ENTER).shows("Ann has 5 in fives")
        game.type(ESCAPE).shows("Ann: Which dice?")
        game.answer("fix", "Which entry?").type(UP, ENTER).shows("Bo Li has 4 in fours")
        game.answer("16", "Fixed: Bo Li has 16 in fours, not 4.")


def test_the_ending_makes_room_for_the_card_while_an_entry_is_picked():
    with Terminal(f"{TABLE} --delay 0 --turns 1", size=(45, 20)) as game:
        game.shows("Ann: Which dice?").answer("chance 17").answer("fh", "Bo Li wins", "AGAIN")
        assert "GAME OVER" not in game.answer("fix", "Which entry?", "►25").text
        game.type(ESCAPE).shows("GAME OVER", "AGAIN")


def test_an_entry_is_picked_with_the_mouse_even_after_the_end():
    with Terminal(f"{TABLE} --delay 0 --turns 1") as game:
        game.shows("Ann: Which dice?").answer("chance 17").answer("fh", "Bo Li wins", "AGAIN")
        game.click("17     ·").shows("fix Ann Chance").click("►17").shows("Ann has 17 in chance")
        game.answer("27", "Ann wins", "AGAIN")
