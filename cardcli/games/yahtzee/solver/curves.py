"""This module works out exact curves, which is affordable only in a game's last turns.

A state is a score card between turns. Its curve is an array in which `curve[t]` is its best chance of at least t more
points. So a curve starts at 1, and it ends at the most that the state can gain. Each t is a problem of its own, which
takes one column of a lattice: the turn is played for that chance in place of points.

A lattice is the set of arrays that works out a turn's best rerolls, for a separate problem in each column. An ending is
one way for a turn to end: the card's next state, with the points gained.
"""

import functools
from collections.abc import Collection

import numpy as np

from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver.arrays import Values
from cardcli.games.yahtzee.solver.endings import endings_of
from cardcli.games.yahtzee.solver.lattice import BLOCK, lattice_for
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.space import States, space_of

# Exact curves are used if all the seats of a position together need at most this many columns.
COLUMN_BUDGET = 25_000

# This is the curve of a finished card, and the start of every other: at least 0 more points are certain.
_CERTAIN_OF_ZERO = np.ones(1, np.float32)
_MOST_CURVES_REMEMBERED = 20_000


@functools.lru_cache(maxsize=64)
def columns_needed(rules: Rules, state: int, turns_left: int) -> int:
    """Estimate the columns for this state's curve, and those of all that can follow it. Stop once past the budget.

    Curves that are already in memory are counted too. Otherwise the choice between exact curves and the estimates
    of `fitted` would depend on what was asked earlier, and not on the position alone.
    """
    space = space_of(rules)
    numbers = np.array([state])
    total = 0
    for turns in range(turns_left, 0, -1):
        states = space.split(numbers)
        total += _sum_of_greatest_gains(rules, states, turns)
        if total > COLUMN_BUDGET:
            break
        transitions = space.transitions(states)
        after_a_box = transitions.next_state[transitions.gain >= 0]
        if rules.skip == "never":
            numbers = np.unique(after_a_box)
        else:
            numbers = np.union1d(after_a_box, numbers)
    return total


def _sum_of_greatest_gains(rules: Rules, states: States, turns_left: int) -> int:
    """Add up a bound on what each state can still gain, which is near enough to the length of its curve."""
    space = space_of(rules)
    payouts = payouts_of(rules)
    scoring_turns = np.minimum(turns_left, space.open_counts(states))
    box_points = np.minimum(payouts.open_box_maximums.of(states), scoring_turns * payouts.box_maximums.max())
    upper_bonus = np.where(space.upper.needed[states.upper] > 0, rules.bonus, 0)
    # The most extra bonuses are one for each turn if the Yahtzee box holds 50, one fewer if it is still open, and none
    # if it holds 0.
    extra_bonuses = np.where(space.lower.is_yahtzee_filled[states.lower], 0, scoring_turns - 1)
    extra_bonuses = np.where(space.lower.holds_fifty[states.lower], scoring_turns, extra_bonuses)
    return int((box_points + upper_bonus + rules.extra_bonus * extra_bonuses).sum())


@functools.lru_cache(maxsize=2)
def _remembered_curves(rules: Rules) -> dict[tuple[int, int], Values]:
    """Return the dictionary in which a rule set's curves are kept, by their state and turns left."""
    return {}


def exact_curves(rules: Rules, states: Collection[int], turns_left: int) -> dict[int, Values]:
    """Return the curve of each of these states."""
    space = space_of(rules)
    remembered = _remembered_curves(rules)
    curves = {}
    missing = []
    for state in states:
        if not turns_left or not space.open_count(state):
            curves[state] = _CERTAIN_OF_ZERO
        elif (curve := remembered.get((state, turns_left))) is not None:
            curves[state] = curve
        else:
            missing.append(state)
    if not missing:
        return curves

    solved = _solve_curves(rules, missing, turns_left)
    if len(remembered) > _MOST_CURVES_REMEMBERED:
        remembered.clear()
    for state, curve in zip(missing, solved, strict=True):
        curves[state] = curve
        remembered[state, turns_left] = curve
    return curves


def _solve_curves(rules: Rules, states: list[int], turns_left: int) -> list[Values]:
    """Work out these states' curves from those of the states that follow them, with all their columns side by side."""
    next_states: set[int] = set()
    for state in states:
        next_states.update(endings_of(rules, state).states)
    next_curves = exact_curves(rules, next_states, turns_left - 1)

    stop_chances = [_chances_on_stopping(rules, state, next_curves, served=False) for state in states]
    served_chances = None
    if rules.served_boxes:
        served_chances = np.hstack([_chances_on_stopping(rules, state, next_curves, served=True) for state in states])
    # With sums in a fixed order, a curve comes out the same whichever others are solved beside it.
    lattice = lattice_for(rules, BLOCK, fixed_order=True)
    chances = np.minimum(1, lattice.solve_columns(np.hstack(stop_chances), served_chances))
    ends = np.cumsum([columns.shape[1] for columns in stop_chances])
    return [np.concatenate([_CERTAIN_OF_ZERO, rest]) for rest in np.split(chances, ends[:-1])]


def _chances_on_stopping(rules: Rules, state: int, next_curves: dict[int, Values], *, served: bool) -> Values:
    """Return `[roll, t - 1]`: the best chance of at least t more points, if the roll is scored as it lies.

    A roll is `served` if it is the turn's first, for which some boxes pay more.
    """
    endings = endings_of(rules, state)
    gains_and_curves = list(zip(endings.gains, [next_curves[after] for after in endings.states], strict=True))
    length = max(gain + len(curve) for gain, curve in gains_and_curves)
    # This is `[ending, t]`. The last row stays 0, for the moves that are refused.
    chances = np.zeros((len(gains_and_curves) + 1, length), np.float32)
    for ending, (gain, curve) in enumerate(gains_and_curves):
        chances[ending, :gain] = 1
        chances[ending, gain : gain + len(curve)] = curve
    ending_numbers = endings.if_served if served else endings.by_move_and_roll
    best: Values = chances[:, 1:][ending_numbers].max(axis=0)
    return best
