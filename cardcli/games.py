"""The one list of games. Each is imported when first asked for, which keeps start-up quick."""

import functools
import importlib
from typing import TYPE_CHECKING

from cardcli.errors import BadInput
from cardcli.words import unknown

if TYPE_CHECKING:
    from cardcli.parts import Game

GAMES = {
    "acey": "Acey Ducey: bet that the third card falls between two",
    "war": "War: the higher card takes both",
    "yahtzee": "Yahtzee: five dice, three rolls, one to four players",
}


@functools.cache
def find(name: str) -> "Game":
    if name not in GAMES:
        raise BadInput(unknown("game", name, GAMES))
    game: Game = importlib.import_module(f"cardcli.{name}").GAME
    return game
