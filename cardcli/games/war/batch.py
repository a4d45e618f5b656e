"""Many games of War at once, over NumPy arrays. A test holds this equal to the engine, game by game.

Both seats of every game lay one card a tick, so all the piles lie on one tape, `[row, seat, lane]`, and the
cards being laid are one row of it. A game at war sits out the ticks of its face-down cards. The cards of a
round stay on the tape until it is won, and only then does the pot go under the winner's pile.
"""

import functools
from collections.abc import Sequence
from itertools import chain, permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardcli.core import chance
from cardcli.core.cards import ACE, DECK, Card
from cardcli.core.figures import Columns
from cardcli.core.setup import Setup
from cardcli.games.war.engine import in_fixed_order
from cardcli.games.war.rules import Rules

Array = NDArray[Any]

_CARDS = len(DECK)
_RANKS = np.array([card.rank for card in DECK], np.int8)
_STRETCH = 32  # ticks between winding the tape back and dealing to free lanes; one draw of coins lasts as long
_START = 40  # rows kept behind the top cards, enough for the longest round and two rows of scrap
_ROWS = _START + _STRETCH + _CARDS + 2  # under 128, so that a row's number fits a byte
# Games in play together: enough to hide NumPy's overhead. With a power of two, rows would evict each other.
_LANES = 30_000
_DEALT_AT_ONCE = 1000  # shuffling takes far more memory than playing
_WIN, _DRAW, _CYCLE = range(3)


@functools.cache
def _all_orders(count: int) -> Array:
    return np.fromiter(chain.from_iterable(permutations(range(count))), np.int8).reshape(-1, count)


def _shuffled_orders(keys: Array, count: int) -> Array:
    """`[game, place]`: the order that `chance.shuffled` gives to so many items."""
    if count > chance.FEW:
        return chance.branch(keys[:, None], np.arange(count, dtype=np.uint64)).argsort(axis=1)
    orders = _all_orders(count)
    return orders.take(chance.below(keys, len(orders)).view(np.int64), axis=0)


@functools.cache
def _fixed_orders(pickup: str, first: int, second: int) -> Array:
    """`[winner, place]`: the engine's own order, found by picking up cards that are numbered as laid."""
    pot = tuple(map(Card, range(first + second)))
    laid = (pot[:first], pot[first:])
    return np.array([[card.rank for card in in_fixed_order(pickup, laid, winner)] for winner in (0, 1)])


class _Games:
    """One game to a lane. `held` is seat 1's pile when the round began, and `laid` the ticks since."""

    _BY_LANE = (
        "tape",
        "number",
        "keys",
        "rounds",
        "wars",
        "held",
        "laid",
        "wait",
        "live",
        "landmark",
        "next_mark",
    )

    def __init__(self, rules: Rules, seeds: Array) -> None:
        self.rules, self.seeds, self.top, self.started = rules, seeds, _START, 0
        lanes = min(_LANES, len(seeds))
        self.lanes = np.arange(lanes)
        self.tape = np.zeros((_ROWS, 2, lanes), np.int8)
        self.number, self.wars = np.zeros((2, lanes), np.intp)
        self.keys = np.zeros((2, lanes), np.uint64)  # of the seed's pots, and of its pairs
        self.rounds, self.next_mark = np.zeros((2, lanes), np.uint64)
        self.held, self.laid, self.wait = np.zeros((3, lanes), np.int8)
        self.live = np.zeros(lanes, bool)
        self.landmark = np.zeros((_CARDS + 1, lanes), np.int8)
        self.results = np.zeros((5, len(seeds)), np.intp)  # outcome, winner, rounds, wars, aces

    def play_stretch(self) -> None:
        free = np.flatnonzero(~self.live)[: len(self.seeds) - self.started]
        for start in range(0, len(free), _DEALT_AT_ONCE):
            self._deal(free[start : start + _DEALT_AT_ONCE])
        if self.live.mean() < 0.85:
            keep = np.flatnonzero(self.live)
            for name in self._BY_LANE:
                setattr(self, name, getattr(self, name).take(keep, axis=-1))
            self.lanes = np.arange(len(keep))
        # The next 32 of `chance.coin`, which may straddle two draws.
        block, offset = self.rounds >> 5, self.rounds & 31
        now, then = chance.branch(self.keys[1], block), chance.branch(self.keys[1], block + 1)
        coins = ((now & 0xFFFFFFFF | then << 32) >> offset).astype(np.uint32)
        for _ in range(_STRETCH):
            coins >>= self._tick((coins & 1).astype(bool))
        for row in range(_ROWS - _STRETCH):  # row by row, or NumPy would first copy the whole overlap
            self.tape[row] = self.tape[row + _STRETCH]
        self.top = _START

    def _deal(self, lanes: Array) -> None:
        numbers = np.arange(self.started, self.started + len(lanes))
        seeds, half = self.seeds[numbers], _CARDS // 2
        decks = _RANKS.take(_shuffled_orders(chance.draw(seeds, chance.DECK, 0), _CARDS))
        self.tape[_START : _START + half, :, lanes] = decks.reshape(-1, 2, half).T
        self.results[4, numbers] = (decks[:, :half] == ACE).sum(axis=1)
        self.keys[:, lanes] = chance.draw(seeds, chance.POT), chance.draw(seeds, chance.PAIR)
        self.rounds[lanes] = self.wars[lanes] = self.laid[lanes] = self.wait[lanes] = self.landmark[0, lanes] = 0
        self.number[lanes], self.next_mark[lanes], self.held[lanes], self.live[lanes] = numbers, 1, half, True
        self.started += len(lanes)

    def _tick(self, coins: Array) -> Array:
        """Lay one card from every pile, and tell which lanes finished a round."""
        first, second = self.tape[self.top]
        face_up = self.live & (self.wait == 0)
        self.wait -= (~face_up).view(np.int8)
        self.laid += 1
        tie, winner = first == second, (second > first).view(np.int8)
        won: Array = face_up & ~tie
        pairs = won & (self.laid == 1)
        self._take_pairs(pairs.view(np.int8), winner, coins)
        if len(lanes := (won ^ pairs).nonzero()[0]):
            self._end_wars(lanes, winner[lanes])
        self.rounds += won
        self.laid *= (~won).view(np.int8)
        if len(lanes := (face_up & tie).nonzero()[0]):
            self._go_to_war(lanes)
        if len(lanes := (won & ((self.held == 0) | (self.held == _CARDS))).nonzero()[0]):
            self._finish(lanes, _WIN, 1 + (self.held[lanes] == 0))
        self.top += 1
        if self.rules.pickup != "shuffled":
            self._find_cycles(won & self.live)
        return won

    def _take_pairs(self, taken: Array, winner: Array, coins: Array) -> None:
        """The usual pot, of two cards, for all lanes at once. A lane that takes none writes to the scrap rows."""
        first, second = self.tape[self.top]
        swap = coins.view(np.int8) if self.rules.pickup == "shuffled" else winner
        change = (second - first) * (0 if self.rules.pickup == "player-first" else swap)
        bottom = (self.held + winner * (_CARDS - 2 * self.held) + self.top) * taken
        cells = (bottom + bottom + winner).view(np.uint8).astype(np.intp)
        cells *= len(self.lanes)
        cells += self.lanes
        self.tape.reshape(-1)[cells] = first + change
        self.tape[1:].reshape(-1)[cells] = second - change
        self.held += taken * (1 - 2 * winner)

    def _end_wars(self, lanes: Array, winner: Array) -> None:
        """Take the pots, those of one shape together. Under last-card, a seat may have laid fewer cards."""
        keys = chance.branch(self.keys[0].take(lanes), self.rounds[lanes])
        ticks, held = self.laid[lanes], self.held[lanes]
        shapes = ticks.astype(np.intp) << 16 | np.minimum(ticks, held).astype(np.intp) << 8
        shapes |= np.minimum(ticks, _CARDS - held)
        for shape in set(shapes.tolist()):
            alike = (shapes == shape).nonzero()[0]
            self._take_pots(lanes[alike], winner[alike].astype(np.intp), keys[alike], *shape.to_bytes(3))

    def _take_pots(self, lanes: Array, winner: Array, keys: Array, ticks: int, first: int, second: int) -> None:
        width, held = len(self.lanes), self.held[lanes]
        tape = self.tape[self.top + 1 - ticks :].reshape(-1)  # from where the round began
        cells = np.array([*range(0, 2 * first, 2), *range(1, 2 * second, 2)]) * width
        if self.rules.pickup == "shuffled":
            order = _shuffled_orders(keys, first + second)
        else:
            order = _fixed_orders(self.rules.pickup, first, second)[winner]
        pot = tape.take(cells.take(order.T) + lanes)
        if self.rules.pickup == "high-first":
            pot = np.sort(pot, axis=0)[::-1]
        bottom = np.maximum(ticks, held + winner * (_CARDS - 2 * held))
        below = np.arange(0, 2 * width * len(pot), 2 * width)[:, None]
        tape[below + ((2 * bottom + winner) * width + lanes)] = pot
        self.held[lanes] = held + second - winner * len(pot)

    def _go_to_war(self, lanes: Array) -> None:
        down = self.rules.down
        self.wars[lanes] += 1
        self.wait[lanes] = down
        held, laid = self.held[lanes], self.laid[lanes]
        if not len(low := (np.minimum(held, _CARDS - held) - laid <= down).nonzero()[0]):
            return
        lanes, held = lanes[low], held[low]
        left = np.maximum(0, np.array([held, _CARDS - held]) - laid[low])
        if self.rules.short == "last-card":
            for seat in (0, 1):  # a last card is copied to where the next face-up card will be looked for
                short = lanes[left[seat] <= down]
                last = self.tape[self.top + left[seat][left[seat] <= down], seat, short]
                self.tape[self.top + down + 1, seat, short] = last
            lanes, left = lanes[left.min(axis=0) == 0], left[:, left.min(axis=0) == 0]
        drawn = (left[0] == left[1]) | (self.rules.short == "draw")
        self.rounds[lanes] += np.uint64(1)
        self._finish(lanes, drawn * _DRAW, ~drawn * (1 + (left[1] > left[0])))

    def _find_cycles(self, between_rounds: Array) -> None:
        """Brent's method, as in the engine. The whole position is compared only if its top cards agree."""
        first, second = self.tape[self.top]
        alike = (self.landmark[0] == self.held) & (self.landmark[1] == first) & (self.landmark[-1] == second)
        if len(lanes := (between_rounds & alike).nonzero()[0]):
            self._finish(lanes[(self._positions(lanes) == self.landmark[:, lanes]).all(axis=0)], _CYCLE, 0)
        if len(lanes := (between_rounds & (self.rounds == self.next_mark)).nonzero()[0]):
            self.landmark[:, lanes] = self._positions(lanes)
            self.next_mark[lanes] *= np.uint64(2)

    def _positions(self, lanes: Array) -> Array:
        """`[:, game]`: the size of seat 1's pile, that pile from the top, and seat 2's from the bottom."""
        held, place = self.held[lanes], np.arange(_CARDS)[:, None]
        seat = (place >= held).astype(np.intp)
        depth = np.where(seat, _CARDS - 1 - place, place)
        return np.vstack([held, self.tape[self.top + depth, seat, lanes]])

    def _finish(self, lanes: Array, outcome: Array | int, winner: Array | int) -> None:
        numbers = self.number[lanes]
        for row, values in enumerate((outcome, winner, self.rounds[lanes], self.wars[lanes])):
            self.results[row][numbers] = values
        self.live[lanes] = False


def _results(rules: Rules, seeds: Sequence[int]) -> Array:
    games = _Games(rules, np.fromiter(seeds, np.uint64, len(seeds)))
    while games.started < len(seeds) or games.live.any():
        games.play_stretch()
    return games.results


def play_games(setup: Setup[Rules], seeds: Sequence[int]) -> Columns:
    outcome, winner, rounds, wars, aces = _results(setup.rules, seeds)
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
