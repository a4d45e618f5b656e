"""The distribution of a whole number over many games, in memory that doesn't grow with them."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from cardcli.core.figures import Json

_Z95 = 1.959964
_PERCENTILES = (1, 5, 25, 50, 75, 95, 99)
_EXACT_VALUES = 20_000  # with more different values than this, percentiles keep three digits
_BINS = 14


def _three_digits(value: int) -> int:
    step: int = 10 ** max(0, len(str(abs(value))) - 3)
    return (value + step // 2) // step * step


class Distribution:
    """Sums are whole numbers, so the figures don't depend on how the games were split into batches."""

    def __init__(self) -> None:
        self.games = self._sum = self._squares = 0
        self.least: tuple[int, int] | None = None  # a value, and the seed of the first game that had it
        self.most: tuple[int, int] | None = None
        self._counts: Counter[int] = Counter()
        self._exact = True

    def add(self, values: Sequence[int | None], seeds: Sequence[int]) -> None:
        """None stays out, as the length of a game that never ends does."""
        counts = Counter({value: games for value, games in Counter(values).items() if value is not None})
        if not counts:
            return
        self.games += counts.total()
        self._sum += sum(value * games for value, games in counts.items())
        self._squares += sum(value * value * games for value, games in counts.items())
        low, high = min(counts), max(counts)
        if self.least is None or low < self.least[0]:
            self.least = (low, seeds[values.index(low)])
        if self.most is None or high > self.most[0]:
            self.most = (high, seeds[values.index(high)])
        if self._exact:
            self._counts.update(counts)
            if len(self._counts) <= _EXACT_VALUES:
                return
            counts, self._counts, self._exact = self._counts, Counter(), False
        for value, games in counts.items():
            self._counts[_three_digits(value)] += games

    def summary(self) -> Json:
        """The figures, each None if too few games counted."""
        games = self.games
        mean = self._sum / games if games else None
        sd = math.sqrt((games * self._squares - self._sum**2) / (games * (games - 1))) if games > 1 else None
        margin = None if sd is None else _Z95 * sd / math.sqrt(games)
        percentiles = self._percentiles()
        return {
            "count": games,
            "mean": mean,
            "sd": sd,
            "ci95": None if mean is None or margin is None else [mean - margin, mean + margin],
            "median": percentiles.get("50"),
            "min": self.least and self.least[0],
            "max": self.most and self.most[0],
            "min_seed": self.least and self.least[1],
            "max_seed": self.most and self.most[1],
            "percentiles": percentiles,
            "histogram": self._histogram(percentiles) if games else [],
        }

    def _percentiles(self) -> dict[str, int]:
        """For each share, the smallest value that so many games don't exceed."""
        if not self.least or not self.most:
            return {}
        values = sorted(self._counts)
        below = list(accumulate(100 * self._counts[value] for value in values))
        found = {str(share): values[bisect_left(below, share * self.games)] for share in _PERCENTILES}
        return {share: min(max(value, self.least[0]), self.most[0]) for share, value in found.items()}

    def _histogram(self, percentiles: dict[str, int]) -> list[dict[str, int]]:
        """Bins of one round width, and a last one that holds the long tail."""
        low, high = min(self._counts), max(self._counts)
        usual = percentiles["99"] if percentiles["99"] - low <= 3 * (percentiles["95"] - low) else percentiles["95"]
        rough = max(1, -(-(usual - low + 1) // _BINS))
        unit = 10 ** (len(str(rough)) - 1)
        width = next(size for size in (unit, 2 * unit, 5 * unit // 2, 5 * unit, 10 * unit) if size >= rough)
        first = low // width
        last = min(high // width, max(first, usual // width) + 1)
        bins: Counter[int] = Counter()
        for value, games in self._counts.items():
            bins[min(value // width, last)] += games
        return [
            {
                "from": at * width,
                "to": max(high if at == last else 0, (at + 1) * width - 1),
                "games": bins[at],
            }
            for at in range(first, last + 1)
        ]


class Shares(Distribution):
    """Shares of a win, counted in such small parts that every tie is a whole number of them."""

    _PARTS = math.lcm(*range(1, 9))

    def add(self, values: Sequence[float | None], seeds: Sequence[int]) -> None:
        super().add([None if value is None else round(value * self._PARTS) for value in values], seeds)

    def summary(self) -> Json:
        def share(parts: float | None) -> float | None:
            return None if parts is None else parts / self._PARTS

        figures = super().summary()
        return figures | {
            **{key: share(figures[key]) for key in ("mean", "sd", "median", "min", "max")},
            "ci95": figures["ci95"] and list(map(share, figures["ci95"])),
            "percentiles": {key: share(parts) for key, parts in figures["percentiles"].items()},
            "histogram": [
                {"from": share(parts), "to": share(parts), "games": games}
                for parts, games in sorted(self._counts.items())
            ],
        }
