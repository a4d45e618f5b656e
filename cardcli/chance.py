"""Chance as a pure function of the seed, built on SplitMix64 (Steele, Lea and Flood, 2014).

A seed deals the same game in every release, so no value here may change. `branch`, `draw` and `below` also
work on NumPy uint64 arrays and give the same numbers there.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

SEEDS = 2**63

# Purposes keep the streams of one seed apart.
DECK, POT, HAND, SUIT, DICE = range(5)

_WORD = 2**64 - 1
_GAMMA = 0x9E3779B97F4A7C15

Number = TypeVar("Number", bound=Any)
Item = TypeVar("Item")


def branch(key: Number, index: Any) -> Number:
    """Output number `index` of the SplitMix64 generator whose state is `key`."""
    z = (key + (((index + 1) * _GAMMA) & _WORD)) & _WORD
    z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & _WORD
    z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & _WORD
    mixed: Number = z ^ (z >> 31)
    return mixed


def draw(seed: Number, purpose: int, *indices: Any) -> Number:
    """A 64-bit number that depends on nothing but the arguments."""
    key = branch(seed, purpose)
    for index in indices:
        key = branch(key, index)
    return key


def below(key: Number, count: int) -> Number:
    """A drawn number as one of 0 to count - 1, with a bias under count / 2^32."""
    chosen: Number = ((key >> 32) * count) >> 32
    return chosen


def shuffled(items: Sequence[Item], key: int) -> list[Item]:
    """Sort the items by a number drawn for each, which is how arrays shuffle fastest."""
    if len(items) == 2:  # nearly every pot of War, so it takes one draw, not three
        return [items[1], items[0]] if key >> 63 else list(items)
    return [items[place] for place in sorted(range(len(items)), key=lambda place: branch(key, place))]


def seed_after(seed: int, games: int = 1) -> int:
    return (seed + games) % SEEDS


def new_seed() -> int:
    """A fresh seed, short enough to pass to a friend."""
    import random

    return random.SystemRandom().randrange(1_000_000)
