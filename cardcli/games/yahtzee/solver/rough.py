"""The rough table that `medium` plays by: a rule of thumb for what a state is worth, ready at once."""

import functools
from typing import Literal

import numpy as np

from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.patterns import FACES
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver.lattice import Indices, Values
from cardcli.games.yahtzee.solver.pars import pars_of
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.space import Layer, space_of

_SPREAD = 1.3  # how unsure the count of dice in an upper box is
_SPARE_TURNS = 0.45  # the share of the way from par to a box's maximum that endless turns would bring
_ROLL = 0.5  # a banked roll's worth at most, as a share of the mean par
_GLUT = 0.3  # it is worth half that when the turns left are this share of the rolls banked


class RoughTable:
    """Sums over the open boxes of each half of a state, the lower first."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.space, self.pars = rules, space_of(rules), pars_of(rules)
        is_open = [self.space.upper_gain[:: self.space.counts] >= 0, self.space.lower_gain[:-1] == 0]

        def over_open(part: int, values: object) -> Values:
            sums: Values = (is_open[part] * np.array(values, np.float64)[:, None]).sum(axis=0)
            return sums

        most = payouts_of(rules).most
        self.par = over_open(1, self.pars.lower), over_open(0, self.pars.upper)
        self.most = over_open(1, most[len(UPPER) :]), over_open(0, most[: len(UPPER)])
        self.faces = over_open(0, FACES)
        self.spread = _SPREAD * np.sqrt(over_open(0, [face * face for face in FACES]) + 1)
        self._layers: dict[tuple[int, bool], Layer] = {}

    def layer(self, left: int, for_many: bool = False) -> Layer:
        """`for_many` games, a small one is worked out whole."""
        if self.rules.skip == "never":
            left = min(left, len(self.rules.boxes))
        if (key := (left, for_many and self.space.is_small)) not in self._layers:
            layer = _RoughLayer(self, left)
            self._layers[key] = layer.whole() if key[1] else layer
        return self._layers[key]


class _RoughLayer:
    """Its states are worked out as they are asked for, since a large card has tens of millions."""

    def __init__(self, table: RoughTable, left: int) -> None:
        self._table, space, rules = table, table.space, table.rules
        # A row for each number of open lower boxes, which is all that most of this needs of the lower card.
        open_boxes = np.maximum(1, np.arange(len(space.lower_boxes) + 1)[:, None] + space.upper_open)
        # Both are 1 and 0 with a turn for each box: the share of boxes to be filled, and of turns to spare.
        self._reach = np.sqrt(np.minimum(1, left / open_boxes))
        spare = np.maximum(0, 1 - open_boxes / max(1, left)) * (rules.skip != "never")
        margin = (self._reach * (table.pars.dice + spare) * table.faces - space.needed) / table.spread
        chance = (0.5 + 0.5 * margin / np.sqrt(1 + margin * margin)) * (space.needed > 0) * (left > 0)
        self._spare, self._bonus = _SPARE_TURNS * spare, rules.bonus * chance

    def take(self, states: Indices, /, *, mode: Literal["clip"]) -> Values:
        table, uppers = self._table, self._table.space.shape[1]
        lower = states // uppers
        upper = states - lower * uppers
        cell = table.space.lower_open.take(lower) * uppers + upper
        par = table.par[0].take(lower) + table.par[1].take(upper)
        headroom = table.most[0].take(lower) + table.most[1].take(upper) - par
        worth = (self._spare.take(cell) * headroom + par) * self._reach.take(cell) + self._bonus.take(cell)
        layer: Values = worth.astype(np.float32)
        return layer

    def whole(self) -> Values:
        """A few rows at a time, which keeps the sums in the processor's cache."""
        rows = np.array_split(np.arange(self._table.space.size), self._table.space.shape[0] // 8 + 1)
        return np.concatenate([self.take(states, mode="clip") for states in rows])


rough_table = functools.lru_cache(maxsize=2)(RoughTable)


def roll_price(rules: Rules, left: int, lower: Indices, upper: Indices, banked: Indices) -> Values | float:
    """What a roll is worth in the bank: less when many are there already for the turns that are left."""
    if not rules.bank_rolls or rules.skip == "free":
        return 0
    space, pars = space_of(rules), pars_of(rules)
    turns = np.minimum(left, space.lower_open[lower] + space.upper_open[upper] - 1)
    usual = (sum(pars.lower) + sum(pars.upper)) / len(rules.boxes)
    price: Values = (_ROLL * usual * turns / np.maximum(1, turns + _GLUT * (banked + 1))).astype(np.float32)
    return price
