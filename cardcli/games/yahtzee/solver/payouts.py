"""This module lays the engine's scoring out as arrays, and finds the best box for every roll.

Most rolls pay the same whatever is on the card. Five alike may not, because of jokers and the extra bonus. What they
pay depends on three facts about the card, which are called its situation here. So the points have three axes:
`[situation, roll, box]`. An outcome is what filling a box does to the card's state, as `space` numbers them.
A roll is served if it is a turn's first, and some boxes then pay more.

A state is a score card between turns, reduced to what matters for the points still to come. A state has two halves, one
for the card's upper section and one for its lower. A state's worth is the points that it can still expect. For example,
the fours are one box, but "two fours" and "three fours" are different outcomes. A lattice is the set of arrays that
works out a turn's best rerolls, from the worth of stopping with each roll.
"""

import functools
import math
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple, TypeVar

import numpy as np

from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.patterns import FACES, Dice
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import FIVE_OF_A_KIND, JOKER_BOX
from cardcli.games.yahtzee.solver.arrays import Indices, Values
from cardcli.games.yahtzee.solver.keeps import rolls_of
from cardcli.games.yahtzee.solver.lattice import Lattice
from cardcli.games.yahtzee.solver.space import OpenBoxSums, States, space_of

Item = TypeVar("Item")

# These are the numbers of the six rolls of five alike. Only games with five dice have jokers or an extra bonus.
_FIVE_ALIKE = np.array([rolls_of(5).index((face,) * 5) for face in FACES])

# Float32 is off by about a millionth of the points at stake in a turn. Above this many points, that is too much.
_HIGH_STAKES = 200

# The boxes are cut into three groups at these places: ones to threes, fours to sixes, and the lower section.
_GROUP_BOUNDARIES = [3, len(UPPER)]


class _Situation(NamedTuple):
    """A _Situation is all that matters about a card to what five alike pay."""

    yahtzee_box: int | None  # These are the points in the Yahtzee box, or None while it is open.
    own_box_filled: bool  # This is about the upper box of the face that the dice show.
    lower_full: bool


_SITUATIONS = [_Situation(*facts) for facts in product((None, 0, FIVE_OF_A_KIND), (False, True), (False, True))]
# A situation's place in that list is the sum of these, for the facts that hold.
_YAHTZEE_FILLED = 4
_YAHTZEE_HOLDS_FIFTY = 4
_OWN_BOX_FILLED = 2
_LOWER_FULL = 1


class _BoxGroup(NamedTuple):
    """A _BoxGroup is a few boxes, in which the rolls fall into classes that score alike in every one."""

    scorings: Indices  # This is `[box, class]`: the number of the scoring that the class gets in that box.
    class_of_roll: Indices


class _Scorings(NamedTuple):
    """_Scorings lists the different pairs of an outcome and its points, so that each pair is weighed only once."""

    outcomes: Indices
    points: Values  # This is `[scoring, 1]`, so that it can be added to a column for each state.
    groups: list[_BoxGroup]


class Payouts:
    """Payouts holds what every roll pays in every box, under one rule set."""

    def __init__(self, rules: Rules) -> None:
        self.space = space_of(rules)
        self._has_situations = rules.joker != "none" or rules.extra_bonus > 0
        # This is `[roll, place]`: the faces of each roll, from the lowest.
        self.rolls: Indices = np.array(rolls_of(rules.dice))
        # This is `[roll, box]`.
        self.outcomes = self.space.outcomes(self.rolls)
        on_an_empty_card = [_box_points(rules, roll, filled={}) for roll in rolls_of(rules.dice)]
        # This is `[roll, box]`: the points on an empty card, or minus infinity where the box is refused.
        self.usual_points: Values = np.array(on_an_empty_card, np.float32)
        # This is the most that each box can pay.
        self.box_maximums: Values = self.usual_points.max(axis=0)
        # This is `[situation, roll, box]`, with any extra bonus. Where the card never matters there is one situation.
        self.points: Values = self.usual_points[None]
        if self._has_situations:
            self.points = _points_by_situation(rules, self.usual_points)
        self._has_maximum_joker = rules.joker == "maximum"
        # These are the numbers of the boxes in which it matters whether a roll is served.
        self.served_boxes = [rules.boxes.index(box) for box in rules.served_boxes]
        # This is `[roll, box]`: the points that are added if the roll is served.
        self.served_extra: Values = _served_extra(rules)
        # With high stakes, tables and the figures of a hint are worked in float64.
        self.high_stakes = float((self.points + self.served_extra).max()) + rules.bonus > _HIGH_STAKES

    @functools.cached_property
    def open_box_maximums(self) -> OpenBoxSums:
        """Return the most that the open boxes of any state can pay together, bonuses aside."""
        return self.space.sum_over_open_boxes(self.box_maximums.tolist())

    def points_for(self, rolls: Indices, states: States) -> Values:
        """Return what each roll pays in its state, with any extra bonus. A last axis is added for the box.

        The rolls and the states are broadcast together, so there may be one state for all the rolls.
        """
        if not self._has_situations:
            return self.usual_points.take(rolls, axis=0)
        own_box = self.rolls[rolls, 0] - 1
        own_box_bit = (self.space.upper.filled[states.upper] >> own_box) & 1
        situations = self._lower_situations[states.lower] + own_box_bit * _OWN_BOX_FILLED
        # One lookup in a flat array is faster than indexing two axes.
        rows = self.points.reshape(-1, self.points.shape[2])
        points: Values = rows.take(situations * len(self.rolls) + rolls, axis=0)
        return points

    def outcomes_for(self, rolls: Indices, states: States) -> Indices:
        """Return `[roll, box]`: the outcome of putting each roll in each box, in its own state or in one for all."""
        outcomes: Indices = self.outcomes[rolls]
        if not self._has_maximum_joker:
            return outcomes
        is_joker = np.isin(rolls, _FIVE_ALIKE) & self.space.lower.holds_fifty[states.lower]
        return np.where(is_joker[:, None], self._maximum_joker_outcomes, outcomes)

    @functools.cached_property
    def _maximum_joker_outcomes(self) -> Indices:
        """Return each box's outcome for a joker that pays the most, which fills an upper box as five of its face do."""
        outcomes: Indices = self.outcomes[_FIVE_ALIKE].max(axis=0)
        return outcomes

    def served_worth(self, worth_after: Values) -> Values:
        """Return `[roll, state]`: the worth of each served roll's best box, among those in which serving matters.

        `worth_after` is `[outcome, state]`: the points still to come after that outcome.
        """
        points = self.usual_points + self.served_extra
        by_box = [worth_after[self.outcomes[:, box]] + points[:, box, None] for box in self.served_boxes]
        best: Values = functools.reduce(np.maximum, by_box)
        return best

    def fill_stop_worth(self, lattice: Lattice, worth_after: Values, states: States) -> None:
        """Set `lattice.stop_worth` to the worth of each roll's best box, in each of these states.

        `worth_after` is `[outcome, state]`: the points still to come after that outcome.
        """
        scorings = self._scorings
        worth = worth_after.astype(lattice.stop_worth.dtype, copy=False).take(scorings.outcomes, axis=0)
        worth += scorings.points

        first_group, *other_groups = scorings.groups
        _best_in_group(first_group, worth, lattice.scratch, out=lattice.stop_worth)
        best_in_group = lattice.scratch[: len(self.rolls)]
        for group in other_groups:
            _best_in_group(group, worth, lattice.scratch, out=best_in_group)
            np.maximum(lattice.stop_worth, best_in_group, out=lattice.stop_worth)

        if self._has_situations:
            # So far five alike were scored as on an empty card. This array is `[box, face, state]`.
            by_box = worth_after.take(self.outcomes[_FIVE_ALIKE].T, axis=0)
            if self._has_maximum_joker:
                after_a_joker = worth_after[self._maximum_joker_outcomes, None]
                by_box = np.where(self.space.lower.holds_fifty[states.lower], after_a_joker, by_box)
            by_box += self.points_for(_FIVE_ALIKE[:, None], states).transpose(2, 0, 1)
            lattice.stop_worth[_FIVE_ALIKE] = np.maximum.reduce(by_box)

    @functools.cached_property
    def _lower_situations(self) -> Indices:
        """Return the part of a situation's number that each lower half decides."""
        lower = self.space.lower
        numbers = np.zeros(lower.count, np.intp)
        numbers[lower.is_yahtzee_filled] += _YAHTZEE_FILLED
        numbers[lower.holds_fifty] += _YAHTZEE_HOLDS_FIFTY
        numbers[lower.open_count == 0] += _LOWER_FULL
        return numbers

    @functools.cached_property
    def _scorings(self) -> _Scorings:
        """Find the different scorings, and each group's classes of rolls, which are far fewer than the rolls."""
        pairs = zip(self.outcomes.ravel().tolist(), self.usual_points.ravel().tolist(), strict=True)
        different_pairs, pair_numbers = _number_distinct(pairs)
        by_roll_and_box = pair_numbers.reshape(self.outcomes.shape)
        groups = []
        for group_columns in np.split(by_roll_and_box, _GROUP_BOUNDARIES, axis=1):
            classes, class_of_roll = _number_distinct(map(tuple, group_columns.tolist()))
            groups.append(_BoxGroup(np.array(classes).T.copy(), class_of_roll))
        outcomes, points = zip(*different_pairs, strict=True)
        return _Scorings(np.array(outcomes), np.array(points, np.float32)[:, None], groups)


def _best_in_group(group: _BoxGroup, worth: Values, scratch: Values, out: Values) -> None:
    """Set `out[roll, state]` to the worth of the roll's best box in a group, given `worth[scoring, state]`."""
    by_box = scratch[: group.scorings.size].reshape(*group.scorings.shape, -1)
    # No index is out of range, but in any other mode `take` would copy its output.
    worth.take(group.scorings, axis=0, out=by_box, mode="clip")
    best_by_class = np.maximum.reduce(by_box)
    best_by_class.take(group.class_of_roll, axis=0, out=out, mode="clip")


def _number_distinct(items: Iterable[Item]) -> tuple[list[Item], Indices]:
    """Return the different items, and each item's place among them."""
    places: dict[Item, int] = {}
    numbers = np.array([places.setdefault(item, len(places)) for item in items])
    return list(places), numbers


def _points_by_situation(rules: Rules, usual_points: Values) -> Values:
    """Return `[situation, roll, box]`: the usual points, with five alike scored afresh in each situation."""
    points = np.tile(usual_points, (len(_SITUATIONS), 1, 1))
    for number, situation in enumerate(_SITUATIONS):
        rows = [_box_points(rules, (face,) * 5, _emptiest_card(rules, situation, face)) for face in FACES]
        points[number, _FIVE_ALIKE] = rows
    return points


def _served_extra(rules: Rules) -> Values:
    """Return `[roll, box]`: how much more a roll pays if it is served."""
    rolls = rolls_of(rules.dice)
    if not rules.served_boxes:
        return np.zeros((len(rolls), len(rules.boxes)), np.float32)
    served = np.array([list(scoring.served_points(rules, roll).values()) for roll in rolls], np.float32)
    unserved = np.array([list(scoring.points(rules, roll).values()) for roll in rolls], np.float32)
    return served - unserved


def _emptiest_card(rules: Rules, situation: _Situation, face: int) -> dict[str, int]:
    """Return the filled boxes of the emptiest card that is in this situation, for five dice of this face."""
    filled: dict[str, int] = {}
    if situation.lower_full:
        filled = dict.fromkeys(rules.boxes[len(UPPER) :], 0)
    if situation.own_box_filled:
        filled[UPPER[face - 1]] = 0
    if situation.yahtzee_box is not None:
        filled[JOKER_BOX] = situation.yahtzee_box
    return filled


def _box_points(rules: Rules, roll: Dice, filled: dict[str, int]) -> list[float]:
    """Return what a roll pays in each box, with any extra bonus, or minus infinity where the box is refused.

    A forced order is left out of this, because the states' transitions account for it.
    """
    extra_bonus = scoring.extra_bonus(rules, roll, filled.get(JOKER_BOX))
    offers = scoring.offers_in_any_order(rules, roll, filled).values()
    return [offer + extra_bonus if isinstance(offer, int) else -math.inf for offer in offers]


@functools.lru_cache(maxsize=8)
def payouts_of(rules: Rules) -> Payouts:
    """Return the payouts of a rule set, which are laid out only once."""
    return Payouts(rules)
