"""The contract that a game keeps: plain functions over immutable values, gathered as a `Game`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from cardcli.core.figures import Figures, Json
from cardcli.core.options import Number
from cardcli.core.rules import Rules
from cardcli.core.setup import PublicSetup, Setup
from cardcli.core.view import Highlight, Intro, View
from cardcli.system.cache import Cache

# What shared code knows of any game's values. Each game has its own types, with TypedDicts for these two.
Event = Mapping[str, object]  # it has a "type"
Result = Mapping[str, object]


class State(Protocol):
    @property
    def setup(self) -> Setup[Rules]: ...


class Position(Protocol):
    """What the player to move may see."""

    @property
    def seat(self) -> int: ...


R = TypeVar("R", bound=Rules)
S = TypeVar("S", bound=State)
P = TypeVar("P", bound=Position)
E = TypeVar("E", bound=Event)
X = TypeVar("X", bound=Result)
R_contra = TypeVar("R_contra", bound=Rules, contravariant=True)
P_contra = TypeVar("P_contra", bound=Position, contravariant=True)
X_co = TypeVar("X_co", bound=Result, covariant=True)

Player = Callable[[P], str]


class Engine(Protocol[R_contra, S, P, E, X_co]):
    """The rules of play: no I/O, no clock, no global state."""

    def start(self, setup: Setup[R_contra], /) -> tuple[S, list[E]]:
        """Deal. Raises BadInput for a setup that the game can't take."""

    def play(self, state: S, move: str, /) -> tuple[S, list[E]]:
        """The only judge of legality. Raises IllegalMove."""

    def observe(self, state: S, /) -> P: ...

    def result(self, state: S, /) -> X_co | None: ...

    def moves(self, position: P, /) -> list[str]:
        """The legal moves of a game that is not over. Of bets, the least and the greatest; real dice, in order."""


class Strategy(Protocol[P_contra]):
    """Computer players and advice. Both see a position, never a state."""

    def player(self, name: str, cache: Cache, /) -> Player[P_contra]: ...

    def hint(self, position: P_contra, cache: Cache, /) -> list[str]:
        """Raises IllegalMove if there is nothing to decide yet, and WouldWait with any estimate."""


class Step(NamedTuple, Generic[E, X]):
    """A move that was made, and what came of it."""

    seat: int
    move: str
    events: list[E]
    result: X | None


class FinishedGame(NamedTuple, Generic[R, P, E, X]):
    """A finished game, laid out for review."""

    setup: PublicSetup[R]
    steps: Iterator[tuple[P, Step[E, X]]]  # each position, and the step taken from it, played as they are asked for
    last: P  # the position at the end


class Sorting(NamedTuple, Generic[P, E]):
    """How a position and an event look with their pieces in order, and how a move crosses between the two."""

    position: Callable[[P], P]
    event: Callable[[E], E]
    true_move: Callable[[P, str], str]  # both take the true position; this one raises IllegalMove
    shown_move: Callable[[P, str], str]


class Mistake(NamedTuple):
    """A move that a review found wanting, for showing on the board."""

    after: int  # so many moves
    better: str  # as it is typed
    lines: list[str]


class Review(NamedTuple):
    data: Json
    lines: list[str]
    brief: Sequence[str] = ()  # for the end of the game
    mistakes: Sequence[Mistake] = ()  # the costliest first
    story: Sequence[str] = ()  # the lines on the game as a whole, which stepping through those leaves out
    headlines: Sequence[str] = ()  # of a game for one: its first few findings, without the player's name, for a duel


class Grade(NamedTuple):
    """What a move that has just been made was worth."""

    is_right: bool
    better: str  # as it is typed
    verdict: str


class Leak(NamedTuple):
    """A mistake, as one of a kind."""

    after: int  # so many moves
    kind: str
    cost: float
    example: str


class Lesson(NamedTuple):
    """What one seat gave away in a game."""

    given_away: float
    leaks: list[Leak]


class Coach(NamedTuple, Generic[R, P, E, X]):
    """For `--coach`, `review --last` and `drill`. Any of these may raise WouldWait."""

    chances: Callable[[PublicSetup[R], P, Cache], list[str]]
    cost: Callable[[P, str, Cache], list[str]]  # of a move; nothing if it was no decision
    grade: Callable[[P, str, Cache], Grade]  # the same, as `lessons` would see it
    lessons: Callable[
        [FinishedGame[R, P, E, X], Cache], dict[int, Lesson]
    ]  # by seat, for the people whose moves can be weighed
    leaks: Mapping[str, str]  # each kind, in words


class Duelling(NamedTuple, Generic[R, P, E, X]):
    """For `share` and `duel`, in which two people each play the same seed alone."""

    pieces: str  # what they both get
    options: tuple[Number, ...]  # that a code holds, in this order for ever
    turns: Callable[[P], int]  # that have been played
    tell: Callable[[PublicSetup[R], E], str]  # of an event that ends a turn, with nothing that is still to come
    paired: Callable[[P, P], tuple[P, X | None]]  # two games as one with two seats, for showing
    summarise: Callable[
        [X, Json], tuple[str, float | None]
    ]  # from a result and its review: in words, and the given away


@dataclass(frozen=True, eq=False, repr=False)
class Game(Generic[R, S, P, E, X]):
    """A game's parts, which must agree on its Rules, State, Position, Event and Result."""

    rules: type[R]
    engine: Engine[R, S, P, E, X]
    canonical_move: Callable[[P, str], str]  # a move as people write it, to its one spelling in a record
    view: View[R, P, E, X]
    strategy: Strategy[P]
    intro: Callable[[], Intro] | None = None
    review: Callable[[FinishedGame[R, P, E, X], Cache, int], Review] | None = (
        None  # the number is a chart's width, or 0
    )
    figures: Figures[R, S, X] | None = None  # without them, it has no high scores and no simulation
    highlight: Callable[[PublicSetup[R], E], Highlight | None] | None = None
    sorting: Sorting[P, E] | None = None
    turn_marker: Callable[[P], int] | None = None  # where a turn can go on for ever: what changes when it ends
    advise: Callable[[P, Cache], list[Json]] | None = None  # options, the best first, each with its `move`
    coach: Coach[R, P, E, X] | None = None
    duelling: Duelling[R, P, E, X] | None = None
    is_out: Callable[[P, int], bool] | None = None  # of a seat, where one moves for all
    # Where only people can end a game: the move that leaves it, if none of these seats is still in.
    leaving_move: Callable[[PublicSetup[R], P, Sequence[int]], str | None] | None = None
    # Builds what a strategy will need in games that open so. With True, even what is built only when asked for.
    prepare: Callable[[str, P, Cache, bool], None] | None = None


# A game as shared code holds it. That code hands a game only values that came from it, so needs no more than this.
SomeGame = Game[Rules, State, Position, Event, Result]
