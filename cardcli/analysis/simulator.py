"""Playing many games. Game i is the real game with seed + i, however the work is shared out."""

import pickle
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import TypeVar

from cardcli import games
from cardcli.analysis.distribution import Distribution, Shares
from cardcli.core import rule_files
from cardcli.core.chance import games_after, seed_after
from cardcli.core.declaration import Declaration
from cardcli.core.figures import CONTEST_COLUMNS, WIN, Batch, Columns, Figures, Json, Report, Row
from cardcli.core.game import Player, Position, Result, State
from cardcli.core.options import check_number
from cardcli.core.rules import Rules
from cardcli.core.setup import Setup, check_seats, seat_for
from cardcli.errors import BadInput, StrategyError
from cardcli.limits import MAX_GAMES, MAX_SEED
from cardcli.match.computers import computer, reporting_strategy_faults
from cardcli.match.match import Match
from cardcli.match.new import new_setup, read_options
from cardcli.system.cache import Cache
from cardcli.system.workers import Workers, uninterrupted

_ENGINE_BATCH = 200
_CONTEST_BATCH = 20  # games with rivals take far longer

Item = TypeVar("Item")
NameOrPlayer = str | Player[Position]


def name_of(strategy: NameOrPlayer) -> str:
    return strategy if isinstance(strategy, str) else getattr(strategy, "__name__", repr(strategy))


def _figures_of(declared: Declaration) -> Figures[Rules, State, Result]:
    if (figures := games.parts(declared).figures) is None:
        raise BadInput(f"{declared.title} has no figures to simulate.")
    return figures


def rotated(lineup: Sequence[Item], number: int) -> list[Item]:
    """The seats for a game of this number, counted from 0: each moves on by one from game to game."""
    return [lineup[(seat - number) % len(lineup)] for seat in range(len(lineup))]


def _contest(match: Match, seat: int) -> Row:
    assert match.result is not None
    scores = [each.score or 0 for each in _figures_of(match.setup.declared).standings(match.setup, match.result)]
    share = (scores[seat - 1] == max(scores)) / scores.count(max(scores))
    return dict(zip(CONTEST_COLUMNS, (seat, share, max(scores[: seat - 1] + scores[seat:])), strict=True))


def through_engine(
    setup: Setup[Rules], strategy: NameOrPlayer, seeds: Sequence[int], cache: Cache, rivals: Sequence[NameOrPlayer] = ()
) -> Columns:
    """Without `rivals` the strategy takes seat 1, and any other seat keeps its own."""
    game, row_of = games.parts(setup.declared), _figures_of(setup.declared).row
    lineup = [strategy, *(rivals or [seat.strategy for seat in setup.seats[1:]])]
    players = [computer(game, each, cache) for each in lineup]
    seats = [replace(seat, strategy=name_of(each)) for seat, each in zip(setup.seats, lineup, strict=True)]
    rows = []
    for seed in seeds:
        number = games_after(setup.seed, seed) if rivals else 0
        match, seat = Match(replace(setup, seed=seed, seats=tuple(rotated(seats, number)))), number % len(seats) + 1
        with reporting_strategy_faults(match):
            for _ in match.run(rotated(players, number)):
                pass
        rows.append({**(_contest(match, seat) if rivals else {}), **row_of(match.state, seat)})
    return {name: [row[name] for row in rows] for name in rows[0]}


@dataclass(frozen=True)
class Plan:
    setup: Setup[Rules]  # of the first game
    strategies: tuple[NameOrPlayer, ...]
    games: int
    cache: Cache
    rivals: tuple[NameOrPlayer, ...] = ()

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
            else through_engine(self.setup, strategy, seeds, self.cache, self.rivals)
            for strategy in self.strategies
        ]

    def for_workers(self) -> "Plan":
        try:
            pickle.dumps(self.strategies + self.rivals)
        except Exception:  # an object may refuse to be pickled in any way
            raise BadInput("With several jobs, a strategy must be a function at the top level of a module.") from None
        return replace(self, cache=Cache(self.cache.folder, self.cache.writable))

    def fast_path(self, strategy: NameOrPlayer) -> Batch[Rules] | None:
        batches = _figures_of(self.setup.declared).batches
        batch = batches.get(strategy.lower()) if isinstance(strategy, str) and not self.rivals else None
        return batch if batch and batch.suits(self.setup) else None

    def batch_size(self) -> int:
        usual = _CONTEST_BATCH if self.rivals else _ENGINE_BATCH
        return min(batch.size if batch else usual for batch in map(self.fast_path, self.strategies))


def plan_for(
    rules: Rules,
    seed: int | None,
    given: Mapping[str, object],  # the game's own options
    strategies: Sequence[NameOrPlayer],
    count: int,
    cache: Cache,
    rivals: Sequence[NameOrPlayer] = (),
    players: int | None = None,
) -> Plan:
    """The default strategy takes any seat that `rivals` leave of so many `players`, or that the rules need."""
    declared = rules.declared
    options, simulated = read_options(declared, given), {option.name: option for option in declared.simulated}
    for name, value in options.items():
        if name not in simulated:
            raise BadInput(f"A simulation of {declared.name} has no {name} to set.")
        check_number(simulated[name].what, value, 1, simulated[name].most_simulated)
    count = check_number("The number of games", count, 1, MAX_GAMES)
    if rivals and not (declared.chooses_seats and declared.has_decisions):
        raise BadInput(f"A simulation of {declared.name} seats no rivals.")
    if players is not None:
        check_seats(declared, players, max(declared.seats[0], min(len(rivals) + 1, declared.seats[-1])))
    others = max(len(rivals) + 1, rules.fewest_seats, players or 0) - 1
    if declared.has_decisions:
        rivals = [*rivals, *[declared.default_strategy] * (others - len(rivals))]
    names = ["Player", *(f"Rival {number}" for number in range(1, others + 1))]
    setup = new_setup(rules, seed, [seat_for(name, declared.default_strategy) for name in names], options)
    return Plan(setup, tuple(strategies) or (declared.default_strategy,), count, cache, tuple(rivals))


class _Account:
    """What one strategy has done so far."""

    def __init__(self, metrics: Sequence[str], has_rivals: bool) -> None:
        wins: dict[str, Distribution] = {WIN: Shares()} if has_rivals else {}
        self.metrics = {name: Distribution() for name in metrics} | wins
        self.counts: Counter[str] = Counter()
        # Over the first strategy, game by game.
        self.leads = {name: type(self.metrics[name])() for name in (metrics[0], *wins)}


class Simulation:
    """Holds the figures of the games finished so far, so an interrupted run still has a report."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.figures, self.finished = plan, _figures_of(plan.setup.declared), 0
        self._accounts = [_Account(self.figures.metrics, bool(plan.rivals)) for _ in plan.strategies]

    def prepare(self) -> None:
        """Find any fault in the plan, and build any table, before workers would each do so."""
        game = (first := Match(self.plan.setup)).game
        for strategy in self.plan.strategies + self.plan.rivals:
            computer(game, strategy, self.plan.cache)
            if game.prepare and isinstance(strategy, str):
                game.prepare(strategy.lower(), first.position, self.plan.cache, True)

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
        for account, columns in zip(self._accounts, rows, strict=True):
            for name, distribution in account.metrics.items():
                distribution.add(columns[name], seeds)
            account.counts.update(self.figures.counts(self.plan.setup, columns))
            for name, lead in account.leads.items() if columns is not rows[0] else ():
                pairs = zip(columns[name], rows[0][name], strict=True)
                lead.add([None if None in pair else pair[0] - pair[1] for pair in pairs], seeds)
        self.finished += len(seeds)

    def reports(self) -> list[Report]:
        """For each strategy, its figures, and the game's own remarks on them."""
        reports, setup = [], self.plan.setup
        for strategy, account in zip(self.plan.strategies, self._accounts, strict=True):
            facts = self.figures.facts(setup, account.counts, self.finished) if self.finished else Report({}, [])
            metrics = {name: distribution.summary() for name, distribution in account.metrics.items()}
            data = {"strategy": name_of(strategy), "metrics": metrics, **facts.data}
            for name, lead in account.leads.items() if account is not self._accounts[0] else ():
                gap = {key: value for key, value in lead.summary().items() if key in ("mean", "sd", "ci95")}
                data["win_difference" if name == WIN else "difference"] = gap
            reports.append(Report(data, facts.lines))
        return reports

    def summary(self, reports: Sequence[Report]) -> Json:
        setup, (first, *others) = self.plan.setup, reports
        return {
            "game": setup.rules.game,
            "rules": rule_files.label(setup.rules),
            "seed": setup.seed,
            "games": self.finished,
            **({"vs": list(map(name_of, self.plan.rivals))} if self.plan.rivals else {}),
            **first.data,
            "compared": [report.data for report in others],
        }
