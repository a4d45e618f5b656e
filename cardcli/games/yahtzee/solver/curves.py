"""Exact curves, for the last turns. A state's curve is its best chance of at least t more points, for each t."""

import functools
from collections.abc import Collection

import numpy as np

from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver.endings import endings_of
from cardcli.games.yahtzee.solver.lattice import Indices, Values
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.rough import rough_table
from cardcli.games.yahtzee.solver.space import space_of
from cardcli.games.yahtzee.solver.turn import BLOCK, kept_lattice, turns_worth

BUDGET = 25_000  # columns of the lattice, for all the seats of a position together

_NOTHING_TO_COME = np.ones(1, np.float32)
_REMEMBERED = 20_000  # curves


def _most_to_come(rules: Rules, lower: Indices, upper: Indices, left: int) -> int:
    """For all these states together: a bound, near enough to reckon the work by."""
    space, most = space_of(rules), rough_table(rules).most
    turns = np.minimum(left, space.lower_open[lower] + space.upper_open[upper])
    boxes = np.minimum(most[0][lower] + most[1][upper], turns * payouts_of(rules).most.max())
    extras = np.where(lower & space.fifty_bit, turns, (lower & space.yahtzee_bit == 0) * (turns - 1))
    return int((boxes + rules.bonus * (space.needed[upper] > 0) + rules.extra_bonus * extras).sum())


@functools.lru_cache(maxsize=64)
def columns_needed(rules: Rules, state: int, left: int) -> int:
    """For the curves of all that can follow this state, and its own. Past the budget, it stops counting.

    What is remembered doesn't count, so the choice between exact and fitted curves is the position's alone.
    """
    space, total, states = space_of(rules), 0, np.array([state])
    for turns in range(left, 0, -1):
        lower, upper = np.divmod(states, space.shape[1])
        if (total := total + _most_to_come(rules, lower, upper, turns)) > BUDGET:
            break
        reached, gained = space.steps(lower, upper)
        states = np.union1d(reached[gained >= 0], states[: len(states) * (rules.skip != "never")])
    return total


@functools.lru_cache(maxsize=2)
def _remembered(rules: Rules) -> dict[tuple[int, int], Values]:
    return {}


def exact_curves(rules: Rules, states: Collection[int], left: int) -> dict[int, Values]:
    """Each ends at the most that its state can gain. A steady lattice makes it the same whatever was remembered."""
    known, space = _remembered(rules), space_of(rules)
    found = {each: known.get((each, left)) if left and space.open_boxes(each) else _NOTHING_TO_COME for each in states}
    curves = {state: curve for state, curve in found.items() if curve is not None}
    if missing := [state for state in found if state not in curves]:
        after = exact_curves(rules, {each for state in missing for each in endings_of(rules, state).states}, left - 1)
        stops = [_stops(rules, state, after) for state in missing]
        chances = np.minimum(1, turns_worth(kept_lattice(rules, BLOCK, steady=True), np.hstack(stops)))
        if len(known) > _REMEMBERED:
            known.clear()
        ends = np.cumsum([each.shape[1] for each in stops])
        for state, curve in zip(missing, np.split(chances, ends[:-1]), strict=True):
            curves[state] = known[state, left] = np.concatenate([_NOTHING_TO_COME, curve])
    return curves


def _stops(rules: Rules, state: int, after: dict[int, Values]) -> Values:
    """`[roll, t - 1]`: the best chance of t more points if the roll is scored as it lies."""
    endings = endings_of(rules, state)
    curves = [(gain, after[each]) for each, gain in zip(endings.states, endings.gains, strict=True)]
    chances = np.zeros((len(curves) + 1, max(gain + len(curve) for gain, curve in curves)), np.float32)
    for row, (gain, curve) in zip(chances, curves, strict=False):
        row[:gain], row[gain : gain + len(curve)] = 1, curve
    best: Values = chances[:, 1:][endings.of].max(axis=0)
    return best
