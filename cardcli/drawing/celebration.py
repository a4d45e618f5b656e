"""This module animates a headline, with sparks that burst out from it on every side."""

from collections.abc import Iterator

from cardcli.drawing.picture import Line, Picture

_FRAME_COUNT = 10
_SPARK_STYLES = ("second", "good", "first", "red")
_SPARKS = "★ · ✦ · "

# These are measured in terminal cells.
_MAX_WIDTH = 79
_ROOM_AROUND_SPACED_LETTERS = 12  # The letters are spaced out only if more than this is left over.
_GAP = 2  # This separates the headline from the sparks on each side.
_FIRST_REACH = 2  # The sparks reach this far to each side in the first frame.
_REACH_PER_FRAME = 3
_MAX_REACH = 17


def frames(headline: str, width: int) -> Iterator[Picture]:
    """Yield each frame of the animation. A frame has three lines, centred in a window of this width."""
    width = min(width, _MAX_WIDTH)
    if 2 * len(headline) + _ROOM_AROUND_SPACED_LETTERS < width:
        headline = " ".join(headline)
    gap = " " * _GAP
    text = gap + headline + gap
    room_each_side = (width - len(text)) // 2

    for frame in range(_FRAME_COUNT):
        reach = min(_FIRST_REACH + _REACH_PER_FRAME * frame, _MAX_REACH, room_each_side)
        reach = max(0, reach)
        line_width = len(text) + 2 * reach
        indent = ("", " " * max(0, (width - line_width) // 2))
        side = _sparks(reach, phase=frame)
        yield [
            [indent, *_sparks(line_width, phase=frame + 1)],
            [indent, *side, ("good", text), *reversed(side)],
            [indent, *_sparks(line_width, phase=frame + 2)],
        ]


def _sparks(length: int, phase: int) -> Line:
    """Return a row of sparks. Each step of the phase moves their colours along by one cell, and their shapes by two."""
    line = []
    for column in range(length):
        # A spark and the space after it share a colour.
        colour_number = (column + phase) // 2
        style = _SPARK_STYLES[colour_number % len(_SPARK_STYLES)]
        spark = _SPARKS[(column + 2 * phase) % len(_SPARKS)]
        line.append((style, spark))
    return line
