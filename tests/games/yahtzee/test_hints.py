"""The words and figures of hints and verdicts, in positions that can be worked out by hand.

Most cards have only chance open and one reroll left, so a rerolled die is worth 3.5.
"""

from dataclasses import replace

import pytest

from cardcli.core.setup import PublicSetup, Seat
from cardcli.games.yahtzee.coach import decisions, evaluation, hints
from cardcli.games.yahtzee.model.scoring import ScoreCard
from cardcli.games.yahtzee.solver import chances
from cardcli.match.new import load_rules
from cardcli.system.cache import Cache, WouldWait
from tests.games.yahtzee.test_chances import HOUSE, OFFICIAL, ON_THE_SPOT, card_with, position_of
from tests.support import NO_CACHE, SOLVER_ERROR

MIXED = (1, 1, 4, 5, 6)  # Keeping 456 makes 22 on average, keeping 56 makes 21.5, and keeping 46 makes 20.5.
HIGH = (5, 5, 5, 6, 6)  # These pay 27. Two new dice make 29 once in 36, and three new dice 4 times in 216.


def last_turn(dice, rolls_left=1, rivals=(), target=None):
    """Return a position in which the mover has 200 points and only chance open, and any rivals have finished."""
    cards = [*(card_with(OFFICIAL, [], total) for total in rivals), card_with(OFFICIAL, ["chance"], 200)]
    return position_of(OFFICIAL, len(cards), cards, dice, rolls_left, target=target)


def test_a_hint_gives_the_expected_total_and_what_the_next_two_moves_cost():
    assert hints.hint(last_turn(MIXED), ON_THE_SPOT) == [
        "Best: reroll 12 (keep 456), for an expected total of 222.0.",
        "  When the turn ends in Chance, keeping 456 averages 22.0 points, and keeping 11 only 12.5."
        " Ones is filled already, so those dice have less to aim at.",
        "  reroll 123 (keep 56) costs 0.50; reroll 124 (keep 46) costs 1.50",
    ]


def test_a_hint_adds_the_chance_when_one_move_is_best_for_both_points_and_the_target():
    """Two dice make 7 or more in 21 ways of 36."""
    assert hints.hint(last_turn(MIXED, target=222), ON_THE_SPOT) == [
        "Best: reroll 12 (keep 456), for an expected total of 222.0.",
        "  When the turn ends in Chance, keeping 456 averages 22.0 points, and keeping 11 only 12.5."
        " Ones is filled already, so those dice have less to aim at.",
        "  reroll 123 (keep 56) costs 0.50; reroll 124 (keep 46) costs 1.50",
        "The best move's chance to reach 222 is 58.3%.",
    ]


def test_a_hint_gives_both_moves_when_the_target_needs_another_than_points_do():
    assert hints.hint(last_turn(HIGH, target=229), ON_THE_SPOT) == [
        "To reach 229: reroll 12 (keep 566). The chance is then 2.8%.",
        "  This is for the target, not the points: you need 29 more."
        " Keeping 566 makes 29 or more in Chance 2.8% of the time."
        " Taking 27 in Chance leaves no chance.",
        "For points: score chance for 27, for an expected total of 227.0.",
        "  That has a chance of 0%.",
    ]


def test_a_hint_that_cannot_wait_for_a_table_offers_mediums_move(tmp_path):
    position = position_of(OFFICIAL, 1, [ScoreCard()], (1, 2, 3, 4, 5), 0, turns_left=13)
    with pytest.raises(WouldWait) as waiting:
        hints.hint(position, Cache(tmp_path).without_waiting)
    assert waiting.value.estimate == ("An estimate for now: medium would score large-straight for 40.",)


def test_advice_for_a_target_lists_every_move_once_by_falling_chance():
    advice = hints.advice_as_data(last_turn(HIGH, target=229), ON_THE_SPOT)
    options = advice["options"]
    assert advice["exact"]
    assert options[:2] == [
        {
            "move": "keep 566",
            "chance": 0.0278,
            "expected": pytest.approx(24, abs=SOLVER_ERROR),
            "ends_in": {"chance": 1},
        },
        {
            "move": "keep 66",
            "chance": 0.0185,
            "expected": pytest.approx(22.5, abs=SOLVER_ERROR),
            "ends_in": {"chance": 1},
        },
    ]
    # None to three fives and none to two sixes can be kept, and keeping them all is scoring.
    assert len({option["move"] for option in options}) == len(options) == 4 * 3


def test_advice_for_points_alone_is_exact_and_has_no_chances():
    assert hints.advice_as_data(last_turn(HIGH, rolls_left=0), ON_THE_SPOT) == {
        "exact": True,
        "options": [
            {"move": "score chance", "expected": pytest.approx(27, abs=SOLVER_ERROR), "ends_in": {"chance": 1}}
        ],
    }


@pytest.mark.parametrize(
    ("position", "line"),
    [
        (last_turn(MIXED), "Expected total: 222.0."),
        (last_turn(HIGH, target=229), "Chance to reach 229: 3%."),
        (last_turn(HIGH, rivals=[228]), "Chance to win: Ann 92%, Bo 8%."),
        (last_turn(HIGH, rivals=[230]), "Chance to win: Ann over 99%, Bo under 1%."),
        (last_turn(HIGH, rivals=[231]), "Chance to win: Ann 100%, Bo 0%."),
        (last_turn(HIGH, rivals=[228, 100]), "Chance to win, estimated: Ann 92%, Bo under 1%, Cy 8%."),
    ],
    ids=["alone", "a target", "a rival", "nearly lost", "lost", "two rivals"],
)
def test_the_coach_says_how_the_game_stands(position, line):
    """The best try against 228 is one new die: a six, once in 6, ties for half of the win."""
    setup = PublicSetup(OFFICIAL, tuple(map(Seat, ["Ann", "Bo", "Cy"][: len(position.cards)])))
    assert hints.describe_chances(setup, position, ON_THE_SPOT) == [line]


def test_while_rerolled_real_dice_are_due_the_chance_is_that_of_the_reroll():
    waiting = replace(last_turn(HIGH, rolls_left=0, target=229), real_dice=True, to_roll=(1, 2, 3))
    assert chances.odds(waiting, ON_THE_SPOT).now == pytest.approx(4 / 216, abs=1e-5)
    # With another reroll to come, each of the three dice has two tries at a six.
    with_a_reroll = replace(waiting, rolls_left=1, target=230)
    assert chances.odds(with_a_reroll, ON_THE_SPOT).now == pytest.approx((11 / 36) ** 3, abs=1e-5)


def test_before_real_dice_are_typed_the_chance_is_that_of_the_whole_turn():
    """Only five sixes make 30, and each die has three tries."""
    waiting = replace(last_turn((), rolls_left=2, target=230), real_dice=True, to_roll=(1, 2, 3, 4, 5))
    assert chances.odds(waiting, ON_THE_SPOT).now == pytest.approx((1 - (5 / 6) ** 3) ** 5, abs=1e-5)


@pytest.mark.parametrize(
    ("position", "move", "verdict"),
    [
        (last_turn(MIXED), "reroll 12", "11456: keep 456 was the best move."),
        (last_turn(MIXED), "reroll 124", "11456: keep 46 cost 1.50. Better: keep 456."),
        (last_turn(MIXED, rolls_left=0), "score chance", "11456: score chance was the best box."),
        (
            position_of(HOUSE, 1, [card_with(HOUSE, ["chance"], 200)], (1, 1, 1, 2, 2), 0, turns_left=2),
            "skip",
            "11122: skip was the best move.",
        ),
        (
            last_turn(HIGH, target=229),
            "score chance",
            "55566: score chance cost no points, but 2.8% in odds. Better: keep 566.",
        ),
        (
            last_turn(HIGH, target=229),
            "reroll 123",
            "55566: keep 66 cost 4.50, and 0.9% in odds. Better: keep 566.",
        ),
        (last_turn(HIGH, target=229), "reroll 12", "55566: keep 566 cost 3.00, but was the best way to reach 229."),
        (last_turn(HIGH, target=300), "reroll 12", "55566: keep 566 cost 3.00. Better: score chance."),
    ],
    ids=["best reroll", "poor reroll", "best box", "best skip", "odds", "points and odds", "for the aim", "hopeless"],
)
def test_the_coach_says_what_a_move_cost(position, move, verdict):
    first_line, *reasons = decisions.describe_cost(position, move, ON_THE_SPOT)
    assert first_line == verdict
    assert len(reasons) == (" cost " in verdict)


@pytest.mark.parametrize(
    ("open_boxes", "rolls_left", "words"),
    [
        (OFFICIAL.boxes[3:], 2, "2 rerolls left. Open: all but ones, twos and threes."),
        (OFFICIAL.boxes[4:], 1, f"1 reroll left. Open: {', '.join(OFFICIAL.boxes[4:])}."),
        (["ones", "chance"], 0, "No reroll left. Open: ones, chance."),
    ],
)
def test_a_mistake_is_shown_with_its_rerolls_and_open_boxes(open_boxes, rolls_left, words):
    position = position_of(OFFICIAL, 1, [card_with(OFFICIAL, open_boxes, 0)], MIXED, rolls_left, len(open_boxes))
    decision = decisions.Decision(0, position, "score ones", "score chance", best_worth=0, played_worth=0, exact=True)
    assert decisions.circumstances(decision) == words


@pytest.mark.parametrize(
    ("exact", "lost", "counted"), [(True, 1e-6, 0), (True, 0.0005, 0.0005), (False, 0.0009, 0), (False, 0.0011, 0.0011)]
)
def test_a_move_is_not_blamed_for_rounding_or_for_the_noise_of_an_estimate(exact, lost, counted):
    """At even odds, an estimate is trusted to a tenth of a percentage point."""
    odds = chances.Odds({"skip": 0.5 - lost}, now=0.5, before_first_roll=0.5, exact=exact)
    assert evaluation.chance_given_away(odds, "skip") == pytest.approx(counted)


@pytest.mark.parametrize(
    ("rules", "turns", "options"),
    [("official", 13, "official"), ("house", 5, "house --turns 5"), ({"base": "official", "bonus": 36}, 13, "FILE")],
)
def test_a_hint_without_a_table_names_the_command_that_builds_it(rules, turns, options):
    rules = load_rules("yahtzee", rules)
    assert hints.why_inexact(rules, turns, NO_CACHE).endswith(f"or after: cardcli solve --rules {options}")
    assert hints.why_inexact(rules, turns, NO_CACHE, risks=True).endswith(f"{options} --strategy champion")


def test_under_rules_with_no_odds_a_hint_gives_the_reason_and_mediums_move():
    position = position_of(load_rules("yahtzee", "free-skip"), 1, [ScoreCard()], (1, 2, 3, 4, 5), 0, turns_left=13)
    assert hints.hint(position, NO_CACHE) == [
        "A free skip has no odds to weigh: you can skip until the dice are perfect.",
        "Medium would score large-straight for 40.",
        "  Large straight pays 10 more than Small straight now, and should earn you 2.0 more later too."
        " Large straight is the harder box to fill later: a turn makes it 26% of the time, against 62%."
        " That is medium's estimate.",
    ]


def test_a_hint_sees_that_the_second_best_move_for_points_is_the_best_for_the_target():
    """Keeping 456 can make no more than 27, and keeping 56 makes 28 or more 4 times in 216."""
    assert hints.hint(last_turn(MIXED, target=228), ON_THE_SPOT)[:3] == [
        "To reach 228: reroll 123 (keep 56). The chance is then 1.9%.",
        "  This is for the target, not the points: you need 28 more."
        " Keeping 56 makes 28 or more in Chance 1.9% of the time. Keeping 456 leaves no chance.",
        "For points: reroll 12 (keep 456), for an expected total of 222.0.",
    ]
