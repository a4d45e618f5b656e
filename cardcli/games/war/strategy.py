"""This module holds War's one computer player, and its hints. Apart from a side bet, War has no decisions.

A position has a `wallet` only while the side bet has yet to be placed.
"""

from cardcli.core.betting import bet_a_tenth
from cardcli.core.game import Player
from cardcli.games.war.engine import Position
from cardcli.system.cache import Cache


def player(name: str, cache: Cache) -> Player[Position]:
    """Return the computer player, which bets a tenth of any wallet and then flips."""
    return _choose_move


def _choose_move(position: Position) -> str:
    if position.wallet:
        return bet_a_tenth(position.wallet)
    return "flip"


def hint(position: Position, cache: Cache) -> list[str]:
    """Give the odds of the side bet if that is due, or else say that there is nothing to decide."""
    if not position.wallet:
        return ["War has no decisions: the only move is flip."]
    seat_count = len(position.piles)
    if seat_count > 2:
        return [f"You win about one game in {seat_count}, at even money, so the best bet is 0."]
    return ["A shuffled deal is an even game at even money, so no bet gains on average."]
