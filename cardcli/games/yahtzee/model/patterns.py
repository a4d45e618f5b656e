"""This module works with patterns, which say what dice a box needs.

Each character of a pattern takes one die. A digit takes a die with that face. A letter takes any face, but always the
same one, and different letters take different faces. So "1234" is a small straight, and "aaabb" is a full house. The
dice that one letter takes are called a set.
"""

import functools
from collections import Counter
from itertools import permutations
from typing import NamedTuple

from cardcli.drawing.words import join_list

Dice = tuple[int, ...]

FACES = range(1, 7)
NUMBERS = ("no", "one", "two", "three", "four", "five", "six")

_LETTERS = "abcdef"
_SHORTEST_RUN = 4
_BITS_PER_FACE = 8


class Handful(NamedTuple):
    """A Handful is some dice that fit a pattern, with none left over."""

    total: int
    bits: int  # These are the dice, as `as_bits` gives them.


def _fixed_faces(pattern: str) -> str:
    """Return the digits of the pattern, in ascending order."""
    return "".join(sorted(filter(str.isdigit, pattern)))


def set_sizes(pattern: str) -> list[int]:
    """Return how many dice each letter of the pattern takes, the most first."""
    letters = Counter(filter(str.isalpha, pattern))
    return sorted(letters.values(), reverse=True)


def standard_spelling(pattern: str) -> str:
    """Respell a pattern, as "xxyyy" becomes "aaabb", so that cards which mean the same compare as equal."""
    spelling = _fixed_faces(pattern)
    for index, size in enumerate(set_sizes(pattern)):
        spelling += _LETTERS[index] * size
    return spelling


def is_run(pattern: str) -> bool:
    """Tell whether the pattern is a straight: four or more consecutive faces."""
    return len(pattern) >= _SHORTEST_RUN and pattern in "123456"


def as_bits(dice: Dice) -> int:
    """Return a number that has one bit set for each die.

    Each face has a byte, whose lowest bits count its dice. Three dice of a face set 0b111 there, and two set
    0b011. So a roll contains a group of dice exactly if `group & roll == group`.
    """
    bits = 0
    for face in set(dice):
        tally = (1 << dice.count(face)) - 1
        bits |= tally << (_BITS_PER_FACE * face)
    return bits


@functools.lru_cache(maxsize=64)
def handfuls_that_fit(patterns: tuple[str, ...]) -> list[Handful]:
    """Return every handful that fits one of the patterns, the highest total first."""
    handfuls: set[Handful] = set()
    for pattern in patterns:
        handfuls |= _handfuls_for(pattern)
    return sorted(handfuls, reverse=True)


@functools.cache
def _handfuls_for(pattern: str) -> set[Handful]:
    """Return the handfuls that come from trying every choice of faces for the pattern's letters."""
    fixed = tuple(map(int, _fixed_faces(pattern)))
    sizes = set_sizes(pattern)
    handfuls = set()
    for faces in permutations(FACES, len(sizes)):
        dice = fixed
        for face, size in zip(faces, sizes, strict=True):
            dice += (face,) * size
        handfuls.add(Handful(sum(dice), as_bits(dice)))
    return handfuls


def in_words(pattern: str) -> str:
    """Return the pattern in English, such as `1-2-3-4` or `three alike with a pair`."""
    parts = []
    if faces := _fixed_faces(pattern):
        parts.append("-".join(faces))
    sizes = set_sizes(pattern)
    for size, times in Counter(sizes).items():
        if size == 1:
            parts.append(_single_dice_in_words(times, has_larger_set=sizes[0] > 1))
        else:
            parts.append(_sets_in_words(size, times))

    first, *others = parts
    return f"{first} with {join_list(others)}" if others else first


def _single_dice_in_words(times: int, *, has_larger_set: bool) -> str:
    if has_larger_set:
        return "one other face" if times == 1 else f"{NUMBERS[times]} other faces"
    return "any die" if times == 1 else f"{NUMBERS[times]} different faces"


def _sets_in_words(size: int, times: int) -> str:
    if size == 2:
        return "a pair" if times == 1 else f"{NUMBERS[times]} pairs"
    return f"{NUMBERS[size]} alike" if times == 1 else f"{NUMBERS[times]} sets of {NUMBERS[size]} alike"
