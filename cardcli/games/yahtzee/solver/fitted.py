"""This module estimates curves for the early turns of a game with rivals, where exact ones would cost too much.

A state is a score card between turns, and its curve holds its chance of at least t more points, for each t. Three
tables give the state's worth to a neutral player and to two cautious ones (see `caution`). Those three figures imply
the mean, variance and skew of the points to come, and a curve is fitted to them.

An open Yahtzee box gives a score two humps, so it is taken as a bet of its own. The rest is a shifted lognormal.

`champion` must keep the moves that it was released with, and they hang on these curves, so the fit must not change.

A table holds the worth of every state to one player. To the neutral player that is the mean of the points to come. A
cautious player dislikes risk, and takes off more the higher their caution is and the more the score may stray.
"""

import functools
from typing import NamedTuple

import numpy as np

from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver.arrays import Doubles, Indices
from cardcli.games.yahtzee.solver.caution import TIMID, WARY, caution_of
from cardcli.games.yahtzee.solver.lattice import MIN_WIDTH, lattice_for
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.space import space_of

# A curve ends this many standard deviations above the mean.
_DEVIATIONS_COVERED = 7
# The skew is kept within these bounds, whichever its sign.
_LEAST_SKEW = 0.01
_MOST_SKEW = 3
_LEAST_VARIANCE = 0.01
# A turn that is aimed at another box may still roll a Yahtzee, so it counts as this fraction of a try for one.
_TRY_IN_PASSING = 0.6
# Real scores have heavier tails, and so a narrower middle, than a lognormal that is as spread.
_NARROWING = 0.9
# At most this share of a state's variance is put down to the Yahtzee box.
_MOST_VARIANCE_FROM_BET = 0.9
# This stands in for 0 under a logarithm.
_NEARLY_ZERO = 1e-30


class _YahtzeeBet(NamedTuple):
    """A _YahtzeeBet is the Yahtzee box seen as a bet. All its fields are 0 on a card that has no such box."""

    bit: int  # This is the box's bit in the lower half of a state.
    points: int  # The box usually pays this much, if it pays at all.
    chance: float  # A turn that is spent on the box has this chance to hit it.


class _Moments(NamedTuple):
    """_Moments describes the points to come by their mean, variance and third central moment, each `[state, 1]`."""

    mean: Doubles
    variance: Doubles
    third: Doubles


def fitted_curves(rules: Rules, states: Indices, turns_left: Indices | int, worths: Doubles) -> Doubles:
    """Return `[state, t]`: the chance of at least t more points.

    `worths` is `[kind of table, state]`, with the kinds in the order of KINDS.
    """
    bet = _yahtzee_bet(rules)
    hit_chance = _hit_chances(rules, states, turns_left)[:, None]
    whole = _moments_from(rules, worths[:, :, None])
    # The bet's moments are estimated by the same approximation as the whole card's, though they could be found exactly.
    # Subtracting them then also removes the error that the approximation makes on the bet.
    bet_alone = _moments_from(rules, _worths_of_bet(rules, hit_chance, bet.points))
    variance_left = np.maximum(whole.variance - bet_alone.variance, (1 - _MOST_VARIANCE_FROM_BET) * whole.variance)
    rest = _Moments(
        mean=whole.mean - bet_alone.mean,
        variance=variance_left * _NARROWING**2,
        third=(whole.third - bet_alone.third) * _NARROWING**3,
    )

    length = int((whole.mean + _DEVIATIONS_COVERED * np.sqrt(whole.variance)).max()) + 2
    # Points are whole, so "at least t" is "more than t - 0.5". After a hit, the rest needs that many points fewer.
    thresholds = np.arange(-bet.points, length, dtype=np.float64) - 0.5
    rest_chances = _lognormal_tail(rest, thresholds)
    after_a_miss = rest_chances[:, bet.points :]
    after_a_hit = rest_chances[:, : len(thresholds) - bet.points]
    curves: Doubles = (1 - hit_chance) * after_a_miss + hit_chance * after_a_hit
    curves[:, 0] = 1
    return curves


@functools.lru_cache(maxsize=8)
def _yahtzee_bet(rules: Rules) -> _YahtzeeBet:
    if not rules.top_box:
        return _YahtzeeBet(bit=0, points=0, chance=0)
    box = rules.boxes.index(rules.top_box.name)
    points_by_roll = payouts_of(rules).usual_points[:, box]
    is_hit = points_by_roll > 0
    lattice = lattice_for(rules, MIN_WIDTH, fixed_order=True)
    chance = lattice.solve_columns(is_hit[:, None].astype(np.float32))[0]
    return _YahtzeeBet(bit=1 << (box - len(UPPER)), points=int(points_by_roll[is_hit].mean()), chance=float(chance))


def _hit_chances(rules: Rules, numbers: Indices, turns_left: Indices | int) -> Doubles:
    """Return the chance that each of these states will yet score in the Yahtzee box."""
    space = space_of(rules)
    bet = _yahtzee_bet(rules)
    states = space.split(numbers)
    turns_for_other_boxes = np.minimum(turns_left, space.open_counts(states) - 1)
    # Under a forced order, a turn for another box can't fill this one.
    try_in_passing = 0.0 if rules.order == "forced" else _TRY_IN_PASSING
    tries = turns_left - (1 - try_in_passing) * turns_for_other_boxes
    is_box_open = (states.lower & bet.bit) == 0
    return np.where(is_box_open, 1 - (1 - bet.chance) ** tries, 0)


def _worths_of_bet(rules: Rules, hit_chance: Doubles, points: int) -> Doubles:
    """Return `[kind of table, state, 1]`: what a chance of this many points is worth to the player of each table."""
    worths = [hit_chance * points]
    for kind in (WARY, TIMID):
        caution = caution_of(rules, kind)
        worths.append(-np.log1p(hit_chance * np.expm1(-caution * points)) / caution)
    return np.array(worths)


def _moments_from(rules: Rules, worths: Doubles) -> _Moments:
    """Return the moments that `worths[kind of table, state, 1]` imply.

    With caution c, a state is worth about mean - c * variance / 2 + c**2 * third / 6. So each cautious table shows
    an apparent variance of variance - c * third / 3, and the two together give both unknowns.
    """
    mean, wary_worth, timid_worth = worths
    wary_caution = caution_of(rules, WARY)
    timid_caution = caution_of(rules, TIMID)
    wary_variance = 2 * (mean - wary_worth) / wary_caution
    timid_variance = 2 * (mean - timid_worth) / timid_caution
    third = 3 * (wary_variance - timid_variance) / (timid_caution - wary_caution)
    variance = np.maximum(wary_variance + wary_caution * third / 3, _LEAST_VARIANCE)
    return _Moments(mean, variance, third)


def _lognormal_tail(moments: _Moments, thresholds: Doubles) -> Doubles:
    """Return `[state, threshold]`: the chance that a shifted lognormal with these moments is above the threshold.

    A negative skew mirrors the lognormal.
    """
    deviation = np.sqrt(moments.variance)
    skew = np.copysign(np.clip(abs(moments.third) / deviation**3, _LEAST_SKEW, _MOST_SKEW), moments.third)
    # The variation is the deviation over the mean, before the shift. This solves skew = variation**3 + 3 * variation.
    variation = 2 * np.sinh(np.arcsinh(skew / 2) / 3)
    sigma = np.copysign(np.sqrt(np.log1p(variation**2)), variation)
    ratio_to_mean = np.maximum(1 + variation * (thresholds - moments.mean) / deviation, _NEARLY_ZERO)
    return normal_tail(np.log(ratio_to_mean) / sigma + sigma / 2)


def normal_tail(z: Doubles) -> Doubles:
    """Return the standard normal distribution's chance of more than z, to within 0.0002 (Page, 1977)."""
    tail: Doubles = 0.5 - 0.5 * np.tanh(z * (0.7988 + 0.035283 * z * z))
    return tail
