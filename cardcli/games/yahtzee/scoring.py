"""What dice pay, and which boxes they may go in. The engine and the solver both score here."""

import functools
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from cardcli.games.yahtzee.rules import UPPER, Rules

Dice = tuple[int, ...]

FACES = range(1, 7)
FIVE_OF_A_KIND = 50
USED = "That category is already used."
NO_FIT = "The dice don't fit that category."

_FIXED = {"full-house": 25, "small-straight": 30, "large-straight": 40}


def points(scoring: str, dice: Dice) -> Mapping[str, int]:
    """What the dice pay in each box, jokers aside."""
    return _points(scoring, tuple(sorted(dice)))


@functools.cache
def _points(scoring: str, dice: Dice) -> Mapping[str, int]:
    faces, total = set(dice), sum(dice)
    two, three, four, five = ([face for face in faces if dice.count(face) >= n] for n in (2, 3, 4, 5))
    full_house = bool(three) and len(two) == 2
    paid = {box: face * dice.count(face) for face, box in enumerate(UPPER, 1)} | {"chance": total}
    if scoring == "yatzy":
        return paid | {
            "one-pair": 2 * max(two, default=0),
            "two-pairs": 2 * sum(two) if len(two) == 2 else 0,
            "three-of-a-kind": 3 * sum(three),
            "four-of-a-kind": 4 * sum(four),
            "small-straight": 15 if dice == (1, 2, 3, 4, 5) else 0,
            "large-straight": 20 if dice == (2, 3, 4, 5, 6) else 0,
            "full-house": total if full_house else 0,
            "yatzy": FIVE_OF_A_KIND if five else 0,
        }
    run = len(longest_run(dice))
    fits = {"full-house": full_house, "small-straight": run >= 4, "large-straight": run == 5}
    return paid | {
        "three-of-a-kind": total if three else 0,
        "four-of-a-kind": total if four else 0,
        **{box: _FIXED[box] * fits[box] for box in _FIXED},
        "yahtzee": FIVE_OF_A_KIND if five else 0,
    }


def longest_run(dice: Dice) -> list[int]:
    runs: list[list[int]] = []
    for face in sorted(set(dice)):
        runs.append([*runs[-1], face] if runs and runs[-1][-1] == face - 1 else [face])
    return max(runs, key=len)


def judge(rules: Rules, dice: Dice, filled: Collection[str]) -> dict[str, int | str]:
    """For each box, its points, or the words that refuse it."""
    paid: Mapping[str, int | str] = points(rules.scoring, dice)
    if rules.joker != "none" and "yahtzee" in filled and paid["yahtzee"]:
        paid = _as_joker(rules, dice, filled)
    zero = NO_FIT if rules.must_fit else 0
    return {box: USED if box in filled else paid[box] or zero for box in rules.boxes}


def _as_joker(rules: Rules, dice: Dice, filled: Collection[str]) -> dict[str, int | str]:
    own = UPPER[dice[0] - 1]
    paid: dict[str, int | str] = {**points(rules.scoring, dice), **(_FIXED if own in filled else {})}
    if rules.joker == "forced" and own not in filled:
        return dict.fromkeys(rules.boxes, f"A joker must go in {own} while that is open.") | {own: paid[own]}
    if rules.joker == "forced" and any(box not in filled for box in rules.boxes[len(UPPER) :]):
        return paid | dict.fromkeys(UPPER, "A joker must go in a lower box while one is open.")
    return paid


def pays(rules: Rules, dice: Dice, filled: Collection[str]) -> dict[str, int]:
    """The boxes that may be taken, and their points."""
    return {box: paid for box, paid in judge(rules, dice, filled).items() if isinstance(paid, int)}


def extra_bonus(rules: Rules, dice: Dice, yahtzee_box: int | None) -> int:
    return rules.extra_bonus if yahtzee_box == FIVE_OF_A_KIND and len(set(dice)) == 1 else 0


def upper_bonus(rules: Rules, upper: int) -> int:
    return rules.bonus if upper >= rules.bonus_at else 0


@dataclass(frozen=True, slots=True)
class ScoreCard:
    """One player's column on the scoreboard."""

    entries: tuple[tuple[str, int], ...] = ()
    upper: int = 0
    bonus: int = 0
    extra_bonus: int = 0
    total: int = 0

    @property
    def filled(self) -> dict[str, int]:
        """The filled boxes and their points. A copy, so that a strategy can't write on the card."""
        return dict(self.entries)


def fill(rules: Rules, card: ScoreCard, box: str, paid: int, dice: Dice) -> ScoreCard:
    filled = {**card.filled, box: paid}
    upper = card.upper + (paid if box in UPPER else 0)
    bonus = upper_bonus(rules, upper)
    extra = card.extra_bonus + extra_bonus(rules, dice, card.filled.get("yahtzee"))
    return ScoreCard(tuple(filled.items()), upper, bonus, extra, sum(filled.values()) + bonus + extra)
