"""The rough table that `medium` plays by: a rule of thumb for what a state is worth, ready at once."""

import functools

import numpy as np

from cardcli.games.yahtzee.rules import UPPER, Rules
from cardcli.games.yahtzee.scoring import FACES
from cardcli.games.yahtzee.solver.lattice import Values
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.space import COUNTS, space_of

# What an open box is worth when there is one turn for each: an estimate, a little under what good play scores there.
_UPPER_PAR = (2.0, 4.5, 7.5, 10.5, 13.5, 16.5)
_LOWER_PAR = {
    "yahtzee": (19.0, 10.5, 17.5, 26.0, 24.0, 13.0, 23.0),
    "yatzy": (10.0, 16.5, 12.5, 10.0, 7.0, 9.5, 15.5, 23.0, 12.0),
}
_USUAL_COUNT = 3.0  # dice that an upper box gets, with one turn for each box
_SPREAD = 1.3  # how unsure that count is
_SPARE_TURNS = 0.45  # the share of the way from par to a box's maximum that endless turns would bring


class RoughTable:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.space = rules, space_of(rules)
        is_open = [self.space.upper_gain[::COUNTS] >= 0, self.space.lower_gain[:-1] == 0]

        def over_open(part: int, values: object) -> Values:
            sums: Values = (is_open[part] * np.array(values, np.float64)[:, None]).sum(axis=0)
            return sums

        most = payouts_of(rules).points[0].max(axis=0)
        self._par = over_open(1, _LOWER_PAR[rules.scoring])[:, None] + over_open(0, _UPPER_PAR)
        self._headroom = over_open(1, most[len(UPPER) :])[:, None] + over_open(0, most[: len(UPPER)]) - self._par
        self._faces = over_open(0, FACES)
        self._spread = _SPREAD * np.sqrt(over_open(0, [face * face for face in FACES]) + 1)
        self._layers: dict[int, Values] = {}

    def layer(self, left: int) -> Values:
        if self.rules.skip == "never":
            left = min(left, len(self.rules.boxes))
        if left not in self._layers:
            self._layers[left] = self._guess(left)
        return self._layers[left]

    def _guess(self, left: int) -> Values:
        space = self.space
        # A row for each number of open lower boxes, which is all that most of this needs of the lower card.
        open_boxes = np.maximum(1, np.arange(len(space.lower_boxes) + 1)[:, None] + space.upper_open)
        rows = space.lower_open
        # Both are 1 and 0 with a turn for each box: the share of boxes to be filled, and of turns to spare.
        reach = np.sqrt(np.minimum(1, left / open_boxes))
        spare = np.maximum(0, 1 - open_boxes / max(1, left)) * (self.rules.skip != "never")
        margin = (reach * (_USUAL_COUNT + spare) * self._faces - space.needed) / self._spread
        chance = (0.5 + 0.5 * margin / np.sqrt(1 + margin * margin)) * (space.needed > 0) * (left > 0)
        worth = (_SPARE_TURNS * spare)[rows]
        worth *= self._headroom
        worth += self._par
        worth *= reach[rows]
        worth += (self.rules.bonus * chance)[rows]
        layer: Values = worth.astype(np.float32)
        return layer


rough_table = functools.lru_cache(maxsize=2)(RoughTable)
