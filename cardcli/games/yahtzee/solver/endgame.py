"""Without a table: the states that can follow one card, solved on the spot."""

import functools

import numpy as np

from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver.exact import SECONDS_A_STATE, open_after, solve_states
from cardcli.games.yahtzee.solver.space import Part, space_of
from cardcli.system.cache import Cache, silent

OPEN_BOXES = 10  # at most; each more doubles the work

_WORTH_A_BAR = 20_000  # states


@functools.lru_cache(maxsize=48)
def layer_after(rules: Rules, state: int, turns: int, caution: float, cache: Cache) -> Part:
    """The layer that follows this turn, for a card with so many turns left, this one included. Raises WouldWait."""
    space = space_of(rules)
    boxes, (lowers, uppers) = space.open_boxes(state), space.following(*divmod(state, space.shape[1]))
    turns = min(turns, boxes) if rules.skip == "never" else turns
    spans = [open_after(rules, boxes, played) for played in reversed(range(1, turns))]
    total, done = sum(space.count_open(*span, lowers, uppers) for span in spans), 0
    cache.allow(total * SECONDS_A_STATE)

    def empty() -> Part:
        return Part(space.shape, lowers, uppers, np.zeros((len(lowers), len(uppers)), np.float32))

    layer = empty()
    with (cache.progress if total > _WORTH_A_BAR else silent)("Solving the last boxes") as report:
        for span in spans:
            states = space.with_open(*span, lowers, uppers)
            worth, layer = solve_states(rules, caution, (layer, states)), empty()
            layer.put(states, worth)
            done += len(states)
            report(done / total)
    return layer
