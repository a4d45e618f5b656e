"""This module estimates a lone player's chance of a target in the early turns, where the exact chance costs too much.

A state is a score card between turns. Its curve holds its best chance of at least t more points, for each t.

The points to come are not spread in one smooth hump, because much of a score comes in lumps that are either won whole
or missed: a straight, the Yahtzee, each further Yahtzee, and the upper bonus. So a curve starts as a normal
distribution of the small change, and each lump is added to that with its own chance. The mean of the whole is the
state's exact worth, which is the points that it can still expect. A player who aims at one total does better than one
who plays for that mean, so the curve is then moved up a little.

Every lump comes from the rules in play. The constants below were fitted to exact curves, as docs/solver.md describes.
A comment such as `[state, t]` gives an array's axes.
"""

import functools
import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.patterns import FACES
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver.arrays import Doubles, Indices, Values
from cardcli.games.yahtzee.solver.caution import MEAN
from cardcli.games.yahtzee.solver.fitted import normal_tail
from cardcli.games.yahtzee.solver.pars import try_each_box
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.prospects import Prospect
from cardcli.games.yahtzee.solver.space import States, space_of
from cardcli.system.cache import Cache

# A box has one turn of its own. Any other turn counts as a fraction of a try for it, since the dice may fit by luck.
_TRY_IN_PASSING = 0.54
_TRY_IN_PASSING_FOR_YAHTZEE = 0.7
_TRY_IN_A_SPARE_TURN = 0.87
# A player who needs further Yahtzees rolls this many times as many as the mean score allows for.
_EFFORT_FOR_YAHTZEES = 1.22
# The bonus adds less to the mean than its chance suggests, since it costs points to chase. This exponent undoes that.
_BONUS_EXPONENT = 1.25
# The bonus comes with high upper scores, so its lump also holds this many deviations of those.
_BONUS_COMPANY = 1.03
# The small change has these multiples of the variance of one die in each upper box, and of each lower box's scores.
_UPPER_VARIANCE = 0.69
_LOWER_VARIANCE = 1.19
# With fewer turns than boxes, a missed box leaves its turn to another. That makes up for this share of a turn's points.
_MADE_UP_ELSEWHERE = 0.94
# Aiming at one total is worth this many deviations of the small change, and this many of the lumps.
_AIMING_IN_SMALL_CHANGE = 0.24
_AIMING_IN_LUMPS = 0.13
# A player who can't choose their boxes gains only this share of that.
_AIMING_IF_FORCED = 0.22

_NEARLY_SURE = 0.9  # A box that one turn fits more often than this is small change, and no lump.
_MOST_FURTHER_YAHTZEES = 6
_DEVIATIONS_COVERED = 7


class _LowerBox(NamedTuple):
    """A _LowerBox says what comes of playing one turn for a box of the lower section."""

    chance: float  # The box is fitted with this chance.
    points: int  # It then pays about this much.
    variance: float  # This is the variance of what the rolls that fit it pay.
    is_yahtzee: bool


class _Lump(NamedTuple):
    """A _Lump is some points that are won whole or not at all. Each array has an entry for each state."""

    points: Indices
    chance: Doubles


class _Cards(NamedTuple):
    """_Cards holds the states whose curves are wanted. Each array has an entry for each state."""

    rules: Rules
    states: States
    turns_left: int
    open_boxes: Indices
    worths: Doubles

    @property
    def share_filled(self) -> Doubles:
        """Return the share of the open boxes that there are turns left to fill."""
        return np.minimum(1, self.turns_left / np.maximum(1, self.open_boxes))

    @property
    def upper_deviation(self) -> Doubles:
        """Return how far the upper total would stray, if each open upper box were unsure by one die."""
        is_open = space_of(self.rules).upper.is_open[:, self.states.upper]
        deviation: Doubles = np.sqrt(np.square(FACES) @ is_open)
        return deviation


def curves_after_turn(mover: Prospect, next_states: Indices, cache: Cache) -> Doubles:
    """Return `[state, t]`: the estimated curves of these states, which the mover's turn can lead to."""
    worths = mover.next_layer(MEAN, cache).take(next_states, mode="clip")
    worths_without_bonus = worths
    if mover.rules.bonus:
        plain_rules = _without_bonus(mover.rules)
        (plain_state,) = _renumber(mover.rules, np.array([mover.state])).tolist()
        plain_layer = mover._replace(rules=plain_rules, state=plain_state).next_layer(MEAN, cache)
        worths_without_bonus = plain_layer.take(_renumber(mover.rules, next_states), mode="clip")
    return estimate_curves(mover.rules, next_states, mover.turns_left - 1, worths, worths - worths_without_bonus)


@functools.lru_cache(maxsize=8)
def _without_bonus(rules: Rules) -> Rules:
    """Return the same rules with no upper bonus. Their table is small, because upper totals then don't matter."""
    return replace(rules, bonus=0)


def _renumber(rules: Rules, numbers: Indices) -> Indices:
    """Return the numbers that some states have under the same rules with no upper bonus."""
    space = space_of(rules)
    states = space.split(numbers)
    # With no bonus, the number of an upper half is just its set of filled boxes.
    return space_of(_without_bonus(rules)).numbers_of(States(states.lower, space.upper.filled[states.upper]))


def estimate_curves(rules: Rules, numbers: Indices, turns_left: int, worths: Values, bonus_worths: Values) -> Doubles:
    """Return `[state, t]`: the chance of at least t more points.

    `bonus_worths` is how much of each state's worth it would lose if the rules had no upper bonus.
    """
    space = space_of(rules)
    states = space.split(numbers)
    cards = _Cards(rules, states, turns_left, space.open_counts(states), worths.astype(np.float64))
    lumps = [_box_lump(cards, place) for place, box in enumerate(_lower_boxes(rules)) if _is_a_plain_lump(box)]
    if rules.bonus:
        lumps.append(_bonus_lump(cards, bonus_worths))
    yahtzees = _yahtzee_outcomes(cards, effort=_EFFORT_FOR_YAHTZEES)

    mean = cards.worths.copy()
    for lump in lumps + _yahtzee_outcomes(cards, effort=1):
        mean -= lump.points * lump.chance
    deviation = _deviation_of_small_change(cards)
    mean += _gain_from_aiming(rules, deviation, lumps)

    most_in_lumps = sum(lump.points.max() for lump in lumps) + max(outcome.points.max() for outcome in yahtzees)
    length = math.ceil(max(0, (mean + _DEVIATIONS_COVERED * deviation).max()) + most_in_lumps) + 1
    # Points are whole, so "at least t" is "more than t - 0.5".
    curves = normal_tail((np.arange(length) - 0.5 - mean[:, None]) / deviation[:, None])
    curves[:, 0] = 1
    for lump in lumps:
        curves += lump.chance[:, None] * (_raised_by(lump.points, curves) - curves)
    # The counts of Yahtzees exclude one another, so their curves are mixed, where the other lumps were stacked.
    mixed: Doubles = np.sum([outcome.chance[:, None] * _raised_by(outcome.points, curves) for outcome in yahtzees], 0)
    mixed[:, 0] = 1
    mixed[cards.open_boxes == 0, 1:] = 0
    return mixed


def _gain_from_aiming(rules: Rules, deviation: Doubles, lumps: list[_Lump]) -> Doubles:
    """Return how many points it is worth to play for one total, and not for the mean. More risk gives more to steer."""
    variance_of_lumps = sum(lump.chance * (1 - lump.chance) * lump.points**2 for lump in lumps)
    gain: Doubles = _AIMING_IN_SMALL_CHANGE * deviation + _AIMING_IN_LUMPS * np.sqrt(variance_of_lumps)
    return _AIMING_IF_FORCED * gain if rules.order == "forced" else gain


def _raised_by(points: Indices, curves: Doubles) -> Doubles:
    """Return the curves as they would be if each state were sure of this many further points."""
    still_needed = np.maximum(0, np.arange(curves.shape[1]) - points[:, None])
    return np.take_along_axis(curves, still_needed, axis=1)


@functools.lru_cache(maxsize=8)
def _lower_boxes(rules: Rules) -> list[_LowerBox]:
    boxes = []
    for place, one_try in enumerate(try_each_box(rules)[len(UPPER) :]):
        scores = payouts_of(rules).usual_points[:, len(UPPER) + place]
        points = round(one_try.mean_points / one_try.chance_of_points)
        is_yahtzee = rules.lower[place] == rules.top_box
        boxes.append(_LowerBox(one_try.chance_of_points, points, float(scores[scores > 0].var()), is_yahtzee))
    return boxes


def _is_a_plain_lump(box: _LowerBox) -> bool:
    return box.chance <= _NEARLY_SURE and not box.is_yahtzee


def _box_lump(cards: _Cards, place: int) -> _Lump:
    """Return the lump of the lower box at this place. Its chance is 0 where the box is filled."""
    box = _lower_boxes(cards.rules)[place]
    try_in_passing = _TRY_IN_PASSING_FOR_YAHTZEE if box.is_yahtzee else _TRY_IN_PASSING
    if cards.rules.order == "forced":
        try_in_passing = 0  # A turn for another box can't fill this one.
    turns_for_other_boxes = np.minimum(cards.turns_left, cards.open_boxes) - cards.share_filled
    spare_turns = np.maximum(0, cards.turns_left - cards.open_boxes)
    tries = cards.share_filled + try_in_passing * turns_for_other_boxes + _TRY_IN_A_SPARE_TURN * spare_turns
    is_open = space_of(cards.rules).lower.is_open[place, cards.states.lower]
    made_up = _MADE_UP_ELSEWHERE * cards.worths / cards.turns_left * np.sqrt(1 - cards.share_filled)
    points = np.rint(np.maximum(0, box.points - made_up)).astype(np.intp)
    return _Lump(np.where(is_open, points, 0), np.where(is_open, 1 - (1 - box.chance) ** tries, 0))


def _bonus_lump(cards: _Cards, bonus_worths: Values) -> _Lump:
    share_expected = np.clip(bonus_worths.astype(np.float64) / cards.rules.bonus, 0, 1)
    points = cards.rules.bonus + np.rint(_BONUS_COMPANY * cards.upper_deviation).astype(np.intp)
    return _Lump(points, 1 - (1 - share_expected) ** _BONUS_EXPONENT)


def _yahtzee_outcomes(cards: _Cards, effort: float) -> list[_Lump]:
    """Return what no Yahtzee, one, two and so on would bring, with the chance of each. Those chances add up to 1."""
    rules = cards.rules
    no_points = np.zeros_like(cards.open_boxes)
    if rules.top_box is None:
        return [_Lump(no_points, np.ones(len(no_points)))]
    place = rules.lower.index(rules.top_box)
    first = _box_lump(cards, place)
    lower = space_of(rules).lower
    holds_fifty = lower.holds_fifty[cards.states.lower]
    # An extra bonus needs a 50 in the box. If that is still to be rolled, it comes halfway on average.
    chance_of_fifty = np.where(holds_fifty, 1, first.chance)
    turns_with_fifty = np.where(holds_fifty, cards.turns_left, (cards.turns_left - 1) / 2)
    usual_count = effort * _lower_boxes(rules)[place].chance * turns_with_fifty

    outcomes = [_Lump(no_points, 1 - chance_of_fifty)]
    if not rules.extra_bonus:
        return [*outcomes, _Lump(first.points, chance_of_fifty)]
    for count in range(_MOST_FURTHER_YAHTZEES + 1):
        # The count of a rare event follows Poisson's distribution.
        chance_of_count = np.exp(-usual_count) * usual_count**count / math.factorial(count)
        outcomes.append(_Lump(first.points + count * rules.extra_bonus, chance_of_fifty * chance_of_count))
    return outcomes


def _deviation_of_small_change(cards: _Cards) -> Doubles:
    """Return the standard deviation of the points to come, apart from the lumps."""
    is_open = space_of(cards.rules).lower.is_open[:, cards.states.lower]
    lower_variance = np.array([box.variance for box in _lower_boxes(cards.rules)]) @ is_open
    variance = _UPPER_VARIANCE * cards.upper_deviation**2 + _LOWER_VARIANCE * lower_variance
    # Too few turns leave some boxes unfilled, and spare turns let a player refuse low scores. Both steady the total.
    boxes_per_turn = np.minimum(1, cards.open_boxes / cards.turns_left)
    steadying = np.sqrt(cards.share_filled * boxes_per_turn)
    # The 1 keeps the deviation above 0 on a card of nothing but lumps.
    deviation: Doubles = np.sqrt(1 + variance * steadying)
    return deviation
