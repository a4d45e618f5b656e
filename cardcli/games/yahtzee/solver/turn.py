"""One turn for a block of states, given what every state is worth afterwards."""

import functools
import threading
from itertools import compress

import numpy as np

from cardcli.games.yahtzee.model.dice import digits
from cardcli.games.yahtzee.model.rules import Rules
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
    again = [digits(compress(rules.places, taken)) for taken in rerolled(rules.dice).tolist()]
    return (*(f"score {box}" for box in rules.boxes), "skip", *(f"reroll {places}" for places in again))


def kept_lattice(rules: Rules, width: int, steady: bool, paired: bool = False, fine: bool = False) -> Lattice:
    """It is kept for the next move or block, but never shared between a caller's threads."""
    foreseen = _FORESIGHT if rules.bank_rolls else rules.rolls - 1
    shape = width, rules.dice, foreseen, rules.locks, rules.bank_rolls, steady, paired, fine
    return _kept_lattice(shape, threading.get_ident())


@functools.lru_cache(maxsize=7)
def _kept_lattice(shape: tuple[int, int, int, bool, bool, bool, bool, bool], thread: int) -> Lattice:
    return Lattice(*shape)


def roll_numbers(dice: Indices) -> Indices:
    """The number of each state's roll, from `dice[place, state]`."""
    numbers: Indices = ROW_OF_CODE[FACE_CODES[dice].sum(axis=0)] - ROWS[len(dice)].start
    return numbers


def rerolls(lattice: Lattice, dice: Indices, rolls_left: Indices, locked: Indices) -> Values:
    """`[reroll, state]`: what each is worth, or NEVER. `locked[place, state]` is 0 or 1."""
    taken, levels = rerolled(len(dice)), np.minimum(rolls_left, len(lattice.keeps)) - 1
    keeps = levels * ROWS[len(dice)].stop + ROW_OF_CODE.take((1 - taken) @ FACE_CODES[dice])
    worth = lattice.keeps.take(keeps * lattice.width + np.arange(lattice.width))
    return np.where(taken @ locked + (rolls_left == 0), NEVER, worth)


def turns_worth(lattice: Lattice, stops: Values) -> Values:
    """What a turn is worth in each column of `stops[roll, column]`, however many there are."""
    worth = np.empty(stops.shape[1], stops.dtype)
    for start in range(0, len(worth), lattice.width):
        block = stops[:, start : start + lattice.width]
        lattice.stop[:, : block.shape[1]], lattice.stop[:, block.shape[1] :] = block, 0
        lattice.weigh_rerolls()
        worth[start : start + lattice.width] = lattice.turn()[: block.shape[1]]
    return worth


class Turn:
    """Values are kept relative to `baseline`: they are then small, and float32 holds four decimals."""

    def __init__(
        self,
        rules: Rules,
        lattice: Lattice,
        layer: Layer,
        lower: Indices,
        upper: Indices,
        price: Values | float = 0,
        caution: float = 0,
    ) -> None:
        """`price` is what a reroll would be worth if it were banked instead.

        With `caution`, x points are valued as -exp(-caution x), and a state is worth the sure points that equal it.
        """
        self.lattice, self.lower, self.upper, self._caution = lattice, lower, upper, np.float32(caution)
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
        if caution:
            lattice.stop *= -self._caution
            np.negative(np.exp(lattice.stop, out=lattice.stop), out=lattice.stop)
        lattice.price[:] = price
        lattice.weigh_rerolls()

    def worth(self) -> Values:
        mean = self.lattice.turn()
        if self._caution:
            mean[:] = np.log(-mean) / -self._caution
        return mean + self.baseline

    def points(self, rolls: Indices) -> Values:
        """`[state, box]`: what the roll pays there, with any extra bonus."""
        points: Values = self.payouts.points[self.payouts.situation(rolls, self.lower, self.upper), rolls]
        return points

    def options(self, dice: Indices, rolls_left: Indices, locked: Indices) -> Values:
        """`[move, state]`: the worth of each of `moves`, or NEVER."""
        states, rolls = np.arange(self.lattice.width), roll_numbers(dice)
        boxes = self.points(rolls).T + self.after[self.payouts.outcomes[rolls].T, states]
        again = [rerolls(self.lattice, dice, rolls_left, locked)] if rolls_left.any() else []
        return np.concatenate([boxes, self.skip[None], *again])


def choose(options: Values) -> Indices:
    """The best move for each state. Of equals, the first: a box before a skip before a reroll."""
    chosen: Indices = (options >= options.max(axis=0) - np.float32(TIE)).argmax(axis=0)
    return chosen
