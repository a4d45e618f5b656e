"""This module makes chance a pure function of the seed, using SplitMix64 (Steele, Lea and Flood, 2014).

There is no generator to advance or to save. `draw` turns a seed and an address, such as "the dice of seat 2 in turn
5", into a key: a random-looking number of 64 bits. `number_below` and `shuffled` then turn a key into an outcome.

A seed must deal the same game in every release, so no value here may change. `branch`, `draw` and `number_below`
also work on NumPy arrays of uint64, and give the same numbers there.
"""

import functools
import math
from collections.abc import Sequence
from typing import Any, TypeVar

from cardcli.limits import MAX_SEED

# Every draw names one of these purposes, which keeps the different uses of one seed independent.
DECK = 0  # This shuffles a deck.
POT = 1  # This shuffles the cards won in a round of War.
PAIR = 2  # This orders the cards won in a round of War, when there are only two.
HAND = 3  # This picks the ranks of a hand of Acey Ducey that is not dealt from a deck.
SUIT = 4  # This picks the suits of such a hand.
DICE = 5  # This rolls dice.

# Up to this many items are shuffled by picking one of all their orders, which NumPy code can look up in a table.
MAX_TABLE_SHUFFLE = 8

_LOW_64_BITS = 2**64 - 1
_GOLDEN_GAMMA = 0x9E3779B97F4A7C15  # SplitMix64 adds this to its state at each step.
_TOSSES_PER_DRAW = 32
_NUMBER_OF_SEEDS = MAX_SEED + 1

Bits = TypeVar("Bits", bound=Any)  # This is an int of 64 bits, or a NumPy array of them.
ItemT = TypeVar("ItemT")


def branch(key: Bits, index: Any) -> Bits:
    """Derive a new key from a key and an index. It is output number `index` of SplitMix64, started from `key`."""
    bits: Any = key + (((index + 1) * _GOLDEN_GAMMA) & _LOW_64_BITS)
    # This is SplitMix64's mixing function. Every step works in place, so that an array is not copied.
    bits &= _LOW_64_BITS
    bits ^= bits >> 30
    bits *= 0xBF58476D1CE4E5B9
    bits &= _LOW_64_BITS
    bits ^= bits >> 27
    bits *= 0x94D049BB133111EB
    bits &= _LOW_64_BITS
    bits ^= bits >> 31
    new_key: Bits = bits
    return new_key


def draw(seed: Bits, purpose: int, *indices: Any) -> Bits:
    """Return a key that depends on nothing but the seed, the purpose and the indices."""
    key = branch(seed, purpose)
    for index in indices:
        key = branch(key, index)
    return key


def number_below(key: Bits, count: int) -> Bits:
    """Turn a key into a number from 0 to count - 1. The bias is less than count / 2^32."""
    number: Bits = ((key >> 32) * count) >> 32
    return number


_cached_draw = functools.lru_cache(maxsize=4)(draw)


def coin(seed: int, purpose: int, index: int) -> bool:
    """Return toss number `index` of a fair coin. For speed, a run of tosses shares one draw and takes a bit each."""
    key = _cached_draw(seed, purpose, index // _TOSSES_PER_DRAW)
    bit = index % _TOSSES_PER_DRAW
    return bool((key >> bit) & 1)


def shuffled(items: Sequence[ItemT], key: int) -> list[ItemT]:
    """Return the items in a random order that the key decides."""
    if len(items) > MAX_TABLE_SHUFFLE:
        places = sorted(range(len(items)), key=lambda place: branch(key, place))
        return [items[place] for place in places]
    return _nth_permutation(items, number_below(key, math.factorial(len(items))))


def _nth_permutation(items: Sequence[ItemT], number: int) -> list[ItemT]:
    """Return the order of the items that has this number, counting from 0 as `itertools.permutations` lists them."""
    remaining = list(items)
    ordered = []
    while remaining:
        orders_of_the_rest = math.factorial(len(remaining) - 1)
        place, number = divmod(number, orders_of_the_rest)
        ordered.append(remaining.pop(place))
    return ordered


def seed_after(seed: int, games: int = 1) -> int:
    """Return the seed that comes this many games after `seed`. The greatest seed is followed by 0."""
    return (seed + games) % _NUMBER_OF_SEEDS


def games_after(first: int, seed: int) -> int:
    """Return how many games after the seed `first` the other seed comes. This is the inverse of `seed_after`."""
    return (seed - first) % _NUMBER_OF_SEEDS
