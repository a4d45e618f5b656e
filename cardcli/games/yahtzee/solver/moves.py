"""This module numbers the moves of a turn, weighs the rerolls among them, and picks the best move.

The moves come in one order everywhere: each box in the card's order, then the skip, then every reroll. A hand is what
a player has in the middle of a turn: the dice in their places, the rolls left, and which dice are locked.

A lattice is the set of arrays that works out a turn's best rerolls, for a separate problem in each column. A move's
worth is what the player can expect after it, in points or as a chance to win.
"""

import functools
from itertools import compress
from typing import NamedTuple

import numpy as np

from cardcli.games.yahtzee.model.dice import digits
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.state import Position
from cardcli.games.yahtzee.solver.arrays import ILLEGAL, Indices, Values
from cardcli.games.yahtzee.solver.keeps import FACE_CODES, ROW_OF_CODE
from cardcli.games.yahtzee.solver.lattice import MIN_WIDTH, Lattice

# Moves whose worths are this close are equally good, since the difference is rounding.
POINTS_TIE = np.float32(1e-4)
# Chances of a win or a target that are this close are equal too.
CHANCE_TIE = 5e-6


class Hands(NamedTuple):
    """Hands holds a hand for each column of a lattice."""

    dice: Indices  # This is `[place, column]`: the face of each die.
    rolls_left: Indices
    locked: Indices  # This is `[place, column]`: 1 for a die that may not be rerolled, and otherwise 0.
    are_served: bool  # The hands are all at their turn's first roll.


class TurnWorths(NamedTuple):
    """TurnWorths holds what each move of one card's turn is worth, whatever dice come after the first roll."""

    stops: Values  # This is `[move, roll]`, for each box and then the skip. A move that is refused is ILLEGAL.
    keeps: Values  # This is `[level, keep]`. Level 0 is for the turn's last reroll, level 1 for the one before it.
    baseline: float = 0  # This must be added to a figure in either array, to give the move's whole worth.


def repeated_hand_of(position: Position) -> Hands:
    """Return the mover's hand, repeated in each column of the narrowest lattice."""
    dice = np.array([[face] * MIN_WIDTH for face in position.dice])
    locked = np.array([[place in position.locked] * MIN_WIDTH for place in position.rules.places], np.intp)
    return Hands(dice, np.full(MIN_WIDTH, position.rolls_left), locked, are_served=position.roll == 1)


@functools.cache
def reroll_masks(dice: int) -> Indices:
    """Return `[reroll, place]`: 1 where the reroll throws that die, and otherwise 0.

    Reroll number n throws the dice whose bits are set in n + 1. So reroll 4 (binary 101) throws the first and third.
    """
    sets_of_dice = np.arange(1, 1 << dice)[:, None]
    return (sets_of_dice >> np.arange(dice)) & 1


@functools.lru_cache(maxsize=8)
def move_names(rules: Rules) -> tuple[str, ...]:
    """Return each move as the engine takes it, in the order of their numbers."""
    names = [f"score {box}" for box in rules.boxes]
    names.append("skip")
    for mask in reroll_masks(rules.dice).tolist():
        names.append(f"reroll {digits(compress(rules.places, mask))}")
    return tuple(names)


def reroll_worths(lattice: Lattice, hands: Hands) -> Values:
    """Return `[reroll, column]`: what each reroll is worth, or ILLEGAL. The lattice must have weighed its rerolls."""
    masks = reroll_masks(len(hands.dice))
    kept_rows = ROW_OF_CODE.take((1 - masks) @ FACE_CODES[hands.dice])
    level_count, rows_per_level, width = lattice.keep_worth.shape
    # Level n of `keep_worth` is for a reroll with n more after it. With rolls saved from earlier turns, a hand may have
    # more left than there are levels, and then the highest level is used.
    levels = np.minimum(hands.rolls_left, level_count) - 1
    # This is keep_worth[level, kept row, column], as one lookup in the flat array, which is faster.
    worth = lattice.keep_worth.take((levels * rows_per_level + kept_rows) * width + np.arange(width))
    throws_a_locked_die = (masks @ hands.locked) > 0
    return np.where(throws_a_locked_die | (hands.rolls_left == 0), ILLEGAL, worth)


def best_moves(worths: Values) -> Indices:
    """Return the number of the best move in each column of `worths[move, column]`.

    Of equal moves the first is taken, so a box goes before a skip, and a skip before a reroll.
    """
    is_among_the_best = worths >= worths.max(axis=0) - POINTS_TIE
    first: Indices = is_among_the_best.argmax(axis=0)
    return first
