"""What dice pay, and which boxes they may go in. The engine and the solver both score here."""

import functools
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import combinations_with_replacement

from cardcli.games.yahtzee.model.card import UPPER, Box
from cardcli.games.yahtzee.model.patterns import FACES, Dice, as_bits
from cardcli.games.yahtzee.model.rules import Rules

JOKER_BOX, FIVE_OF_A_KIND = "yahtzee", 50
USED = "That category is already used."
NO_FIT = "The dice don't fit that category."


def rolls(dice: int) -> list[Dice]:
    """Every way that so many dice can fall, whatever their order."""
    return list(combinations_with_replacement(FACES, dice))


def points(rules: Rules, dice: Dice) -> Mapping[str, int]:
    """What the dice pay in each box, in the card's order, jokers aside."""
    return _points(rules.lower, tuple(sorted(dice)))


@functools.lru_cache(maxsize=4096)
def _points(lower: tuple[Box, ...], dice: Dice) -> Mapping[str, int]:
    bits, total = as_bits(dice), sum(dice)
    paid = {box: face * dice.count(face) for face, box in enumerate(UPPER, 1)}
    return paid | {box.name: box.points(bits, total) for box in lower}


def longest_run(dice: Dice) -> list[int]:
    runs: list[list[int]] = []
    for face in sorted(set(dice)):
        runs.append([*runs[-1], face] if runs and runs[-1][-1] == face - 1 else [face])
    return max(runs, key=len)


def judge(rules: Rules, dice: Dice, filled: Collection[str]) -> dict[str, int | str]:
    """For each box, its points, or the words that refuse it."""
    paid: Mapping[str, int | str] = points(rules, dice)
    if rules.joker != "none" and JOKER_BOX in filled and paid[JOKER_BOX]:
        paid = _as_joker(rules, dice, filled)
    zero = NO_FIT if rules.must_fit else 0
    return {box: USED if box in filled else paid[box] or zero for box in rules.boxes}


def _as_joker(rules: Rules, dice: Dice, filled: Collection[str]) -> dict[str, int | str]:
    own = UPPER[dice[0] - 1]
    in_full = {box.name: box.pays for box in rules.lower if isinstance(box.pays, int) and own in filled}
    paid: dict[str, int | str] = {**points(rules, dice), **in_full}
    if rules.joker == "forced" and own not in filled:
        refusal = f"A joker must go in {rules.called(own)} while that is open."
        return dict.fromkeys(rules.boxes, refusal) | {own: paid[own]}
    if rules.joker == "forced" and any(box not in filled for box in rules.boxes[len(UPPER) :]):
        return paid | dict.fromkeys(UPPER, "A joker must go in a lower box while one is open.")
    return paid


def pays(rules: Rules, dice: Dice, filled: Collection[str]) -> dict[str, int]:
    """The boxes that may be taken, and their points."""
    return {box: paid for box, paid in judge(rules, dice, filled).items() if isinstance(paid, int)}


def possible_points(rules: Rules, filled: Collection[str]) -> Mapping[str, list[int]]:
    """For each open box, all that any dice could pay there, the least first."""
    return _possible_points(rules, frozenset(filled))


@functools.lru_cache(maxsize=16)
def _possible_points(rules: Rules, filled: frozenset[str]) -> Mapping[str, list[int]]:
    # Only five alike can be jokers, so the other rolls pay the same whatever is filled.
    alike = [pays(rules, (face,) * rules.dice, filled) for face in FACES]
    return {
        box: sorted(usual | {paid[box] for paid in alike if box in paid})
        for box, usual in unless_alike(rules).items()
        if box not in filled
    }


@functools.lru_cache(maxsize=8)
def unless_alike(rules: Rules) -> Mapping[str, set[int]]:
    """What each box can get from dice that are not all alike."""
    paid = [pays(rules, dice, ()) for dice in rolls(rules.dice) if len(set(dice)) > 1]
    return {box: {each[box] for each in paid if box in each} for box in rules.boxes}


def extra_bonus(rules: Rules, dice: Dice, yahtzee_box: int | None) -> int:
    return rules.extra_bonus if yahtzee_box == FIVE_OF_A_KIND and len(set(dice)) == 1 else 0


def further_yahtzees(rules: Rules, filled: Mapping[str, int], box: str, paid: int) -> list[Dice]:
    """The dice that would pay so much in this box, and earn the extra bonus."""
    alike = ((face,) * rules.dice for face in FACES)
    return [
        dice
        for dice in alike
        if extra_bonus(rules, dice, filled.get(JOKER_BOX)) and pays(rules, dice, filled).get(box) == paid
    ]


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
    extra = card.extra_bonus + extra_bonus(rules, dice, card.filled.get(JOKER_BOX))
    return ScoreCard(tuple(filled.items()), upper, bonus, extra, sum(filled.values()) + bonus + extra)
