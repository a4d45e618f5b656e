"""The exact table: what every state is worth with so many turns left, solved backwards from the end."""

import functools
import hashlib
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue

import numpy as np

from cardcli.cache import Cache
from cardcli.yahtzee.rules import Rules
from cardcli.yahtzee.solver.lattice import Indices, Lattice, Values
from cardcli.yahtzee.solver.payouts import payouts_of
from cardcli.yahtzee.solver.space import space_of
from cardcli.yahtzee.solver.turn import Turn, new_lattice

# Raise this when a change to the solver alters a table's values or layout.
_METHOD = 1
_LONGEST = 64  # more turns than any table is built for
BLOCK = 256
_BLOCKS_PER_TASK = 8
_MAX_THREADS = 4  # more only queue for the interpreter lock


def solve(
    rules: Rules, turns: int, threads: int = 1, report: Callable[[float], None] = lambda share: None
) -> list[Values]:
    """Layers, by turns left from 0 to `turns`. With no skip the layers don't overlap, so they are one array."""
    space, boxes = space_of(rules), len(rules.boxes)
    skips = rules.skip != "never"

    def states_at(left: int) -> Indices:
        fewest = boxes - (turns - left)
        return space.with_open(max(1, fewest), boxes if skips else fewest)

    lattices: SimpleQueue[Lattice] = SimpleQueue()
    for _ in range(threads):
        lattices.put(new_lattice(rules, BLOCK, steady=False))

    def solve_states(states: Indices) -> int:
        lattice = lattices.get()
        try:
            for start in range(0, len(states), BLOCK):
                block = np.resize(states[start : start + BLOCK], BLOCK)
                turn = Turn(rules, lattice, layers[-2], *np.divmod(block, space.shape[1]))
                layers[-1].put(block, turn.worth())
        finally:
            lattices.put(lattice)
        return len(states)

    layers = [np.zeros(space.shape, np.float32)]
    total, done = sum(len(states_at(left)) for left in range(1, turns + 1)), 0
    with ThreadPoolExecutor(threads) as pool:
        for left in range(1, turns + 1):
            layers.append(np.zeros_like(layers[0]) if skips else layers[0])
            states, size = states_at(left), BLOCK * _BLOCKS_PER_TASK
            for solved in pool.map(solve_states, np.split(states, range(size, len(states), size))):
                done += solved
                report(done / total)
    return layers


class ExactTable:
    """Reads a layer from the cache when it is first needed, and builds the table if that fails."""

    def __init__(self, rules: Rules, turns: int, cache: Cache) -> None:
        self.rules, self.cache = rules, cache
        self.skips = rules.skip != "never"
        self.turns = turns if self.skips else min(turns, len(rules.boxes))
        self._layers: dict[int, Values] = {}
        affecting = sorted((key, value) for key, value in rules.values().items() if key != "turns")
        digest = hashlib.sha256(repr((_METHOD, affecting)).encode() + payouts_of(rules).points.tobytes())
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
            layers = solve(self.rules, self.turns, min(os.cpu_count() or 1, _MAX_THREADS), report)
        self._layers = dict(enumerate(layers if self.skips else layers[:1]))
        parts = {str(part): layer.astype("<f4", copy=False).data for part, layer in self._layers.items()}
        self.cache.write(f"{self._key}-{self.turns}", parts)


exact_table = functools.lru_cache(maxsize=2)(ExactTable)
