"""These tests cover the moves that correct a game with real dice: fix, join, leave, rename, order and turn."""

import contextlib
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardcli
from cardcli import IllegalMove
from cardcli.games.yahtzee.model import engine, scoring
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.dice import digits
from cardcli.games.yahtzee.view import view
from cardcli.saves import record
from tests.support import examples, match_of, parsed, rule_sets, seeds


def scorepad(*moves, rules="official", people=2, **options):
    """Return a game with real dice, after these moves. Its players are called P1, P2 and so on."""
    match = match_of("yahtzee", rules, people=people, real_dice=True, **options)
    for move in moves:
        match.play(move)
    return match


def next_movers(match, turns):
    """Strike out a box in each of so many turns, and return the seats that took them."""
    seats = []
    for _ in range(turns):
        seats.append(match.position.seat)
        first_open_box = scoring.boxes_in_turn(match.setup.rules, match.position.card.filled)[0]
        match.play(f"score {first_open_box} 0")
    return seats


def test_a_fix_earns_and_loses_the_upper_bonus():
    match = scorepad("score sixes 30", "score fives 25", "score fours 4", people=1)
    (earned,) = match.play("fix 1 fours 8").events
    assert (earned["bonus"], earned["total"]) == (35, 98)
    (lost,) = match.play("fix 1 sixes chance 30").events
    assert (lost["bonus"], lost["total"]) == (-35, 63)
    assert match.position.card.filled == {"chance": 30, "fives": 25, "fours": 8}


def test_extra_bonuses_follow_the_yahtzee_box():
    match = scorepad("score yahtzee 0", "dice 44444", "score fours", people=1)
    match.play("fix 1 yahtzee 50")
    assert (match.position.card.extra_bonus, match.position.card.total) == (100, 170)
    match.play("fix 1 yahtzee 0")
    assert (match.position.card.extra_bonus, match.position.card.total) == (0, 20)


def test_an_extra_bonus_goes_when_its_dice_turn_out_to_be_mistyped():
    match = scorepad("score yahtzee 50", "dice 44444", "score fours", "fix 1 fours 16", people=1)
    assert match.position.card.total == 66


def test_a_fix_leaves_the_turn_and_its_dice_alone():
    match = scorepad("score fours 8", "dice 33355", "reroll 45", "fix 1 fours 12", "dice 33")
    assert (match.position.seat, match.position.dice, match.position.rolls_left) == (2, (3, 3, 3, 3, 3), 1)


def test_a_fix_after_the_end_can_change_the_winner():
    match = scorepad("score fours 8", "score fives 10", turns=1)
    assert match.result["winners"] == [2]
    match.play("fix 1 fours 12")
    assert match.result == {"totals": [12, 10], "winners": [1]}
    assert not match.assisted


def test_a_latecomer_catches_up_and_gets_every_turn():
    match = scorepad(turns=3)
    next_movers(match, 4)
    match.play("join Cy")
    assert next_movers(match, 5) == [3, 3, 1, 2, 3]
    assert match.result["totals"] == [0, 0, 0]


def test_somebody_who_was_away_catches_up():
    match = scorepad("score chance 20", "turn 3", "score chance 20", "turn 1", "score fours 8", people=3)
    assert next_movers(match, 4) == [2, 2, 3, 1]


def test_a_turn_that_is_called_waits_for_dice_that_are_already_typed():
    match = scorepad("dice 33355", "turn 3", people=3)
    assert next_movers(scorepad("turn 3", people=3), 3) == [3, 1, 2]
    assert match.position.seat == 1
    match.play("score full-house")
    assert match.position.seat == 3


def test_a_new_order_holds_from_now_on():
    match = scorepad("score chance 20", "order 3 1 2", people=3)
    assert next_movers(match, 5) == [3, 2, 3, 1, 2]


def test_somebody_who_leaves_is_passed_over_and_cannot_win():
    match = scorepad("score yahtzee 50", "leave 1", people=3, turns=2)
    assert next_movers(match, 4) == [2, 3, 2, 3]
    assert match.result == {"totals": [50, 0, 0], "winners": [2, 3], "left": [1]}


def test_somebody_who_comes_back_has_their_old_card():
    match = scorepad("score yahtzee 50", "leave 1", "join p1")
    assert [card.total for card in match.position.cards] == [50, 0]
    assert next_movers(match, 2) == [2, 1]


def test_leaving_can_end_a_game_and_joining_reopens_it():
    match = scorepad("score chance 20", "leave 2", turns=1)
    assert match.result["winners"] == [1]
    match.play("join Cy")
    assert (match.result, match.position.seat) == (None, 3)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("fix 1 fours 13", "No dice pay 13 in fours"),
        ("fix 1 fives 10", "nothing in fives"),
        ("fix 1 fours chance 12", "20 in chance already"),
        ("fix 1 fours fives 12", "No dice pay 12 in fives"),
        ("fix 1 fours nines 9", "no box"),
        ("fix 1 nines 9", "nothing in nines"),
        ("fix 9 fours 12", "from 1 to 4"),
        ("fix 0 fours 12", "from 1 to 4"),
        ("fix 4 fours 12", "computer"),
        ("fix 1 fours", "such as"),
        ("join p2", "in the game already"),
        ("join " + "x" * 25, "24"),
        ("join \x1b[2J", "name"),
        ("join", "name"),
        ("leave 3", "has left"),
        ("turn 3", "has left"),
        ("rename 1 p2", "already a player"),
        ("order 1 2", "leaves out easy"),
        ("order 1 1 2 4", "twice"),
    ],
)
def test_an_impossible_correction_says_why_and_changes_nothing(move, cause):
    match = scorepad("score fours 8", "turn 1", "score chance 20", "leave 3", people=3, vs=["easy"])
    before = match.state
    with pytest.raises(IllegalMove, match=cause):
        match.play(move)
    assert match.state is before


@pytest.mark.parametrize(
    ("options", "moves", "cause"),
    [
        ({"people": 8}, ["join Cy"], "All 8 seats"),
        ({"people": 1, "vs": ["easy"]}, ["leave 1"], "last person"),
        ({"people": 1, "target": 200}, ["join Cy"], "target"),
        ({"rules": "yatzy-forced"}, ["score ones 2", "fix 1 ones twos 2"], "in order"),
        ({"turns": 1}, ["score ones 2", "turn 1"], "no turn left"),
    ],
)
def test_a_correction_that_this_table_rules_out_is_refused(options, moves, cause):
    match = scorepad(*moves[:-1], **options)
    with pytest.raises(IllegalMove, match=cause):
        match.play(moves[-1])


@pytest.mark.parametrize("move", ["fix 1 chance 20", "join Cy", "leave 2", "rename 2 Bo", "order 2 1", "turn 1"])
def test_corrections_need_real_dice(move):
    state, _ = cardcli.play(cardcli.start("yahtzee", rules="official", seed=1, players=2), "score chance")
    with pytest.raises(IllegalMove, match="real dice"):
        cardcli.play(state, move)


def test_the_api_corrects_a_finished_game_and_refuses_any_other_move():
    state, _ = cardcli.play(cardcli.start("yahtzee", rules="official", real_dice=True, turns=1), "fours 8")
    for move in ("fives 10", "33355", "nonsense"):
        with pytest.raises(IllegalMove, match="The game is over"):
            cardcli.play(state, move)
    state, _ = cardcli.play(state, "fix 1 fours 12")
    assert cardcli.result(state)["totals"] == [12]


def random_move(match, chance):
    """Return an entry or a correction, which may well be illegal."""
    rules = match.setup.rules
    seats = list(range(1, len(match.position.cards) + 1))
    seat = chance.choice(seats)
    kind = chance.choice(["entry"] * 8 + ["yahtzee"] + ["fix"] * 3 + ["join", "leave", "rename", "order", "turn"])
    if kind == "entry" and match.result is None:
        moves = engine.moves(match.position)
        return chance.choice([move for move in moves if move.startswith(("score", "skip"))] or moves)
    if kind == "yahtzee":
        return "dice " + digits([chance.randint(1, 6)] * rules.dice)
    if kind in ("entry", "fix"):
        box = chance.choice([*match.position.cards[seat - 1].filled, "ones"])
        new_box = chance.choice([box, chance.choice(rules.boxes)])
        return f"fix {seat} {box} {new_box} {chance.choice(scoring.possible_points(rules, {})[new_box])}"
    if kind == "order":
        return "order " + " ".join(map(str, chance.sample(seats, len(seats))))
    name = f"P{chance.randint(1, 9)}"
    return {"join": f"join {name}", "rename": f"rename {seat} {name}"}.get(kind, f"{kind} {seat}")


def entries_by_seat(match):
    """Follow the events of the moves that stand, as somebody with a pencil would. Each entry is [box, points, dice]."""
    state, _ = engine.start(match.setup)
    entries = {seat: [] for seat in range(1, 9)}
    for move in match.moves:
        state, (event, *_) = engine.play(state, move)
        if event["type"] == "score":
            entries[event["seat"]].append([event["box"], event["points"], event["dice"]])
        if event["type"] == "fix":
            card = entries[event["seat"]]
            place = [box for box, _, _ in card].index(event["old_box"])
            dice = card[place][2]
            filled_before = {box: points for box, points, _ in card[:place]}
            if dice and scoring.pays(match.setup.rules, dice, filled_before).get(event["box"]) != event["points"]:
                dice = []  # They can't pay the new points, so they were mistyped too.
            card[place] = [event["box"], event["points"], dice]
    return entries


def total_on_a_fresh_card(rules, entries):
    total = 0
    has_a_yahtzee = False
    for box, points, dice in entries:
        total += points
        if has_a_yahtzee and len(set(dice)) == 1:
            total += rules.extra_bonus
        if (box, points) == ("yahtzee", 50):
            has_a_yahtzee = True
    if sum(points for box, points, _ in entries if box in UPPER) >= rules.bonus_at:
        total += rules.bonus
    return total


@examples(90)
@given(
    rules=st.sampled_from(["official", "kniffel-joker", "generala", "house"]) | rule_sets("yahtzee", turns=st.just(32)),
    people=st.integers(1, 4),
    turns=st.sampled_from([None, 2]),
    seed=seeds,
)
def test_after_any_corrections_each_total_is_that_of_a_fresh_card_and_the_record_replays(rules, people, turns, seed):
    match = scorepad(rules=rules, people=people, turns=turns)
    chance = random.Random(seed)
    writer = record.Writer(match)
    lines = [writer.header()]
    match.recorder = lambda entry: lines.append(writer.lines(entry))
    for _ in range(80):
        action = chance.choice(["move"] * 6 + ["undo", "undo", "redo"])
        with contextlib.suppress(IllegalMove):
            if action == "undo":
                match.undo()
            elif action == "redo":
                list(match.redo())
            else:
                events = match.play(random_move(match, chance)).events
                assert json.loads(json.dumps(events)) == events
        assert view.describe_position(match.public, match.position)

    entries = entries_by_seat(match)
    for seat, card in enumerate(match.position.cards, 1):
        assert card.filled == {box: points for box, points, _ in entries[seat]}
        assert card.total == total_on_a_fresh_card(match.setup.rules, entries[seat])
    replayed = parsed("".join(lines).encode())
    assert (replayed.state, replayed.result, replayed.assisted) == (match.state, match.result, False)
