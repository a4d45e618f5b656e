"""These tests cover what dice pay in each box, with jokers and bonuses."""

from itertools import combinations, permutations, product

import pytest

from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.scoring import (
    Refusal,
    ScoreCard,
    explain_refusal,
    fill,
    longest_run,
    offers,
    pays,
    points,
)
from cardcli.match.new import load_rules
from tests.support import refusal, report, run

LOWER = load_rules("yahtzee", "official").boxes[6:]
FOURS = (4,) * 5


def points_by_brute_force(scoring, dice):
    """Score a roll by trying every arrangement of its dice. This shares no code with the engine."""

    def alike(count):
        return max((sum(some) for some in combinations(dice, count) if len(set(some)) == 1), default=0)

    def holds(*runs):
        return any(all(int(face) in dice for face in run) for run in runs)

    house = any(a == b == c != d == e for a, b, c, d, e in set(permutations(dice)))
    boxes = {box: sum(die for die in dice if die == face) for face, box in enumerate(UPPER, 1)}
    boxes |= {"chance": sum(dice), scoring: 50 * bool(alike(5))}
    if scoring == "yahtzee":
        return boxes | {
            "three-of-a-kind": sum(dice) * bool(alike(3)),
            "four-of-a-kind": sum(dice) * bool(alike(4)),
            "full-house": 25 * house,
            "small-straight": 30 * holds("1234", "2345", "3456"),
            "large-straight": 40 * holds("12345", "23456"),
        }
    pairs = (a + b + c + d for a, b, c, d in combinations(sorted(dice), 4) if a == b != c == d)
    return boxes | {
        "one-pair": alike(2),
        "two-pairs": max(pairs, default=0),
        "three-of-a-kind": alike(3),
        "four-of-a-kind": alike(4),
        "small-straight": 15 * holds("12345"),
        "large-straight": 20 * holds("23456"),
        "full-house": sum(dice) * house,
    }


@pytest.mark.parametrize("scoring", ["yahtzee", "yatzy"])
def test_every_roll_pays_what_brute_force_finds(scoring):
    rules = load_rules("yahtzee", {"scoring": scoring})
    for dice in product(range(1, 7), repeat=5):
        assert points(rules, dice) == points_by_brute_force(scoring, dice)


@pytest.mark.parametrize(
    ("dice", "box", "paid"),
    [
        ("12334", "small-straight", 30),
        ("34466", "small-straight", 0),
        ("3 3 3 4 5", "three-of-a-kind", 18),
        ("2,2,2,2,6", "four-of-a-kind", 14),
        ("14444", "full-house", 0),
        ("44444", "full-house", 0),
    ],
)
def test_the_score_command_gets_tricky_rolls_right(dice, box, paid):
    assert report(f"score {dice} --rules official")["boxes"][box] == paid
    assert [box, str(paid)] in map(str.split, run(f"score {dice}").stdout.splitlines())


@pytest.mark.parametrize("dice", ["1234", "123456", "12347", "abcde", "١٢٣٤٥"])
def test_the_score_command_refuses_anything_but_five_dice(dice):
    assert "five dice" in refusal(f"score {dice}")


JOKER = {"three-of-a-kind": 20, "four-of-a-kind": 20, "full-house": 25, "small-straight": 30, "large-straight": 40}
JOKER |= {"chance": 20}
PLAIN = JOKER | {"full-house": 0, "small-straight": 0, "large-straight": 0}
ZEROS = dict.fromkeys(("ones", "twos", "threes", "fives", "sixes"), 0)


@pytest.mark.parametrize(
    ("rules", "filled", "offered"),
    [
        ("official", [], ZEROS | PLAIN | {"fours": 20, "yahtzee": 50}),
        ("official", ["fours"], ZEROS | PLAIN | {"yahtzee": 50}),
        ("official", ["yahtzee"], {"fours": 20}),
        ("official", ["yahtzee", "fours"], JOKER),
        ("official", [*LOWER], {"fours": 20}),
        ("official", [*LOWER, "fours"], ZEROS),
        ("free-joker", ["yahtzee"], ZEROS | PLAIN | {"fours": 20}),
        ("free-joker", ["yahtzee", "fours"], ZEROS | JOKER),
        ("free-joker", [*LOWER, "fours"], ZEROS),
        ({"base": "official", "joker": "none"}, ["yahtzee", "fours"], ZEROS | PLAIN),
        ({"joker": "forced"}, [*LOWER, "fours"], {}),
    ],
)
def test_a_joker_is_offered_the_boxes_that_its_rule_allows(rules, filled, offered):
    assert pays(load_rules("yahtzee", rules), FOURS, filled) == offered


@pytest.mark.parametrize(
    ("rules", "filled", "box", "reason"),
    [
        ("official", ["fours"], "fours", Refusal.USED),
        ("house", [], "ones", Refusal.NO_FIT),
        ("official", ["yahtzee"], "chance", Refusal.JOKER_NEEDS_ITS_UPPER_BOX),
        ("official", ["yahtzee", "fours"], "ones", Refusal.JOKER_NEEDS_A_LOWER_BOX),
    ],
)
def test_a_closed_box_gives_its_reason(rules, filled, box, reason):
    assert offers(load_rules("yahtzee", rules), FOURS, filled)[box] is reason


@pytest.mark.parametrize(("box", "extra"), [({"yahtzee": 50}, 100), ({"yahtzee": 0}, 0), ({}, 0)])
def test_the_extra_bonus_needs_fifty_in_the_yahtzee_box(box, extra):
    assert (
        fill(load_rules("yahtzee", "official"), ScoreCard(tuple(box.items())), "fours", 20, FOURS).extra_bonus == extra
    )


@pytest.mark.parametrize(
    ("rules", "upper", "bonus"), [("house", 63, 0), ("house", 64, 35), ("official", 63, 35), ("yatzy", 63, 50)]
)
def test_the_upper_bonus_is_paid_from_the_rules_threshold(rules, upper, bonus):
    assert fill(load_rules("yahtzee", rules), ScoreCard(upper=upper - 1), "ones", 1, (1, 2, 3, 4, 6)).bonus == bonus


@pytest.mark.parametrize(("face", "box"), list(enumerate(UPPER, 1)))
def test_a_forced_joker_is_sent_to_the_upper_box_of_its_face(face, box):
    reason = explain_refusal(load_rules("yahtzee", "official"), (face,) * 5, (), Refusal.JOKER_NEEDS_ITS_UPPER_BOX)
    assert reason == f"A joker must go in {box} while that is open."


def test_the_total_is_the_boxes_and_both_bonuses():
    card = ScoreCard((("yahtzee", 50), ("fives", 20), ("sixes", 24)), upper=44, total=94)
    assert fill(load_rules("yahtzee", "official"), card, "fours", 20, FOURS).total == 94 + 20 + 35 + 100


@pytest.mark.parametrize(("dice", "run"), [((6, 3, 1, 4, 5), [3, 4, 5, 6]), ((1, 2, 4, 5, 5), [1, 2]), (FOURS, [4])])
def test_the_longest_run_is_found_and_the_lower_of_equals(dice, run):
    assert longest_run(dice) == run
