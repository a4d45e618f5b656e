"""The solver's layers, kept on disk: read when they are needed, and built where they are missing."""

import functools
import hashlib
import threading
from collections.abc import Callable

import numpy as np

from cardcli.errors import BadInput
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver import exact
from cardcli.games.yahtzee.solver.lattice import Values
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.space import space_of
from cardcli.system.cache import Cache
from cardcli.system.workers import cores, uninterrupted

LARGE = 8_000_000  # values: a table of more takes minutes, and is built only when asked for
LIMIT = 64_000_000  # and one of more, never

# A rule set's tables: that of expected scores, and two for cautious players, which tell how far a score may stray.
MEAN, WARY, TIMID = KINDS = range(3)

# Raise this when a change to the solver alters a table's values or layout.
_METHOD = 1
_LONGEST = 64  # more turns than any table is built for
_CAUTIONS = (0, 2.375, 9.5)  # over the points on a card; under `official`, 0.005 and 0.02
_LABELS = ("Solving these rules, once", "Weighing the risks, once (1 of 2)", "Weighing the risks, once (2 of 2)")


@functools.lru_cache(maxsize=32)
def caution_of(rules: Rules, kind: int) -> float:
    return _CAUTIONS[kind] / (float(payouts_of(rules).most.sum()) + rules.bonus + rules.extra_bonus)


class ExactTable:
    """A build that is cut short keeps its whole layers, and any thread may use those of one that is under way.

    With `any_upper` it also holds upper totals that only real players, lax about must_fit, could come to.
    """

    def __init__(self, rules: Rules, turns: int, any_upper: bool = False, kind: int = MEAN) -> None:
        self.rules, self.any_upper, self.kind = rules, any_upper, kind
        self.skips = rules.skip != "never"
        self.turns = turns if self.skips else min(turns, len(rules.boxes))
        self.size = space_of(rules).size * (self.turns + 1 if self.skips else 1)
        self._read: dict[int, Values] = {}  # by part
        self._solved: list[Values] = []  # by turns left
        self._building, self._share = threading.Lock(), 0.0
        affecting = sorted(pair for pair in rules.recorded().items() if pair[0] not in ("turns", "labels"))
        payouts = payouts_of(rules)
        named = (_METHOD, affecting, any_upper, *[_CAUTIONS[kind]] * (kind != MEAN), *["fine"] * payouts.high_stakes)
        self._key = hashlib.sha256(repr(named).encode() + payouts.points.tobytes()).hexdigest()[:16]

    @property
    def is_large(self) -> bool:
        """The first release built a table for any rules that it knew, and its hints were exact."""
        return self.size > LARGE and not self.rules.plays_as_first_released

    def serves(self, left: int, cache: Cache) -> bool:
        """Whether a layer is at hand, or may be built without being asked for."""
        return not self.is_large or self._at_hand(left, cache) is not None

    def layer(self, left: int, cache: Cache) -> Values:
        """Raises WouldWait, and BadInput past the limit."""
        if (found := self._at_hand(left, cache)) is not None:
            return found
        if self.size > LIMIT:
            raise BadInput(
                f"That table would hold {self.size:,} values, and none is built above {LIMIT:,}."
                ' It shrinks with fewer boxes or turns, and most with skip = "never".'
            )
        unsolved = exact.layer_sizes(self.rules, self.turns, self.any_upper)[len(self._solved) :]
        cache.allow(sum(unsolved) * exact.SECONDS_A_STATE)
        with cache.progress(_LABELS[self.kind]) as report:
            while len(self._solved) <= min(left, self.turns):
                report(self._share)
                if self._building.acquire(timeout=0.05):
                    try:
                        self._build(cache, report)
                    finally:
                        self._building.release()
        return self._solved[min(left, self.turns)]

    def _at_hand(self, left: int, cache: Cache) -> Values | None:
        if min(left, self.turns) < len(self._solved):
            return self._solved[min(left, self.turns)]
        part = left if self.skips else 0
        # With a skip, a table for more turns holds this one.
        for turns in () if part in self._read else range(self.turns, _LONGEST if self.skips else self.turns + 1):
            if (layer := self._from_disk(cache, turns, str(part))) is not None:
                return self._read.setdefault(part, layer)
        return self._read.get(part)

    def _from_disk(self, cache: Cache, turns: int, part: str) -> Values | None:
        space, data = space_of(self.rules), cache.read(f"{self._key}-{turns}", part)
        return np.frombuffer(data, "<f4").reshape(space.shape) if data and len(data) == 4 * space.size else None

    def _begun(self, cache: Cache) -> list[Values]:
        """The layers of an earlier build, as far as they are sound."""
        layers: list[Values] = []
        for left in range(self.turns + 1):
            layer = self._from_disk(cache, self.turns, str(left) if self.skips else f"to-{left}")
            if layer is not None:
                layers = [*layers, layer] if self.skips else [layer.copy()] * (left + 1)
            elif self.skips:
                break
        return layers or [np.zeros(space_of(self.rules).shape, np.float32)]

    def _build(self, cache: Cache, report: Callable[[float], None]) -> None:
        def heard(share: float) -> None:
            self._share = share
            report(share)

        self._solved = self._solved or self._begun(cache)
        before, jobs, caution = len(self._solved), cores() if cache.parallel else 1, caution_of(self.rules, self.kind)
        try:
            exact.solve(self.rules, self.turns, jobs, heard, self.any_upper, caution, self._solved)
        finally:
            if len(self._solved) > before:
                with uninterrupted():
                    self._keep(cache)

    def _keep(self, cache: Cache) -> None:
        left = len(self._solved) - 1
        if self.skips:
            parts = {str(part): layer for part, layer in enumerate(self._solved)}
        else:
            parts = {"0" if left == self.turns else f"to-{left}": self._solved[0]}
        # Another window may have finished it meanwhile.
        if left == self.turns or self._from_disk(cache, self.turns, str(self.turns * self.skips)) is None:
            as_bytes = {part: layer.astype("<f4", copy=False).data for part, layer in parts.items()}
            cache.write(f"{self._key}-{self.turns}", as_bytes)


_asking = threading.Lock()


@functools.lru_cache(maxsize=2 * len(KINDS))
def _kept_table(rules: Rules, turns: int, cache: Cache, any_upper: bool, kind: int) -> ExactTable:
    return ExactTable(rules, turns, any_upper, kind)


def exact_table(rules: Rules, turns: int, cache: Cache, any_upper: bool = False, kind: int = MEAN) -> ExactTable:
    """The same one however it is asked for, and by whichever thread, so that its layers are read or built once."""
    with _asking:
        return _kept_table(rules, turns, cache, any_upper, kind)
