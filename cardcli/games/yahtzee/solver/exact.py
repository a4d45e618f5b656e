"""What every state is worth with so many turns left, solved backwards from the end."""

import functools
from collections.abc import Callable, Iterator

import numpy as np

from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver.lattice import Indices, Values
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.space import Layer, Part, space_of
from cardcli.games.yahtzee.solver.turn import BLOCK, Turn, kept_lattice
from cardcli.system.workers import Workers

SECONDS_A_STATE = 5e-6  # roughly, to tell a wait from none

_TASK = 64 * BLOCK  # states: enough to be worth sending a layer to another process
_WORTH_PROCESSES = 1_000_000  # states: fewer are solved before processes would pay for their start
_MAX_JOBS = 3  # each takes about 30 MB with five dice


def has_odds(rules: Rules) -> bool:
    """With a free skip one could wait for perfect dice. Banked rolls would multiply the states many times over."""
    return rules.skip != "free" and not rules.bank_rolls


def solve_states(rules: Rules, caution: float, task: tuple[Layer, Indices]) -> Values:
    """The worth of some states, given the layer that follows them."""
    after, states = task
    lattice = kept_lattice(rules, BLOCK, steady=False, fine=payouts_of(rules).high_stakes)
    blocks = np.resize(states, (-(-len(states) // BLOCK), BLOCK))  # a short last block is padded with repeats
    halves = zip(*np.divmod(blocks, space_of(rules).shape[1]), strict=True)
    worth = [Turn(rules, lattice, after, lower, upper, caution=caution).worth() for lower, upper in halves]
    return np.concatenate(worth, dtype=np.float32)[: len(states)]


def open_after(rules: Rules, boxes: int, played: int) -> tuple[int, int]:
    """The fewest and most open boxes of an unfinished card that had so many, after so many more turns."""
    return max(1, boxes - played), boxes - played if rules.skip == "never" else boxes


def _halves(rules: Rules, any_upper: bool) -> tuple[Indices, Indices]:
    space = space_of(rules)
    return np.arange(space.shape[0]), np.flatnonzero(space.in_play | any_upper)


def layer_sizes(rules: Rules, turns: int, any_upper: bool) -> list[int]:
    """The states to be solved, by turns left."""
    spans = (open_after(rules, len(rules.boxes), played) for played in reversed(range(turns)))
    return [0, *(space_of(rules).count_open(*span, *_halves(rules, any_upper)) for span in spans)]


def _tasks(rules: Rules, after: Values, states: Indices, jobs: int) -> Iterator[tuple[Layer, Indices]]:
    """Of a large layer, a process is sent only the rows that it needs."""
    space = space_of(rules)
    for some in np.array_split(states, min(len(states), jobs * -(-len(states) // (_TASK * jobs)))):
        if jobs == 1 or space.is_small:
            yield after, some
        else:
            lowers = np.unique(some // space.shape[1])
            rows = np.union1d(lowers, space.next_lower[:, lowers])
            yield Part(space.shape, rows, np.arange(space.shape[1]), after[rows]), some


def solve(
    rules: Rules,
    turns: int,
    jobs: int = 1,
    report: Callable[[float], None] = lambda share: None,
    any_upper: bool = False,
    caution: float = 0,
    layers: list[Values] | None = None,
) -> list[Values]:
    """Layers, by turns left from 0 to `turns`. With no skip the layers don't overlap, so they are one array.

    It goes on from any `layers` given, and adds each to that list once it is whole. The work goes to processes: the
    array operations are so short that threads would only queue for the lock.
    """
    space, sizes = space_of(rules), layer_sizes(rules, turns, any_upper)
    layers = layers or [np.zeros(space.shape, np.float32)]
    done, work = sum(sizes[: len(layers)]), functools.partial(solve_states, rules, caution)
    jobs = min(jobs, _MAX_JOBS) if sum(sizes) >= _WORTH_PROCESSES else 1
    with Workers(jobs) as workers:
        for left in range(len(layers), turns + 1):
            layer = layers[0] if rules.skip == "never" else np.zeros_like(layers[0])
            states = space.with_open(*open_after(rules, len(rules.boxes), turns - left), *_halves(rules, any_upper))
            for (_, solved), worth in workers.in_order(work, _tasks(rules, layers[-1], states, jobs)):
                layer.put(solved, worth)
                done += len(solved)
                report(done / sum(sizes))
            layers.append(layer)
    return layers
