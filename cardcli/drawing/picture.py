"""Pictures made of styled text, measured in terminal cells.

They are plain lists, not rich renderables: prompt_toolkit redraws them on every key, and the first prompt
should not wait for rich to be imported.
"""

import functools
from collections.abc import Iterable
from pathlib import Path

Span = tuple[str, str]  # a style name and its text
Line = list[Span]
Picture = list[Line]

# Terminals disagree on how wide these make an emoji, so a picture leaves them out.
_JOINERS = dict.fromkeys([0x200D, 0xFE0E, 0xFE0F, *range(0x1F3FB, 0x1F400)])


def unjoined(text: str) -> str:
    return text.translate(_JOINERS)


def cells(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(map(_cell_width, unjoined(text)))


@functools.cache
def _cell_width(char: str) -> int:
    from wcwidth import wcwidth

    return max(0, int(wcwidth(char)))


def width_of(line: Line) -> int:
    return sum(cells(text) for _, text in line)


def clip(text: str, width: int) -> str:
    if cells(text) <= width:
        return text
    used = 0
    for end, char in enumerate(text):
        used += cells(char)
        if used > width:
            return text[:end]
    return text


def left(text: str, width: int) -> str:
    text = clip(text, width)
    return text + " " * (width - cells(text))


def right(text: str, width: int) -> str:
    text = clip(text, width)
    return " " * (width - cells(text)) + text


def padded(line: Line, width: int) -> Line:
    return [*line, ("", " " * (width - width_of(line)))]


def clipped(line: Line, width: int) -> Line:
    kept: Line = []
    for style, text in line:
        kept.append((style, clip(text, width - width_of(kept))))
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


def wrap(text: str, width: int) -> list[str]:
    """Break a line at its spaces, keeping its indent."""
    if cells(text) <= width:
        return [text]
    indent = text[: min(len(text) - len(text.lstrip()), width // 2)]
    lines = [indent]
    for word in text.split():
        joined = f"{lines[-1]} {word}" if lines[-1].strip() else indent + word
        if cells(joined) <= width or not lines[-1].strip():
            lines[-1] = joined
        else:
            lines.append(indent + word)
        while cells(lines[-1]) > width and len(lines[-1]) > 1:
            head = clip(lines[-1], width) or lines[-1][0]
            lines[-1:] = [head, lines[-1][len(head) :]]
    return lines


@functools.cache
def faces(file: str) -> dict[str, list[str]]:
    """The drawings in a file of package data, each under a line that names it."""
    blocks = (Path(__file__).parent / "faces" / file).read_text("utf-8").strip().split("\n\n")
    return {name: rows for name, *rows in map(str.splitlines, blocks)}


def framed(rows: list[str], style: str, edge: str = "") -> Picture:
    """A face whose inside and border each have a style."""
    inside: Picture = [[(edge, row[0]), (style, row[1:-1]), (edge, row[-1])] for row in rows[1:-1]]
    return [[(edge, rows[0])], *inside, [(edge, rows[-1])]]
