"""This module gives each legal move of a position its chance to win, or to reach a lone player's target.

A chance to win is really a share of the win: a tie among n seats counts as 1/n. The mover is the seat whose turn it is.
The work has two steps:

1. Each way to end the mover's turn (a roll put in a box, or a skip) gets its chance. That comes from `last_round` in
   the last round, and from `standings` before it.
2. A lattice works out the chance of each reroll from those. A lattice is a set of arrays that is told what each roll is
   worth if the player stops with it, and finds what each reroll is worth. Here the worths are chances.

Step 1 uses these words:

- A prospect is one seat's card between turns: its filled boxes, its total and its turns left.
- A curve is an array of a card's chance of at least t more points, for each t. Late in a game curves are worked out
  exactly. Earlier they are estimated from tables.
- A table holds the points that every possible card can still expect. It is solved once and kept on disk.
"""

import functools
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cardcli.games.yahtzee.model.dice import digits
from cardcli.games.yahtzee.model.state import Position
from cardcli.games.yahtzee.solver import last_round, standings
from cardcli.games.yahtzee.solver.arrays import ILLEGAL, Indices, Values
from cardcli.games.yahtzee.solver.endings import endings_of
from cardcli.games.yahtzee.solver.exact import is_solvable
from cardcli.games.yahtzee.solver.keeps import roll_numbers
from cardcli.games.yahtzee.solver.lattice import FIRST_COLUMN, MIN_WIDTH, Lattice, lattice_for
from cardcli.games.yahtzee.solver.moves import CHANCE_TIE, TurnWorths, move_names, repeated_hand_of, reroll_worths
from cardcli.games.yahtzee.solver.prospects import NoTable, Prospect, prospect_of
from cardcli.system.cache import Cache

# A rival's weight is at least this, so that the weights never add up to 0.
_LEAST_WEIGHT = 1e-12


class Odds(NamedTuple):
    """Odds holds the mover's chances: its share of the win, or in a game alone its chance to reach the target."""

    by_move: dict[str, float]  # This is empty while real dice have yet to be entered.
    now: float  # This is the chance with the best move.
    before_first_roll: float  # This was the chance before the turn's first roll.
    exact: bool  # This is true if the chances are the true ones, and false if they are estimates.

    def best_of(self, moves: Sequence[str]) -> str:
        """Return the first of these moves that has the best chance.

        The caller should sort `moves` by expected points, best first. Then, when the game is already decided and
        every move has the same chance, the move that scores best is returned.
        """
        return next(move for move in moves if self.by_move[move] >= self.now - CHANCE_TIE)


class _StopChances(NamedTuple):
    """_StopChances holds the chance after each way to end the mover's turn, and so serves for that whole turn."""

    moves: Indices  # These are the numbers of the moves that end the turn: the open boxes, and any skip.
    chances: Values  # This is `[place in moves, roll]`, and ILLEGAL (minus infinity) where the move is refused.
    served_chances: Values  # This is the same for the turn's first roll, when some boxes pay more or win at once.
    exact: bool  # This is false if the chances are estimates.


def odds(position: Position, cache: Cache) -> Odds | None:
    """Return the mover's chances in a position with rivals or a target, or None if its rules have no table to use.

    Raise WouldWait if the solving would take longer than the cache allows.
    """
    if not is_solvable(position.rules):
        return None
    mover, rivals = _mover_and_rivals(position)
    try:
        stops = _stop_chances(mover, rivals, position.target or 0, cache)
    except NoTable:
        return None
    lattice = _weigh_rerolls(position, stops)

    # With real dice, `to_roll` lists the dice that the player has yet to throw and enter.
    is_waiting_for_dice = bool(position.to_roll)
    is_waiting_for_first_roll = is_waiting_for_dice and not position.dice
    if is_waiting_for_first_roll:
        before_first_roll = _finish_and_get_turn_chance(lattice, stops)
        return Odds(by_move={}, now=before_first_roll, before_first_roll=before_first_roll, exact=stops.exact)
    if is_waiting_for_dice:
        # A reroll of real dice was chosen, and they have yet to be entered. So the chance is that of the reroll.
        before_reroll = replace(position, rolls_left=position.rolls_left + 1, locked=())
        by_move = {}
        now = _chances_by_move(before_reroll, stops, lattice)[f"reroll {digits(position.to_roll)}"]
    else:
        by_move = _chances_by_move(position, stops, lattice)
        now = max(by_move.values())
    return Odds(by_move, now, _finish_and_get_turn_chance(lattice, stops), stops.exact)


def chances_with_any_dice(position: Position, cache: Cache) -> TurnWorths:
    """Return the chance that each move of the mover's turn would have with any dice. The position must have `odds`."""
    mover, rivals = _mover_and_rivals(position)
    stops = _stop_chances(mover, rivals, position.target or 0, cache)
    # `stops` leaves out the moves that no roll allows. Here every box has a row, and so has the skip.
    by_move_and_roll = np.full((len(position.rules.boxes) + 1, stops.chances.shape[1]), ILLEGAL)
    by_move_and_roll[stops.moves] = stops.chances
    keeps = _weigh_rerolls(position, stops).keep_worth[:, :, FIRST_COLUMN].copy()
    return TurnWorths(by_move_and_roll, keeps)


def chances_of_every_seat(position: Position, mover_chance: float, cache: Cache) -> list[float]:
    """Return each seat's chance, given the mover's. The rivals share the rest as they would have before this turn."""
    mover, rivals = _mover_and_rivals(position)
    if len(rivals) > 1:
        shares = standings.rival_shares(mover, rivals, cache, use_exact_curves=needs_no_table(position))
        weights = np.maximum(shares, _LEAST_WEIGHT)
    else:
        weights = np.ones(len(rivals))
    rival_chances = (weights / weights.sum() * (1 - mover_chance)).tolist()
    by_seat = dict(zip(_rival_seats(position), rival_chances, strict=True))
    by_seat[position.seat] = mover_chance
    return [by_seat.get(seat, 0.0) for seat in range(1, len(position.cards) + 1)]


def needs_no_table(position: Position) -> bool:
    """Tell whether the game is so near its end that its chances are worked out without any table."""
    mover, rivals = _mover_and_rivals(position)
    seats = [mover, *rivals]
    return _is_last_round(seats) or standings.can_afford_exact_curves(seats)


def _rival_seats(position: Position) -> list[int]:
    """Return the other seats that have not left the game, in the order of play."""
    return [seat for seat in position.seating.in_play if seat != position.seat]


def _mover_and_rivals(position: Position) -> tuple[Prospect, tuple[Prospect, ...]]:
    rivals = tuple(prospect_of(position, seat) for seat in _rival_seats(position))
    return prospect_of(position, position.seat), rivals


def _is_last_round(seats: Sequence[Prospect]) -> bool:
    return all(seat.turns_left <= 1 for seat in seats)


@functools.lru_cache(maxsize=8)
def _stop_chances(mover: Prospect, rivals: tuple[Prospect, ...], target: int, cache: Cache) -> _StopChances:
    """Work out the chance after each way to end the mover's turn, by the best method that can be afforded."""
    endings = endings_of(mover.rules, mover.state)
    seats = [mover, *rivals]
    if rivals and _is_last_round(seats):
        by_ending = last_round.win_shares([mover.total + gain for gain in endings.gains], rivals)
        is_result_exact = True
    else:
        use_exact_curves = standings.can_afford_exact_curves(seats)
        by_ending = standings.ending_chances(mover, rivals, target, cache, use_exact_curves=use_exact_curves)
        # Each entry of a curve assumes play that aims at that one total. A lone player has one target, so that is
        # right. Against rivals the entries for all totals are combined, though a player can aim at only one, so the
        # result is an estimate even with exact curves.
        is_result_exact = not rivals and (use_exact_curves or mover.turns_left == 1)
    # `by_move_and_roll` holds the number of each move's ending, or -1 where the rules refuse the move. An index of -1
    # picks the last entry, so ILLEGAL is appended for those moves.
    chances = np.append(by_ending, ILLEGAL).astype(np.float32)
    served_chances = chances[endings.if_served]
    if rivals:
        served_chances[endings.wins_if_served] = 1
    return _StopChances(endings.moves, chances[endings.by_move_and_roll], served_chances, is_result_exact)


def _weigh_rerolls(position: Position, stops: _StopChances) -> Lattice:
    """Return a lattice that holds the chance of every reroll in the mover's turn."""
    # A lattice solves a problem in each column, and has at least MIN_WIDTH columns. There is only one problem here, so
    # every column gets a copy. With `fixed_order`, sums are added in a set order, so they always round alike.
    lattice = lattice_for(position.rules, MIN_WIDTH, fixed_order=True)
    best_chance_by_roll = stops.chances.max(axis=0)
    # `stop_worth` is the lattice's input, with a row for each roll.
    lattice.stop_worth[:] = best_chance_by_roll[:, None]
    lattice.weigh_rerolls()
    return lattice


def _chances_by_move(position: Position, stops: _StopChances, lattice: Lattice) -> dict[str, float]:
    """Return the chance of each legal move, from a lattice that has weighed the rerolls."""
    names = move_names(position.rules)
    # A hand is the dice and the rolls left. Every column holds the same one, so only the first is read.
    hands = repeated_hand_of(position)
    roll = roll_numbers(hands.dice)[FIRST_COLUMN]
    stop_names = [names[move] for move in stops.moves]
    stop_chances = stops.served_chances if hands.are_served else stops.chances
    chances = dict(zip(stop_names, stop_chances[:, roll].tolist(), strict=True))
    reroll_chances = reroll_worths(lattice, hands)[:, FIRST_COLUMN].tolist()
    # The moves are numbered with the boxes first, then the skip, and the rerolls last.
    first_reroll = len(position.rules.boxes) + 1
    reroll_names = names[first_reroll:]
    chances.update(zip(reroll_names, reroll_chances, strict=True))
    return {move: _clamp(chance) for move, chance in chances.items() if math.isfinite(chance)}


def _finish_and_get_turn_chance(lattice: Lattice, stops: _StopChances) -> float:
    """Return the chance before the turn's first roll. This overwrites the lattice's rerolls, so call it last."""
    best_chance_by_roll = stops.served_chances.max(axis=0)
    return _clamp(float(lattice.finish_turn(best_chance_by_roll[:, None])[FIRST_COLUMN]))


def _clamp(chance: float) -> float:
    """Bring a chance back between 0 and 1, where rounding has taken it outside."""
    return min(1, max(0, chance))
