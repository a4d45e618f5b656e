"""This module solves the end of one card's game on the spot, for when there is no table to read.

With few boxes open, few states can follow a card. They are solved backwards from the last turn, as `exact` solves a
whole table, but each layer (the worth of the states for one number of turns left) holds those states alone.

A state is a score card between turns, reduced to what matters for the points still to come. A state's worth is the
points that it can still expect. A table is all the layers of a game, solved once and kept on disk. The grid of a card
is all the states that have at least its boxes filled. A caution above 0 solves for a player who dislikes risk, and 0
for the mean score.
"""

import functools

import numpy as np

from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver.exact import SECONDS_PER_STATE, Task, open_counts_after, solve_states
from cardcli.games.yahtzee.solver.layers import PartialLayer
from cardcli.games.yahtzee.solver.space import Grid, StateSpace, space_of
from cardcli.system.cache import Cache, no_progress

# A card is solved on the spot if it has at most this many open boxes. Each one more would double the work.
MOST_OPEN_BOXES = 10

# Up to this many states are solved too soon to need a progress bar.
_STATES_WITHOUT_A_BAR = 20_000


@functools.lru_cache(maxsize=48)
def solve_next_layer(rules: Rules, state: int, turns_left: int, caution: float, cache: Cache) -> PartialLayer:
    """Return the layer that follows a state's coming turn. `turns_left` counts that turn too.

    Raise WouldWait if the work would take longer than the cache allows.
    """
    space = space_of(rules)
    grid = space.grid_after(state)
    open_boxes = space.open_count(state)
    if rules.skip == "never":
        turns_left = min(turns_left, open_boxes)
    # There is a range of open boxes for each layer to solve, starting with that of the last turn.
    ranges = [open_counts_after(rules, open_boxes, turns_played) for turns_played in reversed(range(1, turns_left))]
    total = sum(space.count_states_in(grid, open_counts) for open_counts in ranges)
    cache.check_wait(total * SECONDS_PER_STATE)

    progress = cache.progress if total > _STATES_WITHOUT_A_BAR else no_progress
    layer = _layer_of_zeros(space, grid)
    done = 0
    with progress("Solving the last boxes") as report:
        for open_counts in ranges:
            states = space.states_in(grid, open_counts)
            worth = solve_states(rules, caution, Task(layer, states))
            layer = _layer_of_zeros(space, grid)
            layer.put(states, worth)
            done += len(states)
            report(done / total)
    return layer


def _layer_of_zeros(space: StateSpace, grid: Grid) -> PartialLayer:
    return PartialLayer(space, grid, np.zeros((len(grid.lowers), len(grid.uppers)), np.float32))
