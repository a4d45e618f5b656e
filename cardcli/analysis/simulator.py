"""Playing many games. Game i is the real game with seed + i, however the work is shared out."""

import pickle
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise

from cardcli import games
from cardcli.analysis.distribution import Distribution
from cardcli.core import rule_files
from cardcli.core.chance import seed_after
from cardcli.core.declaration import Declaration
from cardcli.core.figures import Batch, Columns, Figures, Json, Report
from cardcli.core.game import Player, Position, Result, State
from cardcli.core.options import check_number
from cardcli.core.rules import Rules
from cardcli.core.setup import Setup, seat_for
from cardcli.errors import BadInput, StrategyError
from cardcli.limits import MAX_GAMES, MAX_SEED
from cardcli.match.computers import blaming, computer
from cardcli.match.match import Match
from cardcli.match.new import new_setup, read_options
from cardcli.system.cache import Cache
from cardcli.system.workers import Workers, uninterrupted

_ENGINE_BATCH = 200

NameOrPlayer = str | Player[Position]


def name_of(strategy: NameOrPlayer) -> str:
    return strategy if isinstance(strategy, str) else getattr(strategy, "__name__", repr(strategy))


def _figures_of(declared: Declaration) -> Figures[Rules, State, Result]:
    if (figures := games.parts(declared).figures) is None:
        raise BadInput(f"{declared.title} has no figures to simulate.")
    return figures


def through_engine(setup: Setup[Rules], strategy: NameOrPlayer, seeds: Sequence[int], cache: Cache) -> Columns:
    """The strategy takes seat 1, and any other seat keeps its own."""
    game, row_of, (first, *others) = games.parts(setup.declared), _figures_of(setup.declared).row, setup.seats
    players = [computer(game, each, cache) for each in (strategy, *(seat.strategy for seat in others))]
    seats = (replace(first, strategy=name_of(strategy)), *others)
    rows = []
    for seed in seeds:
        match = Match(replace(setup, seed=seed, seats=seats))
        with blaming(match):
            for _ in match.run(players):
                pass
        rows.append(row_of(match.state))
    return {name: [row[name] for row in rows] for name in rows[0]}


@dataclass(frozen=True)
class Plan:
    setup: Setup[Rules]  # of the first game
    strategies: tuple[NameOrPlayer, ...]
    games: int
    cache: Cache

    def seeds(self, numbers: range) -> Sequence[int]:
        first = self.setup.seed
        if first + numbers.stop <= MAX_SEED:
            return range(first + numbers.start, first + numbers.stop)
        return [seed_after(first, number) for number in numbers]

    def play(self, numbers: range) -> list[Columns]:
        """The rows of some of the games, for each strategy."""
        seeds = self.seeds(numbers)
        return [
            batch.play(self.setup, seeds, self.cache)
            if (batch := self.fast_path(strategy))
            else through_engine(self.setup, strategy, seeds, self.cache)
            for strategy in self.strategies
        ]

    def for_workers(self) -> "Plan":
        try:
            pickle.dumps(self.strategies)
        except Exception:  # an object may refuse to be pickled in any way
            raise BadInput("With several jobs, a strategy must be a function at the top level of a module.") from None
        return replace(self, cache=Cache(self.cache.folder, self.cache.writable))

    def fast_path(self, strategy: NameOrPlayer) -> Batch[Rules] | None:
        return _figures_of(self.setup.declared).batches.get(strategy.lower()) if isinstance(strategy, str) else None

    def batch_size(self) -> int:
        return min(batch.size if batch else _ENGINE_BATCH for batch in map(self.fast_path, self.strategies))


def plan_for(
    rules: Rules,
    seed: int | None,
    given: Mapping[str, object],  # the game's own options
    strategies: Sequence[NameOrPlayer],
    count: int,
    cache: Cache,
) -> Plan:
    declared = rules.declared
    options, simulated = read_options(declared, given), {option.name: option for option in declared.simulated}
    for name, value in options.items():
        if name not in simulated:
            raise BadInput(f"A simulation of {declared.name} has no {name} to set.")
        check_number(simulated[name].what, value, 1, simulated[name].most_simulated)
    count = check_number("The number of games", count, 1, MAX_GAMES)
    setup = new_setup(rules, seed, [seat_for("Player", declared.default_strategy)], options)
    return Plan(setup, tuple(strategies) or (declared.default_strategy,), count, cache)


class _Account:
    """What one strategy has done so far."""

    def __init__(self, metrics: Sequence[str]) -> None:
        self.metrics = {name: Distribution() for name in metrics}
        self.counts: Counter[str] = Counter()
        self.lead = Distribution()  # over the first strategy, game by game


class Simulation:
    """Holds the figures of the games finished so far, so an interrupted run still has a report."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.figures, self.finished = plan, _figures_of(plan.setup.declared), 0
        self._accounts = [_Account(self.figures.metrics) for _ in plan.strategies]

    def prepare(self) -> None:
        """Find any fault in the plan, and build any table, before workers would each do so."""
        game = Match(self.plan.setup).game
        for strategy in self.plan.strategies:
            computer(game, strategy, self.plan.cache)
            if (batch := self.plan.fast_path(strategy)) and batch.prepare:
                batch.prepare(self.plan.setup, self.plan.cache)

    def run(self, jobs: int, each: Callable[[Sequence[int], list[Columns]], None] | None = None) -> None:
        """Play the games. `each` hears the seeds and rows of every batch, in order."""
        total, size = self.plan.games, self.plan.batch_size()
        jobs = min(jobs, -(-total // size))
        # A long run begins with a small batch, so that an early Ctrl-C has something to report.
        starts = range(0 if total <= size else size // 20, total, size)
        batches = (range(*ends) for ends in pairwise(chain([0], starts, [total])) if ends[0] < ends[1])
        plan = self.plan if jobs == 1 else self.plan.for_workers()
        try:
            with Workers(jobs) as workers:
                for numbers, rows in workers.in_order(plan.play, batches):
                    with uninterrupted():
                        self._add(plan.seeds(numbers), rows)
                        if each:
                            each(plan.seeds(numbers), rows)
                    del rows  # or two batches would be in memory at once
        except ChildProcessError as error:
            raise StrategyError("A worker process died. Run with one job to see why.") from error

    def _add(self, seeds: Sequence[int], rows: list[Columns]) -> None:
        headline = self.figures.metrics[0]
        for account, columns in zip(self._accounts, rows, strict=True):
            for name, distribution in account.metrics.items():
                distribution.add(columns[name], seeds)
            account.counts.update(self.figures.counts(columns))
            if columns is not rows[0]:
                pairs = zip(columns[headline], rows[0][headline], strict=True)
                account.lead.add([None if None in pair else pair[0] - pair[1] for pair in pairs], seeds)
        self.finished += len(seeds)

    def reports(self) -> list[Report]:
        """For each strategy, its figures, and the game's own remarks on them."""
        reports, rules = [], self.plan.setup.rules
        for strategy, account in zip(self.plan.strategies, self._accounts, strict=True):
            facts = self.figures.facts(rules, account.counts, self.finished) if self.finished else Report({}, [])
            metrics = {name: distribution.summary() for name, distribution in account.metrics.items()}
            data = {"strategy": name_of(strategy), "metrics": metrics, **facts.data}
            if account is not self._accounts[0]:
                lead = account.lead.summary()
                data["difference"] = {key: lead[key] for key in ("mean", "sd", "ci95")}
            reports.append(Report(data, facts.lines))
        return reports

    def summary(self, reports: Sequence[Report]) -> Json:
        setup, (first, *others) = self.plan.setup, reports
        return {
            "game": setup.rules.game,
            "rules": rule_files.label(setup.rules),
            "seed": setup.seed,
            "games": self.finished,
            **first.data,
            "compared": [report.data for report in others],
        }
