"""This module solves one turn for a block of states, given what every state is worth once the turn is over.

Each roll is worth its best box: the points there, plus the worth of the state that this leads to. The worth of the
rerolls is then worked back from that. These words are used:

- A state is a score card between turns, reduced to what matters for the points still to come. Its worth is the points
  that it can still expect.
- A layer holds the worth of every state for one number of turns left.
- An outcome is a box together with what filling it does to the state. The fours are one box, but "two fours" and "three
  fours" are different outcomes, since they leave different needs for the upper bonus.
- A lattice is the set of arrays that works out the best rerolls, with a column for each state. Its input is
  `stop_worth[roll, state]`: what each roll is worth if the player stops with it.
- A hand is what a player has in the middle of a turn: the dice, the rolls left, and which dice are locked.

A comment such as `[box, state]` gives an array's axes.
"""

import numpy as np

from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver.arrays import ILLEGAL, Values
from cardcli.games.yahtzee.solver.keeps import roll_numbers
from cardcli.games.yahtzee.solver.lattice import FIRST_COLUMN, Lattice
from cardcli.games.yahtzee.solver.layers import Layer
from cardcli.games.yahtzee.solver.moves import Hands, TurnWorths, reroll_worths
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.space import States

# A free skip is valued at least this many points below the best roll.
_FREE_SKIP_MARGIN = 1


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
        """Solve the turn.

        Some rules let a player bank unused rerolls for later turns. `reroll_price` is the points that one is then
        worth, and so what using it costs. It is never given together with a caution.

        A `caution` above 0 plays for someone who dislikes risk, and who maximises the mean of the utility
        -exp(-caution * points). The lattice then holds utilities, which `finish` turns back into points: the number
        of guaranteed points that this player would like just as much as playing on.
        """
        self._lattice = lattice
        self._states = states
        self._caution = np.float32(caution)
        self._payouts = payouts_of(rules)

        # This is `[outcome, state]`: any upper bonus earned and the points to come, without the box's own points.
        self._worth_after = self._worth_after_each_outcome(next_layer)
        self.baseline: Values = self._worth_after.max(axis=0)
        self._worth_after -= self.baseline

        self._payouts.fill_stop_worth(lattice, self._worth_after, states)
        # This is the lattice's own buffer and not a copy, so each step below changes the lattice in place.
        stop_worth = lattice.stop_worth
        self._skip_worth = self._worth_of_skipping(rules, next_layer)
        if rules.skip != "never":
            np.maximum(stop_worth, self._skip_worth, out=stop_worth)
        self._turn_points_into_utilities(stop_worth)

        lattice.reroll_price[:] = reroll_price
        lattice.weigh_rerolls()

    def finish(self) -> Values:
        """Return each state's worth in points before the first roll.

        This overwrites the lattice's rerolls, so `move_worths` can't be called afterwards.
        """
        served_worth = None
        if self._payouts.served_boxes:
            # Some boxes pay more on the first roll, which is then said to be served.
            served_worth = self._payouts.served_worth(self._worth_after.astype(self._lattice.stop_worth.dtype))
            self._turn_points_into_utilities(served_worth)
            np.maximum(served_worth, self._lattice.stop_worth, out=served_worth)
        worth = self._lattice.finish_turn(served_worth)
        if self._caution:
            # Utilities become points again.
            worth[:] = np.log(-worth) / -self._caution
        return worth + self.baseline

    def move_worths(self, hands: Hands) -> Values:
        """Return `[move, state]`: what each move is worth above the baseline, or ILLEGAL.

        The moves are in the order of `move_names`. The rerolls are left out if no hand has a roll left.
        """
        rolls = roll_numbers(hands.dice)
        # Both lookups give `[state, box]`, which is transposed to `[box, state]`.
        points = self._payouts.points_for(rolls, self._states).T
        outcomes = self._payouts.outcomes_for(rolls, self._states).T
        if hands.are_served and self._payouts.served_boxes:
            points = points + self._payouts.served_extra[rolls].T
        state_columns = np.arange(self._lattice.width)
        box_worths = points + self._worth_after[outcomes, state_columns]
        rows = [box_worths, self._skip_worth[None]]
        if hands.rolls_left.any():
            rows.append(reroll_worths(self._lattice, hands))
        return np.concatenate(rows)

    def worths_of_first_state(self) -> TurnWorths:
        """Return a copy of what every move is worth with any dice, for the state in the first column."""
        rolls = np.arange(len(self._payouts.rolls))
        state = States(self._states.lower[:1], self._states.upper[:1])
        # These are `[box, roll]`.
        points = self._payouts.points_for(rolls, state).T
        outcomes = self._payouts.outcomes_for(rolls, state).T
        box_worths = points + self._worth_after[outcomes, FIRST_COLUMN]
        skip_worths = np.full(len(rolls), self._skip_worth[FIRST_COLUMN])
        keeps = self._lattice.keep_worth[:, :, FIRST_COLUMN].copy()
        return TurnWorths(np.vstack([box_worths, skip_worths]), keeps, float(self.baseline[FIRST_COLUMN]))

    def _turn_points_into_utilities(self, worth: Values) -> None:
        """Change an array of points into what they are worth to a cautious player. With no caution, leave it."""
        if self._caution:
            worth *= -self._caution
            np.exp(worth, out=worth)
            np.negative(worth, out=worth)

    def _worth_after_each_outcome(self, next_layer: Layer) -> Values:
        """Return `[outcome, state]`: any upper bonus plus the next state's worth, or ILLEGAL for a filled box."""
        # Both arrays are `[state, outcome]`, and `worth` starts as the bonus.
        next_states, worth = self._payouts.space.transitions(self._states)
        # No state's number is out of range. "clip" only spares NumPy the work of being ready to raise an error.
        worth += next_layer.take(next_states, mode="clip")
        return worth.T.copy()

    def _worth_of_skipping(self, rules: Rules, next_layer: Layer) -> Values:
        """Return what a skip is worth in each state, above the baseline. `stop_worth` must already be filled."""
        if rules.skip == "never":
            return np.full(self._lattice.width, ILLEGAL)
        # A skip leaves the card as it is, so the same states are looked up in the next layer, by their numbers.
        state_numbers = self._payouts.space.numbers_of(self._states)
        worth = next_layer.take(state_numbers, mode="clip") - self.baseline
        if rules.skip == "free":
            # A free skip uses no turn, and so has no exact worth. Only the rough rule of thumb gets here, and treats it
            # as an ordinary skip. It is capped just below the best roll, or the player would skip for ever.
            worth = np.minimum(worth, self._lattice.stop_worth.max(axis=0) - _FREE_SKIP_MARGIN)
        return worth
