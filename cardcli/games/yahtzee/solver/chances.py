"""The chance to win, or to reach a target, of every legal move in one position."""

import functools
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cardcli.games.yahtzee.model.dice import digits
from cardcli.games.yahtzee.model.engine import Position
from cardcli.games.yahtzee.solver import last_round
from cardcli.games.yahtzee.solver.advice import twice_over
from cardcli.games.yahtzee.solver.curves import BUDGET, columns_needed, exact_curves
from cardcli.games.yahtzee.solver.endings import endings_of
from cardcli.games.yahtzee.solver.exact import has_odds
from cardcli.games.yahtzee.solver.fitted import Chances, fitted_curves
from cardcli.games.yahtzee.solver.lattice import Lattice, Values
from cardcli.games.yahtzee.solver.prospects import NoTable, Prospect, prospect_of
from cardcli.games.yahtzee.solver.table import KINDS
from cardcli.games.yahtzee.solver.turn import kept_lattice, moves, rerolls, roll_numbers
from cardcli.system.cache import Cache

# Chances this close are equal: the difference is rounding.
TIE = 5e-6


class Odds(NamedTuple):
    """A chance is the mover's share of the win, a tie shared; or alone, that of reaching the target."""

    by_move: dict[str, float]  # none while real dice are due
    now: float  # with the best move
    at_first: float  # before the turn's first roll
    exact: bool

    def best_of(self, moves: Sequence[str]) -> str:
        """Of equal chances, the first. Given the best for points first, a decided game is still played well."""
        return next(move for move in moves if self.by_move[move] >= self.now - TIE)


class _Outlook(NamedTuple):
    stops: Values  # `[move, roll]` for the boxes and a skip: the chance, or -inf
    exact: bool


def _is_last_round(seats: Sequence[Prospect]) -> bool:
    return all(seat.left <= 1 for seat in seats)


def _is_late(seats: Sequence[Prospect]) -> bool:
    """For all the seats alike: an exact curve against a fitted one is worse than two fitted ones."""
    return sum(columns_needed(seat.rules, seat.state, seat.left) for seat in seats) <= BUDGET


def _totals(seats: Sequence[Prospect], is_late: bool, cache: Cache) -> list[Chances]:
    """For each seat, its chance of ending at or above each total."""
    if is_late:
        curves = [exact_curves(seat.rules, [seat.state], seat.left)[seat.state].astype(np.float64) for seat in seats]
    else:
        worths = np.array([[seat.worth(kind, cache) for seat in seats] for kind in KINDS])
        states, left = np.array([(seat.state, seat.left) for seat in seats]).T
        curves = list(fitted_curves(seats[0].rules, states, left, worths))
    return [np.concatenate([np.ones(seat.total), curve]) for seat, curve in zip(seats, curves, strict=True)]


def _padded(values: Chances | Values, length: int) -> Chances:
    return np.concatenate([values[:length], np.zeros(max(0, length - len(values)))])


def _shares(rivals: Sequence[Chances], length: int) -> Chances:
    """The share of the win for ending at each total."""
    tied = np.ones((1, length))  # `[n, total]`: the chance that n rivals have as much, and none has more
    for curve in (_padded(each, length + 1) for each in rivals):
        below, level, none = 1 - curve[:-1], curve[:-1] - curve[1:], np.zeros(length)
        tied = np.vstack([tied * below, none]) + np.vstack([none, tied * level])
    shares: Chances = (tied / np.arange(1, len(tied) + 1)[:, None]).sum(axis=0)
    return shares


def _by_curves(mover: Prospect, rivals: Sequence[Prospect], target: int, is_late: bool, cache: Cache) -> Chances:
    """Each ending's chance: the share at each total, averaged over the curve of the state that follows."""
    endings = endings_of(mover.rules, mover.state)
    states, row = np.unique(endings.states, return_inverse=True)
    if is_late or mover.left == 1:
        found = exact_curves(mover.rules, states.tolist(), mover.left - 1)
        curves = np.array([_padded(found[state], max(map(len, found.values()))) for state in states.tolist()])
    else:
        worths = [mover.layer_after(kind, cache).take(states, mode="clip") for kind in KINDS]
        curves = fitted_curves(mover.rules, states, mover.left - 1, np.array(worths, np.float64))
    totals = mover.total + np.array(endings.gains)[:, None] + np.arange(curves.shape[1])
    shares = _shares(_totals(rivals, is_late, cache), totals.max() + 1)[totals] if rivals else totals >= target
    chances: Chances = (-np.diff(curves, append=0)[row] * shares).sum(axis=1)
    return chances


@functools.lru_cache(maxsize=8)
def _outlook(mover: Prospect, rivals: tuple[Prospect, ...], target: int, cache: Cache) -> _Outlook:
    """It holds for the whole turn."""
    endings = endings_of(mover.rules, mover.state)
    if exact := bool(rivals) and _is_last_round([mover, *rivals]):
        chances = last_round.shares([mover.total + gain for gain in endings.gains], rivals)
    else:
        is_late = _is_late([mover, *rivals])
        chances, exact = _by_curves(mover, rivals, target, is_late, cache), not rivals and (is_late or mover.left == 1)
    return _Outlook(np.append(chances, -np.inf).astype(np.float32)[endings.of], exact)


def _by_move(position: Position, mover: Prospect, stops: Values, lattice: Lattice) -> dict[str, float]:
    dice, rolls_left, locked = twice_over(position)
    names = moves(position.rules)
    stopping = [names[move] for move in endings_of(mover.rules, mover.state).moves]
    chances = dict(zip(stopping, stops[:, roll_numbers(dice)[0]].tolist(), strict=True))
    again = rerolls(lattice, dice, rolls_left, locked)[:, 0].tolist()
    chances |= zip(names[-len(again) :], again, strict=True)
    return {move: min(1, max(0, chance)) for move, chance in chances.items() if math.isfinite(chance)}


def _prospects(position: Position) -> tuple[Prospect, tuple[Prospect, ...]]:
    rivals = [prospect_of(position, seat) for seat in range(1, len(position.cards) + 1)]
    return rivals.pop(position.seat - 1), tuple(rivals)


def needs_no_table(position: Position) -> bool:
    mover, rivals = _prospects(position)
    return _is_last_round([mover, *rivals]) or _is_late([mover, *rivals])


def odds(position: Position, cache: Cache) -> Odds | None:
    """For a position with rivals or a target. None if its rules have no table at hand. Raises WouldWait."""
    if not has_odds(position.rules):
        return None
    mover, rivals = _prospects(position)
    try:
        stops, exact = _outlook(mover, rivals, position.target or 0, cache)
    except NoTable:
        return None
    lattice = kept_lattice(position.rules, 2, steady=True)
    lattice.stop[:] = stops.max(axis=0)[:, None]
    lattice.weigh_rerolls()
    if not position.to_roll:
        by_move = _by_move(position, mover, stops, lattice)
        now = max(by_move.values())
    elif position.dice:
        before = replace(position, rolls_left=position.rolls_left + 1, locked=())
        by_move, now = {}, _by_move(before, mover, stops, lattice)[f"reroll {digits(position.to_roll)}"]
    at_first = min(1, max(0, float(lattice.turn()[0])))
    return Odds(by_move, now, at_first, exact) if position.dice else Odds({}, at_first, at_first, exact)


def every_seat(position: Position, movers: float, cache: Cache) -> list[float]:
    """Each seat's chance, given the mover's. The rivals share the rest as they would have before this turn."""
    mover, rivals = _prospects(position)
    weights = np.ones(len(rivals))
    if len(rivals) > 1:
        seats = [*rivals, mover]
        curves = _totals(seats, needs_no_table(position), cache)
        for place, own in enumerate(curves[:-1]):
            weights[place] = -np.diff(own, append=0) @ _shares(curves[:place] + curves[place + 1 :], len(own))
        weights = np.maximum(weights, 1e-12)
    chances: list[float] = (weights / weights.sum() * (1 - movers)).tolist()
    return [*chances[: position.seat - 1], movers, *chances[position.seat - 1 :]]
