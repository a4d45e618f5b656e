"""This module compares the seats' curves, to tell who is likely to win before the last round.

A seat's curve holds its best chance of at least t more points, for each t. Late in a game the curves are exact, and
earlier they are fitted. The seats' final totals are taken to be independent, so the rivals' curves give the share of
the win that any final total would earn. A share is 1 for winning alone, and 1/n for each of n seats that tie.

The mover is the seat whose turn it is. A prospect is one seat's card between turns: its state, its total and its turns
left. An ending is one way for a turn to end: the card's next state, with the points gained. A fitted curve is an
estimate, made from the card's worth (the points that it can expect) in three stored tables, whose players differ in how
much they dislike risk. A lone player's estimates come from `targets` instead, which is truer far from the mean.
"""

from collections.abc import Sequence

import numpy as np

from cardcli.games.yahtzee.solver import targets
from cardcli.games.yahtzee.solver.arrays import Doubles, Indices, Values
from cardcli.games.yahtzee.solver.caution import KINDS
from cardcli.games.yahtzee.solver.curves import COLUMN_BUDGET, columns_needed, exact_curves
from cardcli.games.yahtzee.solver.endings import endings_of
from cardcli.games.yahtzee.solver.fitted import fitted_curves
from cardcli.games.yahtzee.solver.prospects import Prospect
from cardcli.system.cache import Cache


def can_afford_exact_curves(seats: Sequence[Prospect]) -> bool:
    """Tell whether the game is late enough for exact curves.

    All the seats get the same kind, since comparing an exact curve with a fitted one errs more than two fitted do.
    """
    return sum(columns_needed(seat.rules, seat.state, seat.turns_left) for seat in seats) <= COLUMN_BUDGET


def ending_chances(
    mover: Prospect, rivals: Sequence[Prospect], target: int, cache: Cache, *, use_exact_curves: bool
) -> Doubles:
    """Return the mover's share of the win after each ending of its turn, in the order of `endings_of`.

    With no rivals, return its chance to reach the target.
    """
    endings = endings_of(mover.rules, mover.state)
    next_states, row_of_ending = np.unique(endings.states, return_inverse=True)
    # With no turn left after this one, nothing is to come, and the exact curves cost nothing.
    if use_exact_curves or mover.turns_left == 1:
        curves = _exact_curves_after_turn(mover, next_states)
    elif rivals:
        curves = _fitted_curves_after_turn(mover, next_states, cache)
    else:
        curves = targets.curves_after_turn(mover, next_states, cache)

    # These arrays are `[ending, points gained in later turns]`.
    chances = _chance_of_each_total(curves)[row_of_ending]
    final_totals = mover.total + np.array(endings.gains)[:, None] + np.arange(curves.shape[1])
    if rivals:
        rival_curves = _final_total_curves(rivals, cache, use_exact_curves=use_exact_curves)
        shares = _win_share_by_total(rival_curves, final_totals.max() + 1)[final_totals]
    else:
        shares = np.where(final_totals >= target, 1.0, 0.0)
    mean_shares: Doubles = (chances * shares).sum(axis=1)
    return mean_shares


def rival_shares(mover: Prospect, rivals: Sequence[Prospect], cache: Cache, *, use_exact_curves: bool) -> Doubles:
    """Return each rival's share of the win, as it stood when the mover's turn began."""
    curves = _final_total_curves([*rivals, mover], cache, use_exact_curves=use_exact_curves)
    shares = np.empty(len(rivals))
    for place, own_curve in enumerate(curves[:-1]):
        other_curves = curves[:place] + curves[place + 1 :]
        shares[place] = _chance_of_each_total(own_curve) @ _win_share_by_total(other_curves, len(own_curve))
    return shares


def _exact_curves_after_turn(mover: Prospect, next_states: Indices) -> Doubles:
    """Return `[state, t]`: the curves of these states, which the mover's turn can lead to."""
    curves = exact_curves(mover.rules, next_states.tolist(), mover.turns_left - 1)
    length = max(len(curve) for curve in curves.values())
    return np.array([_cut_or_pad(curves[state], length) for state in next_states.tolist()])


def _fitted_curves_after_turn(mover: Prospect, next_states: Indices, cache: Cache) -> Doubles:
    """Return `[state, t]`: estimates of the same curves, of the kind that the rivals' curves are."""
    worths = [mover.next_layer(kind, cache).take(next_states, mode="clip") for kind in KINDS]
    return fitted_curves(mover.rules, next_states, mover.turns_left - 1, np.array(worths, np.float64))


def _final_total_curves(seats: Sequence[Prospect], cache: Cache, *, use_exact_curves: bool) -> list[Doubles]:
    """Return a curve for each seat that counts its points so far: its chance of ending at or above each total."""
    if use_exact_curves:
        curves = [_exact_curve(seat) for seat in seats]
    else:
        worths = np.array([[seat.worth(kind, cache) for seat in seats] for kind in KINDS])
        states = np.array([seat.state for seat in seats])
        turns_left = np.array([seat.turns_left for seat in seats])
        curves = list(fitted_curves(seats[0].rules, states, turns_left, worths))
    return [np.concatenate([np.ones(seat.total), curve]) for seat, curve in zip(seats, curves, strict=True)]


def _exact_curve(seat: Prospect) -> Doubles:
    return exact_curves(seat.rules, [seat.state], seat.turns_left)[seat.state].astype(np.float64)


def _win_share_by_total(rival_curves: Sequence[Doubles], length: int) -> Doubles:
    """Return the share of the win for ending at each total below `length`, against rivals with these final totals."""
    # This is `[n, total]`: the chance that, of the rivals so far, n end on that very total and none above it.
    tie_chances = np.ones((1, length))
    zeros = np.zeros(length)
    for curve in rival_curves:
        at_least = _cut_or_pad(curve, length + 1)
        ends_below = 1 - at_least[:-1]
        ends_level = at_least[:-1] - at_least[1:]
        # A rival who ends below leaves n as it is, and one who ends level moves it to the next row.
        tie_chances = np.vstack([tie_chances * ends_below, zeros]) + np.vstack([zeros, tie_chances * ends_level])
    winners = np.arange(1, len(tie_chances) + 1)[:, None]
    shares: Doubles = (tie_chances / winners).sum(axis=0)
    return shares


def _chance_of_each_total(curves: Doubles) -> Doubles:
    """Turn the chances of at least t, along the last axis, into the chances of exactly t."""
    return -np.diff(curves, append=0)


def _cut_or_pad(curve: Doubles | Values, length: int) -> Doubles:
    """Return a curve at this length, with zeros added if it is too short."""
    return np.concatenate([curve[:length], np.zeros(max(0, length - len(curve)))])
