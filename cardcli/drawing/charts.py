"""Small charts in text."""

from collections.abc import Sequence

_BLOCKS = "▁▂▃▄▅▆▇█"


def sparkline(values: Sequence[int | None], from_zero: bool = False) -> str:
    """None leaves a gap."""
    known = [value for value in values if value is not None] + [0, 1] * from_zero
    low, high = min(known, default=0), max(known, default=0)
    return "".join(
        "·" if value is None else _BLOCKS[(value - low) * 7 // (high - low) if high > low else 3] for value in values
    )


def bar(value: float, most: float, width: int) -> str:
    return "█" * round(value / most * width) if most else ""


def area(values: Sequence[int], top: int, width: int, height: int) -> list[str]:
    """The values from left to right, sampled to fit, on an axis from 0 to `top`."""
    columns = min(width, len(values))
    sampled = [values[place * (len(values) - 1) // max(1, columns - 1)] for place in range(columns)]
    eighths = [round(value * height * 8 / top) for value in sampled]
    labels = {height - 1: str(top), 0: "0"}
    return [
        f"{labels.get(row, ''):>4} │"
        + "".join((" " + _BLOCKS)[min(8, max(0, each - row * 8))] for each in eighths).rstrip()
        for row in reversed(range(height))
    ]
