"""Many games of War at once, over NumPy arrays. A test holds this equal to the engine, game by game.

Both seats of every game lay one card a tick, so all the piles share one ring of rows, and the cards being
laid are one row of it. A game at war sits out the ticks of its face-down cards. The cards of a round stay in
the ring until it is won, and only then does the pot go under the winner's pile.
"""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from cardcli import chance
from cardcli.cards import ACE, DECK
from cardcli.game import Columns, Setup
from cardcli.war.rules import Rules

Array = NDArray[Any]

_CARDS = len(DECK)
_RING = 64  # a power of two, and longer than any pile
_SPARE_ROW = _RING  # takes the writes of games that win no pot this tick
_LANES = 8192  # games in play together: enough to hide NumPy's overhead, few enough to stay in cache
_REFILL = 32  # ticks between handing finished lanes to new games
_WIN, _DRAW, _CYCLE = range(3)
_RANKS = np.array([card.rank for card in DECK], np.int8)


def _shuffle_keys(keys: Array, count: int) -> Array:
    """`[game, place]`: what `chance.shuffled` sorts by."""
    return chance.branch(keys[:, None], np.arange(count, dtype=np.uint64))


class _Games:
    """One game to a lane. `held` is seat 1's pile when the round began, and `laid` the ticks since."""

    _PER_LANE = ("number", "key", "rounds", "wars", "held", "laid", "wait", "live", "landmark", "next_mark")

    def __init__(self, rules: Rules, seeds: Array) -> None:
        self.rules, self.seeds, self.tick, self.started = rules, seeds, 0, 0
        lanes = min(_LANES, len(seeds))
        self.ring = np.zeros((_RING + 1, 2, lanes), np.int8)
        self.number, self.wars = np.zeros((2, lanes), np.intp)
        self.key, self.rounds, self.next_mark = np.zeros((3, lanes), np.uint64)
        self.held, self.laid, self.wait = np.zeros((3, lanes), np.int8)
        self.live = np.zeros(lanes, bool)
        self.landmark = np.zeros((_CARDS + 1, lanes), np.int8)
        self.lanes = np.arange(lanes)
        self.results = np.zeros((5, len(seeds)), np.intp)  # outcome, winner, rounds, wars, aces

    def refill(self) -> None:
        """Deal new games to the free lanes. Once there are none to deal, drop the free lanes."""
        free = np.flatnonzero(~self.live)[: len(self.seeds) - self.started]
        if len(free):
            self._deal(free, np.arange(self.started, self.started + len(free)))
        elif self.live.mean() < 0.75:
            keep = np.flatnonzero(self.live)
            for name in ("ring", *self._PER_LANE):
                setattr(self, name, getattr(self, name).take(keep, axis=-1))
            self.lanes = np.arange(len(keep))

    def _deal(self, lanes: Array, numbers: Array) -> None:
        seeds = self.seeds[numbers]
        decks = _RANKS[_shuffle_keys(chance.draw(seeds, chance.DECK, 0), _CARDS).argsort(axis=1)]
        rows = (self.tick + np.arange(_CARDS // 2)) % _RING
        for seat, pile in enumerate(np.split(decks, 2, axis=1)):
            self.ring[rows[:, None], seat, lanes] = pile.T
        self.results[4, numbers] = (decks[:, : _CARDS // 2] == ACE).sum(axis=1)
        self.number[lanes], self.key[lanes] = numbers, chance.draw(seeds, chance.POT)
        self.rounds[lanes] = self.wars[lanes] = self.laid[lanes] = self.wait[lanes] = 0
        self.landmark[:, lanes], self.next_mark[lanes] = 0, 1
        self.held[lanes], self.live[lanes] = _CARDS // 2, True
        self.started += len(lanes)

    def advance(self) -> None:
        first, second = self.ring[self.tick % _RING]
        face_up = self.live & (self.wait == 0)
        self.wait -= ~face_up
        self.laid += 1
        tie, second_wins = first == second, second > first
        ties, won = np.flatnonzero(face_up & tie), face_up & ~tie
        keys = chance.branch(self.key, self.rounds)
        pairs = won & (self.laid == 1)
        self._take_pairs(pairs, second_wins, keys)
        wars = np.flatnonzero(won & ~pairs)
        sizes = self.laid[wars]
        for size in np.flatnonzero(np.bincount(sizes)):
            lanes = wars[sizes == size]
            self._take_pots(lanes, int(size), second_wins[lanes], keys[lanes])
        self.rounds += won
        self.laid *= ~won
        self._go_to_war(ties)
        if len(over := np.flatnonzero(won & ((self.held == 0) | (self.held == _CARDS)))):
            self._finish(over, _WIN, 1 + (self.held[over] == 0))
        self.tick += 1
        if self.rules.pickup != "shuffled":
            self._find_cycles(won & self.live)

    def _take_pairs(self, pairs: Array, second_wins: Array, keys: Array) -> None:
        """The usual pot, of two cards, for all lanes at once."""
        first, second = self.ring[self.tick % _RING]
        swap = second_wins & (self.rules.pickup != "player-first")
        if self.rules.pickup == "shuffled":
            swap = keys >= np.uint64(2**63)
        change = (second - first) * swap
        cards = (first + change, second - change)
        seat, taken = second_wins.view(np.int8), pairs.view(np.int8)
        bottom = self.held + seat * (_CARDS - 2 * self.held) + self.tick % _RING
        for place, card in enumerate(cards):
            row = ((bottom + place) & (_RING - 1)) * taken + _SPARE_ROW * (1 - taken)
            cell = (row.view(np.uint8) * 2 + seat.view(np.uint8)).astype(np.intp)
            cell *= len(self.lanes)
            cell += self.lanes
            self.ring.reshape(-1)[cell] = card
        self.held += taken * (1 - 2 * seat)

    def _take_pots(self, lanes: Array, size: int, second_wins: Array, keys: Array) -> None:
        """The pots of wars that lasted `size` ticks. Under last-card a seat may have laid fewer cards."""
        began, width = self.tick + 1 - size, len(self.lanes)
        held = self.held[lanes].astype(np.intp)
        laid = np.minimum(size, [held, _CARDS - held])
        seat, nth = np.divmod(np.arange(2 * size), size)
        cards = self.ring.reshape(-1).take((((began + nth) % _RING) * 2 + seat) * width + lanes[:, None])
        order = self._pickup_keys(cards, seat, nth, laid, second_wins, keys)
        if laid.min() < size:
            order = np.where(nth < laid[seat].T, order, np.iinfo(order.dtype).max)
        pot = cards.take(order.argsort(axis=1) + 2 * size * np.arange(len(lanes))[:, None])
        bottom = began + np.maximum(size, np.where(second_wins, _CARDS - held, held))
        places = np.arange(min(2 * size, _CARDS))
        rows = (bottom[:, None] + places) & (_RING - 1)
        if laid.min() < size:
            rows = np.where(places < laid.sum(axis=0)[:, None], rows, _SPARE_ROW)
        self.ring.reshape(-1)[rows * (2 * width) + (second_wins * width + lanes)[:, None]] = pot[
            :, : len(places)
        ]
        self.held[lanes] = held + np.where(second_wins, -laid[0], laid[1])

    def _pickup_keys(
        self, cards: Array, seat: Array, nth: Array, laid: Array, second_wins: Array, keys: Array
    ) -> Array:
        """`[game, card]`: the pot goes under the pile in rising order of these."""
        if self.rules.pickup == "shuffled":
            places = nth + seat * laid[0][:, None] if self.rules.short == "last-card" else np.arange(len(nth))
            return chance.branch(keys[:, None], places.astype(np.uint64))
        losers = seat != second_wins[:, None]
        by_pickup: dict[str, Array] = {
            "player-first": np.broadcast_to(seat * _CARDS + nth, cards.shape),
            "winner-first": losers * _CARDS + nth,
            "natural": (laid[seat].T - nth) * 2 + losers,
            "high-first": -cards,
        }
        return by_pickup[self.rules.pickup]

    def _go_to_war(self, lanes: Array) -> None:
        down = self.rules.down
        self.wars[lanes] += 1
        self.wait[lanes] = down
        held, laid = self.held[lanes], self.laid[lanes]
        low = np.minimum(held, _CARDS - held) - laid <= down
        if not low.any():
            return
        lanes, held = lanes[low], held[low].astype(np.intp)
        left = np.maximum(0, np.array([held, _CARDS - held]) - laid[low])
        out = left.min(axis=0) < (1 if self.rules.short == "last-card" else down + 1)
        drawn = (left[0] == left[1]) | (self.rules.short == "draw")
        self.rounds[lanes[out]] += np.uint64(1)
        self._finish(lanes[out], (drawn * _DRAW)[out], (~drawn * (1 + (left[1] > left[0])))[out])
        for seat in (0, 1):  # a last card is copied to where the next face-up card will be looked for
            short = ~out & (left[seat] <= down)
            last = self.ring[(self.tick + left[seat][short]) % _RING, seat, lanes[short]]
            self.ring[(self.tick + down + 1) % _RING, seat, lanes[short]] = last

    def _find_cycles(self, between_rounds: Array) -> None:
        """Brent's method, as in the engine. The whole position is compared only if its top cards agree."""
        top = self.ring[self.tick % _RING]
        alike = (self.landmark[0] == self.held) & (self.landmark[1] == top[0]) & (self.landmark[-1] == top[1])
        if len(lanes := np.flatnonzero(between_rounds & alike)):
            self._finish(lanes[(self._positions(lanes) == self.landmark[:, lanes]).all(axis=0)], _CYCLE, 0)
        if len(lanes := np.flatnonzero(between_rounds & (self.rounds == self.next_mark))):
            self.landmark[:, lanes] = self._positions(lanes)
            self.next_mark[lanes] *= np.uint64(2)

    def _positions(self, lanes: Array) -> Array:
        """`[:, game]`: the size of seat 1's pile, that pile from the top, and seat 2's from the bottom."""
        held, place = self.held[lanes], np.arange(_CARDS)[:, None]
        seat = (place >= held).astype(np.intp)
        depth = np.where(seat, _CARDS - 1 - place, place)
        return np.vstack([held, self.ring[(self.tick + depth) % _RING, seat, lanes]])

    def _finish(self, lanes: Array, outcome: Array | int, winner: Array | int) -> None:
        for row, values in enumerate((outcome, winner, self.rounds[lanes], self.wars[lanes])):
            self.results[row, self.number[lanes]] = values
        self.live[lanes] = False


def play_games(setup: Setup, seeds: Sequence[int]) -> Columns:
    games = _Games(cast(Rules, setup.rules), np.array(seeds, np.uint64))
    while games.started < len(seeds) or games.live.any():
        games.refill()
        for _ in range(_REFILL):
            games.advance()
    outcome, winner, rounds, wars, aces = games.results
    return {
        "outcome": np.array(["win", "draw", "cycle"], object)[outcome].tolist(),
        "winner": np.array([None, 1, 2], object)[winner].tolist(),
        "rounds": _except_cycles(rounds, outcome),
        "wars": _except_cycles(wars, outcome),
        "aces": aces.tolist(),
    }


def _except_cycles(values: Array, outcome: Array) -> list[int | None]:
    column = values.astype(object)
    column[outcome == _CYCLE] = None
    return list(column)
