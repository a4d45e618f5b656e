"""The ways in which one state's turn can end."""

import functools
from typing import NamedTuple

import numpy as np

from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver.lattice import Indices
from cardcli.games.yahtzee.solver.payouts import payouts_of

REFUSED = -1  # as an ending: an array of their worths gets a last row for it

_MOST_GAIN = 1 << 13


class Endings(NamedTuple):
    """An ending is the next state and the points gained, bonuses included."""

    states: list[int]
    gains: list[int]
    moves: Indices  # those of `turn.moves` that some roll can take: boxes, and a skip
    of: Indices  # `[move, roll]`: the number of the ending, or REFUSED

    @property
    def richest(self) -> Indices:
        """The most that each roll can gain."""
        gains: Indices = np.array([*self.gains, 0])[self.of].max(axis=0)
        return gains


@functools.lru_cache(maxsize=2048)
def endings_of(rules: Rules, state: int) -> Endings:
    payouts = payouts_of(rules)
    space, rolls = payouts.space, np.arange(len(payouts.rolls))
    lower, upper = (np.array([half]) for half in divmod(state, space.shape[1]))
    reached, gained = (each[0][payouts.outcomes.T] for each in space.steps(lower, upper))
    gained += payouts.points[payouts.situation(rolls, lower, upper), rolls].T
    if rules.skip != "never":
        reached, gained = np.vstack([reached, np.full(len(rolls), state)]), np.vstack([gained, np.zeros(len(rolls))])
    legal = gained >= 0
    codes, numbers = np.unique(reached[legal] * _MOST_GAIN + gained[legal].astype(np.intp), return_inverse=True)
    of = np.full(legal.shape, REFUSED)
    of[legal] = numbers
    moves = np.flatnonzero(legal.any(axis=1))
    return Endings((codes // _MOST_GAIN).tolist(), (codes % _MOST_GAIN).tolist(), moves, of[moves])
