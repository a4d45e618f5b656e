"""This module writes dice as text, and gives the chance of a throw.

A die is named either by its face, which is the number that it shows, or by its place, which is its position in the
row, counted from 1.
"""

import functools
import math
from collections.abc import Container, Iterable

from cardcli.games.yahtzee.model.patterns import FACES, NUMBERS, Dice


def digits(numbers: Iterable[int]) -> str:
    """Return faces or places run together, as in `336`."""
    return "".join(map(str, numbers))


def spaced(numbers: Iterable[int]) -> str:
    """Return faces or places with spaces between them, as in `3 3 6`."""
    return " ".join(map(str, numbers))


def faces_kept(dice: Iterable[int], rerolled: Container[int]) -> list[int]:
    """Return the faces of the dice that are not at the rerolled places, in the order in which they lie."""
    return [face for place, face in enumerate(dice, 1) if place not in rerolled]


def dice_phrase(count: int, *, new: bool = False) -> str:
    """Return what a sentence calls this many dice: `five dice`, `two new dice`, `die` or `new die`."""
    if count <= 1:
        return "new die" if new else "die"
    return f"{NUMBERS[count]} new dice" if new else f"{NUMBERS[count]} dice"


def example_roll(count: int) -> str:
    """Return a roll of this many dice, to show how one is typed."""
    return "333456"[:count]


@functools.cache
def chance_of_throwing(faces: Dice) -> float:
    """Return the chance that this many dice show these faces, in any order."""
    orders = math.factorial(len(faces)) / math.prod(math.factorial(faces.count(face)) for face in set(faces))
    throws: int = len(FACES) ** len(faces)
    return orders / throws
