"""This module draws small charts out of block characters."""

from collections.abc import Sequence

# These fill from one to eight eighths of a cell.
_BLOCKS = "▁▂▃▄▅▆▇█"
_EIGHTHS_PER_CELL = len(_BLOCKS)
_MIDDLE_BLOCK = "▄"


def sparkline(values: Sequence[int | None], from_zero: bool = False) -> str:
    """Draw the values as one line of blocks, with a dot for each None.

    The scale runs from the least value to the greatest. With `from_zero`, it also takes in 0 and 1.
    """
    on_scale = [value for value in values if value is not None]
    if from_zero:
        on_scale += [0, 1]
    low = min(on_scale, default=0)
    high = max(on_scale, default=0)
    return "".join(_sparkline_block(value, low, high) for value in values)


def _sparkline_block(value: int | None, low: int, high: int) -> str:
    if value is None:
        return "·"
    if high == low:
        return _MIDDLE_BLOCK
    tallest = len(_BLOCKS) - 1
    return _BLOCKS[(value - low) * tallest // (high - low)]


def bar(value: float, most: float, width: int) -> str:
    """Draw a horizontal bar, on a scale on which the value `most` is `width` cells long."""
    if not most:
        return ""
    return "█" * round(value / most * width)


def area_chart(values: Sequence[int], top: int, width: int, height: int) -> list[str]:
    """Draw the values from left to right as a filled chart, beside an axis that runs from 0 to `top`.

    The chart has `height` lines. If there are more than `width` values, it shows an even sample of them.
    """
    heights_in_eighths = [round(value * height * _EIGHTHS_PER_CELL / top) for value in _sample(values, width)]
    axis_labels = {height - 1: str(top), 0: "0"}
    lines = []
    for row in reversed(range(height)):
        eighths_below = row * _EIGHTHS_PER_CELL
        blocks = "".join(_filled_cell(eighths - eighths_below) for eighths in heights_in_eighths)
        label = axis_labels.get(row, "")
        lines.append(f"{label:>4} │{blocks.rstrip()}")
    return lines


def _sample(values: Sequence[int], most: int) -> list[int]:
    """Pick at most this many of the values, evenly spaced from the first to the last."""
    size = min(most, len(values))
    last_index = len(values) - 1
    steps = max(1, size - 1)
    return [values[step * last_index // steps] for step in range(size)]


def _filled_cell(eighths: int) -> str:
    """Return the character that fills this many eighths of a cell, as far as a cell can be filled."""
    if eighths <= 0:
        return " "
    return _BLOCKS[min(eighths, _EIGHTHS_PER_CELL) - 1]
