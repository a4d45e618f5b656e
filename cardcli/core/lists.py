"""This module splits a list that a person typed or pasted into words. Cards, dice and boxes are all read through it."""

import re
from collections.abc import Callable

from cardcli.drawing.words import quoted
from cardcli.errors import BadInput

QUOTES = "\"'`´‘’‚“”„«»"

_BRACKETS = "()[]{}<>"
_SEPARATORS = ",;|&，、"
_DASHES = "‐‑‒–—−"
_INVISIBLE = "\u200b\u200e\u200f\ufe0e\ufe0f\ufeff"

_SIMPLIFY_PUNCTUATION = str.maketrans(
    dict.fromkeys(QUOTES + _BRACKETS + _SEPARATORS, " ") | dict.fromkeys(_DASHES, "-") | dict.fromkeys(_INVISIBLE, "")
)


def split_list(text: str, has_between: Callable[[str, str], bool] = lambda low, high: False) -> list[str]:
    """Return the words of a list, without the brackets, quotes, commas, dashes and "and" around them.

    `has_between(low, high)` tells whether some other value lies between two words. If two such words are joined by a
    dash, they may be meant as a range, so BadInput is raised.
    """
    simplified = text.translate(_SIMPLIFY_PUNCTUATION).strip().removesuffix(".")
    found = []
    for word in simplified.split():
        if re.fullmatch("-[0-9]+", word):
            # A negative number keeps its sign, so that the caller can refuse it.
            found.append(word)
            continue
        parts = [part for part in word.split("-") if part and part.lower() != "and"]
        if len(parts) == 2:
            low, high = parts
            if has_between(low, high):
                raise BadInput(f"{quoted(word)} could be {low} and {high}, or {low} to {high}. Write each one out.")
        found.extend(parts)
    return found
