"""Lists as people type and paste them. The readers of cards, dice and boxes all begin here."""

import re
from collections.abc import Callable

from cardcli.drawing.words import quoted
from cardcli.errors import BadInput

QUOTES = "\"'`´‘’‚“”„«»"

_PLAIN = str.maketrans(
    dict.fromkeys(f"{QUOTES}()[]{{}}<>,;|&，、", " ")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("\u200b\u200e\u200f\ufe0e\ufe0f\ufeff", "")
)


def items(text: str, has_between: Callable[[str, str], bool] = lambda low, high: False) -> list[str]:
    """The words of a list, without the brackets, quotes, commas, dashes and "and" around them.

    Two words joined by a dash are refused if something lies between them, as they may be meant as a range.
    """
    plain, found = text.translate(_PLAIN).strip().removesuffix("."), []
    for word in plain.split():
        if re.fullmatch("-[0-9]+", word):  # a negative number, for the caller to refuse
            found.append(word)
            continue
        parts = [part for part in word.split("-") if part and part.lower() != "and"]
        if len(parts) == 2 and has_between(*parts):
            low, high = parts
            raise BadInput(f"{quoted(word)} could be {low} and {high}, or {low} to {high}. Write each one out.")
        found += parts
    return found
