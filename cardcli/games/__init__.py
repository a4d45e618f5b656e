"""This package holds the one list of games, and a folder for each game.

A game's own package only declares it: its title, seats, strategies and options. That is all that `--help` and Tab
need, so the rest of the game is imported on first use.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from cardcli.drawing.words import listing, quoted, unknown
from cardcli.errors import BadInput

if TYPE_CHECKING:
    from cardcli.core.declaration import Declaration
    from cardcli.core.game import SomeGame

# This maps the name of each game to its package.
GAMES = {"acey": "cardcli.games.acey", "war": "cardcli.games.war", "yahtzee": "cardcli.games.yahtzee"}


def declared(name: str) -> Declaration:
    """Return the declaration of the game with this name, or raise BadInput if there is no such game."""
    if not isinstance(name, str):  # A program that uses the API may pass anything.
        choices = listing(map(quoted, GAMES), "or")
        raise BadInput(f"game must be {choices}, not {quoted(name)}.")
    if name not in GAMES:
        raise BadInput(unknown("game", name, GAMES))
    declaration: Declaration = import_module(GAMES[name]).DECLARED
    return declaration


def all_declared() -> list[Declaration]:
    """Return the declaration of every game."""
    return [declared(name) for name in GAMES]


def parts(declaration: Declaration) -> SomeGame:
    """Import the rest of a declared game, and return its rules, engine, view and other parts."""
    game: SomeGame = import_module(f"{declaration.package}.game").GAME
    return game
