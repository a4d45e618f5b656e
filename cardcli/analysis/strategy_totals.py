"""This module adds up what one strategy has done in the games of a simulation, and reports on it."""

from collections import Counter
from collections.abc import Sequence

from cardcli.analysis.distribution import Distribution, WinShares
from cardcli.core.figures import WIN_COLUMN, Columns, Figures, Report, SimulationTotals
from cardcli.core.game import Result, State
from cardcli.core.rules import Rules
from cardcli.core.setup import Setup


class StrategyTotals:
    """StrategyTotals holds the running figures of one strategy.

    A metric is a column of the games' rows that is summed up, such as the score. When several strategies play the same
    seeds, each after the first is also compared with the first, game by game.
    """

    def __init__(
        self, name: str, setup: Setup[Rules], figures: Figures[Rules, State, Result], has_rivals: bool
    ) -> None:
        self._name = name
        self._setup = setup
        self._figures = figures
        self._games = 0
        self._counts: Counter[str] = Counter()  # The game chooses what to count, such as bonuses or draws.
        self._metrics = {metric: Distribution() for metric in figures.metrics}
        main_metric = figures.metrics[0]
        self._differences = {main_metric: Distribution()}
        if has_rivals:
            self._metrics[WIN_COLUMN] = WinShares()
            self._differences[WIN_COLUMN] = WinShares()

    def add(self, columns: Columns, seeds: Sequence[int]) -> None:
        """Count a batch of the strategy's games."""
        for metric, distribution in self._metrics.items():
            distribution.add(columns[metric], seeds)
        self._counts.update(self._figures.counts(self._setup, columns))
        self._games += len(seeds)

    def add_differences(self, columns: Columns, first_strategy: Columns, seeds: Sequence[int]) -> None:
        """Count by how much each game of a batch was above the first strategy's game with the same seed."""
        for metric, distribution in self._differences.items():
            pairs = zip(columns[metric], first_strategy[metric], strict=True)
            differences = [None if own is None or other is None else own - other for own, other in pairs]
            distribution.add(differences, seeds)

    def report(self, with_differences: bool) -> Report:
        """Return the strategy's figures as data, and the game's own remarks on them as lines."""
        metrics = {metric: distribution.summary() for metric, distribution in self._metrics.items()}
        facts = Report({}, [])
        if self._games:
            facts = self._figures.facts(self._setup, SimulationTotals(self._games, self._counts, metrics))
        data = {"strategy": self._name, "metrics": metrics, **facts.data}
        if with_differences:
            for metric, distribution in self._differences.items():
                summary = distribution.summary()
                key = "win_difference" if metric == WIN_COLUMN else "difference"
                data[key] = {"mean": summary["mean"], "sd": summary["sd"], "ci95": summary["ci95"]}
        return Report(data, facts.lines)
