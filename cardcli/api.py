"""This module holds the functions that `cardcli` exports. Their manual is docs/api.md.

A program may pass them anything, so each checks its arguments and raises only the errors that `cardcli` exports.
An argument is made into plain data first, so that checking it can't fail in any other way.
"""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeVar, cast, overload

from cardcli import games
from cardcli.core.figures import Columns, Json
from cardcli.core.game import AnyGame, EventT, Game, Player, PositionT, ResultT
from cardcli.core.options import check_number
from cardcli.core.plain_data import as_plain_data, as_single_value
from cardcli.core.rule_files import RuleSource
from cardcli.core.rules import Rules
from cardcli.core.setup import Seat, Setup, check_seats
from cardcli.drawing.words import quoted, unknown_name_message
from cardcli.errors import BadInput, IllegalMove, MalformedMove
from cardcli.limits import MAX_JOBS, MAX_ROWS
from cardcli.match.new import load_rules, new_setup, read_options
from cardcli.system.cache import Cache
from cardcli.system.folders import tables_folder

if TYPE_CHECKING:
    from cardcli.games.acey import events as acey
    from cardcli.games.acey.position import Position as AceyPosition
    from cardcli.games.war import events as war
    from cardcli.games.war.engine import Position as WarPosition
    from cardcli.games.yahtzee.model import events as yahtzee
    from cardcli.games.yahtzee.model.state import Position as YahtzeePosition

_MAX_STRATEGIES = 100_000  # This puts an end to an endless iterator.

PositionT_co = TypeVar("PositionT_co", covariant=True)
EventT_co = TypeVar("EventT_co", covariant=True)
ResultT_co = TypeVar("ResultT_co", covariant=True)


class State(Protocol[PositionT_co, EventT_co, ResultT_co]):
    """A State is a game in progress. Its parameters tell a type checker that game's position, event and result."""

    @property
    def setup(self) -> Setup[Rules]:
        """Return the setup that the game was started from."""


class Position(Protocol):
    """A Position is what the player to move may see. Every game's position has at least these attributes."""

    @property
    def seat(self) -> int:
        """Return the seat whose turn it is, counting from 1."""

    @property
    def rules(self) -> Rules:
        """Return the rules that the game is played under."""

    @property
    def over(self) -> bool:
        """Tell whether the game has ended."""


def _attribute(value: object, name: str) -> object:
    """Return an attribute of an argument, or None if asking for it fails in any way."""
    try:
        return getattr(value, name)
    except Exception:
        return None


def _read_rules(game: object, source: object) -> Rules:
    """Return the rules that the arguments `game` and `rules` name, or raise BadInput."""
    with contextlib.suppress(Exception):  # A path that can't be made into text is refused like any other object.
        if isinstance(source, os.PathLike):
            source = os.fsdecode(source)
    return load_rules(as_plain_data("game", game), as_plain_data("rules", source))


def _game_of_state(
    state: State[PositionT, EventT, ResultT],
) -> Game[Rules, State[PositionT, EventT, ResultT], PositionT, EventT, ResultT]:
    """Return the game that a state belongs to, or raise BadInput if it is not a state."""
    if not isinstance(_attribute(state, "setup"), Setup):
        type_name = type(state).__name__
        refusal = f"state must be a state from start or play, not of type {type_name}."
        if type_name == "tuple":
            raise BadInput(f"{refusal} play gives a state and its events: pass on the first.")
        raise BadInput(refusal)
    game = games.load_game(state.setup.declaration)
    return cast("Game[Rules, State[PositionT, EventT, ResultT], PositionT, EventT, ResultT]", game)


def _game_of_position(position: Position) -> AnyGame:
    """Return the game that a position belongs to, or raise BadInput if it is not a position."""
    if not isinstance(_attribute(position, "rules"), Rules) or _attribute(position, "over") is None:
        raise BadInput(f"position must be a position from observe, not of type {type(position).__name__}.")
    return games.load_game(position.rules.declaration)


# These overloads give a type checker each game's own types. The last is for a name that is known only at run time.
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
def start(
    game: str, *, rules: RuleSource = ..., seed: int | None = ..., players: int = ..., **options: object
) -> State[Any, Any, Any]: ...
def start(
    game: str, *, rules: RuleSource = "house", seed: int | None = None, players: int = 1, **options: object
) -> State[object, object, object]:
    """Deal a game and return its state, which is an immutable value of use only to these functions.

    `game` is "acey", "war" or "yahtzee". `rules` is the name of a preset, the path of a rule file, or a dict with the
    keys of such a file. `options` are the game's own, and are named as on the command line.
    """
    players = as_plain_data("players", players)
    seed = as_plain_data("seed", seed)
    options = as_plain_data("An option", options)
    declaration = games.declaration_of(as_plain_data("game", game))
    check_seats(declaration, players, fewest=1)
    seats = [Seat(f"Player {number}") for number in range(1, players + 1)]
    setup = new_setup(_read_rules(game, rules), seed, seats, read_options(declaration, options))
    state, _events = games.load_game(declaration).engine.start(setup)
    return state


def play(state: State[PositionT, EventT, ResultT], move: str) -> tuple[State[PositionT, EventT, ResultT], list[EventT]]:
    """Make a move, and return the next state with a list of the events that the move caused.

    The move is spelled as at a prompt. Raise IllegalMove if the rules refuse it.
    """
    game = _game_of_state(state)
    move = as_single_value(move)
    if not isinstance(move, str):
        raise MalformedMove(f'move must be text, such as "bet 25", not {quoted(move)}.')
    # People who keep score with real dice may still correct a game that is over, so the game itself judges those.
    if game.engine.result(state) is not None and not state.setup.scorepad:
        raise IllegalMove("The game is over.")
    position = game.engine.observe(state)
    return game.engine.play(state, game.canonical_move(position, move))


def observe(state: State[PositionT, EventT, ResultT]) -> PositionT:
    """Return the position, which is what the player to move may see."""
    return _game_of_state(state).engine.observe(state)


def result(state: State[PositionT, EventT, ResultT]) -> ResultT | None:
    """Return how the game ended, or None while it goes on."""
    return _game_of_state(state).engine.result(state)


def moves(position: Position) -> list[str]:
    """List the legal moves as `play` takes them. Only the least and the greatest bet are listed."""
    game = _game_of_position(position)
    if position.over:
        return []
    return game.engine.moves(position)


def advise(position: Position) -> list[Json]:
    """Return the options that `cardcli advise --json` prints, the best first. Each has the key "move"."""
    game = _game_of_position(position)
    if game.advise is None or position.over:
        return [{"move": move} for move in moves(position)]
    return game.advise(position, Cache(tables_folder()))


class _BuiltIn:
    """A _BuiltIn plays one of a game's built-in strategies. Unlike a closure, it can be sent to another process."""

    def __init__(self, game: str, name: str) -> None:
        self._game = game
        self.__name__ = name  # The simulator reports a function by this name.

    def __call__(self, position: Position) -> str:
        game = _game_of_position(position)
        if position.rules.game != self._game:
            raise BadInput(f"{self.__name__} plays {self._game}, and this is a position of {position.rules.game}.")
        if position.over:
            raise IllegalMove("The game is over.")
        choose_move = game.strategy.player(self.__name__, Cache(tables_folder()))
        return choose_move(position)


def player(game: str, name: str) -> Callable[[Position], str]:
    """Return a built-in strategy as a function that takes a position and returns a move."""
    declaration = games.declaration_of(as_plain_data("game", game))
    name = as_plain_data("name", name)
    if not isinstance(name, str):
        raise BadInput(f"name must be that of a strategy, not {quoted(name)}.")
    if name.lower() not in declaration.strategies:
        raise BadInput(unknown_name_message("strategy", name, declaration.strategy_names))
    return _BuiltIn(declaration.name, name.lower())


def _as_list(parameter: str, value: object) -> list[object]:
    """Return the items of an argument that may be None, a single strategy, or several."""
    if value is None:
        return []
    try:
        if isinstance(value, str) or callable(value) or not isinstance(value, Iterable):
            return [value]
        items = list(islice(value, _MAX_STRATEGIES + 1))
    except Exception:  # An object may claim to be iterable and then fail, as a NumPy array with no dimensions does.
        return [value]
    if len(items) > _MAX_STRATEGIES:
        raise BadInput(f"{parameter} may list at most {_MAX_STRATEGIES:,} strategies.")
    return items


def _read_strategies(parameter: str, value: object) -> list[str | Player[Any]]:
    """Return the strategies that were passed for a parameter, or raise BadInput if one is no name or function."""
    strategies: list[str | Player[Any]] = []
    for item in _as_list(parameter, value):
        if callable(item):
            strategies.append(item)
            continue
        name = as_plain_data(parameter, item)
        if not isinstance(name, str):
            raise BadInput(f"{parameter} must be a name, a function or a list of them, not {quoted(name)}.")
        strategies.append(name)
    return strategies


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
    """Play many games, and return the figures that `cardcli simulate --json` prints.

    `strategy` is the name of a built-in strategy, a function from position to move, or a list of these to compare.
    `vs` names the rivals in the same way. `jobs` is the number of processes to use. With `rows`, the figures also hold
    "rows", which has a list for each column of the CSV.

    Raise StrategyError if a strategy raises an error or plays an illegal move.
    """
    # A program that only plays games should not wait for the simulator to load.
    from cardcli.analysis.rows import batch_as_columns
    from cardcli.analysis.simulator import Simulation, plan_for

    strategies = _read_strategies("strategy", strategy)
    rivals = _read_strategies("vs", vs)
    jobs = check_number("The number of jobs", as_plain_data("jobs", jobs), low=1, high=MAX_JOBS)
    plan = plan_for(
        _read_rules(game, rules),
        as_plain_data("seed", seed),
        as_plain_data("An option", options),
        strategies,
        as_plain_data("games", games),
        Cache(tables_folder()),
        rivals,
        as_plain_data("players", players),
    )
    rows = as_plain_data("rows", rows)
    if not isinstance(rows, bool):
        raise BadInput(f"rows must be True or False, not {quoted(rows)}.")
    if rows:
        check_number("The number of rows", plan.games * len(plan.strategies), low=1, high=MAX_ROWS)

    kept_rows: Columns = {}

    def keep_rows(seeds: Sequence[int], batch: list[Columns]) -> None:
        for name, column in batch_as_columns(plan, seeds, batch).items():
            kept_rows.setdefault(name, []).extend(column)

    simulation = Simulation(plan)
    simulation.prepare()
    simulation.run(jobs, keep_rows if rows else None)
    figures = simulation.summary(simulation.reports())
    if rows:
        return figures | {"rows": kept_rows}
    return figures
