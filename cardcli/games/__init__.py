"""This package holds the one list of games, and a folder for each game.

A game's own package only declares it: its title, seats, strategies and options. That is all that `--help` and Tab
need, so the rest of the game is imported on first use.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from cardcli.drawing.words import join_list, quoted, unknown_name_message
from cardcli.errors import BadInput

if TYPE_CHECKING:
    from cardcli.core.declaration import Declaration
    from cardcli.core.game import AnyGame

# This maps the name of each game to its package.
GAMES = {"acey": "cardcli.games.acey", "war": "cardcli.games.war", "yahtzee": "cardcli.games.yahtzee"}


def declaration_of(name: str) -> Declaration:
    """Return the declaration of the game with this name, or raise BadInput if there is no such game."""
    if not isinstance(name, str):  # A program that uses the API may pass anything.
        choices = join_list(map(quoted, GAMES), "or")
        raise BadInput(f"game must be {choices}, not {quoted(name)}.")
    if name not in GAMES:
        raise BadInput(unknown_name_message("game", name, GAMES))
    declaration: Declaration = import_module(GAMES[name]).DECLARATION
    return declaration


def all_declarations() -> list[Declaration]:
    """Return the declaration of every game."""
    return [declaration_of(name) for name in GAMES]


def load_game(declaration: Declaration) -> AnyGame:
    """Import the rest of a declared game, and return its rules, engine, view and other parts."""
    game: AnyGame = import_module(f"{declaration.package}.game").GAME
    return game
