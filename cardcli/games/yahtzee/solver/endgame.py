"""Without a table: the states that can follow one card, solved on the spot."""

import functools

import numpy as np

from cardcli.games.yahtzee.rules import Rules
from cardcli.games.yahtzee.solver.exact import reached, solve_states
from cardcli.games.yahtzee.solver.space import Part, space_of
from cardcli.system.cache import Cache, silent

OPEN_BOXES = 10  # at most; each more doubles the work

_WORTH_A_BAR = 20_000  # states


@functools.lru_cache(maxsize=16)
def layer_after(rules: Rules, lower: int, upper: int, turns: int, cache: Cache) -> Part:
    """The layer that follows this turn, for a card with so many turns left, this one included."""
    space = space_of(rules)
    boxes, (lowers, uppers) = int(space.lower_open[lower] + space.upper_open[upper]), space.following(lower, upper)
    turns = min(turns, boxes) if rules.skip == "never" else turns
    by_turn = [reached(rules, boxes, played, lowers, uppers) for played in reversed(range(1, turns))]

    def empty() -> Part:
        return Part(space.shape, lowers, uppers, np.zeros((len(lowers), len(uppers)), np.float32))

    layer, total, done = empty(), sum(map(len, by_turn)), 0
    with (cache.progress if total > _WORTH_A_BAR else silent)("Solving the last boxes") as report:
        for states in by_turn:
            worth, layer = solve_states(rules, (layer, states)), empty()
            layer.put(states, worth)
            done += len(states)
            report(done / total)
    return layer
