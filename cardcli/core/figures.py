"""What a game tells of its finished games, for high scores and simulations."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar

from cardcli.core.rules import Rules
from cardcli.core.setup import Setup
from cardcli.system.cache import Cache

R = TypeVar("R", bound=Rules)
S = TypeVar("S")
X = TypeVar("X")

Json = dict[str, Any]
Row = Mapping[str, float | str | None]
Columns = dict[str, list[Any]]  # many rows, as NumPy hands them over: each column has its own type

# What CSV puts beside a game's own columns.
SHARED_COLUMNS = ("id", "started", "game", "rules", "seed", "finished", "assisted", "seat", "player", "strategy")
WIN = "win"
CONTEST_COLUMNS = ("seat", WIN, "rival_score")  # and a simulation with rivals


class Standing(NamedTuple):
    """How a finished game went for one seat."""

    score: int | None
    won: bool | None  # None for a game alone
    merit: int | None  # orders the high scores, highest first; None stays out of them
    wallet: int | None = None  # what the seat left with, if it had one


class Report(NamedTuple):
    data: Json
    lines: list[str]


class Batch(NamedTuple, Generic[R]):
    """Gives the rows of many games, faster than the engine and equal to it."""

    play: Callable[[Setup[R], Sequence[int], Cache], Columns]
    size: int  # how many games it likes at once
    suits: Callable[[Setup[R]], bool] = lambda setup: True


class Figures(NamedTuple, Generic[R, S, X]):
    metrics: tuple[str, ...]  # the numeric columns of `row` to summarise, the headline first
    row: Callable[[S, int], Row]  # a finished game, as a row of a simulation for the strategy in that seat
    standings: Callable[[Setup[R], X], list[Standing]]
    # What else, besides the rules, must be equal for two scores to compare.
    terms: Callable[[Setup[R]], str] = lambda setup: ""
    # Counts that add up across batches, and the facts that they give of so many games.
    counts: Callable[[Setup[R], Columns], Counter[str]] = lambda setup, columns: Counter()
    facts: Callable[[Setup[R], Counter[str], int], Report] = lambda setup, counts, games: Report({}, [])
    batches: Mapping[str, Batch[R]] = MappingProxyType({})  # by the strategy that they play
    seat_rows: Callable[[S], list[Row]] | None = None  # how each seat stands in any game, for `history --csv`
    # What orders the seats of a finished game, the highest first, where their scores don't.
    order: Callable[[X], Sequence[int] | None] = lambda result: None
