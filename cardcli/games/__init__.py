"""The one list of games. It holds what menus and Tab need; the rest of a game is imported on first use."""

import functools
import importlib
from typing import TYPE_CHECKING, NamedTuple

from cardcli.drawing.words import unknown
from cardcli.errors import BadInput
from cardcli.limits import MAX_PLAYERS

if TYPE_CHECKING:
    from cardcli.core.parts import Game


class Listed(NamedTuple):
    title: str
    about: str
    strategies: tuple[str, ...]  # the built-in ones, the default first
    most_players: int = 1

    @property
    def default(self) -> str:
        return self.strategies[0]


GAMES = {
    "acey": Listed("Acey Ducey", "bet that the third card falls between two", ("kelly", "flat", "all-in")),
    "war": Listed("War", "the higher card takes both", ("flip",)),
    "yahtzee": Listed("Yahtzee", "five dice, three rolls", ("medium", "easy", "perfect"), MAX_PLAYERS),
}


@functools.cache
def find(name: str) -> "Game":
    if name not in GAMES:
        raise BadInput(unknown("game", name, GAMES))
    game: Game = importlib.import_module(f"cardcli.games.{name}").GAME
    return game
