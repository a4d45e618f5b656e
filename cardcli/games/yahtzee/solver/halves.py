"""This module numbers the two halves of a score card's state: its upper section and its lower section.

A half holds only what matters to the points still to come, so cards often share one. An outcome is a way to fill a box
that changes a half. Both classes here say, for each outcome and half, which half follows and what bonus is gained.
A set of boxes is a number, with a bit for each box.

A state is a score card between turns, reduced to what matters for the points still to come. For example, the fours are
one box, but "two fours" and "three fours" are different outcomes. ILLEGAL is minus infinity.
"""

import functools
from typing import NamedTuple

import numpy as np

from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.patterns import FACES
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import FIVE_OF_A_KIND, JOKER_BOX, ScoreCard
from cardcli.games.yahtzee.solver.arrays import ILLEGAL, Flags, Indices, Values


class LowerHalves:
    """LowerHalves describes every state of the lower section.

    A half's number is its set of filled boxes. Where it matters to later turns, one more bit says that the Yahtzee
    box holds 50. There is an outcome for each box, and a last one for scoring that 50.
    """

    def __init__(self, rules: Rules) -> None:
        self.boxes = rules.boxes[len(UPPER) :]
        # Each of these two bits is 0 under rules that have no use for it.
        self.yahtzee_bit = 1 << self.boxes.index(JOKER_BOX) if rules.suits_jokers else 0
        self.fifty_bit = 1 << len(self.boxes) if rules.extra_bonus or rules.joker == "maximum" else 0
        self.count = (1 << len(self.boxes)) + self.fifty_bit
        halves = np.arange(self.count)

        box_bits = [1 << box for box in range(len(self.boxes))]
        outcome_bits = np.array([*box_bits, self.yahtzee_bit | self.fifty_bit])[:, None]
        is_allowed = (halves & outcome_bits) == 0
        is_in_turn = _is_in_turn(rules, outcome_bits & ~self.fifty_bit, halves)
        # These two are `[outcome, half]`. The gain is ILLEGAL where the box is filled or must wait, and otherwise 0.
        self.next_half: Indices = halves | outcome_bits
        self.gain: Values = np.where(is_allowed & is_in_turn, np.float32(0), ILLEGAL)

        # This is `[box, half]`.
        self.is_open: Flags = is_allowed[: len(self.boxes)]
        # The rest have an entry for each half.
        self.open_count: Indices = self.is_open.sum(axis=0)
        self.is_yahtzee_filled: Flags = (halves & self.yahtzee_bit) != 0
        self.holds_fifty: Flags = (halves & self.fifty_bit) != 0
        # Some numbers claim a 50 in a box that is still open, and no card has those.
        self.is_possible: Flags = self.is_yahtzee_filled | ~self.holds_fifty
        # Under a forced order, no card has a filled box below an open one.
        self.is_possible &= (self.is_open | is_in_turn[: len(self.boxes)]).all(axis=0)

    def half_of(self, card: ScoreCard) -> int:
        """Return the number of a card's lower half."""
        filled = card.filled
        half = sum(1 << place for place, box in enumerate(self.boxes) if box in filled)
        if filled.get(JOKER_BOX) == FIVE_OF_A_KIND:
            half |= self.fifty_bit
        return half

    def outcomes(self, rolls: Indices) -> Indices:
        """Return `[roll, box]`: the outcome of putting a roll in a box. `rolls` holds faces as `[roll, place]`."""
        outcomes = np.tile(np.arange(len(self.boxes)), (len(rolls), 1))
        if self.yahtzee_bit:
            all_alike = (rolls == rolls[:, :1]).all(axis=1)
            outcomes[all_alike, self.boxes.index(JOKER_BOX)] = len(self.boxes)
        return outcomes


class UpperHalves:
    """UpperHalves describes every state of the upper section.

    A half is a set of filled boxes, with the points still needed for the bonus. Those are 0 once the bonus is settled,
    whether it is earned or out of reach. An outcome is a box, with the number of dice that show its face.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        numbering = _number_upper_halves(rules)
        self._half_of = numbering.half_of
        self.filled = numbering.filled
        self.needed = numbering.needed
        self.count = len(self.needed)

        box_bits = 1 << np.arange(len(UPPER))
        # This is `[box, half]`.
        self.is_open: Flags = (self.filled & box_bits[:, None]) == 0
        self.open_count: Indices = self.is_open.sum(axis=0)
        is_allowed = self.is_open & _is_in_turn(rules, box_bits[:, None], self.filled)
        # This tells for each half whether the lower section must wait, because the rules force an order.
        self.blocks_lower: Flags = (self.open_count > 0) & (rules.order == "forced")

        # A box takes anything from none of the dice to all of them.
        dice_counts = np.arange(rules.dice + 1)[:, None]
        next_half = np.empty((len(UPPER), len(dice_counts), self.count), np.intp)
        gain = np.zeros(next_half.shape, np.float32)
        for box, face in enumerate(FACES):
            filled = self.filled | box_bits[box]
            needed = np.maximum(self.needed - face * dice_counts, 0)
            # One lookup in the flat array is faster than indexing two axes.
            next_half[box] = self._half_of.take(filled * self._half_of.shape[1] + needed)
            earns_bonus = (self.needed > 0) & (needed == 0)
            gain[box][earns_bonus] = rules.bonus
            gain[box] += np.where(is_allowed[box], np.float32(0), ILLEGAL)
        # These two are `[outcome, half]`. The gain is any bonus earned, or ILLEGAL if the box is filled or must wait.
        self.next_half: Indices = next_half.reshape(-1, self.count)
        self.gain: Values = gain.reshape(-1, self.count)

    def half_of(self, card: ScoreCard) -> int:
        """Return the number of a card's upper half."""
        filled_boxes = card.filled
        filled = sum(1 << place for place, box in enumerate(UPPER) if box in filled_boxes)
        needed = max(0, self._rules.bonus_at - card.upper)
        return int(self._half_of[filled, needed])

    def outcomes(self, rolls: Indices) -> Indices:
        """Return `[roll, box]`: the outcome of putting a roll in a box. `rolls` holds faces as `[roll, place]`."""
        dice_counts = (rolls[:, :, None] == np.array(FACES)).sum(axis=1)
        first_outcomes = np.arange(len(UPPER)) * (self._rules.dice + 1)
        outcomes: Indices = first_outcomes + dice_counts
        return outcomes

    @functools.cached_property
    def is_reachable(self) -> Flags:
        """Tell for each half whether a game can reach it. The rule must_fit rules out any with a 0 in a box."""
        fewest_dice = 1 if self._rules.must_fit else 0
        filled, totals = np.nonzero(_possible_totals(self._rules.dice, fewest_dice))
        needed = np.maximum(0, self._rules.bonus_at - totals)
        is_reachable = np.zeros(self.count, bool)
        is_reachable[self._half_of[filled, needed]] = True
        return is_reachable


def _is_in_turn(rules: Rules, box_bits: Indices, filled: Indices) -> Flags:
    """Return `[box, half]`: whether the order of filling lets a box's turn come, given a section's filled boxes.

    Under a forced order, that needs every earlier box to be filled. `box_bits` is `[box, 1]`.
    """
    earlier_boxes = box_bits - 1
    is_in_turn: Flags = ((filled & earlier_boxes) == earlier_boxes) | (rules.order == "free")
    return is_in_turn


class _UpperNumbering(NamedTuple):
    """An _UpperNumbering translates between the number of an upper half and what it stands for."""

    filled: Indices  # This is each half's set of filled boxes.
    needed: Indices  # These are the points that each half needs, rounded up.
    half_of: Indices  # This is `[set of filled boxes, points needed before rounding]`.


def _number_upper_halves(rules: Rules) -> _UpperNumbering:
    """Give each upper half a number. A half exists only if some total of the filled boxes leads to it."""
    can_make = _possible_totals(rules.dice, fewest_dice=0)
    rounded = _round_up_needs(rules, can_make)

    exists = np.zeros(rounded.shape, bool)
    exists[:, 0] = True
    # A total of t leaves bonus_at - t points needed. So reversing the columns from bonus_at down to 0 turns an index of
    # totals into an index of points needed.
    filled, needed = np.nonzero(can_make[:, rules.bonus_at :: -1])
    exists[filled, rounded[filled, needed]] = True

    numbers = exists.cumsum().reshape(exists.shape) - 1
    filled, needed = np.nonzero(exists)
    return _UpperNumbering(filled, needed, half_of=np.take_along_axis(numbers, rounded, axis=1))


def _round_up_needs(rules: Rules, can_make: Flags) -> Indices:
    """Return `[set of filled boxes, points needed]`: those points, rounded up to a total that the open boxes can make.

    With only the sixes open, to need 13 is the same as to need 18. A need that can't be met becomes 0.
    """
    if not rules.bonus:
        return np.zeros((len(can_make), rules.bonus_at + 1), np.intp)
    out_of_reach = can_make.shape[1]
    # To reverse the rows is to flip every bit, which turns a set of filled boxes into its set of open ones.
    totals = np.where(can_make[::-1], np.arange(out_of_reach), out_of_reach)
    # A running minimum from the right finds the nearest total at or above each need.
    nearest = np.minimum.accumulate(totals[:, ::-1], axis=1)[:, ::-1]
    nearest = nearest[:, : rules.bonus_at + 1]
    return np.where(nearest == out_of_reach, 0, np.minimum(nearest, rules.bonus_at))


def _possible_totals(dice: int, fewest_dice: int) -> Flags:
    """Return `[set of upper boxes, total]`: whether they can make that total, with at least `fewest_dice` in each.

    The last total is one more than any set can make.
    """
    total_count = dice * sum(FACES) + 2
    can_make = np.zeros((1, total_count), bool)
    can_make[0, 0] = True
    # Each face doubles the rows: first come the sets without its box, and then the same sets with it.
    for face in FACES:
        with_box = np.zeros_like(can_make)
        for count in range(fewest_dice, dice + 1):
            points = face * count
            with_box[:, points:] |= can_make[:, : total_count - points]
        can_make = np.vstack([can_make, with_box])
    return can_make
