"""Fitted curves, for the early turns, with the mean, spread and skew that a state's three worths imply.

An open Yahtzee box gives a score two humps, so it is taken as a bet of its own. The rest is a shifted lognormal.
"""

import functools

import numpy as np
from numpy.typing import NDArray

from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver.lattice import Indices
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.space import space_of
from cardcli.games.yahtzee.solver.table import MEAN, TIMID, WARY, caution_of
from cardcli.games.yahtzee.solver.turn import kept_lattice, turns_worth

Chances = NDArray[np.float64]

_REACH = 7  # deviations above the mean, where a curve ends
_SKEWS = 0.01, 3  # the least and the most, either way
_ASIDE = 0.6  # a turn that fills another box is about this much of a try for the Yahtzee box
_NARROWING = 0.9  # real scores have heavier tails, and so a narrower middle, than a lognormal that is as spread
_APART = 0.9  # at most this share of a state's variance is put down to that box


@functools.lru_cache(maxsize=8)
def _long_shot(rules: Rules) -> tuple[int, int, float]:
    """The Yahtzee box's bit, what it usually pays, and the chance of that in a turn spent on it."""
    if not rules.top_box:
        return 0, 0, 0
    box = rules.boxes.index(rules.top_box.name)
    pays = payouts_of(rules).points[0][:, box]
    chance = turns_worth(kept_lattice(rules, 2, steady=True), (pays[:, None] > 0).astype(np.float32))[0]
    return 1 << box - len(UPPER), int(pays[pays > 0].mean()), float(chance)


def _hit_chances(rules: Rules, states: Indices, left: Indices | int) -> Chances:
    space, (bit, _, chance) = space_of(rules), _long_shot(rules)
    lower, upper = np.divmod(states, space.shape[1])
    others = np.minimum(left, space.lower_open[lower] + space.upper_open[upper] - 1)
    hits: Chances = (1 - (1 - chance) ** (left - (1 - _ASIDE) * others)) * (lower & bit == 0)
    return hits


def _moments(rules: Rules, worths: Chances) -> tuple[Chances, Chances, Chances]:
    """With caution c, a state is worth about its mean - c (variance / 2 - c third moment / 6)."""
    wary, timid = caution_of(rules, WARY), caution_of(rules, TIMID)
    near, far = (2 * (worths[MEAN] - worths[kind]) / caution for kind, caution in ((WARY, wary), (TIMID, timid)))
    third = 3 * (near - far) / (timid - wary)
    return worths[MEAN], np.maximum(near + wary * third / 3, 0.01), third


def _lognormal(mean: Chances, variance: Chances, third: Chances, points: Chances) -> Chances:
    """`[state, point]`: the chance of more. A negative skew mirrors it."""
    deviation = np.sqrt(variance)
    skew = np.copysign(np.clip(abs(third) / deviation**3, *_SKEWS), third)
    spread = 2 * np.sinh(np.arcsinh(skew / 2) / 3)  # its deviation over its mean, before the shift
    sigma = np.copysign(np.sqrt(np.log1p(spread**2)), spread)
    z = np.log(np.maximum(1 + spread * (points - mean) / deviation, 1e-30)) / sigma + sigma / 2
    # The normal distribution's upper tail, to within 0.0002 (Page, 1977).
    tail: Chances = 0.5 - 0.5 * np.tanh(z * (0.7988 + 0.035283 * z * z))
    return tail


def fitted_curves(rules: Rules, states: Indices, left: Indices | int, worths: Chances) -> Chances:
    """`[state, t]`, from `worths[kind, state]`."""
    mean, variance, third = (each[:, None] for each in _moments(rules, worths))
    hit, pays = _hit_chances(rules, states, left)[:, None], _long_shot(rules)[1]
    # The bet alone, as the three tables would see it, so that what they get wrong of it is taken out too.
    cautions = [caution_of(rules, kind) for kind in (WARY, TIMID)]
    alone = [hit * pays, *(-np.log1p(hit * np.expm1(-caution * pays)) / caution for caution in cautions)]
    own_mean, own_variance, own_third = _moments(rules, np.array(alone))
    rest = np.maximum(variance - own_variance, (1 - _APART) * variance)
    points = np.arange(-pays, int((mean + _REACH * np.sqrt(variance)).max()) + 2, dtype=np.float64) - 0.5
    others = _lognormal(mean - own_mean, rest * _NARROWING**2, (third - own_third) * _NARROWING**3, points)
    curves: Chances = (1 - hit) * others[:, pays:] + hit * others[:, : len(points) - pays]
    curves[:, 0] = 1
    return curves
