"""Computer players: a game's built-in strategies, and users' own functions."""

import contextlib
import functools
import importlib.util
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from cardcli.core.game import Player, Position, SomeGame
from cardcli.core.rules import Rules
from cardcli.core.setup import SeatKind, Setup
from cardcli.drawing.words import count, listing, quoted, unknown
from cardcli.errors import BadInput, IllegalMove, StrategyError
from cardcli.match.match import Match
from cardcli.system.cache import Cache
from cardcli.system.files import user_path
from cardcli.system.signals import Terminated


def computer(game: SomeGame, strategy: str | Player[Position], cache: Cache) -> Player[Position]:
    """The player for a built-in name, for `file.py:name`, or for a function."""
    if callable(strategy):
        return _spelling(game, strategy)
    built_in = game.rules.declared.strategy_names
    if strategy.lower() in built_in:
        return game.strategy.player(strategy.lower(), cache)
    if not names_a_bot(strategy):
        raise BadInput(unknown("strategy", strategy, built_in) + " Or give file.py:function.")
    return _spelling(game, _load_function(strategy))


def names_a_bot(strategy: str) -> bool:
    return ":" in strategy or strategy.endswith(".py")


def bots_of(setup: Setup[Rules]) -> list[str]:
    """The strategies that are not built in, in the order of their seats."""
    known = setup.declared.strategies
    return [
        seat.strategy for seat in setup.seats if seat.kind is SeatKind.COMPUTER and seat.strategy.lower() not in known
    ]


def stand_ins(saved: Match, given: Sequence[str], path: Path, cache: Cache) -> dict[str, str]:
    """What is to play for each bot of a saved game. A record never runs a file by itself, so each must be given."""
    bots = bots_of(saved.setup) if saved.result is None else given
    if len(given) > len(bots):
        raise BadInput(f"{path}: That game has {count(len(bots), 'bot')}, and --vs names {len(given)}.")
    if len(given) < len(bots) and set(given) != set(bots):
        raise BadInput(
            f"{path}: It is played against {listing(map(quoted, bots))}, which is not built in, and a saved game"
            " runs no file by itself. Resume it with --vs file.py:function for each."
        )
    for source in given:
        computer(saved.game, source, cache)
    return dict(zip(bots, bots if set(given) == set(bots) else given, strict=True))


def _spelling(game: SomeGame, function: Callable[[Position], object]) -> Player[Position]:
    def player(position: Position) -> str:
        try:
            move = function(position)
        except Terminated:
            raise
        except (Exception, SystemExit) as error:
            raise StrategyError(f"raised {type(error).__name__}: {error}") from error
        if not isinstance(move, str):
            raise StrategyError(f"returned {quoted(move)}, which is not a move in a string")
        try:
            return game.canonical_move(position, move)
        except IllegalMove as error:
            raise StrategyError(f"played {quoted(move)}, which is refused: {error}") from None

    return player


@contextlib.contextmanager
def reporting_strategy_faults(match: Match) -> Iterator[None]:
    """Report a strategy's fault with all that is needed to see it again."""
    try:
        yield
    except (IllegalMove, StrategyError) as error:
        if match.mover.kind is not SeatKind.COMPUTER:
            raise
        fault = error if isinstance(error, StrategyError) else f"played a move that is refused: {error}"
        where = "In a game with guests" if match.setup.hosted else f"With seed {match.setup.seed}"
        report = f"{where}, the strategy {match.mover.strategy} {fault}\nThe position: {match.position}"
        raise StrategyError(report) from error.__cause__


@functools.cache
def _load_function(source: str) -> Callable[[Position], object]:
    file, _, name = source.rpartition(":")
    path = user_path(file)
    spec = importlib.util.spec_from_file_location(f"_strategy_{len(sys.modules)}", path) if file else None
    if spec is None or spec.loader is None or not name.isidentifier():
        raise BadInput(f"Give a strategy of your own as file.py:function, not {quoted(source)}.")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.absolute().parent))  # as for a script, so that it can import its neighbours
    try:
        spec.loader.exec_module(module)
    except Terminated:
        raise
    except (Exception, SystemExit) as error:
        raise BadInput(f"{file} can't be loaded: {type(error).__name__}: {error}") from None
    function: Callable[[Position], object] | None = getattr(module, name, None)
    if not callable(function):
        raise BadInput(f"{file} has no function called {quoted(name)}.")
    return function
