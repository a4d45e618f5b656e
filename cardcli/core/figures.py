"""This module is the contract for the figures that high scores, CSV files and the simulator need from a game.

Start with `Figures`, at the end.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar

from cardcli.core.rules import Rules
from cardcli.core.setup import Setup
from cardcli.drawing.words import percent
from cardcli.system.cache import Cache

RulesT = TypeVar("RulesT", bound=Rules)
StateT = TypeVar("StateT")
ResultT = TypeVar("ResultT")

# This is an object that can be written as JSON.
Json = dict[str, Any]

# A row holds the figures of one seat in one game, by the name of their column.
Row = Mapping[str, float | str | None]

# This holds many rows as NumPy hands them over, with a list for each column. Each column has its own type.
Columns = dict[str, list[Any]]

# A CSV file may put these columns beside a game's own, so a game must not use their names.
SHARED_COLUMNS = ("id", "started", "game", "rules", "seed", "finished", "assisted", "seat", "player", "strategy")

# A simulation with rivals adds these columns too.
WIN_COLUMN = "win"
CONTEST_COLUMNS = ("seat", WIN_COLUMN, "rival_score")


class Standing(NamedTuple):
    """A Standing says how a finished game went for one seat."""

    score: int | None  # This is the figure that the high scores show.
    won: bool | None  # This is None if the seat played alone and had nothing to win.
    ranking_score: int | None  # The high scores are ordered by this, highest first. None keeps the game out of them.
    wallet: int | None = None  # The seat left with this many dollars, if it had a wallet.


class Report(NamedTuple):
    """A Report gives the same facts as data and in words."""

    data: Json  # `--json` prints this.
    lines: list[str]  # People read these.


class SimulationTotals(NamedTuple):
    """SimulationTotals holds what is known of all the games that one strategy has played in a simulation."""

    games: int
    counts: Counter[str]  # These are the sums of what the game's own `Figures.counts` has counted.
    metrics: Mapping[str, Json]  # Each metric has its mean, its median and so on, as `--json` prints them.


def share_of_games(count: int, games: int, places: int = 1) -> str:
    """Write a number of the games as a percentage, which is 0% only if it is none of them, and 100% only if all."""
    if count in (0, games):
        return f"{count / games:.{places}%}"
    return percent(count / games, places)


class Batch(NamedTuple, Generic[RulesT]):
    """A Batch plays many games of one strategy at once. It is faster than the engine, and gives the same rows."""

    # play(setup, seeds, cache) plays one game for each seed, and returns their rows as columns.
    play: Callable[[Setup[RulesT], Sequence[int], Cache], Columns]

    # It works best when it is given this many games at a time.
    size: int

    # can_play(setup) tells whether it can play games with that setup. If it can't, the engine plays them.
    can_play: Callable[[Setup[RulesT]], bool] = lambda setup: True


class Figures(NamedTuple, Generic[RulesT, StateT, ResultT]):
    """Figures holds the functions that turn one game's states and results into numbers."""

    # A simulation summarises these numeric columns of `row`. The first is the main one.
    metrics: tuple[str, ...]

    # row(last_state, seat) returns a finished game as a row of a simulation, for the strategy in that seat.
    row: Callable[[StateT, int], Row]

    # standings(setup, result) says how a finished game went for each seat, in the order of the seats.
    standings: Callable[[Setup[RulesT], ResultT], list[Standing]]

    # terms(setup) names whatever must be equal, besides the rules, for two scores to be compared, such as "13 turns".
    terms: Callable[[Setup[RulesT]], str] = lambda setup: ""

    # counts(setup, columns) counts whatever `facts` needs in some of a simulation's rows. The simulator adds up the
    # counts of all its batches.
    counts: Callable[[Setup[RulesT], Columns], Counter[str]] = lambda setup, columns: Counter()

    # facts(setup, totals) reports what a simulation's totals show, such as how often a bonus was won.
    facts: Callable[[Setup[RulesT], SimulationTotals], Report] = lambda setup, totals: Report({}, [])

    # comparison_cells(setup, figures) returns the game's own part of a column in a table of several rule sets, by the
    # label of each row. `figures` is what `--json` prints for one strategy, which includes the data of `facts`.
    comparison_cells: Callable[[Setup[RulesT], Json], dict[str, str]] = lambda setup, figures: {}

    # This maps the name of a strategy to the batch that plays it. The engine plays any strategy that has none.
    batches: Mapping[str, Batch[RulesT]] = MappingProxyType({})

    # seat_rows(state) returns a row for each seat, for `history --csv`. The game need not be over.
    seat_rows: Callable[[StateT], list[Row]] | None = None

    # order(result) returns a number for each seat that ranks it, highest first, or None if the scores rank the seats.
    # A seat whose own number is None did not finish the game, and stays out of the statistics.
    order: Callable[[ResultT], Sequence[int | None] | None] = lambda result: None
