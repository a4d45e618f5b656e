"""This module holds the rule of thumb that `medium` plays by, which needs no solving and so is ready at once.

It stands in for the solver's layers, which say what every state of a card is worth, for each number of turns left.
Here a state is worth the pars of its open boxes (see `pars`), plus a rough chance of the upper bonus. That is lowered
when there are fewer turns than boxes, and raised when there are turns to spare.

A state is a score card between turns, reduced to what matters for the points still to come. A state has two halves, one
for the card's upper section and one for its lower. A state's worth is the points that it can still expect. A box's par
is a little under what good play scores there, and its headroom is its maximum less its par. Banked rolls are unused
ones that were saved from earlier turns.
"""

import functools
from typing import Literal

import numpy as np

from cardcli.games.yahtzee.model.patterns import FACES
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver.arrays import Doubles, Indices, Values
from cardcli.games.yahtzee.solver.layers import Layer
from cardcli.games.yahtzee.solver.pars import pars_of
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.space import States, space_of

# The count of dice that an upper box gets is unsure by about this many.
_DICE_SPREAD = 1.3
# Endless turns would bring a box this share of the way from its par to its maximum.
_SPARE_TURNS_GAIN = 0.45
# A banked roll is worth at most this share of the mean par.
_ROLL_SHARE_OF_PAR = 0.5
# A banked roll is worth half of its most when the turns left are this many times the rolls banked.
_HALVING_TURNS_PER_ROLL = 0.3
# A whole layer is worked out about this many lower halves at a time, which keeps the sums in the processor's cache.
_ROWS_AT_ONCE = 8


class RoughTable:
    """A RoughTable gives a rough layer for any number of turns left, and holds the sums that all of them share."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.space = space_of(rules)
        self.pars = pars_of(rules)
        self.open_box_pars = self.space.sum_over_open_boxes([*self.pars.upper, *self.pars.lower])
        self.open_box_maximums = payouts_of(rules).open_box_maximums
        open_faces = np.where(self.space.upper.is_open, np.array(FACES, np.float64)[:, None], 0)
        # For each upper half, these are the points from one die in each open box, and how unsure its total is.
        self.points_per_die: Doubles = open_faces.sum(axis=0)
        self.upper_spread: Doubles = _DICE_SPREAD * np.sqrt((open_faces * open_faces).sum(axis=0) + 1)
        self._layers: dict[tuple[int, bool], Layer] = {}

    def layer(self, turns_left: int, *, for_many_games: bool = False) -> Layer:
        """Return a layer. If it is for many games and is small, it is worked out whole, which is then faster."""
        if self.rules.skip == "never":
            turns_left = min(turns_left, len(self.rules.boxes))
        is_whole = for_many_games and self.space.is_small
        key = (turns_left, is_whole)
        if key not in self._layers:
            layer = _RoughLayer(self, turns_left)
            self._layers[key] = layer.as_array() if is_whole else layer
        return self._layers[key]


class _RoughLayer:
    """A _RoughLayer works its states out as they are asked for, since a large card has tens of millions.

    Its arrays are `[count of open lower boxes, upper half]`, as the count is all that they need of the lower half.
    """

    def __init__(self, table: RoughTable, turns_left: int) -> None:
        self._table = table
        space = table.space
        lower_counts = np.arange(len(space.lower.boxes) + 1)[:, None]
        open_boxes = np.maximum(1, lower_counts + space.upper.open_count)

        # This is the share of the open boxes' worth that there are turns to collect. With a turn for each box it is 1.
        self._share_collected = np.sqrt(np.minimum(1, turns_left / open_boxes))
        # This is the share of the turns that are to spare. With a turn for each box it is 0.
        if table.rules.skip == "never":
            spare_share = np.zeros(open_boxes.shape)
        else:
            spare_share = np.maximum(0, 1 - open_boxes / max(1, turns_left))
        self._share_of_headroom = _SPARE_TURNS_GAIN * spare_share

        likely_upper_points = self._share_collected * (table.pars.upper_dice + spare_share) * table.points_per_die
        margin = (likely_upper_points - space.upper.needed) / table.upper_spread
        # This S-shaped curve runs from 0 to 1, and is a half where the likely points are just enough.
        bonus_chance = 0.5 + 0.5 * margin / np.sqrt(1 + margin * margin)
        is_bonus_at_stake = (space.upper.needed > 0) & (turns_left > 0)
        self._bonus_worth = np.where(is_bonus_at_stake, table.rules.bonus * bonus_chance, 0)

    def take(self, numbers: Indices, /, *, mode: Literal["clip"]) -> Values:
        """Return the rough worth of the states with these numbers."""
        space = self._table.space
        states = space.split(numbers)
        # These are the states' places in this layer's arrays, counted flat.
        cells = space.lower.open_count.take(states.lower) * space.upper.count + states.upper
        pars = self._table.open_box_pars.of(states)
        headroom = self._table.open_box_maximums.of(states) - pars
        worth = self._share_of_headroom.take(cells) * headroom + pars
        worth *= self._share_collected.take(cells)
        worth += self._bonus_worth.take(cells)
        rounded: Values = worth.astype(np.float32)
        return rounded

    def as_array(self) -> Values:
        """Return the rough worth of every state, in the order of their numbers."""
        space = self._table.space
        chunks = np.array_split(np.arange(space.size), space.lower.count // _ROWS_AT_ONCE + 1)
        return np.concatenate([self.take(numbers, mode="clip") for numbers in chunks])


@functools.lru_cache(maxsize=2)
def rough_table(rules: Rules) -> RoughTable:
    """Return the rough table of a rule set, which is laid out only once."""
    return RoughTable(rules)


def banked_roll_worth(rules: Rules, later_turns: int, states: States, banked: Indices) -> Values | float:
    """Return what one more roll in the bank is worth in each state, with this many turns after this one.

    It is worth less when many are `banked` already for the turns that are left.
    """
    if not rules.bank_rolls or rules.skip == "free":
        return 0
    pars = pars_of(rules)
    mean_par = (sum(pars.lower) + sum(pars.upper)) / len(rules.boxes)
    turns = np.minimum(later_turns, space_of(rules).open_counts(states) - 1)
    halving_turns = _HALVING_TURNS_PER_ROLL * (banked + 1)
    worth = _ROLL_SHARE_OF_PAR * mean_par * turns / np.maximum(1, turns + halving_turns)
    rounded: Values = worth.astype(np.float32)
    return rounded
