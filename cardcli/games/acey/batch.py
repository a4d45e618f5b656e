"""This module plays many games of Acey Ducey at once, over NumPy arrays.

It restates the engine for a single seat with high aces, and a test holds the two equal, game by game. Throughout,
`games` is an array of the numbers of the games that are still going on. Wallets are Python's own integers, in arrays
of objects, because good betting soon outgrows 64 bits.

A hand is one deal of three cards, with its bet. The Kelly bet is the one that makes a wallet grow fastest in the long
run. A post is a third card with the rank of a face-up card, which loses `rules.post` times the bet.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardcli.core import chance
from cardcli.core.cards import DECK, RANKS
from cardcli.core.figures import Columns
from cardcli.core.setup import Setup
from cardcli.games.acey import HANDS, WALLET
from cardcli.games.acey.rules import CARDS_IN_A_HAND, Rules
from cardcli.games.acey.strategy import kelly_bet

Array = NDArray[Any]

_DECK_RANKS = np.array([card.rank for card in DECK], np.int8)
_DECK_PLACES = np.arange(len(DECK))

_kelly_bet_of_each = np.frompyfunc(kelly_bet, nin=5, nout=1)


class _Hands(NamedTuple):
    """A _Hands holds the ranks of one hand in each game: the lower face-up card, the higher, and the third card."""

    low: Array
    high: Array
    third: Array


class _Odds(NamedTuple):
    """An _Odds counts, for each game, the third cards that may come."""

    wins: Array  # These lie between the two face-up cards.
    misses: Array  # These lie outside them.
    posts: Array  # These have the rank of one of them.


class _DeckFreeDealer:
    """A _DeckFreeDealer draws each hand afresh. Its ranks count from 0, because only their order matters."""

    def __init__(self, rules: Rules, seeds: Array) -> None:
        self._keys = chance.draw(seeds, chance.HAND)
        self._is_third_distinct = rules.deck == "distinct"
        self._possible_posts = 0 if self._is_third_distinct else 2
        self._possible_thirds = len(RANKS) - 2 + self._possible_posts

    def deal(self, games: Array, hand_number: int) -> _Hands:
        keys = chance.branch(self._keys[games], hand_number)
        first = _draw_ranks(keys, place=0, choices=len(RANKS))
        second = _draw_ranks(keys, place=1, choices=len(RANKS) - 1)
        third = _draw_ranks(keys, place=2, choices=self._possible_thirds)
        _skip_over(second, taken=first)
        low = np.minimum(first, second)
        high = np.maximum(first, second)
        if self._is_third_distinct:
            _skip_over(third, taken=low)
            _skip_over(third, taken=high)
        return _Hands(low, high, third)

    def odds(self, games: Array, hands: _Hands) -> _Odds:
        wins = hands.high - hands.low - 1
        posts = np.full(len(games), self._possible_posts)
        return _Odds(wins, self._possible_thirds - wins - posts, posts)

    def use_up_third_card(self, games: Array) -> None:
        """Do nothing, because there is no deck to take the card from."""


def _draw_ranks(keys: Array, place: int, choices: int) -> Array:
    """Draw the card in one place of each hand, as a number below `choices`."""
    return chance.number_below(chance.branch(keys, place), choices).astype(np.int8)


def _skip_over(ranks: Array, taken: Array) -> None:
    """Add 1, in place, to each rank that is at or above the taken one, so that it can't equal that."""
    ranks += (ranks >= taken).view(np.int8)


class _StandardDeckDealer:
    """A _StandardDeckDealer keeps a deck of 52 cards for each game, and the place of each deck's top card."""

    def __init__(self, seeds: Array) -> None:
        self._seeds = seeds
        self._shuffles = np.zeros_like(seeds)
        self._decks = np.zeros((len(seeds), len(DECK)), np.int8)
        self._top = np.full(len(seeds), len(DECK))  # Every deck starts out used up, so the first deal shuffles it.

    def deal(self, games: Array, hand_number: int) -> _Hands:
        """Deal a hand in each game. The third card stays on its deck until `use_up_third_card` takes it."""
        self._shuffle(games[self._top[games] > len(DECK) - CARDS_IN_A_HAND])
        top = self._top[games]
        first = self._decks[games, top]
        second = self._decks[games, top + 1]
        third = self._decks[games, top + 2]
        self._top[games] = top + 2
        return _Hands(np.minimum(first, second), np.maximum(first, second), third)

    def _shuffle(self, games: Array) -> None:
        """Shuffle the decks of these games as `chance.shuffled` does, which sorts the cards by a draw for each."""
        keys = chance.draw(self._seeds[games], chance.DECK, self._shuffles[games])
        draws = chance.branch(keys[:, None], _DECK_PLACES.astype(np.uint64))
        self._decks[games] = _DECK_RANKS[draws.argsort(axis=1)]
        self._top[games] = 0
        self._shuffles[games] += 1

    def odds(self, games: Array, hands: _Hands) -> _Odds:
        stock = self._decks[games]
        stock *= (self._top[games, None] <= _DECK_PLACES).view(np.int8)  # A used card becomes 0, which is no rank.
        low = hands.low[:, None]
        high = hands.high[:, None]
        wins = ((low < stock) & (stock < high)).sum(axis=1)
        posts = ((stock == low) | (stock == high)).sum(axis=1)
        cards_left = len(DECK) - self._top[games]
        return _Odds(wins, cards_left - wins - posts, posts)

    def use_up_third_card(self, games: Array) -> None:
        self._top[games] += 1


def play_games(strategy: str, setup: Setup[Rules], game_seeds: Sequence[int]) -> Columns:
    """Play a game for each seed, and return the columns that the simulator would get from the engine."""
    rules = setup.rules
    seeds = np.array(game_seeds, np.uint64)
    dealer = _StandardDeckDealer(seeds) if rules.deck == "standard" else _DeckFreeDealer(rules, seeds)
    starting_wallet = setup.get(WALLET)
    all_wallets = np.full(len(seeds), starting_wallet, object)
    hands_played = np.zeros(len(seeds), np.intp)
    games = np.arange(len(seeds))

    for hand_number in range(setup.get(HANDS) or HANDS.maximum):
        hands = dealer.deal(games, hand_number)
        wallets = all_wallets[games]
        if strategy == "kelly":
            bets = _kelly_bets(rules, wallets, dealer.odds(games, hands))
        elif strategy == "flat":
            bets = np.ones_like(wallets)
        else:
            bets = wallets  # The last strategy is all-in.
        dealer.use_up_third_card(games[bets > 0])
        wallets = np.maximum(wallets + bets * _gains(rules, hands), 0)
        all_wallets[games] = wallets
        hands_played[games] = hand_number + 1
        games = games[wallets > 0]
        if len(games) == 0:
            break

    won = all_wallets - starting_wallet
    return {"wallet": all_wallets.tolist(), "hands": hands_played.tolist(), "won": won.tolist()}


def _kelly_bets(rules: Rules, wallets: Array, odds: _Odds) -> Array:
    """Return the Kelly bet of each game. That is slow to work out, so hands with bad odds just get the least."""
    bets = np.full(len(wallets), rules.least_bet, object)
    good = np.flatnonzero(odds.wins > odds.misses + odds.posts * rules.post)
    best_bets = _kelly_bet_of_each(wallets[good], odds.wins[good], odds.misses[good], odds.posts[good], rules.post)
    bets[good] = np.maximum(bets[good], best_bets)
    return bets


def _gains(rules: Rules, hands: _Hands) -> Array:
    """Return what a dollar wins on each hand. A loss is negative."""
    low, high, third = hands
    is_between = (low < third) & (third < high)
    hits_post = (third == low) | (third == high)
    losses = np.where(hits_post, -rules.post, -1)
    return np.where(is_between, 1, losses)
