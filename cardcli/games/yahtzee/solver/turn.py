"""One turn for a block of states, given what every state is worth afterwards."""

import functools
import threading
from itertools import compress

import numpy as np

from cardcli.games.yahtzee.dice import digits
from cardcli.games.yahtzee.rules import Rules
from cardcli.games.yahtzee.solver.lattice import FACE_CODES, ROW_OF_CODE, ROWS, Indices, Lattice, Values
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.space import NEVER, Layer

BLOCK = 256  # states at once: enough to hide NumPy's overhead

# Options this close are equally good: the difference is rounding.
TIE = 1e-4

_FORESIGHT = 8  # rerolls that are weighed, however many are banked


@functools.cache
def rerolled(dice: int) -> Indices:
    """`[reroll, place]`: reroll number m takes the dice whose bits are set in m + 1."""
    return np.arange(1, 1 << dice)[:, None] >> np.arange(dice) & 1


@functools.lru_cache(maxsize=8)
def moves(rules: Rules) -> tuple[str, ...]:
    """The move that each row of `Turn.options` stands for."""
    rerolls = [digits(compress(rules.places, taken)) for taken in rerolled(rules.dice).tolist()]
    return (*(f"score {box}" for box in rules.boxes), "skip", *(f"reroll {places}" for places in rerolls))


def kept_lattice(rules: Rules, width: int, steady: bool) -> Lattice:
    """It is kept for the next move or block, but never shared between a caller's threads."""
    rerolls = _FORESIGHT if rules.bank_rolls else rules.rolls - 1
    return _kept_lattice(width, rules.dice, rerolls, rules.locks, rules.bank_rolls, steady, threading.get_ident())


@functools.lru_cache(maxsize=3)
def _kept_lattice(width: int, dice: int, rerolls: int, locks: bool, priced: bool, steady: bool, thread: int) -> Lattice:
    return Lattice(width, dice, rerolls, locks, priced, steady)


class Turn:
    """Values are kept relative to `baseline`: they are then small, and float32 holds four decimals."""

    def __init__(
        self, rules: Rules, lattice: Lattice, layer: Layer, lower: Indices, upper: Indices, price: Values | float = 0
    ) -> None:
        """`price` is what a reroll would be worth if it were banked instead."""
        self.lattice, self.lower, self.upper = lattice, lower, upper
        self.payouts = payouts_of(rules)
        self.after = self.payouts.space.after(layer, lower, upper)
        self.baseline: Values = self.after.max(axis=0)
        self.after -= self.baseline
        self.payouts.fill_best(lattice, self.after, lower, upper)
        self.skip = np.full(lattice.width, NEVER)
        if rules.skip != "never":
            self.skip = layer.take(lower * self.payouts.space.shape[1] + upper, mode="clip") - self.baseline
            if rules.skip == "free":  # some roll must beat skipping, or the turn would never end
                self.skip = np.minimum(self.skip, lattice.stop.max(axis=0) - 1)
            np.maximum(lattice.stop, self.skip, out=lattice.stop)
        lattice.price[:] = price
        lattice.weigh_rerolls()

    def worth(self) -> Values:
        return self.lattice.turn() + self.baseline

    def rolls(self, dice: Indices) -> Indices:
        """The number of each state's roll, from `dice[place, state]`."""
        numbers: Indices = ROW_OF_CODE[FACE_CODES[dice].sum(axis=0)] - ROWS[len(dice)].start
        return numbers

    def points(self, rolls: Indices) -> Values:
        """`[state, box]`: what the roll pays there, with any extra bonus."""
        points: Values = self.payouts.points[self.payouts.situation(rolls, self.lower, self.upper), rolls]
        return points

    def options(self, dice: Indices, rolls_left: Indices, locked: Indices) -> Values:
        """`[move, state]`: the worth of each of `moves`, or NEVER. `locked[place, state]` is 0 or 1."""
        states, rolls = np.arange(self.lattice.width), self.rolls(dice)
        boxes = self.points(rolls).T + self.after[self.payouts.outcomes[rolls].T, states]
        rows = [boxes, self.skip[None]]
        if rolls_left.any():
            taken, levels = rerolled(len(dice)), np.minimum(rolls_left, len(self.lattice.keeps)) - 1
            keeps = levels * ROWS[len(dice)].stop + ROW_OF_CODE.take((1 - taken) @ FACE_CODES[dice])
            worth = self.lattice.keeps.take(keeps * self.lattice.width + states)
            rows.append(np.where(taken @ locked + (rolls_left == 0), NEVER, worth))
        return np.concatenate(rows)


def choose(options: Values) -> Indices:
    """The best move for each state. Of equals, the first: a box before a skip before a reroll."""
    chosen: Indices = (options >= options.max(axis=0) - np.float32(TIE)).argmax(axis=0)
    return chosen
