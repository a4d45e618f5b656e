"""These tests cover served dice, a forced order and the maximum joker, as in Generala, forced Yatzy and Kniffel."""

import pytest

from cardcli import IllegalMove
from tests.games.yahtzee.test_corrections import scorepad
from tests.games.yahtzee.test_typing_corrections import typed
from tests.games.yahtzee.test_yahtzee import match_with_state
from tests.support import in_order, report, run, saved

GENERALA = "yahtzee --real-dice --rules generala --player Ann --player Bo"


@pytest.mark.parametrize(
    ("dice", "box", "served", "rerolled"),
    [
        ((1, 3, 4, 5, 6), "straight", 25, 20),
        ((2, 2, 5, 5, 5), "full", 35, 30),
        ((4, 4, 4, 4, 4), "poker", 45, 40),
        ((4, 4, 4, 4, 4), "generala", 50, 50),
        ((4, 4, 4, 4, 4), "full", 0, 0),
        ((1, 2, 4, 5, 6), "straight", 0, 0),
    ],
)
def test_generala_pays_more_for_a_fit_on_the_first_roll(dice, box, served, rerolled):
    paid = [match_with_state("generala", dice=dice, rolls_left=left).position.pays[box] for left in (2, 1, 0)]
    assert paid == [served, rerolled, rerolled]


@pytest.mark.parametrize(("people", "rolls_left", "wins"), [(2, 2, True), (2, 1, False), (1, 2, False)])
def test_a_served_generala_wins_at_once_only_against_rivals(people, rolls_left, wins):
    match = match_with_state("generala", people, dice=(4, 4, 4, 4, 4), rolls_left=rolls_left)
    match.play("score generala")
    assert match.result == ({"totals": [50, 0], "winners": [1], "served": True} if wins else None)


def test_a_served_generala_beats_a_higher_total_until_it_is_fixed():
    match = scorepad("score poker 45", "score ones 0", "score full 35", "score generala 50 served", rules="generala")
    assert (match.result["totals"], match.result["winners"]) == ([80, 50], [2])
    match.play("fix 2 generala poker 45")
    assert (match.result, match.position.seat) == (None, 1)


@pytest.mark.parametrize(
    ("lines", "moves", "is_asked"),
    [
        (["poker", "yes"], ["score poker 45"], True),
        (["poker", "maybe", "n"], ["score poker 40"], True),
        (["poker served"], ["score poker 45"], False),
        (["poker not served"], ["score poker 40"], False),
        (["póker 45"], ["score poker 45"], False),
        (["poker -"], ["score poker 0"], False),
        (["44442 poker", "no"], ["dice 44442", "score poker unserved"], True),
        (["44442 poker", "y"], ["dice 44442", "score poker"], True),
        (["44442 poker 40"], ["dice 44442", "score poker unserved"], False),
        (["44442 cuatros"], ["dice 44442", "score fours"], False),
        (["44412", "keep 444", "42 poker"], ["dice 44412", "reroll 45", "dice 42", "score poker"], False),
        (["generala 50", "yes"], ["score generala 50 served"], True),
        (["generala", "no"], ["score generala 50"], True),
    ],
    ids=str,
)
def test_real_dice_are_asked_about_only_where_serving_matters_and_is_unknown(lines, moves, is_asked):
    assert ("Was it served" in typed(*lines, args=GENERALA)) == is_asked
    assert list(saved().moves) == moves


def test_a_hint_takes_a_served_generala_and_says_that_it_wins():
    in_order(typed("ones 1", "66666", "hint", args=GENERALA), "Best: score generala", "wins the game at once")


@pytest.mark.parametrize("moves", [["score twos 4"], ["dice 22222", "score twos"]])
def test_a_forced_order_names_the_box_that_is_next(moves):
    match = scorepad(*moves[:-1], rules="yatzy-forced")
    with pytest.raises(IllegalMove, match="in order, and ones is next"):
        match.play(moves[-1])


def test_the_computer_fills_a_forced_card_from_the_top():
    played = run("yahtzee --auto --players 1 --rules yatzy-forced --strategy easy --seed 1").stdout
    in_order(played, *(f" {box} " for box in report("score 12345 --rules yatzy-forced")["boxes"]))


def test_a_maximum_joker_pays_the_most_of_any_box_and_counts_toward_the_bonus():
    match = scorepad(
        "score yahtzee 50", "score fives 25", "score fours 8", "dice 11111", rules="kniffel-joker", people=1
    )
    assert match.position.pays == {
        "ones": 5,
        "twos": 10,
        "threes": 15,
        "sixes": 30,
        "three-of-a-kind": 30,
        "four-of-a-kind": 30,
        "full-house": 25,
        "small-straight": 30,
        "large-straight": 40,
        "chance": 30,
    }
    score = match.play("score sixes").events[0]
    assert (score["points"], score["bonus"], score["extra_bonus"]) == (30, 35, 50)


def test_the_extra_bonus_is_named_after_the_cards_own_word():
    shown = typed("kniffel", "22222 sechser", "rules", args="yahtzee --real-dice --rules kniffel-joker --players 1")
    in_order(shown, "a Kniffel bonus of 50", "each further Kniffel adds 50")


def test_there_is_no_maximum_joker_after_the_box_was_struck_out():
    match = scorepad("score yahtzee 0", "dice 11111", rules="kniffel-joker", people=1)
    assert (match.position.pays["sixes"], match.position.pays["full-house"]) == (0, 0)


@pytest.mark.parametrize("rules", ["generala", "yatzy-forced", "kniffel-joker"])
def test_perfect_play_gives_nothing_away_in_an_exact_review(shared_tables, tmp_path, rules):
    game = run(f"yahtzee --auto --players 1 --rules {rules} --strategy perfect --seed 3 --json").stdout
    (tmp_path / "game.jsonl").write_text(game, "utf-8")
    reviewed = report("review game.jsonl")
    (player,) = reviewed["players"]
    assert (reviewed["exact"], player["mistakes"]) == (True, [])
    assert player["expectation"] + player["luck"] == pytest.approx(player["score"], abs=0.02)
