"""Pictures made of styled text, measured in terminal cells.

They are plain lists, not rich renderables: prompt_toolkit redraws them on every key, and the first prompt
should not wait for rich to be imported. A game on a pipe measures next to nothing, and doesn't wait for wcwidth.
"""

import functools
import operator
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

Span = tuple[str, str]  # a style name, perhaps with @ and a target, and its text
Line = list[Span]
Picture = list[Line]

# Terminals disagree on how wide these make an emoji, so a picture leaves them out.
_JOINERS = re.compile("[\u200d\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]")
_TEXT = operator.itemgetter(1)


def unjoined(text: str) -> str:
    return _JOINERS.sub("", text)


@functools.lru_cache(maxsize=2048)
def cells(text: str) -> int:
    if text.isascii():
        return len(text)
    import wcwidth

    return wcwidth.width(unjoined(text), control_codes="ignore")


def width_of(line: Line) -> int:
    return sum(map(cells, map(_TEXT, line)))


def clip(text: str, width: int) -> str:
    if cells(text) <= width:
        return text
    import wcwidth

    return wcwidth.clip(unjoined(text), 0, max(0, width), control_codes="ignore")


@functools.lru_cache(maxsize=512)
def left(text: str, width: int) -> str:
    import wcwidth

    return wcwidth.ljust(unjoined(clip(text, width)), width, control_codes="ignore")


@functools.lru_cache(maxsize=512)
def right(text: str, width: int) -> str:
    import wcwidth

    return wcwidth.rjust(unjoined(clip(text, width)), width, control_codes="ignore")


def padded(line: Line, width: int) -> Line:
    return [*line, ("", " " * (width - width_of(line)))]


def clipped(line: Line, width: int) -> Line:
    if width_of(line) <= width:
        return line
    kept: Line = []
    for style, text in line:
        kept.append((style, fitting := clip(text, width)))
        width -= cells(fitting)
    return kept


def spread(start: Line, end: Line, width: int) -> Line:
    """Two things at the two ends of a line."""
    return [*padded(start, max(width - width_of(end), width_of(start) + 1)), *end]


def beside(pictures: Iterable[Picture], gap: int = 1) -> Picture:
    parts = [part for part in pictures if part]
    rows: Picture = [[] for _ in range(max(map(len, parts), default=0))]
    for number, part in enumerate(parts):
        width = max(map(width_of, part))
        for index, row in enumerate(rows):
            row += [("", " " * gap)] if number else []
            row += padded(part[index] if index < len(part) else [], width)
    return rows


def aimed(line: Line, target: str) -> Line:
    """A line that a click or an arrow key can point at, to give that answer."""
    return [(f"{style}@{target}", text) for style, text in line]


def targets(lines: Picture) -> dict[str, tuple[int, int]]:
    """The row and column where each begins."""
    found: dict[str, tuple[int, int]] = {}
    for row, line in enumerate(lines):
        for place, (style, _) in enumerate(line):
            if (target := style.partition("@")[2]) and target not in found:
                found[target] = row, width_of(line[:place])
    return found


def across(places: Mapping[str, tuple[int, int]], start: str, by: int) -> str:
    """The nearest target in the next column to the right (1) or left (-1), or `start` if there is none."""
    row, column = places.get(start, (0, 0))
    beyond = {each: (abs(x - column), abs(y - row)) for each, (y, x) in places.items() if (x - column) * by > 0}
    return min(beyond, key=beyond.__getitem__, default=start)


def wrap(text: str, width: int) -> list[str]:
    """Break a line at its spaces, keeping its indent."""
    if cells(text) <= width:
        return [text]
    import wcwidth

    indent = text[: min(len(text) - len(text.lstrip()), width // 2)]
    lines = wcwidth.wrap(
        " ".join(text.split()),
        max(1, width),
        initial_indent=indent,
        subsequent_indent=indent,
        line_break="ascii",
        break_on_hyphens=False,  # a box's name, an option or a path stays whole
        control_codes="ignore",
    )
    return lines or [""]


@functools.cache
def faces(file: str) -> dict[str, list[str]]:
    """The drawings in a file of package data, each under a line that names it."""
    blocks = (Path(__file__).parent / "faces" / file).read_text("utf-8").strip().split("\n\n")
    return {name: rows for name, *rows in map(str.splitlines, blocks)}


def framed(rows: list[str], style: str, edge: str = "") -> Picture:
    """A face whose inside and border each have a style."""
    inside: Picture = [[(edge, row[0]), (style, row[1:-1]), (edge, row[-1])] for row in rows[1:-1]]
    return [[(edge, rows[0])], *inside, [(edge, rows[-1])]]
