"""This module solves one turn for a block of states, given what every state is worth once the turn is over.

A state is a score card between turns, and its worth is the points that it can still expect. A layer holds the worth
of every state for one number of turns left. From the layer that follows the turn, each roll is worth its best box:
the points there, plus the worth of the state that this leads to. A lattice then works the rerolls back from that.
"""

import numpy as np

from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver.arrays import ILLEGAL, Values
from cardcli.games.yahtzee.solver.keeps import roll_numbers
from cardcli.games.yahtzee.solver.lattice import Lattice
from cardcli.games.yahtzee.solver.layers import Layer
from cardcli.games.yahtzee.solver.moves import Hands, reroll_worths
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.space import States


class Turn:
    """A Turn is one solved turn, with a state in each column of its lattice. It is valid until the lattice is reused.

    Its values are held relative to a `baseline` for each state. They are then small, so float32 keeps four decimals.
    """

    def __init__(
        self,
        rules: Rules,
        lattice: Lattice,
        next_layer: Layer,
        states: States,
        *,
        reroll_price: Values | float = 0,
        caution: float = 0,
    ) -> None:
        """Solve the turn. `reroll_price` is what a reroll would be worth if it were banked instead.

        With `caution`, x points are valued as -exp(-caution * x), and a state is worth the sure points that equal it.
        """
        self._lattice = lattice
        self._states = states
        self._caution = np.float32(caution)
        self._payouts = payouts_of(rules)

        # This is `[outcome, state]`: the points to come after each way to fill a box, with any upper bonus earned.
        self._worth_after = self._worth_after_each_outcome(next_layer)
        self.baseline: Values = self._worth_after.max(axis=0)
        self._worth_after -= self.baseline

        stop_worth = lattice.stop_worth
        self._payouts.fill_stop_worth(lattice, self._worth_after, states)
        self._skip_worth = self._worth_of_skipping(rules, next_layer)
        if rules.skip != "never":
            np.maximum(stop_worth, self._skip_worth, out=stop_worth)
        if caution:
            stop_worth *= -self._caution
            np.exp(stop_worth, out=stop_worth)
            np.negative(stop_worth, out=stop_worth)

        lattice.reroll_price[:] = reroll_price
        lattice.weigh_rerolls()

    def worth(self) -> Values:
        """Return what each state is worth before the first roll. No move can be weighed after this call."""
        worth = self._lattice.turn_worth()
        if self._caution:
            worth[:] = np.log(-worth) / -self._caution
        return worth + self.baseline

    def move_worths(self, hands: Hands) -> Values:
        """Return `[move, state]`: what each move is worth above the baseline, or ILLEGAL.

        The moves are in the order of `move_names`. The rerolls are left out if no hand has a roll left.
        """
        rolls = roll_numbers(hands.dice)
        points = self._payouts.points_for(rolls, self._states).T
        outcomes = self._payouts.outcomes[rolls].T
        box_worths = points + self._worth_after[outcomes, np.arange(self._lattice.width)]
        rows = [box_worths, self._skip_worth[None]]
        if hands.rolls_left.any():
            rows.append(reroll_worths(self._lattice, hands))
        return np.concatenate(rows)

    def _worth_after_each_outcome(self, next_layer: Layer) -> Values:
        next_states, worth = self._payouts.space.transitions(self._states)
        worth += next_layer.take(next_states, mode="clip")
        return worth.T.copy()

    def _worth_of_skipping(self, rules: Rules, next_layer: Layer) -> Values:
        """Return what a skip is worth in each state, above the baseline. The boxes must have been weighed."""
        if rules.skip == "never":
            return np.full(self._lattice.width, ILLEGAL)
        same_states = self._payouts.space.join(self._states)
        worth = next_layer.take(same_states, mode="clip") - self.baseline
        if rules.skip == "free":
            # Some roll must beat skipping, or the turn would never end.
            worth = np.minimum(worth, self._lattice.stop_worth.max(axis=0) - 1)
        return worth
