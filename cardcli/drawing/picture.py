"""This module measures, cuts and arranges pictures, which are made of styled text.

A picture is a list of lines, and a line is a list of spans. A span is a pair of a style's name and some text. Widths
are in terminal cells, and a wide character such as 李 takes two.

A style may end in `@` and a target, as in "faint@chance". The target is the answer that a person gives by clicking on
the span, or by moving to it with the arrow keys.

Pictures are plain lists and not rich's renderables, because prompt_toolkit redraws them at every key, and because the
first prompt should not wait for rich to be imported. Likewise wcwidth is imported only inside the functions that need
it, so that a game on a pipe, which measures next to nothing, doesn't wait for it.
"""

import functools
import operator
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

Span = tuple[str, str]
Line = list[Span]
Picture = list[Line]

# These join emoji, or change their look or skin tone. Terminals disagree on how wide the result is.
_EMOJI_MODIFIERS = re.compile("[\u200d\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]")

_text_of_span = operator.itemgetter(1)


def without_emoji_modifiers(text: str) -> str:
    """Remove the characters that modify emoji, so that the text has the same width on every terminal."""
    return _EMOJI_MODIFIERS.sub("", text)


@functools.lru_cache(maxsize=2048)
def text_width(text: str) -> int:
    """Return the width of the text."""
    if text.isascii():
        return len(text)
    import wcwidth

    return wcwidth.width(without_emoji_modifiers(text), control_codes="ignore")


def line_width(line: Line) -> int:
    """Return the width of a line."""
    # Every redraw measures every line, and `map` is faster than a loop.
    return sum(map(text_width, map(_text_of_span, line)))


def clip_text(text: str, width: int) -> str:
    """Return as much of the start of the text as fits in the width."""
    if text_width(text) <= width:
        return text
    import wcwidth

    return wcwidth.clip(without_emoji_modifiers(text), 0, max(0, width), control_codes="ignore")


@functools.lru_cache(maxsize=512)
def align_left(text: str, width: int) -> str:
    """Cut or pad the text to exactly this width, aligned to the left."""
    import wcwidth

    return wcwidth.ljust(without_emoji_modifiers(clip_text(text, width)), width, control_codes="ignore")


@functools.lru_cache(maxsize=512)
def align_right(text: str, width: int) -> str:
    """Cut or pad the text to exactly this width, aligned to the right."""
    import wcwidth

    return wcwidth.rjust(without_emoji_modifiers(clip_text(text, width)), width, control_codes="ignore")


def wrap(text: str, width: int) -> list[str]:
    """Break the text at its spaces into lines that fit the width. Each keeps the indent, up to half of the width."""
    if text_width(text) <= width:
        return [text]
    import wcwidth

    indent_length = len(text) - len(text.lstrip())
    indent = text[: min(indent_length, width // 2)]
    lines = wcwidth.wrap(
        " ".join(text.split()),
        max(1, width),
        initial_indent=indent,
        subsequent_indent=indent,
        line_break="ascii",
        break_on_hyphens=False,  # The name of a box, an option or a path must stay whole.
        control_codes="ignore",
    )
    if not lines:
        return [""]
    return lines


def wrap_span(span: Span, width: int) -> Picture:
    """Break a span at its spaces into lines that fit the width."""
    style, text = span
    return [[(style, part)] for part in wrap(text, width)]


def padded(line: Line, width: int) -> Line:
    """Add spaces to the end of a line to bring it up to the width."""
    return [*line, ("", " " * (width - line_width(line)))]


def clip_line(line: Line, width: int) -> Line:
    """Return as much of the start of a line as fits in the width."""
    if line_width(line) <= width:
        return line
    kept: Line = []
    room = width
    for style, text in line:
        fitting_text = clip_text(text, room)
        kept.append((style, fitting_text))
        room -= text_width(fitting_text)
    return kept


def spread(start: Line, end: Line, width: int) -> Line:
    """Return a line of this width with `start` at its left and `end` at its right, and at least a space between."""
    end_column = max(width - line_width(end), line_width(start) + 1)
    return [*padded(start, end_column), *end]


def beside(pictures: Iterable[Picture], gap: int = 1) -> Picture:
    """Join pictures side by side, with their tops level and `gap` cells between them. Empty pictures are skipped."""
    parts = [picture for picture in pictures if picture]
    height = max(map(len, parts), default=0)
    joined: Picture = [[] for _ in range(height)]
    for part_number, part in enumerate(parts):
        width = max(map(line_width, part))
        for row, joined_line in enumerate(joined):
            if part_number > 0:
                joined_line.append(("", " " * gap))
            line = part[row] if row < len(part) else []
            joined_line.extend(padded(line, width))
    return joined


def with_target(line: Line, target: str) -> Line:
    """Give every span of a line this target, so that a click or an arrow key can pick the line as that answer."""
    return [(f"{style}@{target}", text) for style, text in line]


def targets(lines: Picture) -> dict[str, tuple[int, int]]:
    """Return each target in a picture, with the row and the column where it first appears."""
    places: dict[str, tuple[int, int]] = {}
    for row, line in enumerate(lines):
        for index, (style, _) in enumerate(line):
            target = style.partition("@")[2]
            if target and target not in places:
                column = line_width(line[:index])
                places[target] = (row, column)
    return places


def next_target_sideways(places: Mapping[str, tuple[int, int]], start: str, by: int) -> str:
    """Return the target that a sideways arrow key moves to from the target `start`.

    `places` holds the row and column of each target, and `by` is 1 for right or -1 for left. The move goes to the next
    column, and there to the nearest row. If no target lies on that side, `start` is returned.
    """
    start_row, start_column = places.get(start, (0, 0))
    distances = {}
    for target, (row, column) in places.items():
        columns_ahead = (column - start_column) * by
        if columns_ahead > 0:
            distances[target] = (columns_ahead, abs(row - start_row))
    return min(distances, key=lambda target: distances[target], default=start)


@functools.cache
def load_faces(file: str) -> dict[str, list[str]]:
    """Read the drawings of cards or dice from a file in `faces/`, and return the rows of each by its name.

    In the file, each drawing stands under a line that names it, and a blank line separates it from the next.
    """
    text = (Path(__file__).parent / "faces" / file).read_text("utf-8")
    drawings = {}
    for block in text.strip().split("\n\n"):
        name, *rows = block.splitlines()
        drawings[name] = rows
    return drawings


def framed(rows: list[str], style: str, edge: str = "") -> Picture:
    """Turn the rows of a drawing into a picture, with `style` for its inside and the style `edge` for its border."""
    picture: Picture = [[(edge, rows[0])]]
    for row in rows[1:-1]:
        picture.append([(edge, row[0]), (style, row[1:-1]), (edge, row[-1])])
    picture.append([(edge, rows[-1])])
    return picture
