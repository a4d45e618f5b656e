"""The coach sorts mistakes into kinds, and counts only real mistakes."""

from collections import Counter
from dataclasses import replace

import pytest

from cardcli.analysis.review import replay_for_review
from cardcli.core.game import FinishedGame, Step
from cardcli.core.setup import PublicSetup, Seat
from cardcli.games.yahtzee.coach import decisions, habits, leaks
from cardcli.games.yahtzee.coach.habit_texts import HABITS
from cardcli.games.yahtzee.input.notation import canonical_move
from cardcli.games.yahtzee.model.scoring import ScoreCard
from tests.games.yahtzee.test_chances import HOUSE, OFFICIAL, ON_THE_SPOT, card_with, position_of
from tests.support import match_of, play_out, some

FIRST_TURN_MISTAKES = [
    ("broken-straight", "12345", 2, "keep 5"),
    ("broken-straight", "23455", 0, "fives"),
    ("early-chance", "12466", 2, "chance"),
    ("upper-first", "15555", 0, "three-of-a-kind"),
    ("lost-bonus", "11236", 0, "sixes"),
    ("lower-first", "24566", 0, "fives"),
    ("missed-points", "22333", 0, "threes"),
    ("useful-die", "11246", 2, "keep none"),
    ("open-number", "22356", 2, "keep 5"),
    ("early-stop", "12666", 2, "sixes"),
    ("needless-reroll", "66666", 2, "keep 6666"),
    ("wrong-zero", "12246", 0, "large-straight"),
    ("long-shot-straight", "13555", 2, "keep 135"),
    ("broken-set", "12666", 2, "keep 66"),
    ("extra-dice", "12666", 2, "keep 1666"),
    ("low-dice", "11666", 2, "keep 11"),
]
SKIP_MISTAKES = [("needless-skip", "22333", "skip"), ("missed-skip", "11123", "three-of-a-kind")]
# Each is a kind, the open boxes, the dice with their rerolls, and the move.
LATE_MISTAKES = [
    ("cheap-fill", ["ones", "three-of-a-kind"], "12223", 0, "three-of-a-kind"),
    ("filled-number", ["twos", "fives"], "25666", 2, "keep 666"),
    ("hasty-upper", ["fours", "fives", "sixes"], "12356", 0, "sixes"),
    ("wrong-box", ["three-of-a-kind", "four-of-a-kind"], "56666", 0, "three-of-a-kind"),
    ("wrong-dice", ["full-house", "sixes"], "22336", 1, "keep 26"),
]


def faces(dice):
    return tuple(map(int, dice))


def kind_of_mistake(position, move, cache):
    decision = decisions.weigh(position, canonical_move(position, move), cache)
    assert decision.is_mistake
    return habits.kind_of(decision)


@pytest.mark.parametrize(("kind", "dice", "rolls_left", "move"), FIRST_TURN_MISTAKES)
def test_a_mistake_in_the_first_turn_gets_the_right_kind(cache, kind, dice, rolls_left, move):
    assert kind_of_mistake(position_of(OFFICIAL, 1, [ScoreCard()], faces(dice), rolls_left, 13), move, cache) == kind


@pytest.mark.parametrize(("kind", "dice", "move"), SKIP_MISTAKES)
def test_a_mistake_about_skipping_gets_the_right_kind(kind, dice, move):
    card = card_with(HOUSE, ["three-of-a-kind", "full-house"], 100)
    assert kind_of_mistake(position_of(HOUSE, 1, [card], faces(dice), 0, 10), move, ON_THE_SPOT) == kind


@pytest.mark.parametrize(("kind", "open_boxes", "dice", "rolls_left", "move"), LATE_MISTAKES)
def test_a_mistake_late_in_a_game_gets_the_right_kind(kind, open_boxes, dice, rolls_left, move):
    """There is a turn for each box, and two to spare if the mistake is to fill one too soon."""
    card = replace(card_with(HOUSE, open_boxes, 100), upper=20)
    turns_left = len(open_boxes) + 2 * (kind == "hasty-upper")
    position = position_of(HOUSE, 1, [card], faces(dice), rolls_left, turns_left)
    assert kind_of_mistake(position, move, ON_THE_SPOT) == kind


def test_every_kind_of_leak_has_a_test_case():
    assert {kind for kind, *_ in FIRST_TURN_MISTAKES + SKIP_MISTAKES + LATE_MISTAKES} == set(HABITS)


@pytest.mark.parametrize(
    ("dice", "rolls_left", "move", "broad_kind"),
    [
        ("15555", 0, "three-of-a-kind", "lost-bonus"),
        ("24566", 0, "fives", "lost-bonus"),
        ("22333", 0, "threes", "wrong-box"),
        ("11246", 2, "keep none", "wrong-dice"),
        ("22356", 2, "keep 5", "wrong-dice"),
        ("11666", 2, "keep 11", "wrong-dice"),
        ("12666", 2, "keep 66", "broken-set"),
    ],
)
def test_a_mistake_has_the_broad_kind_that_programs_rely_on(cache, dice, rolls_left, move, broad_kind):
    position = position_of(OFFICIAL, 1, [ScoreCard()], faces(dice), rolls_left, 13)
    assert habits.broad_kind_of(decisions.weigh(position, canonical_move(position, move), cache)) == broad_kind


@pytest.mark.parametrize(("dice", "broad_kind"), [("25666", "wrong-dice"), ("13666", "extra-dice")])
def test_the_broad_kind_of_chasing_a_filled_number_depends_on_whether_any_die_was_worth_keeping(dice, broad_kind):
    position = position_of(HOUSE, 1, [card_with(HOUSE, ["twos", "fives"], 100)], faces(dice), 2, 2)
    mistake = decisions.weigh(position, canonical_move(position, "keep 666"), ON_THE_SPOT)
    assert (habits.kind_of(mistake), habits.broad_kind_of(mistake)) == ("filled-number", broad_kind)


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_the_two_habits_that_catch_all_else_hold_little_of_what_is_given_away(cache, level):
    costs = Counter()
    for seed in range(some(45)):
        match = match_of("yahtzee", "official", seed)
        play_out(match, level)
        for leak in leaks.lessons(replay_for_review(match), cache)[1].leaks:
            costs[leak.kind] += leak.cost
    assert costs["wrong-dice"] + costs["wrong-box"] < costs.total() / 4


def test_a_drill_accepts_a_move_that_gives_up_points_for_the_win():
    """A large straight would score more on average, and only a Yahtzee wins."""
    cards = [card_with(HOUSE, [], 245), card_with(HOUSE, ["yahtzee", "large-straight"], 200)]
    position = position_of(HOUSE, 2, cards, (2, 3, 4, 5, 5), 2)
    wins, scores = (decisions.grade(position, move, ON_THE_SPOT) for move in ("reroll 123", "reroll 5"))
    assert (wins.is_right, scores.is_right, scores.better_move) == (True, False, "keep 55")
    assert wins.verdict.endswith("but was the best way to win.")
    assert "cost no points, but" in scores.verdict


def lesson_from(position, move, cache):
    """Return the mover's lesson from a game that consists of this one move."""
    setup = PublicSetup(position.rules, (Seat("Ann"), Seat("Bo")))
    steps = iter([(position, Step(position.seat, move, [{"type": "roll"}], None))])
    return leaks.lessons(FinishedGame(setup, steps, position), cache)[position.seat]


def test_a_move_that_gives_up_points_for_the_win_is_not_a_leak(cache):
    """The dice pay 27 in chance, the last box, and only 29 or more would catch the rival."""
    cards = [card_with(OFFICIAL, [], 229), card_with(OFFICIAL, ["chance"], 200)]
    position = position_of(OFFICIAL, 2, cards, (5, 5, 5, 6, 6), 1)

    for_the_win = lesson_from(position, "reroll 12", cache)
    assert for_the_win.given_away == pytest.approx(3, abs=0.01)
    assert for_the_win.leaks == []

    hopeless = lesson_from(position, "reroll 45", cache)
    assert [leak.kind for leak in hopeless.leaks] == ["needless-reroll"]


@pytest.mark.parametrize(
    ("upper_total", "kind"),
    [(52, "missed-points"), (53, "lower-first"), (63, "missed-points")],
    ids=["out of reach", "just in reach", "already earned"],
)
def test_the_upper_bonus_is_blamed_only_while_it_can_still_be_earned(upper_total, kind):
    """The bonus needs 63, and twos, the last upper box, can add at most 10."""
    card = replace(card_with(OFFICIAL, ["twos", "full-house"], 100), upper=upper_total)
    position = position_of(OFFICIAL, 1, [card], faces("22333"), 0, turns_left=2)
    assert kind_of_mistake(position, "twos", ON_THE_SPOT) == kind


@pytest.mark.parametrize(
    ("dice", "played", "best", "turns_left", "kind"),
    [
        ("12356", "keep 6", "keep 56", 12, "useful-die"),
        ("23455", "keep 55", "keep 2345", 12, "broken-straight"),
        ("12356", "score chance", "keep 56", 2, "early-chance"),
        ("12356", "score chance", "keep 56", 1, "early-stop"),
        ("12555", "score three-of-a-kind", "score fives", 12, "upper-first"),
        ("22255", "score twos", "score full-house", 12, "missed-points"),
        ("12366", "keep 6", "keep 66", 12, "broken-set"),
        ("12246", "score ones", "score small-straight", 12, "lost-bonus"),
        ("22255", "score three-of-a-kind", "score fives", 12, "cheap-fill"),
    ],
)
def test_a_mistake_on_the_border_between_two_kinds_gets_the_right_one(dice, played, best, turns_left, kind):
    position = position_of(OFFICIAL, 1, [ScoreCard((("large-straight", 0),))], faces(dice), 1, turns_left)
    mistake = decisions.Decision(0, position, played, best, best_worth=10_000, played_worth=0, exact=True)
    assert habits.kind_of(mistake) == kind


def test_the_upper_bonus_is_not_blamed_under_rules_that_have_none():
    position = position_of(replace(OFFICIAL, bonus=0), 1, [ScoreCard()], faces("12555"), 0, 13)
    mistake = decisions.Decision(0, position, "score twos", "score fives", 10_000, 0, exact=True)
    assert habits.kind_of(mistake) == "missed-points"
