"""This module defines a layer: what every state of a score card is worth with a certain number of turns left.

A state's worth is the points that it can still expect. The solver reads a layer only by looking states up in it, so
a layer may be a whole array, an array of just the states that are needed, or a formula.

A state is a score card between turns, reduced to what matters for the points still to come. A state has two halves, one
for the card's upper section and one for its lower. A grid is every state that pairs one of some lower halves with one
of some upper halves.
"""

from typing import Literal, Protocol

import numpy as np

from cardcli.games.yahtzee.solver.arrays import Indices, Values
from cardcli.games.yahtzee.solver.space import Grid, StateSpace


class Layer(Protocol):
    """A Layer looks states up as a NumPy array does, so an array `[lower half, upper half]` is one."""

    def take(self, states: Indices, /, *, mode: Literal["clip"]) -> Values:
        """Return the worth of the states with these numbers, in an array of the same shape.

        `mode` is NumPy's own argument. With "clip", a number that is out of range raises no error.
        """


class PartialLayer:
    """A PartialLayer holds only the states of a grid, in `values[place in grid.lowers, place in grid.uppers]`.

    Any other state gets a meaningless value, and no error.
    """

    def __init__(self, space: StateSpace, grid: Grid, values: Values) -> None:
        # The space itself is not kept, because a layer may be sent to another process.
        self._values = values
        self._row_starts = np.zeros(space.lower.count, np.intp)
        self._row_starts[grid.lowers] = np.arange(len(grid.lowers)) * len(grid.uppers)
        self._columns = np.zeros(space.upper.count, np.intp)
        self._columns[grid.uppers] = np.arange(len(grid.uppers))

    def take(self, states: Indices, /, *, mode: Literal["clip"]) -> Values:
        """Return the worth of the states with these numbers."""
        return self._values.take(self._flat_places(states), mode=mode)

    def put(self, states: Indices, worth: Values) -> None:
        """Set the worth of the states with these numbers."""
        self._values.put(self._flat_places(states), worth)

    def _flat_places(self, states: Indices) -> Indices:
        """Return where each state is in the values, counted flat."""
        upper_count = len(self._columns)
        lower = states // upper_count
        upper = states - lower * upper_count
        return self._row_starts.take(lower) + self._columns.take(upper)
