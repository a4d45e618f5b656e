"""This module keeps the solver's results on disk, reads them when they are needed, and builds those that are missing.

A layer holds what every state of a score card is worth with a certain number of turns left, and a table is all the
layers of one game. Its file is named by a hash of everything that affects its values, followed by its turns. The
file's parts are arrays of little-endian float32:

- Under rules with a skip, there is a part for each layer, named by its turns left: "0", "1" and so on.
- With no skip, all the layers are one array, in the part "0". A build that was cut short is in a part such as "to-5",
  which is solved up to five turns left.

A state is a score card between turns, reduced to what matters for the points still to come. A state has two halves, one
for the card's upper section and one for its lower. A state's worth is the points that it can still expect. A table's
kind says whether it is solved for the mean score, or for a player who dislikes risk.
"""

import functools
import hashlib
import threading
from collections.abc import Callable

import numpy as np

from cardcli.errors import BadInput
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver import exact
from cardcli.games.yahtzee.solver.arrays import Values
from cardcli.games.yahtzee.solver.caution import KINDS, MEAN, TableKind, caution_of
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.space import space_of
from cardcli.system.cache import Cache
from cardcli.system.workers import cores, uninterrupted

# A table of more values than this takes minutes, and is built only when the user asks for it.
LARGE_SIZE = 8_000_000
# A table of more values than this is never built.
SIZE_LIMIT = 64_000_000

# Raise this when a change to the solver alters a table's values or layout.
_TABLE_VERSION = 1
# This is more turns than any table is built for.
_TOO_MANY_TURNS = 64
_STORED_TYPE = np.dtype("<f4")
# A thread that waits for another's build reports the progress this often.
_POLL_SECONDS = 0.05

_sharing_lock = threading.Lock()


class ExactTable:
    """An ExactTable gives the layers of one rule set, from memory, from disk, or by solving them.

    A build that is cut short keeps its whole layers, and any thread may use those of a build that is under way.
    With `any_upper` the table also holds upper totals that can only come of breaking the rule must_fit.
    """

    def __init__(self, rules: Rules, turns: int, any_upper: bool = False, kind: TableKind = MEAN) -> None:
        self._rules = rules
        self._any_upper = any_upper
        self._kind = kind
        self._has_skip = rules.skip != "never"
        if self._has_skip:
            self._turns = turns
            self.size = space_of(rules).size * (turns + 1)
        else:
            self._turns = min(turns, len(rules.boxes))
            self.size = space_of(rules).size
        self._hash = _hash_of(rules, any_upper, kind)
        self._parts_read: dict[str, Values] = {}
        # These are the layers of this process's build, by turns left.
        self._solved: list[Values] = []
        self._build_lock = threading.Lock()
        self._share_done = 0.0

    @property
    def is_large(self) -> bool:
        """Tell whether this table is built only when the user asks for it.

        No table is large under rules that the first release knew, since it built them all and gave exact hints.
        """
        return self.size > LARGE_SIZE and not self._rules.plays_as_first_released

    def is_available(self, turns_left: int, cache: Cache) -> bool:
        """Tell whether a layer exists already, or may be built without the user asking for it."""
        return not self.is_large or self._existing_layer(turns_left, cache) is not None

    def layer(self, turns_left: int, cache: Cache) -> Values:
        """Return a layer `[lower half, upper half]`, and build the table first if need be.

        Raise WouldWait if the build would take longer than the cache allows, and BadInput past the size limit.
        """
        layer = self._existing_layer(turns_left, cache)
        if layer is not None:
            return layer
        if self.size > SIZE_LIMIT:
            raise BadInput(
                f"That table would hold {self.size:,} values, and none is built above {SIZE_LIMIT:,}."
                ' It shrinks with fewer boxes or turns, and most with skip = "never".'
            )
        unsolved_sizes = exact.layer_sizes(self._rules, self._turns, self._any_upper)[len(self._solved) :]
        cache.check_wait(sum(unsolved_sizes) * exact.SECONDS_PER_STATE)
        wanted = min(turns_left, self._turns)
        self._build_or_wait_for(wanted, cache)
        return self._solved[wanted]

    def _existing_layer(self, turns_left: int, cache: Cache) -> Values | None:
        """Return a layer that is in memory or on disk, or else None."""
        wanted = min(turns_left, self._turns)
        if wanted < len(self._solved):
            return self._solved[wanted]
        part = self._finished_part(turns_left)
        if part in self._parts_read:
            return self._parts_read[part]
        # Another thread may read the same part meanwhile, and then both use the copy that was stored first.
        for turns in self._turns_of_usable_files():
            layer = self._read_part(cache, turns, part)
            if layer is not None:
                return self._parts_read.setdefault(part, layer)
        return self._parts_read.get(part)

    def _turns_of_usable_files(self) -> range:
        """Return the game lengths whose files can serve this table. With a skip, a longer game's file can too."""
        if self._has_skip:
            return range(self._turns, _TOO_MANY_TURNS)
        return range(self._turns, self._turns + 1)

    def _file_name(self, turns: int) -> str:
        return f"{self._hash}-{turns}"

    def _finished_part(self, turns_left: int) -> str:
        """Return the name of the part that holds a layer, in the file of a finished build."""
        return str(turns_left) if self._has_skip else "0"

    def _read_part(self, cache: Cache, turns: int, part: str) -> Values | None:
        """Return a part of the file for this many turns, as a read-only array, or None if it is missing or damaged."""
        space = space_of(self._rules)
        data = cache.read(self._file_name(turns), part)
        if data is None or len(data) != space.size * _STORED_TYPE.itemsize:
            return None
        return np.frombuffer(data, _STORED_TYPE).reshape(space.shape)

    def _build_or_wait_for(self, turns_left: int, cache: Cache) -> None:
        """Build the whole table. If another thread is building it, wait only until this layer is solved."""
        with cache.progress(self._kind.progress_label) as report:
            while len(self._solved) <= turns_left:
                report(self._share_done)
                if self._build_lock.acquire(timeout=_POLL_SECONDS):
                    try:
                        self._build(cache, report)
                    finally:
                        self._build_lock.release()

    def _build(self, cache: Cache, report: Callable[[float], None]) -> None:
        """Solve the layers that are missing, and save those that are whole even if the build is interrupted."""

        def note_and_report(share_done: float) -> None:
            self._share_done = share_done
            report(share_done)

        if not self._solved:
            self._solved = self._layers_to_start_from(cache)
        count_before = len(self._solved)
        try:
            exact.solve(
                self._rules,
                self._turns,
                jobs=cores() if cache.parallel else 1,
                report=note_and_report,
                any_upper=self._any_upper,
                caution=caution_of(self._rules, self._kind),
                layers=self._solved,
            )
        finally:
            if len(self._solved) > count_before:
                with uninterrupted():
                    self._save(cache)

    def _layers_to_start_from(self, cache: Cache) -> list[Values]:
        """Return the layers of an earlier build as far as they are sound, or else the one with no turns left."""
        if self._has_skip:
            layers = self._read_leading_layers(cache)
        else:
            layers = self._read_unfinished_array(cache)
        if layers:
            return layers
        return [np.zeros(space_of(self._rules).shape, np.float32)]

    def _read_leading_layers(self, cache: Cache) -> list[Values]:
        """Return the saved layers of a table with a skip, up to the first that is missing or damaged."""
        layers = []
        for turns_left in range(self._turns + 1):
            layer = self._read_part(cache, self._turns, self._finished_part(turns_left))
            if layer is None:
                break
            layers.append(layer)
        return layers

    def _read_unfinished_array(self, cache: Cache) -> list[Values]:
        """Return the saved layers of a table with no skip: one writable array, listed once for each layer in it."""
        for turns_left in reversed(range(self._turns + 1)):
            array = self._read_part(cache, self._turns, _unfinished_part(turns_left))
            if array is not None:
                return [array.copy()] * (turns_left + 1)
        return []

    def _save(self, cache: Cache) -> None:
        """Write the solved layers to disk, unless they are unfinished and another process has finished the table."""
        solved_up_to = len(self._solved) - 1
        is_finished = solved_up_to == self._turns
        last_part = self._finished_part(self._turns)
        if not is_finished and self._read_part(cache, self._turns, last_part) is not None:
            return
        if self._has_skip:
            parts = {self._finished_part(turns_left): layer for turns_left, layer in enumerate(self._solved)}
        elif is_finished:
            parts = {last_part: self._solved[0]}
        else:
            parts = {_unfinished_part(solved_up_to): self._solved[0]}
        as_bytes = {part: layer.astype(_STORED_TYPE, copy=False).data for part, layer in parts.items()}
        cache.write(self._file_name(self._turns), as_bytes)


def _unfinished_part(solved_up_to: int) -> str:
    return f"to-{solved_up_to}"


def _hash_of(rules: Rules, any_upper: bool, kind: TableKind) -> str:
    """Return a hash of everything that affects a table's values. To change it is to rebuild every user's tables."""
    payouts = payouts_of(rules)
    rule_values = sorted((key, value) for key, value in rules.recorded().items() if key not in ("turns", "labels"))
    facts: list[object] = [_TABLE_VERSION, rule_values, any_upper]
    if kind != MEAN:
        facts.append(kind.relative_caution)
    if payouts.high_stakes:
        # This word marks a table that is solved in float64.
        facts.append("fine")
    return hashlib.sha256(repr(tuple(facts)).encode() + payouts.points.tobytes()).hexdigest()[:16]


def exact_table(rules: Rules, turns: int, cache: Cache, any_upper: bool = False, kind: TableKind = MEAN) -> ExactTable:
    """Return the one object for a table, whichever thread asks, so that its layers are read or built only once."""
    with _sharing_lock:
        return _shared_table(rules, turns, cache, any_upper, kind)


@functools.lru_cache(maxsize=2 * len(KINDS))
def _shared_table(rules: Rules, turns: int, cache: Cache, any_upper: bool, kind: TableKind) -> ExactTable:
    """Make a table. The cache is only part of the key, so that layers from one folder never stand in for another's."""
    return ExactTable(rules, turns, any_upper, kind)
