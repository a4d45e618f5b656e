"""The exact table: what every state is worth with so many turns left, solved backwards from the end."""

import functools
import hashlib
from collections.abc import Callable, Iterator

import numpy as np

from cardcli.errors import BadInput
from cardcli.games.yahtzee.rules import Rules
from cardcli.games.yahtzee.solver.lattice import Indices, Values
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.space import Layer, Part, space_of
from cardcli.games.yahtzee.solver.turn import BLOCK, Turn, kept_lattice
from cardcli.system.cache import Cache
from cardcli.system.workers import Workers, cores

LARGE = 8_000_000  # values: a table of more takes minutes, and is built only when asked for
LIMIT = 64_000_000  # and one of more, never

# Raise this when a change to the solver alters a table's values or layout.
_METHOD = 1
_LONGEST = 64  # more turns than any table is built for
_TASK = 64 * BLOCK  # states: enough to be worth sending a layer to another process
_WORTH_PROCESSES = 1_000_000  # states: fewer are solved before processes would pay for their start
_MAX_JOBS = 3  # each takes about 30 MB with five dice


def has_odds(rules: Rules) -> bool:
    """With a free skip one could wait for perfect dice. Banked rolls would multiply the states many times over."""
    return rules.skip != "free" and not rules.bank_rolls


def solve_states(rules: Rules, task: tuple[Layer, Indices]) -> Values:
    """The worth of some states, given the layer that follows them."""
    (after, states), lattice = task, kept_lattice(rules, BLOCK, steady=False)
    blocks = np.resize(states, (-(-len(states) // BLOCK), BLOCK))  # a short last block is padded with repeats
    lowers, uppers = np.divmod(blocks, space_of(rules).shape[1])
    worth = [Turn(rules, lattice, after, *block).worth() for block in zip(lowers, uppers, strict=True)]
    return np.concatenate(worth)[: len(states)]


def reached(rules: Rules, boxes: int, played: int, lowers: Indices, uppers: Indices) -> Indices:
    """The unfinished states that a card with so many open boxes can be in, after so many more turns."""
    fewest = boxes - played
    return space_of(rules).with_open(max(1, fewest), fewest if rules.skip == "never" else boxes, lowers, uppers)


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
) -> list[Values]:
    """Layers, by turns left from 0 to `turns`. With no skip the layers don't overlap, so they are one array.

    The work goes to processes: the array operations are so short that threads would only queue for the lock.
    """
    space = space_of(rules)
    halves = np.arange(space.shape[0]), np.flatnonzero(space.in_play | any_upper)

    def states_at(left: int) -> Indices:
        return reached(rules, len(rules.boxes), turns - left, *halves)

    layers = [np.zeros(space.shape, np.float32)]
    total, done = sum(len(states_at(left)) for left in range(1, turns + 1)), 0
    jobs = min(jobs, _MAX_JOBS) if total >= _WORTH_PROCESSES else 1
    with Workers(jobs) as workers:
        for left in range(1, turns + 1):
            layers.append(layers[0] if rules.skip == "never" else np.zeros_like(layers[0]))
            tasks = _tasks(rules, layers[-2], states_at(left), jobs)
            for (_, solved), worth in workers.in_order(functools.partial(solve_states, rules), tasks):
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
        self.size = space_of(rules).size * (self.turns + 1 if self.skips else 1)
        self._layers: dict[int, Values] = {}
        affecting = sorted(pair for pair in rules.recorded().items() if pair[0] not in ("turns", "labels"))
        digest = hashlib.sha256(repr((_METHOD, affecting, any_upper)).encode() + payouts_of(rules).points.tobytes())
        self._key = digest.hexdigest()[:16]

    @property
    def is_large(self) -> bool:
        """The first release built a table for any rules that it knew, and its hints were exact."""
        return self.size > LARGE and not self.rules.plays_as_first_released

    def serves(self, left: int) -> bool:
        """Whether a layer is at hand, or may be built without being asked for."""
        return not self.is_large or self._has(self._part(left))

    def layer(self, left: int) -> Values:
        if not self._has(part := self._part(left)):
            self._build()
        return self._layers[part]

    def _part(self, left: int) -> int:
        return left if self.skips else 0

    def _has(self, part: int) -> bool:
        return part in self._layers or self._read(part)

    def _read(self, part: int) -> bool:
        space = space_of(self.rules)
        # With a skip, a table for more turns holds this one.
        for turns in range(self.turns, _LONGEST if self.skips else self.turns + 1):
            data = self.cache.read(f"{self._key}-{turns}", str(part))
            if data and len(data) == 4 * space.size:
                self._layers[part] = np.frombuffer(data, "<f4").reshape(space.shape)
                return True
        return False

    def _build(self) -> None:
        if self.size > LIMIT:
            raise BadInput(
                f"That table would hold {self.size:,} values, and none is built above {LIMIT:,}."
                ' It shrinks with fewer boxes or turns, and most with skip = "never".'
            )
        with self.cache.progress("Solving these rules, once") as report:
            layers = solve(self.rules, self.turns, cores() if self.cache.parallel else 1, report, self.any_upper)
        self._layers = dict(enumerate(layers if self.skips else layers[:1]))
        parts = {str(part): layer.astype("<f4", copy=False).data for part, layer in self._layers.items()}
        self.cache.write(f"{self._key}-{self.turns}", parts)


_kept_table = functools.lru_cache(maxsize=2)(ExactTable)


def exact_table(rules: Rules, turns: int, cache: Cache, any_upper: bool = False) -> ExactTable:
    """The same one however it is asked for, so that its layers are read once."""
    return _kept_table(rules, turns, cache, any_upper)
