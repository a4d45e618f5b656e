"""This module sums up how a whole number, such as a score, is spread over many games.

The memory that it needs doesn't grow with the number of games.
"""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from cardcli.core.figures import Json

_Z_95 = 1.959964  # A 95% confidence interval reaches this many standard errors to each side of the mean.
_PERCENTILES = (1, 5, 25, 50, 75, 95, 99)
_MAX_EXACT_VALUES = 20_000  # With more different values than this, each is counted to three significant digits.
_SIGNIFICANT_DIGITS = 3
_HISTOGRAM_BINS = 14  # The bins are made wide enough that about this many hold the usual values.
_LONG_TAIL = 3  # A tail is long if the 99th percentile is over this many times as far from the least as the 95th is.

# A win is counted in this many parts, so that a tie among up to eight players gives each a whole number of them.
_PARTS_OF_A_WIN = math.lcm(*range(1, 9))


class _Extreme(NamedTuple):
    """An _Extreme is the least or the greatest value, with the seed of the first game that had it."""

    value: int
    seed: int


class Distribution:
    """A Distribution takes in the values of many games, a batch at a time, and gives their statistics.

    Its sums are whole numbers, so the figures don't depend on how the games were split into batches.
    """

    def __init__(self) -> None:
        self._games = 0
        self._sum = 0
        self._sum_of_squares = 0
        self._least: _Extreme | None = None
        self._greatest: _Extreme | None = None
        self._games_by_value: Counter[int] = Counter()
        self._is_rounding = False

    def add(self, values: Sequence[int | None], seeds: Sequence[int]) -> None:
        """Count the value of each game in a batch. Leave out a None, such as the length of a game that never ends."""
        batch = Counter({value: games for value, games in Counter(values).items() if value is not None})
        if not batch:
            return
        self._games += batch.total()
        self._sum += sum(value * games for value, games in batch.items())
        self._sum_of_squares += sum(value * value * games for value, games in batch.items())
        least = min(batch)
        if self._least is None or least < self._least.value:
            self._least = _Extreme(least, seeds[values.index(least)])
        greatest = max(batch)
        if self._greatest is None or greatest > self._greatest.value:
            self._greatest = _Extreme(greatest, seeds[values.index(greatest)])
        self._count_values(batch)

    def summary(self) -> Json:
        """Return the statistics. A figure is None if too few games have been counted to give it."""
        mean = self._sum / self._games if self._games else None
        standard_deviation = self._standard_deviation()
        interval = None
        if mean is not None and standard_deviation is not None:
            margin = _Z_95 * standard_deviation / math.sqrt(self._games)
            interval = [mean - margin, mean + margin]
        percentiles = self._percentiles()
        return {
            "count": self._games,
            "mean": mean,
            "sd": standard_deviation,
            "ci95": interval,
            "median": percentiles.get("50"),
            "min": self._least.value if self._least else None,
            "max": self._greatest.value if self._greatest else None,
            "min_seed": self._least.seed if self._least else None,
            "max_seed": self._greatest.seed if self._greatest else None,
            "percentiles": percentiles,
            "histogram": self._histogram(percentiles) if self._games else [],
        }

    def _count_values(self, batch: Counter[int]) -> None:
        """Count how many games had each value: exactly at first, and rounded once there are too many values."""
        if self._is_rounding:
            self._games_by_value.update(_with_rounded_values(batch))
            return
        self._games_by_value.update(batch)
        if len(self._games_by_value) > _MAX_EXACT_VALUES:
            self._games_by_value = _with_rounded_values(self._games_by_value)
            self._is_rounding = True

    def _standard_deviation(self) -> float | None:
        games = self._games
        if games < 2:
            return None
        return math.sqrt((games * self._sum_of_squares - self._sum**2) / (games * (games - 1)))

    def _percentiles(self) -> dict[str, int]:
        """Return, for each percentage, the smallest value that this share of the games don't exceed."""
        if self._least is None or self._greatest is None:
            return {}
        values = sorted(self._games_by_value)
        # These running totals are multiplied by 100, so that they can be compared with percentages in whole numbers.
        running_totals = list(accumulate(100 * self._games_by_value[value] for value in values))
        percentiles = {}
        for percent in _PERCENTILES:
            value = values[bisect_left(running_totals, percent * self._games)]
            # Rounding may have carried a value past the true extremes.
            percentiles[str(percent)] = min(max(value, self._least.value), self._greatest.value)
        return percentiles

    def _histogram(self, percentiles: dict[str, int]) -> list[dict[str, int]]:
        """Return bins of one round width that cover the usual values, and a last bin that holds any long tail."""
        least = min(self._games_by_value)
        greatest = max(self._games_by_value)
        has_long_tail = percentiles["99"] - least > _LONG_TAIL * (percentiles["95"] - least)
        greatest_usual = percentiles["95"] if has_long_tail else percentiles["99"]
        width = _bin_width(greatest_usual - least + 1)

        # Bin number n begins at n * width.
        first_bin = least // width
        last_usual_bin = max(first_bin, greatest_usual // width)
        last_bin = min(greatest // width, last_usual_bin + 1)
        games_by_bin: Counter[int] = Counter()
        for value, games in self._games_by_value.items():
            games_by_bin[min(value // width, last_bin)] += games

        bins = []
        for number in range(first_bin, last_bin + 1):
            bins.append({"from": number * width, "to": (number + 1) * width - 1, "games": games_by_bin[number]})
        bins[-1]["to"] = max(bins[-1]["to"], greatest)
        return bins


class WinShares(Distribution):
    """WinShares is the distribution of a player's share of each win: 1 for a win, 1/2 for a tie of two, and so on."""

    def add(self, values: Sequence[float | None], seeds: Sequence[int]) -> None:
        """Count the share of the win in each game of a batch."""
        parts = [None if share is None else round(share * _PARTS_OF_A_WIN) for share in values]
        super().add(parts, seeds)

    def summary(self) -> Json:
        """Return the statistics as shares of a win. The histogram has a bin for each share that occurred."""
        figures = super().summary()
        for key in ("mean", "sd", "median", "min", "max"):
            if figures[key] is not None:
                figures[key] /= _PARTS_OF_A_WIN
        if figures["ci95"] is not None:
            figures["ci95"] = [parts / _PARTS_OF_A_WIN for parts in figures["ci95"]]
        figures["percentiles"] = {key: parts / _PARTS_OF_A_WIN for key, parts in figures["percentiles"].items()}
        figures["histogram"] = []
        for parts, games in sorted(self._games_by_value.items()):
            share = parts / _PARTS_OF_A_WIN
            figures["histogram"].append({"from": share, "to": share, "games": games})
        return figures


def _with_rounded_values(games_by_value: Counter[int]) -> Counter[int]:
    """Return the same counts, with each value rounded to its significant digits."""
    rounded: Counter[int] = Counter()
    for value, games in games_by_value.items():
        step = 10 ** max(0, len(str(abs(value))) - _SIGNIFICANT_DIGITS)
        rounded[(value + step // 2) // step * step] += games
    return rounded


def _bin_width(span: int) -> int:
    """Return the least round width at which the bins cover a span: 1, 2, 2.5 or 5 times a power of ten."""
    # This division rounds up in whole numbers, because a wallet can be too large for a float.
    narrowest = max(1, (span + _HISTOGRAM_BINS - 1) // _HISTOGRAM_BINS)
    unit: int = 10 ** (len(str(narrowest)) - 1)
    round_widths = (unit, 2 * unit, 5 * unit // 2, 5 * unit, 10 * unit)
    return min(width for width in round_widths if width >= narrowest)
