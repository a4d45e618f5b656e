"""This module plays many games of War at once, over NumPy arrays.

It restates the engine for two seats with no limit of rounds, and a test holds the two equal, game by game.

Each game in play has a lane, which is its index in every array. When a game ends, the next is dealt to its lane.
All the piles lie top card first on one tape of ranks, `[row, seat, lane]`, where the seats are 0 and 1. In each
tick, both seats of every game lay one card, so the cards being laid are one row of the tape, and no pile ever has
to move. A game at war sits out the ticks of its face-down cards. The cards of a round stay on the tape until the
round is won, and only then is the pot copied under the winner's pile.

The work of every tick is done for all lanes at once, and multiplies by 0 or 1 where the engine would branch, because
that is much faster than picking lanes out. Only what is rare, such as a war, works on an array of chosen `lanes`.

`rules.down` is how many cards a seat lays face down in a war, `rules.short` says what happens to a seat with too few
for that, and `rules.pickup` is the order in which a pot goes under the winner's pile. A cycle is a game that repeats a
position, and so could never end.
"""

import functools
from collections.abc import Sequence
from itertools import chain, permutations
from typing import Any, NamedTuple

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
_DECK_RANKS = np.array([card.rank for card in DECK], np.int8)

# After a stretch of this many ticks, the tape is wound back and free lanes get new games. One draw of coins lasts a
# stretch.
_TICKS_IN_A_STRETCH = 32
# A stretch begins at this row. The rows before it hold the longest possible round, and two rows of scrap.
_FIRST_TOP_ROW = 40
# There are fewer than 128 rows, so that the number of a row fits in a signed byte.
_ROWS = _FIRST_TOP_ROW + _TICKS_IN_A_STRETCH + _CARDS + 2

# This many lanes are enough to hide NumPy's overhead. With a power of two, rows would evict each other from the cache.
_LANES = 30_000
_LEAST_SHARE_OF_LANES_IN_PLAY = 0.85  # Once all the games are dealt and fewer are in play, idle lanes are dropped.
_GAMES_DEALT_AT_ONCE = 1000  # Shuffling takes far more memory than playing does.

_OUTCOMES = ("win", "draw", "cycle")
_WIN, _DRAW, _CYCLE = range(len(_OUTCOMES))
_NO_WINNER = 0


class _Results(NamedTuple):
    """A _Results has an array for each column of the simulation, with an item for each seed."""

    outcome: Array  # This is an index of _OUTCOMES.
    winner: Array  # This is seat 1 or 2, as players number them, or _NO_WINNER.
    rounds: Array
    wars: Array
    aces: Array  # This counts the aces that the first seat was dealt.


class _PotShape(NamedTuple):
    """A _PotShape is how long a round took, and how many cards each seat laid. Under last-card, that may be fewer."""

    ticks: int
    first_seats_cards: int
    second_seats_cards: int


def play_games(setup: Setup[Rules], seeds: Sequence[int]) -> Columns:
    """Play a game for each seed, and return the columns that the simulator would get from the engine."""
    results = _Games(setup.rules, np.fromiter(seeds, np.uint64, len(seeds))).play_all()
    is_cycle = results.outcome == _CYCLE
    return {
        "outcome": np.array(_OUTCOMES, object)[results.outcome].tolist(),
        "winner": np.array([None, 1, 2], object)[results.winner].tolist(),
        "rounds": _list_with_gaps(results.rounds, gaps=is_cycle),
        "wars": _list_with_gaps(results.wars, gaps=is_cycle),
        "aces": results.aces.tolist(),
    }


def _list_with_gaps(values: Array, gaps: Array) -> list[int | None]:
    column = values.astype(object)
    column[gaps] = None
    return list(column)


class _Games:
    """A _Games plays a game for each of its seeds, as many at a time as it has lanes."""

    def __init__(self, rules: Rules, seeds: Array) -> None:
        self.rules = rules
        self.seeds = seeds
        self.results = _Results(*np.zeros((len(_Results._fields), len(seeds)), np.intp))
        self.games_dealt = 0
        self.top = _FIRST_TOP_ROW  # This row of the tape holds the cards that the next tick lays.

        # The last axis of each of the following arrays is the lane.
        lane_count = min(_LANES, len(seeds))
        self.all_lanes = np.arange(lane_count)
        self.tape = np.zeros((_ROWS, 2, lane_count), np.int8)
        self.in_play = np.zeros(lane_count, bool)
        self.game_number = np.zeros(lane_count, np.intp)  # This is an index of the seeds and the results.
        self.pot_keys = np.zeros(lane_count, np.uint64)  # These shuffle the pots of wars.
        self.pair_keys = np.zeros(lane_count, np.uint64)  # These toss the coins that shuffle pots of two cards.
        self.rounds = np.zeros(lane_count, np.uint64)
        self.wars = np.zeros(lane_count, np.intp)
        self.first_pile = np.zeros(lane_count, np.int8)  # This is the size of seat 0's pile when the round began.
        self.ticks_in_round = np.zeros(lane_count, np.int8)
        self.face_down_left = np.zeros(lane_count, np.int8)  # This counts the ticks that a game at war still sits out.
        self.earlier_position = np.zeros((_CARDS + 1, lane_count), np.int8)  # To meet this again is a cycle.
        self.next_round_to_save = np.zeros(lane_count, np.uint64)

    def play_all(self) -> _Results:
        while self.games_dealt < len(self.seeds) or self.in_play.any():
            self._deal_to_free_lanes()
            if self.in_play.mean() < _LEAST_SHARE_OF_LANES_IN_PLAY:
                self._drop_idle_lanes()
            self._play_stretch()
        return self.results

    def _deal_to_free_lanes(self) -> None:
        games_left = len(self.seeds) - self.games_dealt
        free_lanes = np.flatnonzero(~self.in_play)[:games_left]
        for start in range(0, len(free_lanes), _GAMES_DEALT_AT_ONCE):
            self._deal(free_lanes[start : start + _GAMES_DEALT_AT_ONCE])

    def _deal(self, lanes: Array) -> None:
        numbers = np.arange(self.games_dealt, self.games_dealt + len(lanes))
        self.games_dealt += len(lanes)
        seeds = self.seeds[numbers]
        half = _CARDS // 2
        decks = _DECK_RANKS.take(_shuffled_orders(chance.draw(seeds, chance.DECK, 0), _CARDS))
        self.results.aces[numbers] = (decks[:, :half] == ACE).sum(axis=1)

        self.tape[self.top : self.top + half, :, lanes] = decks.reshape(-1, 2, half).T
        self.in_play[lanes] = True
        self.game_number[lanes] = numbers
        self.pot_keys[lanes] = chance.draw(seeds, chance.POT)
        self.pair_keys[lanes] = chance.draw(seeds, chance.PAIR)
        self.rounds[lanes] = 0
        self.wars[lanes] = 0
        self.first_pile[lanes] = half
        self.ticks_in_round[lanes] = 0
        self.face_down_left[lanes] = 0
        self.earlier_position[0, lanes] = 0  # No game in play has an empty pile, so this matches no position.
        self.next_round_to_save[lanes] = 1

    def _drop_idle_lanes(self) -> None:
        kept = np.flatnonzero(self.in_play)
        self.all_lanes = np.arange(len(kept))
        self.tape = self.tape.take(kept, axis=-1)
        self.in_play = self.in_play.take(kept)
        self.game_number = self.game_number.take(kept)
        self.pot_keys = self.pot_keys.take(kept)
        self.pair_keys = self.pair_keys.take(kept)
        self.rounds = self.rounds.take(kept)
        self.wars = self.wars.take(kept)
        self.first_pile = self.first_pile.take(kept)
        self.ticks_in_round = self.ticks_in_round.take(kept)
        self.face_down_left = self.face_down_left.take(kept)
        self.earlier_position = self.earlier_position.take(kept, axis=-1)
        self.next_round_to_save = self.next_round_to_save.take(kept)

    def _play_stretch(self) -> None:
        """Play a stretch of ticks, and then wind the tape back to where it began."""
        coins = self._next_32_coins()
        for _ in range(_TICKS_IN_A_STRETCH):
            has_won_round = self._tick((coins & 1).astype(np.int8))
            coins >>= has_won_round.view(np.uint8)  # Every round uses up one coin.
        for row in range(_ROWS - _TICKS_IN_A_STRETCH):  # Row by row, or NumPy would first copy the whole overlap.
            self.tape[row] = self.tape[row + _TICKS_IN_A_STRETCH]
        self.top = _FIRST_TOP_ROW

    def _next_32_coins(self) -> Array:
        """Return the tosses of `chance.coin` for each lane's next 32 rounds, as bits, with the next round's lowest."""
        # One draw serves for 32 tosses, so the next 32 may straddle two draws.
        draw_number = self.rounds >> 5
        tosses_used = self.rounds & 31
        this_draw = chance.branch(self.pair_keys, draw_number)
        next_draw = chance.branch(self.pair_keys, draw_number + 1)
        both_draws = (next_draw << 32) | (this_draw & 0xFFFFFFFF)
        return (both_draws >> tosses_used).astype(np.uint32)

    def _tick(self, coins: Array) -> Array:
        """Lay one card from every pile, and return for each lane whether that won a round."""
        first, second = self.tape[self.top]
        is_face_up = self.in_play & (self.face_down_left == 0)
        self.face_down_left -= _zero_or_one(~is_face_up)
        self.ticks_in_round += 1
        is_tie = first == second
        winner = _zero_or_one(second > first)
        is_won: Array = is_face_up & ~is_tie
        is_won_without_war = is_won & (self.ticks_in_round == 1)

        self._take_pairs(_zero_or_one(is_won_without_war), winner, coins)
        self._end_wars(_indices_where(is_won ^ is_won_without_war), winner)
        self.rounds += is_won.view(np.uint8)
        self.ticks_in_round *= _zero_or_one(~is_won)
        self._go_to_war(_indices_where(is_face_up & is_tie))

        finished = _indices_where(is_won & ((self.first_pile == 0) | (self.first_pile == _CARDS)))
        if len(finished):
            self._finish(finished, _WIN, winner=np.where(self.first_pile[finished] == 0, 2, 1))
        self.top += 1
        if self.rules.pickup != "shuffled":
            self._find_cycles(is_won & self.in_play)
        return is_won

    def _take_pairs(self, takes: Array, winner: Array, coins: Array) -> None:
        """Put the two cards just laid under the winner's pile, in the lanes where `takes` is 1.

        The other lanes write their cards as well, but to rows 0 and 1, which are scrap.
        """
        first, second = self.tape[self.top]
        if self.rules.pickup == "player-first":
            swap = np.zeros_like(first)
        elif self.rules.pickup == "shuffled":
            swap = (second - first) * coins
        else:
            swap = (second - first) * winner  # For two cards, all the other orders put the winner's card first.

        row = (_winners_pile(self.first_pile, winner) + self.top) * takes
        # These are indices into the flattened tape. Twice a row overflows a signed byte, but fits an unsigned one.
        cells = (row + row + winner).view(np.uint8).astype(np.intp)
        cells *= len(self.all_lanes)
        cells += self.all_lanes
        self.tape.reshape(-1)[cells] = first + swap  # Adding the difference of two cards turns one into the other.
        self.tape[1:].reshape(-1)[cells] = second - swap
        self.first_pile += takes * (1 - 2 * winner)

    def _end_wars(self, lanes: Array, winner_of_every_lane: Array) -> None:
        """Take the pots of the wars that were just won, with all the pots of one shape together."""
        if len(lanes) == 0:
            return
        winner = winner_of_every_lane[lanes].astype(np.intp)
        keys = chance.branch(self.pot_keys.take(lanes), self.rounds[lanes])
        ticks = self.ticks_in_round[lanes]
        first_pile = self.first_pile[lanes]
        # The three numbers of a _PotShape are packed as the three bytes of one, which is quicker to compare.
        shapes = ticks.astype(np.intp) << 16
        shapes |= np.minimum(ticks, first_pile).astype(np.intp) << 8
        shapes |= np.minimum(ticks, _CARDS - first_pile)
        for shape in set(shapes.tolist()):
            alike = _indices_where(shapes == shape)
            self._take_pots(lanes[alike], winner[alike], keys[alike], _PotShape(*shape.to_bytes(3)))

    def _take_pots(self, lanes: Array, winner: Array, keys: Array, shape: _PotShape) -> None:
        """Put pots of one shape under the winners' piles. The keys shuffle them, if the rules do."""
        ticks, first_seats_cards, second_seats_cards = shape
        pot_size = first_seats_cards + second_seats_cards
        if self.rules.pickup == "shuffled":
            order = _shuffled_orders(keys, pot_size)
        else:
            order = _fixed_orders(self.rules.pickup, first_seats_cards, second_seats_cards)[winner]

        # In this flat view, which starts where the round began, a card is at `(2 * row + seat) * lane_count + lane`.
        tape = self.tape[self.top + 1 - ticks :].reshape(-1)
        lane_count = len(self.all_lanes)
        laid_cells = np.array([*range(0, 2 * first_seats_cards, 2), *range(1, 2 * second_seats_cards, 2)]) * lane_count
        pot = tape.take(laid_cells.take(order.T) + lanes)  # This is indexed `[place, lane]`.
        if self.rules.pickup == "high-first":
            pot = np.sort(pot, axis=0)[::-1]

        first_pile = self.first_pile[lanes]
        row = np.maximum(ticks, _winners_pile(first_pile, winner))  # A pile that ran out starts again at the next tick.
        first_cell = (2 * row + winner) * lane_count + lanes
        steps_down = np.arange(0, 2 * lane_count * pot_size, 2 * lane_count)[:, None]
        tape[first_cell + steps_down] = pot
        self.first_pile[lanes] = first_pile + second_seats_cards - winner * pot_size

    def _go_to_war(self, lanes: Array) -> None:
        if len(lanes) == 0:
            return
        self.wars[lanes] += 1
        self.face_down_left[lanes] = self.rules.down
        first_pile = self.first_pile[lanes]
        fewest_left = np.minimum(first_pile, _CARDS - first_pile) - self.ticks_in_round[lanes]
        short_lanes = lanes[fewest_left <= self.rules.down]
        if len(short_lanes):
            self._run_short(short_lanes)

    def _run_short(self, lanes: Array) -> None:
        """Apply the rule for a seat that has too few cards for a war."""
        first_pile = self.first_pile[lanes]
        piles = np.array([first_pile, _CARDS - first_pile])
        cards_left = np.maximum(0, piles - self.ticks_in_round[lanes])  # This is indexed `[seat, lane]`.
        if self.rules.short == "last-card":
            # A seat's last card is copied to the row of the next face-up cards. Only a seat with no card must stop.
            next_face_up_row = self.top + self.rules.down + 1
            for seat in (0, 1):
                is_short = cards_left[seat] <= self.rules.down
                last_cards = self.tape[self.top + cards_left[seat][is_short], seat, lanes[is_short]]
                self.tape[next_face_up_row, seat, lanes[is_short]] = last_cards
            has_empty_pile = cards_left.min(axis=0) == 0
            lanes = lanes[has_empty_pile]
            cards_left = cards_left[:, has_empty_pile]

        is_drawn = (cards_left[0] == cards_left[1]) | (self.rules.short == "draw")
        larger_pile = np.where(cards_left[0] > cards_left[1], 1, 2)
        self.rounds[lanes] += np.uint64(1)
        self._finish(lanes, np.where(is_drawn, _DRAW, _WIN), winner=np.where(is_drawn, _NO_WINNER, larger_pile))

    def _find_cycles(self, is_between_rounds: Array) -> None:
        """End the games that have met their earlier position again, and save that anew at each power of two rounds.

        This is Brent's method, as in the engine. A whole position is compared only if its size and top cards agree.
        """
        first, second = self.tape[self.top]
        earlier = self.earlier_position
        looks_alike = (earlier[0] == self.first_pile) & (earlier[1] == first) & (earlier[-1] == second)
        suspects = _indices_where(is_between_rounds & looks_alike)
        if len(suspects):
            is_cycle = (self._positions(suspects) == earlier[:, suspects]).all(axis=0)
            self._finish(suspects[is_cycle], _CYCLE, winner=_NO_WINNER)

        to_save = _indices_where(is_between_rounds & (self.rounds == self.next_round_to_save))
        if len(to_save):
            earlier[:, to_save] = self._positions(to_save)
            self.next_round_to_save[to_save] *= np.uint64(2)

    def _positions(self, lanes: Array) -> Array:
        """Return a column for each lane: the size of seat 0's pile, that pile from the top, and seat 1's in reverse."""
        first_pile = self.first_pile[lanes]
        place = np.arange(_CARDS)[:, None]
        is_second_seat = place >= first_pile
        depth = np.where(is_second_seat, _CARDS - 1 - place, place)
        return np.vstack([first_pile, self.tape[self.top + depth, is_second_seat.astype(np.intp), lanes]])

    def _finish(self, lanes: Array, outcome: Array | int, winner: Array | int) -> None:
        """Write down the results of these games, and free their lanes."""
        numbers = self.game_number[lanes]
        self.results.outcome[numbers] = outcome
        self.results.winner[numbers] = winner
        self.results.rounds[numbers] = self.rounds[lanes]
        self.results.wars[numbers] = self.wars[lanes]
        self.in_play[lanes] = False


def _zero_or_one(mask: Array) -> Array:
    """Return 1 where the mask is true and 0 elsewhere, without copying it."""
    return mask.view(np.int8)


def _indices_where(mask: Array) -> Array:
    return mask.nonzero()[0]


def _winners_pile(first_pile: Array, winner: Array) -> Array:
    """Return the size of seat 0's pile where the winner is 0, and the rest of the deck where the winner is 1."""
    size: Array = first_pile + winner * (_CARDS - 2 * first_pile)
    return size


def _shuffled_orders(keys: Array, item_count: int) -> Array:
    """Return a row for each key, with the order that `chance.shuffled` gives to this many items."""
    if item_count > chance.MAX_TABLE_SHUFFLE:
        return chance.branch(keys[:, None], np.arange(item_count, dtype=np.uint64)).argsort(axis=1)
    orders = _all_orders(item_count)
    return orders.take(chance.number_below(keys, len(orders)).view(np.int64), axis=0)


@functools.cache
def _all_orders(item_count: int) -> Array:
    """Return a row for every order of this many items, sorted as in a dictionary."""
    return np.fromiter(chain.from_iterable(permutations(range(item_count))), np.int8).reshape(-1, item_count)


@functools.cache
def _fixed_orders(pickup: str, first_seats_cards: int, second_seats_cards: int) -> Array:
    """Return a row for each winner, with the order in which the engine picks up a pot that it doesn't shuffle.

    The engine is handed cards whose ranks are their places in the pot, so the ranks that come back are the order.
    """
    pot = tuple(Card(rank=place) for place in range(first_seats_cards + second_seats_cards))
    laid = (pot[:first_seats_cards], pot[first_seats_cards:])
    orders = []
    for winner in (0, 1):
        orders.append([card.rank for card in in_fixed_order(pickup, laid, winner)])
    return np.array(orders)
