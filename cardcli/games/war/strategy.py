"""War has no decisions, so its one computer player only flips."""

from cardcli.core.betting import bet_a_tenth
from cardcli.core.game import Player
from cardcli.games.war.engine import Position
from cardcli.system.cache import Cache


def _flip(position: Position) -> str:
    return bet_a_tenth(position.wallet) if position.wallet else "flip"


def player(name: str, cache: Cache) -> Player[Position]:
    return _flip


def hint(position: Position, cache: Cache) -> list[str]:
    if position.wallet:
        if len(position.piles) > 2:
            return [f"You win about one game in {len(position.piles)}, at even money, so the best bet is 0."]
        return ["A shuffled deal is an even game at even money, so no bet gains on average."]
    return ["War has no decisions: the only move is flip."]
