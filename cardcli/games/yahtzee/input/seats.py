"""This module reads which player is meant in a game with real dice, by their name or by the number of their seat.

Seats are counted from 1.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cardcli.core.names import name_key
from cardcli.drawing.words import join_list, quoted
from cardcli.errors import BadInput

_PUNCTUATION_AFTER_A_NAME = ":,"


class Named(NamedTuple):
    """A Named is the seat that some words begin by naming, with the words that follow."""

    seat: int
    rest: list[str]


def by_whole_name(names: Sequence[str], words: Sequence[str]) -> Named | None:
    """Return the seat whose whole name the words begin with, if there is one. Of two, return the longer name's."""
    most_words = max(len(name.split()) for name in names)
    for length in range(min(most_words, len(words)), 0, -1):
        typed = " ".join(words[:length])
        for spelling in (typed, typed.rstrip(_PUNCTUATION_AFTER_A_NAME), typed.removesuffix("'s")):
            # Two names may differ only in case, so the exact one is tried first.
            if spelling in names:
                return Named(names.index(spelling) + 1, list(words[length:]))
            for seat, name in enumerate(names, 1):
                if name_key(name) == name_key(spelling):
                    return Named(seat, list(words[length:]))
    return None


def by_number_or_name(names: Sequence[str], words: Sequence[str]) -> Named | None:
    """Return the seat that the words begin with, as a number or as a whole name, if they do."""
    numbers = [str(seat) for seat in range(1, len(names) + 1)]
    if words and words[0] in numbers:
        return Named(int(words[0]), list(words[1:]))
    return by_whole_name(names, words)


def read_seat(names: Sequence[str], words: Sequence[str]) -> Named:
    """Return the seat that the words begin with, or raise BadInput. The start of just one name will do."""
    if named := by_number_or_name(names, words):
        return named
    start = name_key(words[0])
    fitting = [seat for seat, name in enumerate(names, 1) if start and name_key(name).startswith(start)]
    if len(fitting) == 1:
        return Named(fitting[0], list(words[1:]))
    raise BadInput(f"Who is {quoted(words[0])}? Name {join_list(names, 'or')}, or give the number of a seat.")
