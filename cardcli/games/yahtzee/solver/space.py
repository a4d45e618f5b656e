"""This module numbers the states of a score card between turns, and says where filling each box leads.

A state is all that matters about a card for the points still to come. It is a pair of halves, one for the lower
section and one for the upper, which `halves` numbers. Picture the states as an array `[lower half, upper half]`:
a state's number is its place in that array, counted flat.

An outcome is a way to fill a box: an upper box with its count of dice, a lower box, or a 50 in the Yahtzee box.
The upper outcomes are numbered first, and the lower ones after them.

For example, the fours are one box, but "two fours" and "three fours" are different outcomes.
"""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import ScoreCard
from cardcli.games.yahtzee.solver.arrays import ILLEGAL, Doubles, Indices, Values
from cardcli.games.yahtzee.solver.halves import LowerHalves, UpperHalves

# An array of up to this many states is cheap to work out or to copy whole.
_FEW_STATES = 1_000_000


class States(NamedTuple):
    """States lists some states by their halves: the nth state is `lower[n]` with `upper[n]`."""

    lower: Indices
    upper: Indices


class Grid(NamedTuple):
    """A Grid stands for every state that pairs one of these lower halves with one of these upper halves."""

    lowers: Indices
    uppers: Indices


class Transitions(NamedTuple):
    """Transitions says where each outcome leads from some states. Both arrays are `[state, outcome]`."""

    next_state: Indices
    gain: Values  # This is any upper bonus that the outcome earns, or ILLEGAL if its box can't be filled.


class OpenBoxSums(NamedTuple):
    """OpenBoxSums holds, for each lower half and each upper half, the sum of some figure over its open boxes."""

    lower: Doubles
    upper: Doubles

    def of(self, states: States) -> Doubles:
        """Return the sum over all the open boxes of each state."""
        return self.lower.take(states.lower) + self.upper.take(states.upper)


class StateSpace:
    """A StateSpace is all the states of one rule set."""

    def __init__(self, rules: Rules) -> None:
        self.lower = LowerHalves(rules)
        self.upper = UpperHalves(rules)
        self.shape = (self.lower.count, self.upper.count)
        self.size = self.lower.count * self.upper.count
        self.is_small = self.size <= _FEW_STATES
        self.first_lower_outcome = len(self.upper.next_half)

    def state_of(self, card: ScoreCard) -> int:
        """Return the number of a card's state."""
        return self.lower.half_of(card) * self.upper.count + self.upper.half_of(card)

    def split(self, numbers: Indices) -> States:
        """Return the halves of the states with these numbers."""
        # This is faster than np.divmod.
        lower = numbers // self.upper.count
        return States(lower, numbers - lower * self.upper.count)

    def numbers_of(self, states: States) -> Indices:
        """Return the numbers of the states with these halves."""
        return states.lower * self.upper.count + states.upper

    def open_count(self, state: int) -> int:
        """Return how many boxes are open in one state."""
        lower, upper = divmod(state, self.upper.count)
        return int(self.lower.open_count[lower] + self.upper.open_count[upper])

    def open_counts(self, states: States) -> Indices:
        """Return how many boxes are open in each state."""
        return self.lower.open_count[states.lower] + self.upper.open_count[states.upper]

    def is_reachable(self, state: int) -> bool:
        """Tell whether a game that keeps to the rules can reach this state's upper half."""
        return bool(self.upper.is_reachable[state % self.upper.count])

    def sum_over_open_boxes(self, figures: Sequence[float]) -> OpenBoxSums:
        """Add up a figure over the open boxes of every half. There is a figure for each box, in the card's order."""
        column = np.array(figures, np.float64)[:, None]
        lower = np.where(self.lower.is_open, column[len(UPPER) :], 0).sum(axis=0)
        upper = np.where(self.upper.is_open, column[: len(UPPER)], 0).sum(axis=0)
        return OpenBoxSums(lower, upper)

    def grid_after(self, state: int) -> Grid:
        """Return the halves that have at least this state's boxes filled, which make every state that can follow it."""
        lower, upper = divmod(state, self.upper.count)
        upper_filled = self.upper.filled[upper]
        lowers = np.flatnonzero((np.arange(self.lower.count) & lower) == lower)
        uppers = np.flatnonzero((self.upper.filled & upper_filled) == upper_filled)
        return Grid(lowers, uppers)

    def states_in(self, grid: Grid, open_counts: range) -> Indices:
        """Return the numbers of the grid's states whose count of open boxes is in this range."""
        lowers = self._possible_lowers(grid)
        # A grid can have tens of millions of states, so each count gets one byte.
        lower_counts = self.lower.open_count[lowers].astype(np.int8)
        upper_counts = self.upper.open_count[grid.uppers].astype(np.int8)
        counts = lower_counts[:, None] + upper_counts
        rows, columns = np.nonzero((open_counts.start <= counts) & (counts < open_counts.stop))
        numbers: Indices = lowers[rows] * self.upper.count + grid.uppers[columns]
        return numbers

    def count_states_in(self, grid: Grid, open_counts: range) -> int:
        """Return how many states `states_in` would give, without listing them."""
        lowers_by_count = np.bincount(self.lower.open_count[self._possible_lowers(grid)])
        uppers_by_count = np.bincount(self.upper.open_count[grid.uppers])
        states_by_count = np.convolve(lowers_by_count, uppers_by_count)
        return int(states_by_count[open_counts.start : open_counts.stop].sum())

    def _possible_lowers(self, grid: Grid) -> Indices:
        return grid.lowers[self.lower.is_possible[grid.lowers]]

    def outcomes(self, rolls: Indices) -> Indices:
        """Return `[roll, box]`: the outcome of putting a roll in a box. `rolls` holds faces as `[roll, place]`."""
        return np.hstack([self.upper.outcomes(rolls), self.first_lower_outcome + self.lower.outcomes(rolls)])

    def transitions(self, states: States) -> Transitions:
        """Return where each outcome leads from each of these states, in new arrays that the caller may change."""
        next_state = self._upper_terms.next_state.take(states.upper, axis=0)
        next_state += self._lower_terms.next_state.take(states.lower, axis=0)
        gain = self._upper_terms.gain.take(states.upper, axis=0)
        gain += self._lower_terms.gain.take(states.lower, axis=0)
        return Transitions(next_state, gain)

    @functools.cached_property
    def _upper_terms(self) -> Transitions:
        terms = self._terms_of(self.upper, own_outcomes=slice(0, self.first_lower_outcome), stride=1)
        terms.gain[self.upper.blocks_lower, self.first_lower_outcome :] = ILLEGAL
        return terms

    @functools.cached_property
    def _lower_terms(self) -> Transitions:
        return self._terms_of(self.lower, own_outcomes=slice(self.first_lower_outcome, None), stride=self.upper.count)

    def _terms_of(self, halves: LowerHalves | UpperHalves, own_outcomes: slice, stride: int) -> Transitions:
        """Return `[half, outcome]`: what each half adds to the number of the next state, and to the gain.

        An outcome of the other section leaves a half as it is. One step in a half is `stride` in a state's number.
        """
        outcome_count = len(self.upper.next_half) + len(self.lower.next_half)
        next_state = np.arange(halves.count).repeat(outcome_count).reshape(halves.count, outcome_count)
        next_state[:, own_outcomes] = halves.next_half.T
        next_state *= stride
        gain = np.zeros(next_state.shape, np.float32)
        gain[:, own_outcomes] = halves.gain.T
        return Transitions(next_state, gain)


@functools.lru_cache(maxsize=8)
def space_of(rules: Rules) -> StateSpace:
    """Return the states of a rule set, which are laid out only once."""
    return StateSpace(rules)
