"""What a box needs. Each character of a pattern takes one die: a digit that face, and a letter any one face."""

import functools
from collections import Counter
from itertools import permutations

from cardcli.drawing.words import listing

Dice = tuple[int, ...]

FACES = range(1, 7)
NUMBERS = ("no", "one", "two", "three", "four", "five", "six")


def _faces(pattern: str) -> str:
    return "".join(sorted(filter(str.isdigit, pattern)))


def sets(pattern: str) -> list[int]:
    """How many dice each letter takes, the most first."""
    return sorted(Counter(filter(str.isalpha, pattern)).values(), reverse=True)


def normal(pattern: str) -> str:
    """The one spelling, so that two families with the same card have the same rules."""
    return _faces(pattern) + "".join(chr(ord("a") + place) * size for place, size in enumerate(sets(pattern)))


def is_run(pattern: str) -> bool:
    return len(pattern) >= 4 and pattern in "123456"


def as_bits(dice: Dice) -> int:
    """A bit for each die, so that some dice are among others just if their bits are."""
    return sum(((1 << dice.count(face)) - 1) << 8 * face for face in set(dice))


@functools.lru_cache(maxsize=64)
def fits(patterns: tuple[str, ...]) -> list[tuple[int, int]]:
    """Each handful that fits one of these: its sum and its bits, the highest first."""
    return sorted({fit for pattern in patterns for fit in _fits(pattern)}, reverse=True)


@functools.cache
def _fits(pattern: str) -> set[tuple[int, int]]:
    given, sizes = tuple(map(int, _faces(pattern))), sets(pattern)
    chosen = (zip(faces, sizes, strict=True) for faces in permutations(FACES, len(sizes)))
    handfuls = (given + tuple(face for face, size in each for _ in range(size)) for each in chosen)
    return {(sum(dice), as_bits(dice)) for dice in handfuls}


def in_words(pattern: str) -> str:
    parts, sizes = ["-".join(_faces(pattern))] * bool(_faces(pattern)), sets(pattern)
    for size, times in Counter(sizes).items():
        one, several = {
            1: ("one other face" if len(sizes) > 1 else "any die", f"{'other' if sizes[0] > 1 else 'different'} faces"),
            2: ("a pair", "pairs"),
        }.get(size, (f"{NUMBERS[size]} alike", f"sets of {NUMBERS[size]} alike"))
        parts.append(one if times == 1 else f"{NUMBERS[times]} {several}")
    return " with ".join([parts[0], listing(parts[1:])]) if len(parts) > 1 else parts[0]
