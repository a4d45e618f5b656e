"""The odds of one turn's rerolls, for many states at once.

A keep is a multiset of faces, and a roll is a keep of all the dice. Arrays have a row for each keep and a
column for each state. The same few hundred array operations run for every block of states, so they are laid
out once, on buffers allocated once, as lists of steps.
"""

import functools
import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.card import MAX_BOXES
from cardcli.games.yahtzee.model.patterns import FACES, Dice

Values = NDArray[np.float32]
Chances = NDArray[np.float64]
Indices = NDArray[np.intp]
Steps = Iterator[Callable[[], object]]

# Within a size, keeps with more different faces come first, so "all with a third face" is a leading slice.
_BY_SIZE = [sorted(scoring.rolls(n), key=lambda keep: -len(set(keep))) for n in range(7)]
ROWS = [slice(*ends) for ends in pairwise(accumulate(map(len, _BY_SIZE), initial=0))]  # of the keeps of each size

# A keep's code is the sum of its dice's, whatever their order.
FACE_CODES = np.array([0, *(7 ** (face - 1) for face in FACES)])
_CODES = np.array([sum(7 ** (face - 1) for face in keep) for keeps in _BY_SIZE for keep in keeps])
ROW_OF_CODE = np.zeros(_CODES.max() + 1, np.intp)
ROW_OF_CODE[_CODES] = np.arange(len(_CODES))

_ONE_MORE = [ROW_OF_CODE[_CODES[rows] + FACE_CODES[1:, None]] for rows in ROWS[:-1]]


def rolls_of(dice: int) -> list[Dice]:
    """In the order of their rows."""
    return _BY_SIZE[dice]


@functools.cache
def _one_fewer(size: int) -> list[Indices]:
    """The keeps of a size without their first different face, without their second, and so on."""
    faces = [sorted(set(keep)) for keep in _BY_SIZE[size]]
    dropped = ([each[nth] for each in faces if len(each) > nth] for nth in range(size))
    return [ROW_OF_CODE[_CODES[ROWS[size]][: len(each)] - FACE_CODES[each]] for each in dropped]


def _chances(throws: list[Dice]) -> Chances:
    size = len(throws[0])
    alike = [math.prod(math.factorial(throw.count(face)) for face in set(throw)) for throw in throws]
    return np.array([math.factorial(size) / orders / 6**size for orders in alike])


_roll_chances = functools.cache(lambda dice: _chances(rolls_of(dice)))


@functools.cache
def _throw_chances(size: int) -> Chances:
    """For throws in order of their highest face, so that "all with no face above f" is a leading slice."""
    return _chances(sorted(_BY_SIZE[size], key=lambda throw: throw[::-1]))


def _buffer(rows: int, width: int, kind: str) -> Values:
    """Aligned to a cache line, which NumPy does not do, and which vector instructions want."""
    block: Values = np.empty(rows * width + 16, kind)
    start = -block.ctypes.data % 64 // block.itemsize
    return block[start : start + rows * width].reshape(rows, width)


def take(values: Values, rows: Indices, out: Values, axis: int = 0) -> Callable[[], object]:
    return partial(values.take, rows, axis, out, "clip")  # any other mode copies the output


class Lattice:
    """Fill `stop`, and `price` if rerolls have one, then call `weigh_rerolls`.

    A `steady` lattice sums in a fixed order, so that a state gets the very same value at any width, which
    keeps a batch of games equal to the engine. Otherwise it sums with matrix products, which are faster.

    A `paired` one holds complex numbers, which NumPy orders by their real parts. So it plays for the real part, and
    the imaginary part comes out as the mean of anything else under that play.

    A `fine` one works in float64: beside a bonus of 1,000, float32 loses the fourth decimal.
    """

    def __init__(
        self,
        width: int,
        dice: int,
        rerolls: int,
        locks: bool,
        priced: bool,
        steady: bool,
        paired: bool = False,
        fine: bool = False,
    ) -> None:
        assert width > 1, "NumPy would sum a lone column in another order"
        self.width, self._dice, self._rerolls, self._steady = width, dice, rerolls, steady
        self._real = "float64" if fine else "float32"
        self._buffer = partial(_buffer, width=width, kind="complex64" if paired else self._real)
        # Each keep's worth at the last reroll, at the one before, and so on.
        self.keeps = self._buffer(max(1, rerolls) * ROWS[dice].stop).reshape(-1, ROWS[dice].stop, width)
        self.stop = self.keeps[0, ROWS[dice]]  # each roll's worth if it is scored as it lies
        self.price = np.zeros(width, np.float32)
        self.spare = self._buffer(MAX_BOXES * len(rolls_of(dice)))  # room for every roll in every box
        self._reroll_steps = [step for level in range(rerolls) for step in self._reroll(level, locks, priced)]

    def weigh_rerolls(self) -> None:
        for step in self._reroll_steps:
            step()

    def turn(self) -> Values:
        """What the turn is worth before its first roll. This spends the last reroll's keeps."""
        for step in self._turn_steps:
            step()
        return self.keeps[0, :1].ravel()

    @functools.cached_property
    def _turn_steps(self) -> list[Callable[[], object]]:
        # The last reroll's keeps still hold `stop`, and the smaller ones are free to hold the best within each.
        steps = [*self._best_keep(self.keeps[-1], self.keeps[0], self.stop)] if self._rerolls else []
        return [*steps, *self._mean(self.stop, _roll_chances(self._dice), self.keeps[0, 0])]

    def _reroll(self, level: int, locks: bool, priced: bool) -> Steps:
        keeps = self.keeps[level]
        if level and locks:
            yield from self._locked(self.keeps[0], keeps)
            return
        if level:
            yield from self._best_keep(self.keeps[level - 1], keeps)
        yield from self._expect(keeps)
        if priced:
            rerolled = keeps[: ROWS[self._dice].start]
            yield partial(np.subtract, rerolled, self.price, out=rerolled)

    def _expect(self, values: Values) -> Steps:
        """From the rolls down: a keep is worth the mean of its six extensions by one die."""
        for size in reversed(range(self._dice)):
            mean, rows = values[ROWS[size]], _ONE_MORE[size]
            extended = self.spare[: rows.size].reshape(6, -1, self.width)
            yield take(values, rows, extended)
            yield from self._mean(extended, np.full(6, 1 / 6), mean)

    def _best_keep(self, values: Values, best: Values, whole: Values | None = None) -> Steps:
        """The best keep within each keep: all its dice, or the best within one die fewer."""
        yield partial(np.copyto, best[0], values[0])
        for size in range(1, self._dice + 1):
            within, choices = best[ROWS[size]], _one_fewer(size)
            yield take(best, np.concatenate(choices), self.spare[: sum(map(len, choices))])
            so_far, start = values[ROWS[size]] if whole is None or size < self._dice else whole, 0
            for count in map(len, choices):
                yield partial(np.maximum, so_far[:count], self.spare[start : start + count], out=within[:count])
                so_far, start = within, start + count

    def _locked(self, last: Values, first: Values) -> Steps:
        """Fill `first` when the dice held at the first reroll must stay at the second.

        best[n][t, h] is the best last keep with the n dice h held and the dice t just thrown. The highest die
        of t either goes again or joins h, which leaves a smaller t in both cases.
        """
        best: list[Values] = [last[rows][None] for rows in ROWS[: self._dice + 1]]
        buffers = [self._buffer(len(self.spare)) for _ in range(2)]
        for thrown in range(1, self._dice + 1):
            smaller, best, free = best, [], buffers[thrown % 2]
            for held in range(self._dice + 1 - thrown):
                rows = len(_BY_SIZE[thrown]) * len(_BY_SIZE[held])
                pairs, free = free[:rows].reshape(len(_BY_SIZE[thrown]), -1, self.width), free[rows:]
                joined, start = _ONE_MORE[held] - ROWS[held + 1].start, 0
                for face in FACES:
                    rest = math.comb(face + thrown - 2, thrown - 1)  # how many have no face above this
                    part, start = pairs[start : start + rest], start + rest
                    yield take(smaller[held + 1][:rest], joined[face - 1], part, axis=1)
                    yield partial(np.maximum, part, smaller[held][:rest], out=part)
                best.append(pairs)
            yield from self._mean(pairs, _throw_chances(thrown), first[ROWS[self._dice - thrown]])

    def _mean(self, values: Values, exact: Chances, out: Values) -> Steps:
        """The mean along the first axis. This may overwrite `spare`."""
        values, chances, out = values.reshape(len(values), -1), exact.astype(self._real), out.reshape(-1)
        if self._steady:
            weighted = self.spare.reshape(-1)[: values.size].reshape(values.shape)
            yield partial(np.multiply, values, chances[:, None], out=weighted)
            yield partial(np.add.reduce, weighted, 0, out=out)
        else:
            yield partial(np.dot, chances, values, out)
