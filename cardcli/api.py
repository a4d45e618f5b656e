"""The functions that `cardcli` exports. docs/api.md is their manual."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeVar, cast, overload

from cardcli import games
from cardcli.core.figures import Columns, Json
from cardcli.core.game import E, Game, P, Player, SomeGame, X
from cardcli.core.options import check_number
from cardcli.core.rule_files import RuleSource
from cardcli.core.rules import Rules
from cardcli.core.setup import Seat, Setup, check_seats
from cardcli.drawing.words import quoted, unknown
from cardcli.errors import BadInput, IllegalMove, MalformedMove
from cardcli.limits import MAX_JOBS, MAX_ROWS
from cardcli.match.new import load_rules, new_setup, read_options
from cardcli.system.cache import Cache
from cardcli.system.folders import tables_folder

if TYPE_CHECKING:
    from cardcli.games.acey import events as acey
    from cardcli.games.acey.engine import Position as AceyPosition
    from cardcli.games.war import events as war
    from cardcli.games.war.engine import Position as WarPosition
    from cardcli.games.yahtzee.model import events as yahtzee
    from cardcli.games.yahtzee.model.engine import Position as YahtzeePosition

P_co = TypeVar("P_co", covariant=True)
E_co = TypeVar("E_co", covariant=True)
X_co = TypeVar("X_co", covariant=True)


class State(Protocol[P_co, E_co, X_co]):
    """An engine's state, marked for a type checker with its game's Position, Event and Result."""

    @property
    def setup(self) -> Setup[Rules]: ...


def _game_of(state: State[P, E, X]) -> Game[Rules, State[P, E, X], P, E, X]:
    if not isinstance(getattr(state, "setup", None), Setup):
        kind = type(state).__name__
        advice = " play gives a state and its events: pass on the first." if kind == "tuple" else ""
        raise BadInput(f"state must be a state from start or play, not of type {kind}.{advice}")
    return cast("Game[Rules, State[P, E, X], P, E, X]", games.parts(state.setup.declared))


@overload
def start(
    game: Literal["acey"], *, rules: RuleSource = ..., seed: int | None = ..., players: int = ..., **options: object
) -> State[AceyPosition, acey.Event, acey.Result]: ...
@overload
def start(
    game: Literal["war"], *, rules: RuleSource = ..., seed: int | None = ..., players: int = ..., **options: object
) -> State[WarPosition, war.Event, war.Result]: ...
@overload
def start(
    game: Literal["yahtzee"], *, rules: RuleSource = ..., seed: int | None = ..., players: int = ..., **options: object
) -> State[YahtzeePosition, yahtzee.Event, yahtzee.Result]: ...
@overload
def start(  # a name that is known only at run time
    game: str, *, rules: RuleSource = ..., seed: int | None = ..., players: int = ..., **options: object
) -> State[Any, Any, Any]: ...
def start(
    game: str, *, rules: RuleSource = "house", seed: int | None = None, players: int = 1, **options: object
) -> State[object, object, object]:
    """Deal a game and return its state: an immutable value, of use only to these functions.

    `options` are the game's own, named as on the command line.
    """
    declared = games.declared(game)
    check_seats(declared, players, fewest=1)
    seats = [Seat(f"Player {number}") for number in range(1, players + 1)]
    setup = new_setup(load_rules(game, rules), seed, seats, read_options(declared, options))
    return games.parts(declared).engine.start(setup)[0]


def play(state: State[P, E, X], move: str) -> tuple[State[P, E, X], list[E]]:
    """The state after a move, and what happened. Raises IllegalMove."""
    game = _game_of(state)
    if not isinstance(move, str):
        raise MalformedMove(f'move must be text, such as "bet 25", not {quoted(move)}.')
    if game.engine.result(state) is not None:
        raise IllegalMove("The game is over.")
    return game.engine.play(state, game.canonical_move(game.engine.observe(state), move))


def observe(state: State[P, E, X]) -> P:
    """The position: what the player to move may see."""
    return _game_of(state).engine.observe(state)


def result(state: State[P, E, X]) -> X | None:
    """How the game ended, or None while it goes on."""
    return _game_of(state).engine.result(state)


class Position(Protocol):
    @property
    def seat(self) -> int: ...

    @property
    def rules(self) -> Rules: ...

    @property
    def over(self) -> bool: ...


def _game_at(position: Position) -> SomeGame:
    if not isinstance(getattr(position, "rules", None), Rules) or not hasattr(position, "over"):
        raise BadInput(f"position must be a position from observe, not of type {type(position).__name__}.")
    return games.parts(position.rules.declared)


def moves(position: Position) -> list[str]:
    """The legal moves, as `play` takes them. Of bets, the least and the greatest."""
    game = _game_at(position)
    return [] if position.over else game.engine.moves(position)


def advise(position: Position) -> list[Json]:
    """The options of `cardcli advise --json`, the best first. Each has its `move`."""
    game = _game_at(position)
    if game.advise is None or position.over:
        return [{"move": move} for move in moves(position)]
    return game.advise(position, Cache(tables_folder()))


class _BuiltIn:
    """A class, so that it can be sent to another process."""

    def __init__(self, game: str, name: str) -> None:
        self._game, self.__name__ = game, name

    def __call__(self, position: Position) -> str:
        game = _game_at(position)
        if position.rules.game != self._game:
            raise BadInput(f"{self.__name__} plays {self._game}, and this is a position of {position.rules.game}.")
        if position.over:
            raise IllegalMove("The game is over.")
        return game.strategy.player(self.__name__, Cache(tables_folder()))(position)


def player(game: str, name: str) -> Callable[[Position], str]:
    """A built-in strategy, as a function from position to move."""
    declared = games.declared(game)
    if not isinstance(name, str):
        raise BadInput(f"name must be that of a strategy, not {quoted(name)}.")
    if name.lower() not in declared.strategies:
        raise BadInput(unknown("strategy", name, declared.strategy_names))
    return _BuiltIn(declared.name, name.lower())


def _strategies(what: str, given: object) -> list[str | Player[Any]]:
    try:
        is_several = isinstance(given, Iterable) and not isinstance(given, str) and not callable(given)
        listed = [] if given is None else list(cast("Iterable[object]", given)) if is_several else [given]
    except TypeError:  # an array of no dimensions
        listed = [given]
    for each in listed:
        if not (isinstance(each, str) or callable(each)):
            raise BadInput(f"{what} must be a name, a function or a list of them, not {quoted(each)}.")
    return cast("list[str | Player[Any]]", listed)


def simulate(
    game: str,
    strategy: str | Player[Any] | Sequence[str | Player[Any]] | None = None,
    *,
    games: int = 10_000,
    rules: RuleSource = "house",
    seed: int | None = None,
    jobs: int = 1,
    vs: str | Player[Any] | Sequence[str | Player[Any]] | None = None,
    players: int | None = None,
    rows: bool = False,
    **options: int | None,
) -> Json:
    """Play many games, and return the figures that `cardcli simulate --json` prints. Raises StrategyError."""
    from cardcli.analysis.rows import as_columns
    from cardcli.analysis.simulator import Simulation, plan_for

    strategies, rivals = _strategies("strategy", strategy), _strategies("vs", vs)
    jobs = check_number("The number of jobs", jobs, 1, MAX_JOBS)
    plan = plan_for(load_rules(game, rules), seed, options, strategies, games, Cache(tables_folder()), rivals, players)
    if not isinstance(rows, bool):
        raise BadInput(f"rows must be True or False, not {quoted(rows)}.")
    if rows:
        check_number("The number of rows", plan.games * len(plan.strategies), 1, MAX_ROWS)
    simulation, kept = Simulation(plan), Columns()

    def keep(seeds: Sequence[int], batch: list[Columns]) -> None:
        for name, column in as_columns(plan, seeds, batch).items():
            kept.setdefault(name, []).extend(column)

    simulation.prepare()
    simulation.run(jobs, keep if rows else None)
    return simulation.summary(simulation.reports()) | ({"rows": kept} if rows else {})
