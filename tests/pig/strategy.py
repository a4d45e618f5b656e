"""This module holds the computer players of Pig and its hints, as `cardcli.core.game.Strategy` describes."""

from cardcli.core.game import Player
from cardcli.system.cache import Cache
from tests.pig.engine import Position

# Each strategy holds as soon as it has this many points at risk.
_POINTS_TO_HOLD = {"careful": 10, "bold": 25}


def player(name: str, cache: Cache) -> Player[Position]:
    """Return the computer player with this name, which is a function from a position to a move."""

    def choose_move(position: Position) -> str:
        if position.at_risk >= _POINTS_TO_HOLD[name]:
            return "hold"
        return "roll"

    return choose_move


def hint(position: Position, cache: Cache) -> list[str]:
    """Say what the bold player would do."""
    bold_player = player("bold", cache)
    return [f"A bold player would {bold_player(position)}."]
