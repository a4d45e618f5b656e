"""This module finds what every state of a score card is worth under perfect play, backwards from the last turn.

A state's worth is the points that it can still expect, and a layer holds the worth of every state for one number of
turns left. With none left, every state is worth 0. Each further layer is one turn played into the layer before. The
states of a layer don't depend on one another, so they are solved in blocks, which processes can share.

A state is a score card between turns, reduced to what matters for the points still to come. A state has two halves, one
for the card's upper section and one for its lower. A grid is every state that pairs one of some lower halves with one
of some upper halves. A lattice is the set of arrays that works out a turn's best rerolls, for a separate problem in
each column. A caution above 0 solves for a player who dislikes risk, and 0 for the mean score.
"""

import functools
import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver.arrays import Indices, Values
from cardcli.games.yahtzee.solver.lattice import BLOCK, lattice_for
from cardcli.games.yahtzee.solver.layers import Layer, PartialLayer
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.space import Grid, States, StateSpace, space_of
from cardcli.games.yahtzee.solver.turn import Turn
from cardcli.system.workers import Workers

# This is a rough figure, but good enough to tell a wait from none.
SECONDS_PER_STATE = 5e-6

# A task has about this many states, which repays the cost of sending a layer to another process.
_STATES_PER_TASK = 64 * BLOCK
# Fewer states than this are solved before processes would have paid for their start.
_FEWEST_STATES_FOR_PROCESSES = 1_000_000
# Each process takes about 30 MB with five dice.
_MAX_JOBS = 3


class Task(NamedTuple):
    """A Task is the numbers of some states to solve, with the layer that follows their turn."""

    next_layer: Layer
    states: Indices


def is_solvable(rules: Rules) -> bool:
    """Tell whether these rules can be solved exactly.

    With a free skip one could wait for perfect dice. Banked rolls would multiply the states many times over.
    """
    return rules.skip != "free" and not rules.bank_rolls


def solve_states(rules: Rules, caution: float, task: Task) -> Values:
    """Return the worth of each of a task's states. The module `caution` explains the caution; 0 gives mean points."""
    lattice = lattice_for(rules, BLOCK, fixed_order=False, float64=payouts_of(rules).high_stakes)
    # np.resize pads a short last block with repeats.
    blocks = np.resize(task.states, (math.ceil(len(task.states) / BLOCK), BLOCK))
    halves = space_of(rules).split(blocks)
    worths = []
    for lower, upper in zip(halves.lower, halves.upper, strict=True):
        turn = Turn(rules, lattice, task.next_layer, States(lower, upper), caution=caution)
        worths.append(turn.finish())
    return np.concatenate(worths, dtype=np.float32)[: len(task.states)]


def open_counts_after(rules: Rules, open_boxes: int, turns_played: int) -> range:
    """Return how many boxes may be open on an unfinished card that had `open_boxes`, this many turns later."""
    fewest = max(1, open_boxes - turns_played)
    if rules.skip == "never":
        most = open_boxes - turns_played
    else:
        most = open_boxes
    return range(fewest, most + 1)


def layer_sizes(rules: Rules, turns: int, any_upper: bool) -> list[int]:
    """Return how many states `solve` works out for each number of turns left, from 0."""
    space = space_of(rules)
    grid = _grid_to_solve(space, any_upper)
    sizes = [0]
    for turns_left in range(1, turns + 1):
        open_counts = open_counts_after(rules, len(rules.boxes), turns - turns_left)
        sizes.append(space.count_states_in(grid, open_counts))
    return sizes


def solve(
    rules: Rules,
    turns: int,
    jobs: int = 1,
    *,
    report: Callable[[float], None] = lambda share_done: None,
    any_upper: bool = False,
    caution: float = 0,
    layers: list[Values] | None = None,
) -> list[Values]:
    """Return a layer `[lower half, upper half]` for each number of turns left, from 0 to `turns`.

    With no skip, every turn fills a box, so a state occurs with only one number of turns left. All the layers are
    then the same array, with each filling in different states.
    With `any_upper`, upper halves are solved even if the rule must_fit, which forbids a 0 in a box, rules them out.

    The work goes on from any `layers` that are given, and each new layer is added to that list once it is whole.
    The jobs are processes, because the array operations are so short that threads would only queue for the GIL.
    """
    space = space_of(rules)
    grid = _grid_to_solve(space, any_upper)
    if not layers:
        layers = [np.zeros(space.shape, np.float32)]
    sizes = layer_sizes(rules, turns, any_upper)
    total = sum(sizes)
    done = sum(sizes[: len(layers)])
    jobs = min(jobs, _MAX_JOBS) if total >= _FEWEST_STATES_FOR_PROCESSES else 1
    solve_task = functools.partial(solve_states, rules, caution)

    with Workers(jobs) as workers:
        for turns_left in range(len(layers), turns + 1):
            layer = layers[0] if rules.skip == "never" else np.zeros_like(layers[0])
            states = space.states_in(grid, open_counts_after(rules, len(rules.boxes), turns - turns_left))
            for task, worth in workers.in_order(solve_task, _split_into_tasks(space, layers[-1], states, jobs)):
                layer.put(task.states, worth)
                done += len(task.states)
                report(done / total)
            layers.append(layer)
    return layers


def _grid_to_solve(space: StateSpace, any_upper: bool) -> Grid:
    lowers = np.arange(space.lower.count)
    if any_upper:
        return Grid(lowers, np.arange(space.upper.count))
    return Grid(lowers, np.flatnonzero(space.upper.is_reachable))


def _split_into_tasks(space: StateSpace, next_layer: Values, states: Indices, jobs: int) -> Iterator[Task]:
    """Yield tasks of about equal size, as many for each job. Of a large layer, a process gets only what it needs."""
    tasks_per_job = math.ceil(len(states) / (_STATES_PER_TASK * jobs))
    task_count = min(len(states), jobs * tasks_per_job)
    for task_states in np.array_split(states, task_count):
        if jobs == 1 or space.is_small:
            yield Task(next_layer, task_states)
        else:
            yield Task(_rows_reached_from(space, next_layer, task_states), task_states)


def _rows_reached_from(space: StateSpace, layer: Values, states: Indices) -> PartialLayer:
    """Return the rows of a layer for the lower halves that these states can have after one turn."""
    lowers = np.unique(space.split(states).lower)
    rows = np.union1d(lowers, space.lower.next_half[:, lowers])
    return PartialLayer(space, Grid(rows, np.arange(space.upper.count)), layer[rows])
