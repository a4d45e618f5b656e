"""These tests cover the ways of writing a box with its points, and of striking a box out."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli import IllegalMove
from cardcli.games.yahtzee.input.boxes import as_typed, fitted_label
from cardcli.games.yahtzee.input.notation import read_answer
from tests.support import match_of, rule_sets, run, saved

STRIKES = [
    *(f"{{}} {mark}" for mark in ("-", "--", "–", "—", "−", "－", "_", "/", "\\", "x", "X", "×", "✗", "❌", "0")),
    *(
        "{}-",
        "{}/",
        "- {}",
        "-{}",
        "— {} —",
        "x {}",
        "{} = -",
        "{} = x",
        "{}: -",
        "{} (-)",
        "{} [x]",
        '{} "-"',
        "{} -.",
    ),
    *("0 {}", "0 in {}", "{} = 0", "{}=0", "{} - 0", "score {} -", "score 0 {}"),
    *("scratch {}", "strike {}", "Strike out {}", "strike-out {}", "cross out {}", "cross {} out", "cross off {}"),
    "strike out {} for 0",
]


def scorepad(rules="official", dice=""):
    match = match_of("yahtzee", rules, real_dice=True)
    if dice:
        match.play(f"dice {dice}")
    return match


def move_for(match, line):
    move = read_answer(match.position, line)
    match.check_move(move)
    return move


def card_with(*names, **labels):
    return {"base": "official", "joker": "none", "extra_bonus": 0, "labels": labels} | {
        "boxes": [{"name": name, "needs": "aaa", "pays": 10} for name in names]
    }


@pytest.mark.parametrize("strike", STRIKES)
def test_a_box_that_is_struck_out_never_scores(strike):
    assert move_for(scorepad(), strike.format("Yahtzee")) == "score yahtzee 0"
    assert move_for(scorepad(), strike.format("fh")) == "score full-house 0"
    assert move_for(scorepad(), strike.format("3 of a kind")) == "score three-of-a-kind 0"
    seeded = match_of("yahtzee", "official")  # The first roll is 1 1 2 4 6.
    for match in (scorepad(dice="11246"), seeded):
        assert move_for(match, strike.format("Yahtzee")) == "score yahtzee"
        with pytest.raises(IllegalMove, match="pay 6 in sixes, so it can't be struck out"):
            move_for(match, strike.format("sixes"))
    for match in (scorepad("house"), scorepad("house", "11246"), match_of("yahtzee")):
        with pytest.raises(IllegalMove, match="These rules take no 0"):
            move_for(match, strike.format("Yahtzee"))


def test_a_line_drawn_through_a_name_strikes_it_out():
    assert move_for(scorepad(), "f\u0336h\u0336") == "score full-house 0"


@pytest.mark.parametrize(
    "line", ["12 fours", "12 4s", "12 in fours", "fours = 12", "fours=12", "fours:12", "fours - 12", "score 12 fours"]
)
def test_points_may_stand_on_either_side_of_the_box(line):
    assert move_for(scorepad(), line) == "score fours 12"
    assert move_for(scorepad(dice="44412"), line) == "score fours"
    with pytest.raises(IllegalMove, match="pay 8 in fours, not 12"):
        move_for(scorepad(dice="44312"), line)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fives -5", "can't be negative"),
        ("fh–25", "can't be negative"),
        ("-5 fives", "no box"),
        ("fh 25 -", "no box"),
        ("strike fh 25", "no box"),
        ("yahtzee x 2", "no box"),
        ("cross out", "Strike out which box"),
        ("strike yatzzee", 'Did you mean "yahtzee"'),
        ("strike straight", "could be"),
        ("chance -", "No dice pay 0 in chance"),
    ],
)
def test_an_entry_that_is_in_doubt_is_refused(line, cause):
    with pytest.raises(IllegalMove, match=cause.replace("no box", "no (command or )?box")):
        move_for(scorepad(), line)


@pytest.mark.parametrize(
    ("line", "played"),
    [
        ("33355 yahtzee -", ["dice 33355", "score yahtzee"]),
        ("33355 0 yahtzee", ["dice 33355", "score yahtzee"]),
        ("33355 fh -", ["dice 33355"]),
        ("33355 - fh", ["dice 33355", "score full-house"]),
        ("25 fh", ["score full-house 25"]),
        ("18 3 of a kind", ["score three-of-a-kind 18"]),
    ],
)
def test_an_entry_may_follow_its_dice_on_one_line(line, played):
    run("yahtzee --real-dice --rules official --players 1", f"{line}\n")
    assert list(saved().moves) == played


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("strike", "score strike 10"),
        ("strike strike", "score strike 0"),
        ("strike ones", "score ones 0"),
        ("cross", "score crossfire 10"),
        ("lucky x", "score lucky-x 10"),
        ("lucky x x", "score lucky-x 0"),
        ("2 pairs", "score two-pairs 10"),
        ("-Wow-", "score holdem 10"),
        ("holdem x", "score holdem 0"),
        ("10 holdem", "score holdem 10"),
    ],
)
def test_a_name_on_a_custom_card_is_not_mistaken_for_a_strike(line, move):
    card = card_with("strike", "crossfire", "lucky", "lucky-x", "two-pairs", "holdem", holdem="-Wow-")
    assert move_for(scorepad(card), line) == move


def test_a_label_is_not_cut_so_that_it_ends_in_a_dash():
    match = scorepad(card_with("big", big="Super-Duper-Triple"))
    for room in range(4, 19):
        assert move_for(match, fitted_label(match.setup.rules, "big", room)) == "score big 10"


@given(rule_sets("yahtzee"), st.sampled_from(["{} -", "{} x", "{} = 0"]))
def test_every_box_of_any_card_can_be_struck_out(rules, strike):
    position = scorepad(rules).position
    for box in rules.boxes:
        assert read_answer(position, strike.format(as_typed(rules, box))) == f"score {box} 0"
