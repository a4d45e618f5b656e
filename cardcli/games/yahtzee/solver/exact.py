"""The exact table: what every state is worth with so many turns left, solved backwards from the end."""

import functools
import hashlib
from collections.abc import Callable

import numpy as np

from cardcli.games.yahtzee.rules import Rules
from cardcli.games.yahtzee.solver.lattice import Indices, Values
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.space import space_of
from cardcli.games.yahtzee.solver.turn import BLOCK, Turn, kept_lattice
from cardcli.system.cache import Cache
from cardcli.system.workers import Workers, cores

# Raise this when a change to the solver alters a table's values or layout.
_METHOD = 1
_LONGEST = 64  # more turns than any table is built for
_TASK = 64 * BLOCK  # states: enough to be worth sending a layer to another process
_WORTH_PROCESSES = 1_000_000  # states: fewer are solved before processes would pay for their start
_MAX_JOBS = 3  # each takes about 30 MB


def solve_states(rules: Rules, after: Values, states: Indices) -> Values:
    """The worth of some states, given the layer that follows them."""
    lattice = kept_lattice(rules, BLOCK, steady=False)
    blocks = np.resize(states, (-(-len(states) // BLOCK), BLOCK))  # a short last block is padded with repeats
    lowers, uppers = np.divmod(blocks, after.shape[1])
    worth = [Turn(rules, lattice, after, *block).worth() for block in zip(lowers, uppers, strict=True)]
    return np.concatenate(worth)[: len(states)]


def solve(
    rules: Rules,
    turns: int,
    jobs: int = 1,
    report: Callable[[float], None] = lambda share: None,
    any_upper: bool = False,
) -> list[Values]:
    """Layers, by turns left from 0 to `turns`. With no skip the layers don't overlap, so they are one array.

    The work goes to processes: the array operations are so short that threads would only queue for the lock.
    """
    space, boxes = space_of(rules), len(rules.boxes)
    skips = rules.skip != "never"

    def states_at(left: int) -> Indices:
        fewest = boxes - (turns - left)
        return space.with_open(max(1, fewest), boxes if skips else fewest, any_upper)

    layers = [np.zeros(space.shape, np.float32)]
    total, done = sum(len(states_at(left)) for left in range(1, turns + 1)), 0
    jobs = min(jobs, _MAX_JOBS) if total >= _WORTH_PROCESSES else 1
    with Workers(jobs) as workers:
        for left in range(1, turns + 1):
            layers.append(np.zeros_like(layers[0]) if skips else layers[0])
            states = states_at(left)
            tasks = np.array_split(states, min(len(states), jobs * -(-len(states) // (_TASK * jobs))))
            for solved, worth in workers.in_order(functools.partial(solve_states, rules, layers[-2]), tasks):
                layers[-1].put(solved, worth)
                done += len(solved)
                report(done / total)
    return layers


class ExactTable:
    """Reads a layer from the cache when it is first needed, and builds the table if that fails.

    With `any_upper` it also holds upper totals that only real players, lax about must_fit, could come to.
    """

    def __init__(self, rules: Rules, turns: int, cache: Cache, any_upper: bool = False) -> None:
        self.rules, self.cache, self.any_upper = rules, cache, any_upper
        self.skips = rules.skip != "never"
        self.turns = turns if self.skips else min(turns, len(rules.boxes))
        self._layers: dict[int, Values] = {}
        affecting = sorted((key, value) for key, value in rules.values().items() if key != "turns")
        digest = hashlib.sha256(repr((_METHOD, affecting, any_upper)).encode() + payouts_of(rules).points.tobytes())
        self._key = digest.hexdigest()[:16]

    def layer(self, left: int) -> Values:
        part = left if self.skips else 0
        if part not in self._layers and not self._read(part):
            self._build()
        return self._layers[part]

    def _read(self, part: int) -> bool:
        shape = space_of(self.rules).shape
        # With a skip, a table for more turns holds this one.
        for turns in range(self.turns, _LONGEST if self.skips else self.turns + 1):
            data = self.cache.read(f"{self._key}-{turns}", str(part))
            if data and len(data) == 4 * shape[0] * shape[1]:
                self._layers[part] = np.frombuffer(data, "<f4").reshape(shape)
                return True
        return False

    def _build(self) -> None:
        with self.cache.progress("Solving these rules, once") as report:
            layers = solve(self.rules, self.turns, cores() if self.cache.parallel else 1, report, self.any_upper)
        self._layers = dict(enumerate(layers if self.skips else layers[:1]))
        parts = {str(part): layer.astype("<f4", copy=False).data for part, layer in self._layers.items()}
        self.cache.write(f"{self._key}-{self.turns}", parts)


exact_table = functools.lru_cache(maxsize=2)(ExactTable)
