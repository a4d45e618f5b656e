"""Many games of Acey Ducey at once, over NumPy arrays. A test holds this equal to the engine, game by game.

Wallets are Python's own integers, in arrays of objects, since good betting soon outgrows 64 bits.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardcli.core import chance
from cardcli.core.cards import DECK, RANKS
from cardcli.core.figures import Columns
from cardcli.core.setup import Setup
from cardcli.games.acey import HANDS, WALLET
from cardcli.games.acey.rules import Rules
from cardcli.games.acey.strategy import kelly_bet

Array = NDArray[Any]

_RANKS = np.array([card.rank for card in DECK], np.int8)
_PLACES = np.arange(len(DECK))

_kelly_bets = np.frompyfunc(kelly_bet, 5, 1)


class _NoDeck:
    """Each hand is drawn afresh. Ranks count from 0, as only their order matters."""

    def __init__(self, rules: Rules, seeds: Array) -> None:
        self._is_distinct, self._keys = rules.deck == "distinct", chance.draw(seeds, chance.HAND)

    def deal(self, games: Array, hand: int) -> tuple[Array, Array, Array]:
        """The lower card, the higher, and the third."""
        keys, counts = chance.branch(self._keys[games], hand), (len(RANKS), len(RANKS) - 1, self._unseen)
        first, second, third = (
            chance.below(chance.branch(keys, place), count).astype(np.int8) for place, count in enumerate(counts)
        )
        second += second >= first
        low, high = np.minimum(first, second), np.maximum(first, second)
        for shown in (low, high) if self._is_distinct else ():
            third += third >= shown
        return low, high, third

    @property
    def _unseen(self) -> int:
        return len(RANKS) - 2 * self._is_distinct

    def odds(self, games: Array, low: Array, high: Array) -> tuple[Array, Array, Array]:
        """How many third cards lie between, how many outside, and how many on a shown rank."""
        wins, posts = high - low - 1, np.full(len(games), 0 if self._is_distinct else 2)
        return wins, self._unseen - wins - posts, posts

    def turn(self, games: Array) -> None:
        pass


class _Decks:
    """52 cards for each game, and the place of the top one."""

    def __init__(self, seeds: Array) -> None:
        self._seeds, self._shuffles = seeds, np.zeros_like(seeds)
        self._ranks, self._top = np.zeros((len(seeds), len(DECK)), np.int8), np.full(len(seeds), len(DECK))

    def deal(self, games: Array, hand: int) -> tuple[Array, Array, Array]:
        spent = games[self._top[games] > len(DECK) - 3]
        keys = chance.draw(self._seeds[spent], chance.DECK, self._shuffles[spent])
        self._ranks[spent] = _RANKS[chance.branch(keys[:, None], _PLACES.astype(np.uint64)).argsort(axis=1)]
        self._top[spent] = 0
        self._shuffles[spent] += 1
        first, second, third = (self._ranks[games, self._top[games] + place] for place in range(3))
        self._top[games] += 2
        return np.minimum(first, second), np.maximum(first, second), third

    def odds(self, games: Array, low: Array, high: Array) -> tuple[Array, Array, Array]:
        stock, low, high = self._ranks[games] * (self._top[games, None] <= _PLACES), low[:, None], high[:, None]
        wins, posts = (each.sum(axis=1) for each in ((low < stock) & (stock < high), (stock == low) | (stock == high)))
        return wins, len(DECK) - self._top[games] - wins - posts, posts

    def turn(self, games: Array) -> None:
        self._top[games] += 1


def _kelly(rules: Rules, wallets: Array, wins: Array, misses: Array, posts: Array) -> Array:
    bets, good = np.full(len(wallets), rules.least_bet, object), np.flatnonzero(wins > misses + posts * rules.post)
    bets[good] = np.maximum(bets[good], _kelly_bets(wallets[good], wins[good], misses[good], posts[good], rules.post))
    return bets


def play_games(strategy: str, setup: Setup[Rules], game_seeds: Sequence[int]) -> Columns:
    rules, seeds, start = setup.rules, np.array(game_seeds, np.uint64), setup.get(WALLET)
    cards = _Decks(seeds) if rules.deck == "standard" else _NoDeck(rules, seeds)
    wallets, hands, games = np.full(len(seeds), start, object), np.zeros(len(seeds), np.intp), np.arange(len(seeds))
    for hand in range(setup.get(HANDS) or HANDS.most):
        (low, high, third), held = cards.deal(games, hand), wallets[games]
        bets = _kelly(rules, held, *cards.odds(games, low, high)) if strategy == "kelly" else held
        bets = np.ones_like(held) if strategy == "flat" else bets
        gains = np.where((low < third) & (third < high), 1, np.where((third == low) | (third == high), -rules.post, -1))
        cards.turn(games[bets > 0])
        wallets[games] = held = np.maximum(held + bets * gains, 0)
        hands[games] = hand + 1
        if not len(games := games[held > 0]):
            break
    return {"wallet": wallets.tolist(), "hands": hands.tolist(), "won": (wallets - start).tolist()}
