"""This module plays many games between computers, to measure one strategy or to compare several.

A Plan says what to play, and a Simulation plays it in batches, perhaps in several processes. If the first seed is 100,
game number 3 is the game that a person gets with `--seed 103`, however the work is shared out. Each game gives one row
of figures, and a batch's rows are held as columns.
"""

import math
import pickle
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from cardcli import games
from cardcli.analysis.strategy_totals import StrategyTotals
from cardcli.core import rule_names
from cardcli.core.chance import games_after, seed_after
from cardcli.core.declaration import Declaration
from cardcli.core.figures import CONTEST_COLUMNS, Batch, Columns, Figures, Json, Report, Row
from cardcli.core.game import Player, Position, Result, State
from cardcli.core.options import check_number
from cardcli.core.rules import Rules
from cardcli.core.setup import Setup, check_seats, seat_for
from cardcli.errors import BadInput, StrategyError
from cardcli.limits import MAX_GAMES, MAX_SEED
from cardcli.match.computers import computer_player, reporting_strategy_faults
from cardcli.match.match import Match
from cardcli.match.new import new_setup, read_options
from cardcli.system.cache import Cache
from cardcli.system.workers import Workers, uninterrupted

_BATCH_SIZE = 200
_BATCH_SIZE_WITH_RIVALS = 20  # Games with rivals take far longer.
_FIRST_BATCH_DIVISOR = 20  # The first batch of a long run is this many times smaller than the others.

Item = TypeVar("Item")
NameOrPlayer = str | Player[Position]  # A strategy is given by its name, or as a function from a position to a move.


@dataclass(frozen=True)
class Plan:
    """A Plan says which games to simulate. Each strategy plays the same seeds, alone or against the same rivals."""

    setup: Setup[Rules]  # This is the setup of the first game.
    strategies: tuple[NameOrPlayer, ...]
    games: int
    cache: Cache
    rivals: tuple[NameOrPlayer, ...] = ()

    def seeds(self, numbers: range) -> Sequence[int]:
        """Return the seeds of the games with these numbers, which count from 0."""
        first = self.setup.seed
        if first + numbers.stop <= MAX_SEED:
            return range(first + numbers.start, first + numbers.stop)
        return [seed_after(first, number) for number in numbers]  # Past the greatest seed, they begin again from 0.

    def play(self, numbers: range) -> list[Columns]:
        """Play the games with these numbers, and return their rows for each strategy."""
        seeds = self.seeds(numbers)
        rows = []
        for strategy in self.strategies:
            if batch_player := self.fast_path(strategy):
                rows.append(batch_player.play(self.setup, seeds, self.cache))
            else:
                rows.append(play_through_engine(self.setup, strategy, seeds, self.cache, self.rivals))
        return rows

    def fast_path(self, strategy: NameOrPlayer) -> Batch[Rules] | None:
        """Return the game's way of playing a whole batch at once with this strategy, or None if it has none."""
        if self.rivals or not isinstance(strategy, str):
            return None
        batch_player = _figures_of(self.setup.declaration).batches.get(strategy.lower())
        if batch_player is None or not batch_player.can_play(self.setup):
            return None
        return batch_player

    def batch_size(self) -> int:
        """Return how many games to play at a time, which is the smallest of the strategies' batch sizes."""
        if self.rivals:
            return _BATCH_SIZE_WITH_RIVALS
        sizes = []
        for strategy in self.strategies:
            batch_player = self.fast_path(strategy)
            sizes.append(batch_player.size if batch_player else _BATCH_SIZE)
        return min(sizes)

    def for_workers(self) -> "Plan":
        """Return this plan in a form that can be sent to another process. Raise BadInput if a strategy can't be."""
        try:
            pickle.dumps(self.strategies + self.rivals)
        except Exception:  # An object may refuse to be pickled in any way.
            raise BadInput("With several jobs, a strategy must be a function at the top level of a module.") from None
        return replace(self, cache=Cache(self.cache.folder, self.cache.writable))


class Simulation:
    """A Simulation plays a plan. It holds the figures of the games so far, so an interrupted run still has a report."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.figures = _figures_of(plan.setup.declaration)
        self.finished = 0  # Each strategy has played this many games.
        self._totals = [
            StrategyTotals(name_of(strategy), plan.setup, self.figures, has_rivals=bool(plan.rivals))
            for strategy in plan.strategies
        ]

    def prepare(self) -> None:
        """Find any fault in the plan, and build the solver tables that it needs, so that each worker needn't."""
        first_game = Match(self.plan.setup)
        game = first_game.game
        build_everything = True  # A simulation is worth even the tables that are built only on request.
        for strategy in self.plan.strategies + self.plan.rivals:
            # The player is made only so that a strategy that is unknown, or can't be loaded, raises BadInput.
            computer_player(game, strategy, self.plan.cache)
            if game.prepare and isinstance(strategy, str):
                game.prepare(strategy.lower(), first_game.position, self.plan.cache, build_everything)

    def run(self, jobs: int, each: Callable[[Sequence[int], list[Columns]], None] | None = None) -> None:
        """Play the games in up to `jobs` processes. Call `each` with the seeds and rows of every batch, in order."""
        size = self.plan.batch_size()
        jobs = min(jobs, math.ceil(self.plan.games / size))
        plan = self.plan if jobs == 1 else self.plan.for_workers()
        try:
            with Workers(jobs) as workers:
                for numbers, rows in workers.in_order(plan.play, _batches(plan.games, size)):
                    seeds = plan.seeds(numbers)
                    with uninterrupted():
                        self._add(seeds, rows)
                        if each:
                            each(seeds, rows)
                    del rows  # Otherwise two batches would be in memory at once.
        except ChildProcessError as error:
            raise StrategyError("A worker process died. Run with one job to see why.") from error

    def reports(self) -> list[Report]:
        """Return a report for each strategy. Each after the first also says how it differs from the first."""
        first, *others = self._totals
        reports = [first.report(with_differences=False)]
        for totals in others:
            reports.append(totals.report(with_differences=True))
        return reports

    def summary(self, reports: Sequence[Report]) -> Json:
        """Return the whole simulation as JSON: what was played, the first strategy's report, and then the others."""
        setup = self.plan.setup
        summary: Json = {
            "game": setup.rules.game,
            "rules": rule_names.label(setup.rules),
            "seed": setup.seed,
            "games": self.finished,
        }
        if self.plan.rivals:
            summary["vs"] = [name_of(rival) for rival in self.plan.rivals]
        first, *others = reports
        summary.update(first.data)
        summary["compared"] = [report.data for report in others]
        return summary

    def _add(self, seeds: Sequence[int], rows: list[Columns]) -> None:
        for totals, columns in zip(self._totals, rows, strict=True):
            totals.add(columns, seeds)
        for totals, columns in zip(self._totals[1:], rows[1:], strict=True):
            totals.add_differences(columns, rows[0], seeds)
        self.finished += len(seeds)


def plan_for(
    rules: Rules,
    seed: int | None,
    given: Mapping[str, object],
    strategies: Sequence[NameOrPlayer],
    count: int,
    cache: Cache,
    rivals: Sequence[NameOrPlayer] = (),
    players: int | None = None,
) -> Plan:
    """Return the plan for `count` games. Raise BadInput if they can't be simulated.

    `given` holds the game's own options. The game's default strategy plays if no strategy is named. It also takes any
    seats that the `rivals` leave empty, among this many `players` or as many as the rules need.
    """
    declaration = rules.declaration
    options = read_options(declaration, given)
    _check_options(declaration, options)
    count = check_number("The number of games", count, 1, MAX_GAMES)
    if rivals and not (declaration.has_choice_of_seats and declaration.has_decisions):
        raise BadInput(f"A simulation of {declaration.name} seats no rivals.")
    seats_named = 1 + len(rivals)
    if players is not None:
        fewest = max(declaration.fewest_seats, min(seats_named, declaration.most_seats))
        check_seats(declaration, players, fewest)

    seat_count = max(seats_named, rules.fewest_seats, players or 0)
    default = declaration.default_strategy
    all_rivals = list(rivals)
    if declaration.has_decisions:  # War has no decisions, so its other seats are not rivals to be measured against.
        all_rivals += [default] * (seat_count - seats_named)
    seats = [seat_for("Player", default)]
    seats += [seat_for(f"Rival {number}", default) for number in range(1, seat_count)]
    setup = new_setup(rules, seed, seats, options)
    return Plan(setup, tuple(strategies) or (default,), count, cache, tuple(all_rivals))


def play_through_engine(
    setup: Setup[Rules], strategy: NameOrPlayer, seeds: Sequence[int], cache: Cache, rivals: Sequence[NameOrPlayer] = ()
) -> Columns:
    """Play a game for each seed, one move at a time, and return the strategy's rows.

    Against `rivals`, everybody moves on by one seat from game to game. Without them, the strategy always takes seat 1,
    and any other seat keeps the strategy that the setup gives it.
    """
    game = games.load_game(setup.declaration)
    figures = _figures_of(setup.declaration)
    others = rivals or [seat.strategy for seat in setup.seats[1:]]
    lineup = [strategy, *others]
    players = [computer_player(game, entrant, cache) for entrant in lineup]
    seats = [replace(seat, strategy=name_of(entrant)) for seat, entrant in zip(setup.seats, lineup, strict=True)]
    rows = []
    for seed in seeds:
        shift = games_after(setup.seed, seed) if rivals else 0
        match = Match(replace(setup, seed=seed, seats=tuple(rotated(seats, shift))))
        with reporting_strategy_faults(match):
            for _ in match.run(rotated(players, shift)):
                pass
        own_seat = shift % len(seats) + 1
        row = figures.row(match.state, own_seat)
        if rivals:
            row = {**_contest_cells(match, own_seat), **row}
        rows.append(row)
    return {name: [row[name] for row in rows] for name in rows[0]}


def rotated(lineup: Sequence[Item], number: int) -> list[Item]:
    """Return a lineup as it sits in the game with this number, counted from 0. Each game moves it on by one seat."""
    return [lineup[(seat - number) % len(lineup)] for seat in range(len(lineup))]


def name_of(strategy: NameOrPlayer) -> str:
    """Return what a strategy is called in reports."""
    if isinstance(strategy, str):
        return strategy
    try:
        return str(getattr(strategy, "__name__", None) or repr(strategy))
    except Exception:  # A program's own object may fail even to give its name.
        return type(strategy).__name__


def _figures_of(declaration: Declaration) -> Figures[Rules, State, Result]:
    figures = games.load_game(declaration).figures
    if figures is None:
        raise BadInput(f"{declaration.title} has no figures to simulate.")
    return figures


def _check_options(declaration: Declaration, options: Mapping[str, object]) -> None:
    """Raise BadInput for an option that a simulation doesn't take, or that is beyond a simulation's limit."""
    allowed = {option.name: option for option in declaration.simulation_options}
    for name, value in options.items():
        if name not in allowed:
            raise BadInput(f"A simulation of {declaration.name} has no {name} to set.")
        check_number(allowed[name].subject, value, 1, allowed[name].maximum_in_simulation)


def _contest_cells(match: Match, seat: int) -> Row:
    """Return what a row gains in a game with rivals: the seat, its share of the win, and the best rival's score."""
    assert match.result is not None
    standings = _figures_of(match.setup.declaration).standings(match.setup, match.result)
    scores = [standing.score or 0 for standing in standings]
    best_score = max(scores)
    share_of_win = 0.0
    if scores[seat - 1] == best_score:
        share_of_win = 1 / scores.count(best_score)
    best_rival_score = max(scores[: seat - 1] + scores[seat:])
    return dict(zip(CONTEST_COLUMNS, (seat, share_of_win, best_rival_score), strict=True))


def _batches(total: int, size: int) -> Iterator[range]:
    """Yield the numbers of the games in each batch.

    A long run begins with a small batch, so that an early Ctrl-C has something to report.
    """
    small_batch = size // _FIRST_BATCH_DIVISOR if total > size else 0
    if small_batch:
        yield range(small_batch)
    for start in range(small_batch, total, size):
        yield range(start, min(start + size, total))
