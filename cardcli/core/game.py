"""What a game is: a setup, and plain functions over immutable values."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from cardcli.core.cards import Pile
from cardcli.core.rules import Rules
from cardcli.drawing.words import is_control, quoted
from cardcli.errors import BadInput
from cardcli.limits import MAX_SEED
from cardcli.system.cache import Cache

MAX_NAME = 24
_MAX_CARRIED = 10**100  # playing again may carry a wallet past the largest that an option may give

Event = dict[str, Any]
Result = dict[str, Any]
Player = Callable[[Any], str]
Columns = dict[str, list[Any]]


def check_number(what: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise BadInput(f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(value)}.")


@dataclass(frozen=True)
class Seat:
    name: str
    strategy: str | None = None  # None for a person

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.strip() or len(self.name) > MAX_NAME:
            raise BadInput(f"A name has 1 to {MAX_NAME} characters, unlike {quoted(self.name)}.")
        if not isinstance(self.strategy, str | None):
            raise BadInput(f"A strategy is a name, not {quoted(self.strategy)}.")
        if any(map(is_control, self.name)):
            raise BadInput(f"The name {quoted(self.name)} holds a control character.")
        # An accent can be typed in two ways, and both must be the same player.
        object.__setattr__(self, "name", unicodedata.normalize("NFC", self.name))

    def goes_by(self, name: str) -> bool:
        return self.name.casefold() == unicodedata.normalize("NFC", name).strip().casefold()


@dataclass(frozen=True)
class Setup:
    """Everything but the moves that decides a game."""

    rules: Rules
    seed: int
    seats: tuple[Seat, ...]
    wallet: int | None = None
    deal: tuple[Pile, ...] | None = None
    limit: int | None = None  # hands, or turns for each player

    def __post_init__(self) -> None:
        check_number("The seed", self.seed, 0, MAX_SEED)
        if self.wallet is not None and (type(self.wallet) is not int or not 0 < self.wallet < _MAX_CARRIED):
            raise BadInput(f"No game can begin with a wallet of {quoted(self.wallet)}.")
        for name, seats in Counter(seat.name for seat in self.seats).items():
            if seats > 1:
                raise BadInput(f"Two players are called {quoted(name)}.")

    @property
    def game(self) -> str:
        return self.rules.game

    def name(self, seat: int) -> str:
        return self.seats[seat - 1].name


class Step(NamedTuple):
    """A move that was made, and what came of it."""

    seat: int
    move: str
    events: list[Event]
    result: Result | None


class Engine(Protocol):
    """The rules of play: no I/O, no clock, no global state. A state carries its `setup`."""

    def start(self, setup: Setup, /) -> tuple[Any, list[Event]]:
        """Deal. Raises BadInput for a setup that the game can't take."""

    def play(self, state: Any, move: str, /) -> tuple[Any, list[Event]]:
        """The only judge of legality. Raises IllegalMove."""

    def observe(self, state: Any, /) -> Any:
        """The position: what the player in its `seat` may see."""

    def result(self, state: Any, /) -> Result | None: ...


class Strategy(Protocol):
    """Computer players and advice. Both see a position, never a state."""

    def player(self, name: str, cache: Cache, /) -> Player: ...

    def hint(self, position: Any, cache: Cache, /) -> list[str]: ...


class Standing(NamedTuple):
    """How a finished game went for one seat."""

    score: int | None
    won: bool | None  # None for a game alone
    merit: int | None  # orders the high scores, highest first; None stays out of them


class Report(NamedTuple):
    data: dict[str, Any]
    lines: list[str]


class Batch(NamedTuple):
    """Gives the rows of many games, faster than the engine and equal to it."""

    play: Callable[[Setup, Sequence[int], Cache], Columns]
    size: int  # how many games it likes at once
    prepare: Callable[[Setup, Cache], None] | None = None  # builds what workers would otherwise each build


class Study(Protocol):
    """Figures about games that have been played, one at a time or in bulk."""

    @property
    def METRICS(self) -> tuple[str, ...]:
        """The numeric columns of `row` to summarise, the headline first."""

    @property
    def BATCHES(self) -> Mapping[str, Batch]:
        """Fast paths, by the name of the strategy that they play."""

    def terms(self, setup: Setup, /) -> str:
        """What else, besides the rules, must be equal for two scores to compare."""

    def standings(self, setup: Setup, result: Result, /) -> list[Standing]: ...

    def row(self, state: Any, /) -> dict[str, Any]:
        """A finished game as a row of a simulation."""

    def tally(self, columns: Columns, /) -> Counter[Any]:
        """Counts that add up across batches, for `facts`."""

    def facts(self, tally: Counter[Any], games: int, /) -> Report: ...


class Past(NamedTuple):
    """A finished game, laid out for review."""

    setup: Setup
    steps: Sequence[tuple[Any, Step]]  # each position, and the step taken from it
    last: Any  # the position at the end


Reviewer = Callable[[Past, Cache, int], Report]  # the number is the width to draw in
