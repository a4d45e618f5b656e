"""Chance as a pure function of the seed, built on SplitMix64 (Steele, Lea and Flood, 2014).

A seed deals the same game in every release, so no value here may change. `branch`, `draw` and `below` also
work on NumPy uint64 arrays and give the same numbers there.
"""

import functools
import math
from collections.abc import Sequence
from typing import Any, TypeVar

from cardcli.limits import MAX_SEED

# Purposes keep the streams of one seed apart.
DECK, POT, PAIR, HAND, SUIT, DICE = range(6)

FEW = 8  # so few items have orders that arrays can look up in a table

_WORD = 2**64 - 1
_GAMMA = 0x9E3779B97F4A7C15

Bits = TypeVar("Bits", bound=Any)  # an int, or an array of them
Item = TypeVar("Item")


def branch(key: Bits, index: Any) -> Bits:
    """Output number `index` of the SplitMix64 generator whose state is `key`."""
    z: Any = key + (((index + 1) * _GAMMA) & _WORD)
    z &= _WORD  # in place throughout, which spares an array its copies
    z ^= z >> 30
    z *= 0xBF58476D1CE4E5B9
    z &= _WORD
    z ^= z >> 27
    z *= 0x94D049BB133111EB
    z &= _WORD
    z ^= z >> 31
    mixed: Bits = z
    return mixed


def draw(seed: Bits, purpose: int, *indices: Any) -> Bits:
    """A 64-bit number that depends on nothing but the arguments."""
    key = branch(seed, purpose)
    for index in indices:
        key = branch(key, index)
    return key


def below(key: Bits, count: int) -> Bits:
    """A drawn number as one of 0 to count - 1, with a bias under count / 2^32."""
    chosen: Bits = ((key >> 32) * count) >> 32
    return chosen


_recent_draw = functools.lru_cache(maxsize=4)(draw)


def coin(seed: int, purpose: int, index: int) -> bool:
    """One draw serves for 32 tosses."""
    return bool(_recent_draw(seed, purpose, index // 32) >> index % 32 & 1)


def shuffled(items: Sequence[Item], key: int) -> list[Item]:
    """A few items take one of their orders, numbered as in a dictionary. More are sorted by a draw for each."""
    if len(items) > FEW:
        return [items[place] for place in sorted(range(len(items)), key=lambda place: branch(key, place))]
    rest, number = list(items), below(key, math.factorial(len(items)))
    return [rest.pop(number // math.factorial(left) % (left + 1)) for left in reversed(range(len(items)))]


def games_after(first: int, seed: int) -> int:
    return (seed - first) % (MAX_SEED + 1)


def seed_after(seed: int, games: int = 1) -> int:
    return (seed + games) % (MAX_SEED + 1)
