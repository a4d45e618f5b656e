"""This module works out the best use of one turn's rerolls, for many independent problems at once.

A keep is the dice held back from a reroll, and a roll is a keep of all the dice. The keeps form a lattice, in which
each is linked to those with one die more. The caller says what each roll is worth if the player stops with it, and
two passes over the lattice then account for each reroll:

- Going down, a keep is worth the mean of the six keeps with one die more.
- Going up, the best keep within some dice is either all of them, or the best within one die fewer.

Arrays have a row for each keep, as `keeps` numbers them, and a column for each problem, which is usually one state of
a score card. The same few hundred array operations run for every block of columns. So they are laid out once, as a
list of steps on buffers that are allocated once. The methods that yield steps compute nothing themselves.

Worth is measured in whatever the caller plays for, such as expected points or a chance to win. To bank a roll is to
save an unused one for a later turn, which some rules allow.
"""

import functools
import math
import threading
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from cardcli.games.yahtzee.model.card import MAX_BOXES
from cardcli.games.yahtzee.model.patterns import FACES
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver.arrays import Doubles, Values
from cardcli.games.yahtzee.solver.keeps import (
    ROWS,
    ROWS_WITH_ONE_MORE,
    roll_chances,
    roll_chances_by_highest_face,
    rolls_of,
    rows_with_one_fewer,
)

Step = Callable[[], object]

# This many columns at once are enough to hide NumPy's overhead.
BLOCK = 256
# NumPy would sum a lone column in another order, so even one problem gets two columns.
MIN_WIDTH = 2
# A lone problem is copied into every column, and its answer is read from this one.
FIRST_COLUMN = 0

# However many rolls are banked, only this many rerolls are weighed.
_MOST_REROLLS = 8
_CACHE_LINE_BYTES = 64
# No index is ever out of range, but in any other mode `take` would copy its output.
_NO_COPY = "clip"


class Layout(NamedTuple):
    """A Layout is everything that decides a lattice's buffers and steps."""

    width: int  # This is the number of columns.
    dice: int
    rerolls: int
    # The dice held at the first reroll must stay at the second.
    locks: bool
    # Each reroll costs `Lattice.reroll_price`, because it could have been banked for a later turn.
    priced: bool
    # Sums run in a fixed order, so a column gets the very same value at any width. That keeps a batch of games equal
    # to the engine. Otherwise sums are matrix products, which are faster.
    fixed_order: bool
    # The values are complex numbers, which NumPy orders by their real parts. So the lattice plays for the real part,
    # and the imaginary part comes out as the mean of anything else under that play.
    paired: bool = False
    # The values are float64. Beside a bonus of 1,000, float32 would lose the fourth decimal.
    float64: bool = False


class Lattice:
    """A Lattice holds the buffers and steps of one turn.

    Fill `stop_worth`, and `reroll_price` if rerolls have one. Then call `weigh_rerolls`, and read `keep_worth` or
    call `finish_turn`.
    """

    def __init__(self, layout: Layout) -> None:
        assert layout.width >= MIN_WIDTH, "NumPy would sum a lone column in another order"
        self.width = layout.width
        self._layout = layout
        self._real_type = np.dtype(np.float64 if layout.float64 else np.float32)
        self._value_type = np.dtype(np.complex64) if layout.paired else self._real_type

        levels = max(1, layout.rerolls)
        keeps = ROWS[layout.dice].stop
        # This is `[level, keep, column]`. Level 0 is the turn's last reroll, level 1 the one before, and so on.
        self.keep_worth = self._new_buffer(levels * keeps).reshape(levels, keeps, self.width)
        # This is `[roll, column]`: what each roll is worth if it is scored as it lies. It is part of `keep_worth`.
        self.stop_worth = self.keep_worth[0, ROWS[layout.dice]]
        self.reroll_price = np.zeros(self.width, np.float32)
        # There is room here for every roll in every box. A caller may use it too, while no steps are running.
        self.scratch = self._new_buffer(MAX_BOXES * len(rolls_of(layout.dice)))

        self._reroll_steps: list[Step] = []
        for level in range(layout.rerolls):
            self._reroll_steps.extend(self._steps_for_reroll(level))

    def weigh_rerolls(self) -> None:
        """Fill `keep_worth` from `stop_worth`."""
        for step in self._reroll_steps:
            step()

    def finish_turn(self, served_worth: Values | None = None) -> Values:
        """Return what the turn is worth in each column, before its first roll.

        If stopping at the first roll has a worth of its own, give it as `served_worth[roll, column]`.
        This overwrites level 0 of `keep_worth`, and the result is a view of that.
        """
        if served_worth is not None:
            self.stop_worth[:, : served_worth.shape[1]] = served_worth
        for step in self._first_roll_steps:
            step()
        return self.keep_worth[0, :1].ravel()

    def solve_columns(self, stop_worth: Values, served_worth: Values | None = None) -> Values:
        """Return what the turn is worth in each column of `stop_worth[roll, column]`, however many there are.

        `served_worth` has the same shape, and stands in for `stop_worth` at the first roll.
        """
        worth = np.empty(stop_worth.shape[1], stop_worth.dtype)
        for start in range(0, len(worth), self.width):
            block = stop_worth[:, start : start + self.width]
            used = block.shape[1]
            self.stop_worth[:, :used] = block
            self.stop_worth[:, used:] = 0
            self.weigh_rerolls()
            served_block = None if served_worth is None else served_worth[:, start : start + self.width]
            worth[start : start + used] = self.finish_turn(served_block)[:used]
        return worth

    def _new_buffer(self, rows: int) -> Values:
        """Return an array `[row, column]` that starts on a cache line, as vector instructions want.

        NumPy does not align its arrays that far.
        """
        size = rows * self.width
        item_bytes = self._value_type.itemsize
        memory: Values = np.empty(size + _CACHE_LINE_BYTES // item_bytes, self._value_type)
        bytes_to_next_line = -memory.ctypes.data % _CACHE_LINE_BYTES
        start = bytes_to_next_line // item_bytes
        return memory[start : start + size].reshape(rows, self.width)

    @functools.cached_property
    def _first_roll_steps(self) -> list[Step]:
        """List the steps that find the best play of each first roll, and put their mean in the very first row."""
        steps: list[Step] = []
        # The rolls of level 0 still hold `stop_worth`, and its smaller keeps are free to hold the best within each.
        best = self.keep_worth[0]
        if self._layout.rerolls:
            steps.extend(self._steps_up(self.keep_worth[-1], best, all_held=self.stop_worth))
        steps.extend(self._steps_for_mean(self.stop_worth, roll_chances(self._layout.dice), out=best[0]))
        return steps

    def _steps_for_reroll(self, level: int) -> Iterator[Step]:
        """Yield the steps that fill one level of `keep_worth`, from the level of the reroll that follows it."""
        worth = self.keep_worth[level]
        if level > 0 and self._layout.locks:
            yield from self._steps_for_locked_reroll(last=self.keep_worth[0], first=worth)
            return
        if level > 0:
            yield from self._steps_up(self.keep_worth[level - 1], worth)
        yield from self._steps_down(worth)
        if self._layout.priced:
            # To keep all the dice is to stop, which costs nothing.
            rerolling = worth[: ROWS[self._layout.dice].start]
            yield partial(np.subtract, rerolling, self.reroll_price, out=rerolling)

    def _steps_down(self, worth: Values) -> Iterator[Step]:
        """Yield the steps that make each keep in `worth` the mean of the six with one die more, from the rolls down."""
        face_chances = np.full(len(FACES), 1 / len(FACES))
        for size in reversed(range(self._layout.dice)):
            larger_rows = ROWS_WITH_ONE_MORE[size]
            larger = self.scratch[: larger_rows.size].reshape(len(FACES), -1, self.width)
            yield partial(worth.take, larger_rows, 0, larger, _NO_COPY)
            yield from self._steps_for_mean(larger, face_chances, out=worth[ROWS[size]])

    def _steps_up(self, worth: Values, best: Values, all_held: Values | None = None) -> Iterator[Step]:
        """Yield the steps that set `best[keep]` to the greatest `worth` of any keep within it, from the smallest up.

        If `all_held` is given, it is the worth of holding a whole roll, in place of that in `worth`.
        """
        yield partial(np.copyto, best[0], worth[0])
        for size in range(1, self._layout.dice + 1):
            ways_to_drop_a_die = rows_with_one_fewer(size)
            smaller_rows = np.concatenate(ways_to_drop_a_die)
            yield partial(best.take, smaller_rows, 0, self.scratch[: len(smaller_rows)], _NO_COPY)

            best_so_far = worth[ROWS[size]]
            if all_held is not None and size == self._layout.dice:
                best_so_far = all_held
            result = best[ROWS[size]]
            start = 0
            for count in map(len, ways_to_drop_a_die):
                smaller = self.scratch[start : start + count]
                yield partial(np.maximum, best_so_far[:count], smaller, out=result[:count])
                best_so_far = result
                start += count

    def _steps_for_locked_reroll(self, last: Values, first: Values) -> Iterator[Step]:
        """Yield the steps that fill the `first` reroll's keeps from the `last`'s, when held dice must stay held.

        The worth of a roll then depends on which of its dice were held and which were just thrown. So `best[held]` is
        `[throw, keep of size held, column]`: the best last keep that has the held dice and any of the thrown ones.
        It starts with no dice thrown, and each round of the loop throws one more.
        """
        dice = self._layout.dice
        best = [last[rows][None] for rows in ROWS[: dice + 1]]
        # Each round reads only the round before, so two buffers can take turns.
        buffers = [self._new_buffer(len(self.scratch)) for _ in range(2)]
        for thrown in range(1, dice + 1):
            previous = best
            best = []
            unused = buffers[thrown % 2]
            throws = len(rolls_of(thrown))
            for held in range(dice - thrown + 1):
                rows = throws * len(rolls_of(held))
                best.append(unused[:rows].reshape(throws, -1, self.width))
                unused = unused[rows:]
                yield from _steps_for_one_more_thrown(previous, held, thrown, out=best[held])
            # Where the held and the thrown dice make a whole roll, the mean over the throws is the held dice's worth.
            held = dice - thrown
            yield from self._steps_for_mean(best[held], roll_chances_by_highest_face(thrown), out=first[ROWS[held]])

    def _steps_for_mean(self, values: Values, chances: Doubles, out: Values) -> Iterator[Step]:
        """Yield the steps that put the weighted mean along the first axis in `out`. They may overwrite `scratch`."""
        rows = values.reshape(len(values), -1)
        weights = chances.astype(self._real_type)
        flat_out = out.reshape(-1)
        if self._layout.fixed_order:
            weighted = self.scratch.reshape(-1)[: rows.size].reshape(rows.shape)
            yield partial(np.multiply, rows, weights[:, None], out=weighted)
            yield partial(np.add.reduce, weighted, 0, out=flat_out)
        else:
            yield partial(np.dot, weights, rows, flat_out)


def _steps_for_one_more_thrown(previous: list[Values], held: int, thrown: int, out: Values) -> Iterator[Step]:
    """Yield the steps that fill `out[throw, keep, column]` from the `previous` round of a locked reroll.

    The highest die of a throw either joins the held dice or is thrown again. Both leave a throw of one die fewer,
    which `previous` has solved. Throws are sorted by their highest face, so those of each face are a run of rows.
    """
    joined_keeps = ROWS_WITH_ONE_MORE[held] - ROWS[held + 1].start
    start = 0
    for face in FACES:
        # The other thrown dice can fall in this many ways that have no higher face.
        count = math.comb(face + thrown - 2, thrown - 1)
        result = out[start : start + count]
        if_joined = previous[held + 1][:count]
        if_thrown_again = previous[held][:count]
        yield partial(if_joined.take, joined_keeps[face - 1], 1, result, _NO_COPY)
        yield partial(np.maximum, result, if_thrown_again, out=result)
        start += count


def lattice_for(rules: Rules, width: int, *, fixed_order: bool, paired: bool = False, float64: bool = False) -> Lattice:
    """Return a lattice for these rules. It is reused by later calls in the same thread, so copy what must last."""
    layout = Layout(
        width=width,
        dice=rules.dice,
        rerolls=_MOST_REROLLS if rules.bank_rolls else rules.rolls - 1,
        locks=rules.locks,
        priced=rules.bank_rolls,
        fixed_order=fixed_order,
        paired=paired,
        float64=float64,
    )
    return _cached_lattice(layout, threading.get_ident())


@functools.lru_cache(maxsize=7)
def _cached_lattice(layout: Layout, thread: int) -> Lattice:
    """Build a lattice. The thread is only part of the cache's key, so that no two threads share buffers."""
    return Lattice(layout)
