"""One turn for a block of states, given what every state is worth afterwards."""

import functools
import threading

import numpy as np

from cardcli.games.yahtzee.dice import digits
from cardcli.games.yahtzee.engine import PLACES, REROLLS
from cardcli.games.yahtzee.rules import Rules
from cardcli.games.yahtzee.solver.lattice import FACE_CODES, FIRST_ROLL, ROW_OF_CODE, Indices, Lattice, Values
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.space import NEVER

BLOCK = 256  # states at once: enough to hide NumPy's overhead

# Options this close are equally good: the difference is rounding.
TIE = 1e-4

# Reroll number m takes the dice whose bits are set in m + 1.
REROLLED = np.arange(1, 32)[:, None] >> np.arange(5) & 1


@functools.lru_cache(maxsize=8)
def moves(rules: Rules) -> tuple[str, ...]:
    """The move that each row of `Turn.options` stands for."""
    rerolls = [digits(place for place in PLACES if taken[place - 1]) for taken in REROLLED.tolist()]
    return (*(f"score {box}" for box in rules.boxes), "skip", *(f"reroll {places}" for places in rerolls))


def kept_lattice(rules: Rules, width: int, steady: bool) -> Lattice:
    """It is kept for the next move or block, but never shared between a caller's threads."""
    return _kept_lattice(width, rules.reroll == "rerolled", steady, threading.get_ident())


@functools.lru_cache(maxsize=3)
def _kept_lattice(width: int, locks: bool, steady: bool, thread: int) -> Lattice:
    return Lattice(width, locks, steady)


class Turn:
    """Values are kept relative to `baseline`: they are then small, and float32 holds four decimals."""

    def __init__(self, rules: Rules, lattice: Lattice, layer: Values, lower: Indices, upper: Indices) -> None:
        self.lattice, self.lower, self.upper = lattice, lower, upper
        self.payouts = payouts_of(rules)
        self.after = self.payouts.space.after(layer, lower, upper)
        self.baseline: Values = self.after.max(axis=0)
        self.after -= self.baseline
        self.payouts.fill_best(lattice, self.after, lower, upper)
        self.skip = np.full(lattice.width, NEVER)
        if rules.skip != "never":
            self.skip = layer[lower, upper] - self.baseline
            if rules.skip == "free":  # some roll must beat skipping, or the turn would never end
                self.skip = np.minimum(self.skip, lattice.stop.max(axis=0) - 1)
            np.maximum(lattice.stop, self.skip, out=lattice.stop)
        lattice.weigh_rerolls()

    def worth(self) -> Values:
        return self.lattice.turn() + self.baseline

    def rolls(self, dice: Indices) -> Indices:
        """The number of each state's roll, from `dice[place, state]`."""
        numbers: Indices = ROW_OF_CODE[FACE_CODES[dice].sum(axis=0)] - FIRST_ROLL
        return numbers

    def points(self, rolls: Indices) -> Values:
        """`[state, box]`: what the roll pays there, with any extra bonus."""
        points: Values = self.payouts.points[self.payouts.situation(rolls, self.lower, self.upper), rolls]
        return points

    def options(self, dice: Indices, rolls_left: int, locked: Indices) -> Values:
        """`[move, state]`: the worth of each of `moves`, or NEVER. `locked[place, state]` is 0 or 1."""
        states, rolls = np.arange(self.lattice.width), self.rolls(dice)
        boxes = self.points(rolls).T + self.after[self.payouts.outcomes[rolls].T, states]
        rows = [boxes, self.skip[None]]
        if rolls_left:
            keeps = self.lattice.first if rolls_left == REROLLS else self.lattice.last
            worth = keeps[ROW_OF_CODE[(1 - REROLLED) @ FACE_CODES[dice]], states]
            rows.append(np.where(REROLLED @ locked, NEVER, worth))
        return np.concatenate(rows)


def choose(options: Values) -> Indices:
    """The best move for each state. Of equals, the first: a box before a skip before a reroll."""
    chosen: Indices = (options >= options.max(axis=0) - np.float32(TIE)).argmax(axis=0)
    return chosen
