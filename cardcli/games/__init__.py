"""The one list of games. A game's package declares it, and the rest of it is imported on first use."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from cardcli.drawing.words import listing, quoted, unknown
from cardcli.errors import BadInput

if TYPE_CHECKING:
    from cardcli.core.declaration import Declaration
    from cardcli.core.game import SomeGame

GAMES = {"acey": "cardcli.games.acey", "war": "cardcli.games.war", "yahtzee": "cardcli.games.yahtzee"}


def declared(name: str) -> Declaration:
    if not isinstance(name, str):
        raise BadInput(f"game must be {listing(map(quoted, GAMES), 'or')}, not {quoted(name)}.")
    if name not in GAMES:
        raise BadInput(unknown("game", name, GAMES))
    declaration: Declaration = import_module(GAMES[name]).DECLARED
    return declaration


def all_declared() -> list[Declaration]:
    return [declared(name) for name in GAMES]


def parts(declaration: Declaration) -> SomeGame:
    game: SomeGame = import_module(f"{declaration.package}.game").GAME
    return game
