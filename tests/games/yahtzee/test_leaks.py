import pytest

from cardcli.games.yahtzee.coach import decisions, leaks
from cardcli.games.yahtzee.input.notation import spell
from cardcli.games.yahtzee.model.scoring import ScoreCard
from tests.games.yahtzee.test_chances import HOUSE, OFFICIAL, ON_THE_SPOT, card_with, position_of

OPENINGS = [
    ("broken-straight", "12345", 2, "keep 5"),
    ("broken-straight", "23455", 0, "fives"),
    ("early-chance", "12466", 2, "chance"),
    ("lost-bonus", "15555", 0, "three-of-a-kind"),
    ("early-stop", "12666", 2, "sixes"),
    ("needless-reroll", "66666", 2, "keep 6666"),
    ("wrong-zero", "12246", 0, "large-straight"),
    ("wrong-box", "22333", 0, "three-of-a-kind"),
    ("long-shot-straight", "13555", 2, "keep 135"),
    ("broken-set", "12666", 2, "keep 66"),
    ("extra-dice", "12666", 2, "keep 1666"),
    ("wrong-dice", "11666", 2, "keep 11"),
]
SKIPS = [("needless-skip", "22333", "skip"), ("missed-skip", "11123", "three-of-a-kind")]


def faces(dice):
    return tuple(map(int, dice))


def kind_of(position, move, cache):
    decision = decisions.weigh(position, spell(position, move), cache)
    assert decision.is_mistake
    return leaks.kind_of(decision)


@pytest.mark.parametrize(("kind", "dice", "rolls_left", "move"), OPENINGS)
def test_a_mistake_is_known_by_its_kind(cache, kind, dice, rolls_left, move):
    assert kind_of(position_of(OFFICIAL, 1, [ScoreCard()], faces(dice), rolls_left, 13), move, cache) == kind


@pytest.mark.parametrize(("kind", "dice", "move"), SKIPS)
def test_so_is_one_about_skipping(kind, dice, move):
    card = card_with(HOUSE, ["three-of-a-kind", "full-house"], 100)
    assert kind_of(position_of(HOUSE, 1, [card], faces(dice), 0, 10), move, ON_THE_SPOT) == kind


def test_every_kind_has_a_case():
    assert {kind for kind, *_ in OPENINGS + SKIPS} == set(leaks.LEAKS)


def test_giving_up_points_for_the_win_is_no_mistake():
    """A large straight would score more on average, and only a Yahtzee wins."""
    cards = [card_with(HOUSE, [], 245), card_with(HOUSE, ["yahtzee", "large-straight"], 200)]
    position = position_of(HOUSE, 2, cards, (2, 3, 4, 5, 5), 2)
    wins, scores = (decisions.grade(position, move, ON_THE_SPOT) for move in ("reroll 123", "reroll 5"))
    assert (wins.is_right, scores.is_right, scores.better) == (True, False, "keep 55")
    assert wins.verdict.endswith("but was the best way to win.")
    assert "scores best, but cost" in scores.verdict
