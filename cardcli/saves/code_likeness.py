"""This module picks out what looks like a duel code, which tells a damaged code from a text that has none.

It goes by looks alone, so it can be wrong. It never decides which game is played: the checksum does that.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cardcli.saves.code_format import VERSION

_COMMAND = ("cardcli", "duel")
_WORD = re.compile("[^ ]+")

_SHORTEST_LIKELY_CODE = 15  # Hardly any code has fewer than 18 characters, but a damaged one may have lost some.
_LONG_AND_IN_ONE_CASE = re.compile(f"[0-9A-Z]{{{_SHORTEST_LIKELY_CODE},}}|[0-9a-z]{{{_SHORTEST_LIKELY_CODE},}}")
_RUN_OF_LETTERS_OR_DIGITS = re.compile("[A-Za-z]+|[0-9]+")
_FEWEST_RUNS = 4  # A code goes back and forth between letters and digits, unlike "holidayphotos2026".
_HEXADECIMAL = re.compile("[0-9A-Fa-f]+")


class _Group(NamedTuple):
    """A _Group is one word, or several in a row that may be the pieces of one code."""

    start: int
    words: list[str]
    follows_command: bool


class LikelyCode(NamedTuple):
    """A LikelyCode is a part of a text that looks like a code."""

    start: int  # This many letters and digits come before it.
    text: str
    is_announced: bool  # It follows the words "cardcli duel", or is the whole text, so it was surely meant as a code.


def likely_codes(text: str, is_taken: bytearray) -> Iterator[LikelyCode]:
    """Yield everything that looks like a code, in a text of ASCII letters, digits and spaces.

    A place is the number of letters and digits that come before. `is_taken` tells for each place whether it belongs to
    a code that has been found already. The words of those codes are passed over.
    """
    # A lone word that starts as a code does was meant as one, however little of it is left.
    if re.fullmatch(rf"{VERSION}\w*", text.strip()) and not any(is_taken):
        yield LikelyCode(0, text.strip(), is_announced=True)
        return

    for group in _groups(text, is_taken):
        joined = "".join(group.words)
        if group.follows_command and _has_letters_and_digits(joined):
            yield LikelyCode(group.start, joined, is_announced=True)
        elif len(joined) >= _SHORTEST_LIKELY_CODE:
            for part in _LONG_AND_IN_ONE_CASE.finditer(joined):
                if _looks_random(part[0]):
                    yield LikelyCode(group.start + part.start(), part[0], is_announced=False)
                    break


def _groups(text: str, is_taken: bytearray) -> Iterator[_Group]:
    group = _Group(0, [], follows_command=False)
    last_two_words = ("", "")
    place = 0
    for match in _WORD.finditer(text):
        word = match[0]
        follows_command = last_two_words == _COMMAND
        is_free = not any(is_taken[place : place + len(word)])
        goes_on = is_free and group.words and not follows_command and _may_be_pieces(group.words[-1], word)
        if not goes_on:
            yield group
            group = _Group(place, [], follows_command)
        if is_free:
            group.words.append(word)
        last_two_words = (last_two_words[1], word.lower())
        place += len(word)
    yield group


def _may_be_pieces(first: str, second: str) -> bool:
    """Tell whether two words may be a code that was wrapped, or was written in groups of one size."""
    if _could_be_a_whole_code(first) and _could_be_a_whole_code(second):
        return False
    if len(first) == len(second):
        return True
    return _has_letters_and_digits(first) and _has_letters_and_digits(second)


def _could_be_a_whole_code(word: str) -> bool:
    return word.startswith(VERSION) and len(word) >= _SHORTEST_LIKELY_CODE


def _has_letters_and_digits(word: str) -> bool:
    return word.isalnum() and not word.isalpha() and not word.isdigit()


def _looks_random(word: str) -> bool:
    """Tell whether letters and digits are jumbled as in a code. A chat's hexadecimal ids and hashes don't count."""
    if _HEXADECIMAL.fullmatch(word):
        return False
    return len(_RUN_OF_LETTERS_OR_DIGITS.findall(word)) >= _FEWEST_RUNS
