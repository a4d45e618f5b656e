"""This module reads an entry for a score card, which is a box, perhaps with its points.

The points may follow the box or come before it, as in `fours 12`, `fours = 12` and `12 fours`. A box may also be struck
out as on paper, which means 0 points: `yahtzee -`, `yahtzee x` or `strike out yahtzee`.

A custom card may have a name that looks like any of these, such as `lucky 7` or `strike`. The name then wins.
All text here is in lower case, with single spaces.
"""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from cardcli.errors import BadInput
from cardcli.games.yahtzee.input.boxes import box_named, boxes_like, read_box
from cardcli.games.yahtzee.model.card import folded
from cardcli.games.yahtzee.model.rules import Rules

# This matches `chance 21`, `chance for 21`, `chance +21`, `chance = 21` and `fh25`.
_POINTS_AFTER = re.compile(
    r"""
    (?P<name>.*?\S)
    (?:
        [ ]? [=:] [ ]?        # The points follow an equals sign or a colon.
        | [ ] (?:for[ ])? \+?  # Or they follow a space, and perhaps `for` or a plus sign.
        | (?<=[^\W\d])        # Or they follow a letter directly. The class is any word character but a digit.
    )
    (?P<points>[0-9]{1,5})
    """,
    re.VERBOSE,
)
# This matches `21 chance`, `21 in chance` and `21 for chance`.
_POINTS_BEFORE = re.compile(r"\+?(?P<points>[0-9]{1,5}) (?:in |for )?(?P<name>.+)")

_DASHES = "-‐‑‒–—―−"
_NEGATIVE_POINTS = re.compile(rf"(?P<name>.+?)[{_DASHES}](?P<points>[0-9]{{1,5}})")

# One of these before or after a box's name strikes the box out.
_STRIKE_MARKS = frozenset(_DASHES + "_/\\×✕✖✗✘❌∅")
# These characters draw a line through the letter before them.
_LINES_THROUGH_A_LETTER = frozenset("\u0335\u0336\u0337\u0338")
_STRIKE_VERB = "(?:strike|scratch|cross)"
_STRIKES_IN_WORDS = (
    re.compile(rf"{_STRIKE_VERB}(?:[ -]?(?:out|off))?(?::? (?P<name>.+?))?(?: out| off)?(?: for 0| 0)?"),
    re.compile(r"(?P<name>.+?)[ =:(\[]+x"),
    re.compile(r"x (?P<name>.+)"),
)


class Entry(NamedTuple):
    """An Entry is what a player writes on a score card."""

    box: str
    points: int | None  # This is None if only the box was typed.


def read_entry(rules: Rules, text: str, commands: Sequence[str] = ()) -> Entry:
    """Return the box and the points that the text means, or raise BadInput, which may suggest one of the `commands`."""
    name, points = split_off_points(rules, text)
    if not name:
        raise BadInput("Strike out which box? Name it.")
    negative = _NEGATIVE_POINTS.fullmatch(name)
    if negative and boxes_like(rules, negative["name"]) and not boxes_like(rules, name):
        raise BadInput("Points can't be negative. Type them with no dash, or a dash alone to strike the box out.")
    return Entry(read_box(rules, name, commands), points)


def split_off_points(rules: Rules, text: str) -> tuple[str, int | None]:
    """Split an entry into the text that names its box, and its points, which are None if it gives none."""
    after = _POINTS_AFTER.fullmatch(text)
    if after and boxes_like(rules, after["name"]) and not _is_number_part_of_name(rules, text, after["name"]):
        return after["name"], int(after["points"])

    struck_name = _name_struck_out(rules, text)
    if struck_name is not None:
        return struck_name, 0

    # In `3 of a kind` and `2 pairs`, the number is part of the name.
    before = _POINTS_BEFORE.fullmatch(text)
    if before and boxes_like(rules, before["name"]) and not boxes_like(rules, text):
        return before["name"], int(before["points"])
    return text, None


def _is_number_part_of_name(rules: Rules, text: str, before_number: str) -> bool:
    """Tell whether the number that ends the text belongs to a box's name or label, as it may on a custom card."""
    # If a box is named `run5`, then `run5` is that box, and not 5 points in a box named `run`.
    if text in rules.boxes:
        return True
    # `chance 21` is 21 points in the box named `chance`, even if some box is labelled `Chance 21`.
    if before_number in rules.boxes:
        return False
    # `lucky 7` is a whole name if a box is labelled `Lucky 7`, or named `lucky-7`.
    return box_named(rules, text) is not None


def _name_struck_out(rules: Rules, text: str) -> str | None:
    """Return the name that the text strikes out, or None if it is no strike. A verb such as `strike` alone gives ""."""
    if any(text in (box, rules.label(box).lower()) for box in rules.boxes):
        return None

    name = _without_punctuation_at_ends(text)
    if not name:
        return None
    punctuation = unicodedata.normalize("NFKC", text.replace(name, "", 1))
    has_mark = not _STRIKE_MARKS.isdisjoint(punctuation) or not _LINES_THROUGH_A_LETTER.isdisjoint(text)
    name_after_words = _name_struck_out_in_words(rules, name)
    if name_after_words is not None:
        return name_after_words
    return name if has_mark else None


def _without_punctuation_at_ends(text: str) -> str:
    """Remove from both ends of the text any marks, and whatever else is ignored when names are compared."""
    punctuation = [char for char in set(text) if char in _STRIKE_MARKS or char == "=" or not folded(char)]
    return text.strip("".join(punctuation))


def _name_struck_out_in_words(rules: Rules, text: str) -> str | None:
    """Return the name that the text strikes out with a verb or the letter x, or None if it does not."""
    if box_named(rules, text):
        return None
    for pattern in _STRIKES_IN_WORDS:
        if match := pattern.fullmatch(text):
            name = match["name"] or ""
            # On a card that has a box named `crossfire`, `cross` is the start of that name.
            is_start_of_a_name = bool(boxes_like(rules, text)) and not boxes_like(rules, name)
            return None if is_start_of_a_name else name
    return None
