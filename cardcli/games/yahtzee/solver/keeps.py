"""This module numbers every handful of dice, so that an array can have a row for each.

A keep is the dice that a player holds back from a reroll, in no order: anything from no dice to all of them. Its size
is its number of dice. A roll is a keep of all the dice. The rows run through the keeps by size, from the empty keep
in row 0. A roll's number is its place among the rolls alone, and so also starts at 0.
"""

import functools
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

import numpy as np

from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.dice import chance_of_throwing
from cardcli.games.yahtzee.model.patterns import FACES, Dice
from cardcli.games.yahtzee.solver.arrays import Doubles, Flags, Indices

_MOST_DICE = 6

# Within a size, keeps with more different faces come first, so "all with a third face" is a leading slice.
_KEEPS_BY_SIZE = [sorted(scoring.all_rolls(size), key=lambda keep: -len(set(keep))) for size in range(_MOST_DICE + 1)]

# ROWS[size] is the slice of rows that holds the keeps of that size.
ROWS = [slice(start, stop) for start, stop in pairwise(accumulate(map(len, _KEEPS_BY_SIZE), initial=0))]

# A keep's code is a number in base 7, with a digit for each face that counts its dice. So the code is the sum of
# FACE_CODES[face] over the dice, whatever their order, and adding or removing a die is plain arithmetic.
_BASE = _MOST_DICE + 1
FACE_CODES = np.array([0, *(_BASE ** (face - 1) for face in FACES)])
_CODE_OF_ROW = np.array([sum(_BASE ** (face - 1) for face in keep) for keep in chain.from_iterable(_KEEPS_BY_SIZE)])
ROW_OF_CODE = np.zeros(_CODE_OF_ROW.max() + 1, np.intp)
ROW_OF_CODE[_CODE_OF_ROW] = np.arange(len(_CODE_OF_ROW))

# ROWS_WITH_ONE_MORE[size] is `[face - 1, keep of that size]`: the row of the keep with a die of that face added.
ROWS_WITH_ONE_MORE = [ROW_OF_CODE[_CODE_OF_ROW[rows] + FACE_CODES[1:, None]] for rows in ROWS[:-1]]


def rolls_of(dice: int) -> list[Dice]:
    """Return every way that this many dice can fall, in the order of their rows."""
    return _KEEPS_BY_SIZE[dice]


def roll_numbers(dice: Indices) -> Indices:
    """Return the number of the roll in each column of `dice`, which holds faces as `[place, column]`."""
    codes = FACE_CODES[dice].sum(axis=0)
    numbers: Indices = ROW_OF_CODE[codes] - ROWS[len(dice)].start
    return numbers


def keeps_containing(handfuls: Sequence[Dice], dice: int) -> Flags:
    """Return `[handful, row]`: whether each keep of up to this many dice has all the dice of each handful."""
    # Both arrays count the dice of each face, along their last axis.
    in_keeps = _CODE_OF_ROW[: ROWS[dice].stop, None] // FACE_CODES[1:] % _BASE
    in_handfuls = np.array([[handful.count(face) for face in FACES] for handful in handfuls])
    contains: Flags = np.logical_and.reduce(in_keeps >= in_handfuls[:, None], axis=2)
    return contains


@functools.cache
def rows_with_one_fewer(size: int) -> list[Indices]:
    """Return the rows that the keeps of a size become when they lose a die.

    The first array takes a die of each keep's lowest face, the second a die of its next face, and so on. The arrays
    get shorter, since each covers only the leading keeps that have this many different faces.
    """
    codes = _CODE_OF_ROW[ROWS[size]]
    faces_by_keep = [sorted(set(keep)) for keep in _KEEPS_BY_SIZE[size]]
    rows = []
    for nth in range(size):
        removed = [faces[nth] for faces in faces_by_keep if len(faces) > nth]
        rows.append(ROW_OF_CODE[codes[: len(removed)] - FACE_CODES[removed]])
    return rows


@functools.cache
def roll_chances(dice: int) -> Doubles:
    """Return the chance of each way that this many dice can fall, in the order of their rows."""
    return np.array([chance_of_throwing(roll) for roll in rolls_of(dice)])


@functools.cache
def roll_chances_by_highest_face(dice: int) -> Doubles:
    """Return the same chances as `roll_chances`, sorted by the highest die, then by the next highest, and so on.

    In that order, "all with no face above f" is a leading slice.
    """
    rolls = sorted(rolls_of(dice), key=lambda roll: roll[::-1])
    return np.array([chance_of_throwing(roll) for roll in rolls])
