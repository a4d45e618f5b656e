"""This module gives each legal move of a position its chance to win, or to reach a lone player's target.

A chance to win is really a share of the win: a tie among n seats counts as 1/n. First each way that the mover's turn
can end gets its chance, from `last_round` in the last round and from `standings` before it. The turn is then solved
on a lattice like any other, with those chances in place of points.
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
from cardcli.games.yahtzee.solver.lattice import MIN_WIDTH, Lattice, lattice_for
from cardcli.games.yahtzee.solver.moves import hands_of, move_names, reroll_worths
from cardcli.games.yahtzee.solver.prospects import NoTable, Prospect, prospect_of
from cardcli.system.cache import Cache

# Chances this close are equal, since the difference is rounding.
TIE = 5e-6

# A rival's weight is at least this, so that the weights never add up to 0.
_LEAST_WEIGHT = 1e-12


class Odds(NamedTuple):
    """Odds holds the mover's chances: its share of the win, or in a game alone its chance to reach the target."""

    by_move: dict[str, float]  # This is empty while real dice have yet to be entered.
    now: float  # This is the chance with the best move.
    before_first_roll: float  # This was the chance before the turn's first roll.
    exact: bool

    def best_of(self, moves: Sequence[str]) -> str:
        """Return the first of these moves that has the best chance.

        List the moves from the best for points, and a game that is already decided is still played well.
        """
        return next(move for move in moves if self.by_move[move] >= self.now - TIE)


class _StopChances(NamedTuple):
    """_StopChances holds the chance after each way to end the mover's turn, and so serves for that whole turn."""

    moves: Indices  # These are the numbers of the moves that end the turn: the open boxes, and any skip.
    chances: Values  # This is `[place in moves, roll]`, and ILLEGAL where the move is refused.
    exact: bool


def odds(position: Position, cache: Cache) -> Odds | None:
    """Return the mover's chances in a position with rivals or a target, or None if its rules have no table to use.

    Raise WouldWait if the cache has no patience for the solving.
    """
    if not is_solvable(position.rules):
        return None
    mover, rivals = _mover_and_rivals(position)
    try:
        stops = _stop_chances(mover, rivals, position.target or 0, cache)
    except NoTable:
        return None
    lattice = lattice_for(position.rules, MIN_WIDTH, fixed_order=True)
    lattice.stop_worth[:] = stops.chances.max(axis=0)[:, None]
    lattice.weigh_rerolls()

    if position.to_roll and not position.dice:
        # The real dice of the turn's first roll have yet to be entered.
        before_first_roll = _chance_before_first_roll(lattice)
        return Odds(by_move={}, now=before_first_roll, before_first_roll=before_first_roll, exact=stops.exact)
    if position.to_roll:
        # A reroll of real dice was chosen, and they have yet to be entered. So the chance is that of the reroll.
        before_reroll = replace(position, rolls_left=position.rolls_left + 1, locked=())
        by_move = {}
        now = _chances_by_move(before_reroll, stops, lattice)[f"reroll {digits(position.to_roll)}"]
    else:
        by_move = _chances_by_move(position, stops, lattice)
        now = max(by_move.values())
    return Odds(by_move, now, _chance_before_first_roll(lattice), stops.exact)


def chances_of_every_seat(position: Position, mover_chance: float, cache: Cache) -> list[float]:
    """Return each seat's chance, given the mover's. The rivals share the rest as they would have before this turn."""
    mover, rivals = _mover_and_rivals(position)
    if len(rivals) > 1:
        shares = standings.rival_shares(mover, rivals, cache, exact=needs_no_table(position))
        weights = np.maximum(shares, _LEAST_WEIGHT)
    else:
        weights = np.ones(len(rivals))
    chances: list[float] = (weights / weights.sum() * (1 - mover_chance)).tolist()
    chances.insert(position.seat - 1, mover_chance)
    return chances


def needs_no_table(position: Position) -> bool:
    """Tell whether the game is so near its end that its chances are worked out without any table."""
    mover, rivals = _mover_and_rivals(position)
    seats = [mover, *rivals]
    return _is_last_round(seats) or standings.can_afford_exact_curves(seats)


def _mover_and_rivals(position: Position) -> tuple[Prospect, tuple[Prospect, ...]]:
    prospects = [prospect_of(position, seat) for seat in range(1, len(position.cards) + 1)]
    mover = prospects.pop(position.seat - 1)
    return mover, tuple(prospects)


def _is_last_round(seats: Sequence[Prospect]) -> bool:
    return all(seat.turns_left <= 1 for seat in seats)


@functools.lru_cache(maxsize=8)
def _stop_chances(mover: Prospect, rivals: tuple[Prospect, ...], target: int, cache: Cache) -> _StopChances:
    """Work out the chance after each way to end the mover's turn, by the best method that can be afforded."""
    endings = endings_of(mover.rules, mover.state)
    seats = [mover, *rivals]
    if rivals and _is_last_round(seats):
        by_ending = last_round.win_shares([mover.total + gain for gain in endings.gains], rivals)
        exact = True
    else:
        has_exact_curves = standings.can_afford_exact_curves(seats)
        by_ending = standings.ending_chances(mover, rivals, target, cache, exact=has_exact_curves)
        # Against rivals even exact curves give an estimate, since nobody can play for every total at once.
        exact = not rivals and (has_exact_curves or mover.turns_left == 1)
    # The added entry is the one that a refused move picks.
    chances = np.append(by_ending, ILLEGAL).astype(np.float32)[endings.by_move_and_roll]
    return _StopChances(endings.moves, chances, exact)


def _chances_by_move(position: Position, stops: _StopChances, lattice: Lattice) -> dict[str, float]:
    """Return the chance of each legal move, from a lattice that has weighed the rerolls."""
    names = move_names(position.rules)
    hands = hands_of(position)
    roll = roll_numbers(hands.dice)[0]
    stop_names = [names[move] for move in stops.moves]
    chances = dict(zip(stop_names, stops.chances[:, roll].tolist(), strict=True))
    reroll_chances = reroll_worths(lattice, hands)[:, 0].tolist()
    reroll_names = names[-len(reroll_chances) :]
    chances.update(zip(reroll_names, reroll_chances, strict=True))
    return {move: _clamp(chance) for move, chance in chances.items() if math.isfinite(chance)}


def _chance_before_first_roll(lattice: Lattice) -> float:
    """Return the chance of the whole turn. This overwrites the lattice's rerolls, so it must be asked last."""
    return _clamp(float(lattice.turn_worth()[0]))


def _clamp(chance: float) -> float:
    """Bring a chance back between 0 and 1, where rounding has taken it outside."""
    return min(1, max(0, chance))
