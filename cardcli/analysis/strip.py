"""This module draws the strip of a shared game: a row of marks that show how well each turn was played.

A mark tells only what the turn's moves cost against the best ones, so it gives away no dice or cards. The costs are
those of `Costs.by_turn`, in which None is a cost that is not known.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from cardcli.drawing.words import counted

_MARKS_IN_A_ROW = 15  # A phone's chat can show about this many on one line.
_MOST_MARKS = 60  # In a longer game, each mark stands for several turns.
_SMALL_COST = 1
_LARGE_COST = 5


class Marks(NamedTuple):
    """Marks holds the character for each kind of turn."""

    perfect: str
    close: str
    slip: str
    blunder: str
    unknown: str


# These differ in shape, and not only in colour.
PICTURE_MARKS = Marks(perfect="⭐", close="✅", slip="➖", blunder="❌", unknown="❔")

# Chats take a pair of *, _ or ~ for formatting, and would swallow them.
ASCII_MARKS = Marks(perfect="+", close="=", slip="-", blunder="x", unknown="?")


def strip_of(costs: Sequence[float | None], marks: Marks) -> str:
    """Return a mark for each turn, or "" if no cost is known. A mark that stands for several turns shows the worst."""
    if all(cost is None for cost in costs):
        return ""
    step = _turns_per_mark(costs)
    return "".join(_mark_for(costs[start : start + step], marks) for start in range(0, len(costs), step))


def strip_lines(costs: Sequence[float | None], marks: Marks, turn_name: str) -> list[str]:
    """Return the strip in rows of even length, and then a line that puts it into words. With no strip, return none."""
    strip = strip_of(costs, marks)
    if not strip:
        return []
    row_count = math.ceil(len(strip) / _MARKS_IN_A_ROW)
    row_length = math.ceil(len(strip) / row_count)
    lines = [strip[start : start + row_length] for start in range(0, len(strip), row_length)]

    known = [cost for cost in costs if cost is not None]
    turns = f"{turn_name.capitalize()}s"
    if len(known) == len(costs):
        lines.append(f"{turns} without a mistake: {known.count(0):,} of {len(known):,}.")
    else:
        lines.append(f"{turns} without a mistake: {known.count(0):,} of the {len(known):,} with exact odds.")
    if _turns_per_mark(costs) > 1:
        lines.append(f"Each mark is the worst of {counted(_turns_per_mark(costs), turn_name)}.")
    return lines


def _turns_per_mark(costs: Sequence[float | None]) -> int:
    return math.ceil(len(costs) / _MOST_MARKS)


def _mark_for(costs: Sequence[float | None], marks: Marks) -> str:
    known = [cost for cost in costs if cost is not None]
    if not known:
        return marks.unknown
    worst = max(known)
    if worst == 0:
        return marks.perfect
    if worst < _SMALL_COST:
        return marks.close
    if worst < _LARGE_COST:
        return marks.slip
    return marks.blunder
