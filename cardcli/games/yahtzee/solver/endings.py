"""This module lists the ways in which a turn can end, from one state of a score card.

An ending is the next state together with the points gained, bonuses included. Many pairs of a roll and a box come to
the same ending, so a chance to win need only be worked out once for each ending.

A state is a score card between turns, reduced to what matters for the points still to come. An outcome is a box
together with what filling it does to the state, such as "three fours". A roll is served if it is a turn's first. Some
boxes then pay more, or win the game at once.
"""

import functools
from typing import NamedTuple

import numpy as np

from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver.arrays import Flags, Indices
from cardcli.games.yahtzee.solver.payouts import payouts_of

# This stands for the ending of a move that the rules refuse. As an index it picks the last entry, so an array with
# an entry for each ending gets one more at its end, for the refused moves.
REFUSED = -1

# No turn gains this many points, so a state and a gain can be packed into one number.
_GAIN_LIMIT = 1 << 13


class Endings(NamedTuple):
    """Endings lists the different endings of a turn, and says which move leads to which."""

    # These two have an entry for each ending.
    states: list[int]
    gains: list[int]
    # These are the numbers of the moves that end the turn with some roll: the open boxes, and any skip.
    moves: Indices
    # This is `[place in moves, roll]`: the number of the ending, or REFUSED.
    by_move_and_roll: Indices
    # This is the same for a roll that is served.
    if_served: Indices
    # This is `[place in moves, roll]`: whether the move would win at once against rivals, if the roll is served.
    wins_if_served: Flags

    def best_gains(self, *, served: bool) -> Indices:
        """Return the most that each roll can gain."""
        gain_if_refused = 0
        numbers = self.if_served if served else self.by_move_and_roll
        gains: Indices = np.array([*self.gains, gain_if_refused])[numbers].max(axis=0)
        return gains


@functools.lru_cache(maxsize=2048)
def endings_of(rules: Rules, state: int) -> Endings:
    """Return the endings of a turn that starts in this state."""
    payouts = payouts_of(rules)
    rolls = np.arange(len(payouts.rolls))
    states = payouts.space.split(np.array([state]))
    transitions = payouts.space.transitions(states)

    # These arrays are `[move, roll]`. A refused move gains minus infinity. Row 0 of `transitions` is the one state.
    outcomes = payouts.outcomes_for(rolls, states).T
    next_states = transitions.next_state[0][outcomes]
    gains = transitions.gain[0][outcomes] + payouts.points_for(rolls, states).T
    if rules.skip != "never":
        next_states = np.vstack([next_states, np.full(len(rolls), state)])
        gains = np.vstack([gains, np.zeros(len(rolls))])
    is_legal = gains >= 0

    served_gains = gains.copy()
    wins_if_served = np.zeros_like(is_legal)
    for box in payouts.served_boxes:
        served_gains[box] += payouts.served_extra[:, box]
        if scoring.wins_if_served(rules, rules.boxes[box]):
            wins_if_served[box] = gains[box] > 0

    packed = next_states[is_legal] * _GAIN_LIMIT + gains[is_legal].astype(np.intp)
    packed_if_served = next_states[is_legal] * _GAIN_LIMIT + served_gains[is_legal].astype(np.intp)
    different = np.union1d(packed, packed_if_served) if payouts.served_boxes else np.unique(packed)
    by_move_and_roll = np.full(is_legal.shape, REFUSED)
    by_move_and_roll[is_legal] = np.searchsorted(different, packed)
    if_served = by_move_and_roll.copy()
    if_served[is_legal] = np.searchsorted(different, packed_if_served)
    moves = np.flatnonzero(is_legal.any(axis=1))
    return Endings(
        states=(different // _GAIN_LIMIT).tolist(),
        gains=(different % _GAIN_LIMIT).tolist(),
        moves=moves,
        by_move_and_roll=by_move_and_roll[moves],
        if_served=if_served[moves],
        wins_if_served=wins_if_served[moves],
    )
