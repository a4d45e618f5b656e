"""This module gives each box a par: what `medium` reckons that the box is worth while it is open.

A par assumes a turn for each box, and is a little under what good play scores there. It is estimated from one turn
spent on that box alone, which tells what the box pays and how often it pays at all.

`medium` is the computer player that goes by a rule of thumb. A lattice is the set of arrays that works out a turn's
best rerolls, for a separate problem in each column.
"""

import functools
from typing import NamedTuple

import numpy as np

from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.patterns import FACES
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver.lattice import Lattice, Layout
from cardcli.games.yahtzee.solver.payouts import payouts_of

# The next two were fitted by simulation, over cards of 12 to 20 boxes and 2 to 4 rolls.
# A box that may be missed gets this many further tries for each box on the card.
_EXTRA_TRIES_PER_BOX = 0.1
# In a game, an upper box gets this many times the dice that one turn spent on it would bring.
_UPPER_DICE_FACTOR = 1.36

# An upper box's par is this many points under what its usual dice would pay.
_UPPER_DISCOUNT = 1.5


class Pars(NamedTuple):
    """Pars holds the par of each lower box, and the number of dice that an upper box usually gets."""

    upper_dice: float
    lower: tuple[float, ...]

    @property
    def upper(self) -> list[float]:
        """Return the par of each upper box. The discount stops at two thirds of a point for each die."""
        return [max(self.upper_dice * face - _UPPER_DISCOUNT, self.upper_dice * 2 / 3) for face in FACES]


# A strategy keeps its moves, so the rule sets of the first release keep the pars that it had.
_FIRST_RELEASED = {
    "yahtzee": Pars(upper_dice=3.0, lower=(19.0, 10.5, 17.5, 26.0, 24.0, 13.0, 23.0)),
    "yatzy": Pars(upper_dice=3.0, lower=(10.0, 16.5, 12.5, 10.0, 7.0, 9.5, 15.5, 23.0, 12.0)),
}


class OneTry(NamedTuple):
    """A OneTry is what comes of spending a whole turn on one box."""

    mean_points: float
    chance_of_points: float


@functools.lru_cache(maxsize=8)
def pars_of(rules: Rules) -> Pars:
    """Return the pars of a rule set's boxes."""
    if rules.plays_as_first_released:
        return _FIRST_RELEASED[rules.scoring]
    first_tries = try_each_box(rules)
    try_count = 1 + _EXTRA_TRIES_PER_BOX * len(rules.boxes)
    # The pars are rounded, because `**` may differ in its last digit between systems, and that must not change a move.
    lower = []
    for one_try in first_tries[len(UPPER) :]:
        points_when_hit = one_try.mean_points / one_try.chance_of_points
        chance_of_only_misses = max(0, 1 - one_try.chance_of_points) ** try_count
        lower.append(round(points_when_hit * (1 - chance_of_only_misses), 1))
    # The first box is the ones, where each die pays 1. So its mean points are also its mean number of dice.
    upper_dice = min(_UPPER_DICE_FACTOR * first_tries[0].mean_points, rules.dice)
    return Pars(round(upper_dice, 2), tuple(lower))


def try_each_box(rules: Rules) -> list[OneTry]:
    """Solve two turns for each box: one played for the most points there, and one played for any points at all."""
    points = np.maximum(payouts_of(rules).usual_points, 0)
    layout = Layout(
        width=2 * len(rules.boxes),
        dice=rules.dice,
        rerolls=rules.rolls - 1,
        locks=rules.locks,
        priced=False,
        fixed_order=True,
    )
    pays_anything = (points > 0).astype(np.float32)
    worth = Lattice(layout).solve_columns(np.hstack([points, pays_anything]))
    means, chances = worth.reshape(2, -1).tolist()
    return [OneTry(mean, chance) for mean, chance in zip(means, chances, strict=True)]
