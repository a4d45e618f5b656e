"""Betting systems, and the odds behind a hint."""

import math
from collections.abc import Callable

from cardcli.core.cards import DECK, Pile, rank_name
from cardcli.core.figures import Json
from cardcli.core.game import Player
from cardcli.errors import BadInput
from cardcli.games.acey.engine import Position, possible_gains, unseen_ranks
from cardcli.games.acey.rules import Rules
from cardcli.system.cache import Cache


def kelly_bet(wallet: int, wins: int, misses: int, posts: int, post: int) -> int:
    """The bet that makes a wallet grow fastest in the long run, rounded down.

    So many third cards win the bet, so many lose it, and so many lose `post` times it.
    """
    edge, post = wins - misses - posts * post, post if posts else 1
    if edge <= 0:
        return 0
    # Expected log wealth peaks at the smaller root of a f^2 - b f + edge, f being the share of the wallet.
    a, b = post * (wins + misses + posts), wins * (1 + post) + misses * (1 - post)
    square = wallet**2 * (b * b - 4 * a * edge)
    root = math.isqrt(square - 1) + 1 if square else 0  # rounded up, so that the bet rounds down
    return (wallet * b - root) // (2 * a)


def kelly(position: Position) -> int:
    wins, posts = possible_gains(position).count(1), sum(third in position.cards for third in position.unseen)
    bet = kelly_bet(position.wallet, wins, len(position.unseen) - wins - posts, posts, position.rules.post)
    return max(position.rules.least_bet, bet)


_BETS: dict[str, Callable[[Position], int]] = {
    "kelly": kelly,
    "flat": lambda position: 1,
    "all-in": lambda position: position.wallet,
}


def player(name: str, cache: Cache) -> Player[Position]:
    return lambda position: f"bet {_BETS[name](position)}"


def as_data(position: Position) -> Json:
    return {"win_chance": round(position.win_chance, 4), "bet": kelly(position)}


def advise(position: Position, cache: Cache) -> list[Json]:
    return [{"move": f"bet {kelly(position)}", **as_data(position)}]


def hint(position: Position, cache: Cache) -> list[str]:
    bet, total = kelly(position), len(position.unseen)
    gains = possible_gains(position)
    kind = "unseen cards" if position.rules.deck == "standard" else "possible ranks"
    odds = f"{gains.count(1)} of the {total} {kind} win: a chance of {position.win_chance:.1%}."
    if sum(gains) > 0:
        why = f"a dollar gains {sum(gains) / total:.2f} on average, and this Kelly bet grows a wallet fastest"
    else:
        least = "the least that keeps the game going" if bet else "which passes"
        fate = f"loses {-sum(gains) / total:.2f}" if sum(gains) else "only breaks even"
        why = f"{least}, as a dollar {fate} on average"
    return [odds, f"Bet {bet}: {why}."]


def described_position(rules: Rules, wallet: int, cards: Pile, seen: Pile) -> Position:
    """The position that a player with real cards describes. `seen` was turned since the last shuffle."""
    if len(cards) != 2:
        raise BadInput(f"Give the two cards that are face up, such as 4 K, not {len(cards)}.")
    shown = (cards[0].rank, cards[1].rank)
    if rules.deck != "standard" and shown[0] == shown[1]:
        raise BadInput(f"The {rules.deck} deck never shows two cards of one rank.")
    if rules.deck != "standard" and seen:
        raise BadInput(f"Seen cards only count with a standard deck, and this one is {rules.deck}.")
    stock, turned = [card.rank for card in DECK], cards + seen
    for card in turned:
        if card.rank not in stock:
            raise BadInput(f"A deck has only four cards of rank {rank_name(card.rank)}.")
        if card.suit and turned.count(card) > 1:
            raise BadInput(f"A deck has only one {card}.")
        stock.remove(card.rank)
    if not stock:
        raise BadInput("All 52 cards are seen, which leaves no third card.")
    return Position(rules, wallet, 0, shown, unseen_ranks(rules, shown, stock))
