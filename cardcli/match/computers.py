"""This module makes the players for computers' seats.

A computer plays by a strategy. That is either built into the game, or is a bot: a user's own function from a position
to a move, which is named as `file.py:function`.
"""

import contextlib
import functools
import importlib.util
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from cardcli.core.game import AnyGame, Player, Position
from cardcli.core.plain_data import as_single_value
from cardcli.core.rules import Rules
from cardcli.core.setup import SeatKind, Setup
from cardcli.drawing.words import counted, join_list, quoted, unknown_name_message
from cardcli.errors import BadInput, IllegalMove, StrategyError
from cardcli.match.match import Match
from cardcli.system.cache import Cache
from cardcli.system.files import user_path
from cardcli.system.signals import Terminated

Bot = Callable[[Position], object]  # A bot should return a move, but may return anything.


def computer_player(game: AnyGame, strategy: str | Player[Position], cache: Cache) -> Player[Position]:
    """Return the player for a built-in name, `file.py:function` or a function. Raise BadInput for anything else."""
    if callable(strategy):
        return _checked_player(game, strategy)
    built_in = game.rules.declaration.strategy_names
    if strategy.lower() in built_in:
        return game.strategy.player(strategy.lower(), cache)
    if not names_a_bot(strategy):
        raise BadInput(unknown_name_message("strategy", strategy, built_in) + " Or give file.py:function.")
    return _checked_player(game, _load_bot(strategy))


def names_a_bot(strategy: str) -> bool:
    """Tell whether a strategy's name is meant as `file.py:function`, even if it lacks one of the two parts."""
    return ":" in strategy or strategy.endswith(".py")


def bots_of(setup: Setup[Rules]) -> list[str]:
    """Return the strategies in a game that are not built in, in the order of their seats."""
    strategies = [seat.strategy for seat in setup.seats if seat.kind is SeatKind.COMPUTER]
    return [strategy for strategy in strategies if strategy.lower() not in setup.declaration.strategies]


def bot_sources_for_resuming(saved: Match, given: Sequence[str], path: Path, cache: Cache) -> dict[str, str]:
    """Return what is to play for each bot of a game that is being resumed, keyed by the bot's name in the record.

    A record never runs a file by itself, so the user must have `given` every bot again, or else BadInput is raised. The
    same names may come in any order. Other names take the bots' seats in order, which lets a bot's file move.
    """
    # A finished game needs no bots, and is refused later for a better reason than their number.
    bots = bots_of(saved.setup) if saved.result is None else given
    has_same_names = set(given) == set(bots)
    if len(given) > len(bots):
        raise BadInput(f"{path}: That game has {counted(len(bots), 'bot')}, and --vs names {len(given)}.")
    if len(given) < len(bots) and not has_same_names:
        raise BadInput(
            f"{path}: It is played against {join_list(map(quoted, bots))}, which is not built in, and a saved game"
            " runs no file by itself. Resume it with --vs file.py:function for each."
        )
    for source in given:
        computer_player(saved.game, source, cache)  # This refuses a strategy that is unknown or can't be loaded.
    if has_same_names:
        return {bot: bot for bot in bots}
    return dict(zip(bots, given, strict=True))


@contextlib.contextmanager
def reporting_strategy_faults(match: Match) -> Iterator[None]:
    """Turn a computer's fault in the block into a StrategyError that tells all that is needed to see it again.

    The message is made in two steps, because the code that finds a fault doesn't know the seed or the strategy's name.
    That code (`_checked_player` here, and `TurnLimit` in match.py) raises a StrategyError with only the end of a
    sentence, such as "raised KeyError: 7". This function supplies the beginning, which gives "With seed 4, the strategy
    bot.py:play raised KeyError: 7", and adds the position.
    """
    try:
        yield
    except (IllegalMove, StrategyError) as error:
        if match.mover.kind is not SeatKind.COMPUTER:
            raise
        what_it_did = str(error)
        if isinstance(error, IllegalMove):
            what_it_did = f"played a move that is refused: {error}"
        if match.setup.hosted:  # The seed of a game with guests is secret.
            report = f"In a game with guests, the strategy {match.mover.strategy} {what_it_did}"
        else:
            report = f"With seed {match.setup.seed}, the strategy {match.mover.strategy} {what_it_did}"
        raise StrategyError(f"{report}\nThe position: {match.position}") from error.__cause__


def _checked_player(game: AnyGame, bot: Bot) -> Player[Position]:
    """Return a player that asks a bot, and gives its move as a record spells it.

    For any fault, the player raises a StrategyError whose message is the end of a sentence that begins "the strategy".
    `reporting_strategy_faults` completes that sentence.
    """

    def player(position: Position) -> str:
        try:
            move = as_single_value(bot(position))
        except Terminated:  # A signal to stop is not the bot's fault.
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


@functools.cache
def _load_bot(source: str) -> Bot:
    """Run the file that `file.py:function` names, and return the function. Raise BadInput if that fails."""
    file, _, function_name = source.rpartition(":")
    path = user_path(file)
    module_name = f"_strategy_{len(sys.modules)}"  # The count makes each name a new one.
    spec = importlib.util.spec_from_file_location(module_name, path) if file else None
    if spec is None or spec.loader is None or not function_name.isidentifier():
        raise BadInput(f"Give a strategy of your own as file.py:function, not {quoted(source)}.")
    module = importlib.util.module_from_spec(spec)
    sys.modules[module_name] = module
    folder = str(path.absolute().parent)
    try:
        with _importing_from(folder):
            spec.loader.exec_module(module)
    except Terminated:  # A signal to stop is not the file's fault.
        raise
    except (Exception, SystemExit) as error:
        raise BadInput(f"{file} can't be loaded: {type(error).__name__}: {error}") from None
    function: Bot | None = getattr(module, function_name, None)
    if not callable(function):
        raise BadInput(f"{file} has no function called {quoted(function_name)}.")

    def bot(position: Position) -> object:
        with _importing_from(folder):
            return function(position)

    return bot


@contextlib.contextmanager
def _importing_from(folder: str) -> Iterator[None]:
    """Let a bot import the files in its folder, as a script can, for as long as the block lasts.

    The folder must not stay on the import path. Many libraries try to import modules that may be missing, such as
    `msvcrt`, and would then run a file of that name which nobody had asked for.
    """
    sys.path.append(folder)
    try:
        yield
    finally:
        # The folder may be on the path for another reason too, so only its last entry is removed.
        places = [place for place, entry in enumerate(sys.path) if entry == folder]
        if places:
            del sys.path[places[-1]]
