"""The engine's scoring, laid out as arrays."""

import functools
import math
from collections.abc import Iterable
from itertools import product
from typing import TypeVar

import numpy as np

from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.patterns import FACES, Dice
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import FIVE_OF_A_KIND, JOKER_BOX
from cardcli.games.yahtzee.solver.lattice import Indices, Lattice, Values, rolls_of, take
from cardcli.games.yahtzee.solver.space import space_of

Item = TypeVar("Item")

_FIVES = np.array([rolls_of(5).index((face,) * 5) for face in FACES])

_HIGH_STAKES = 200  # points in one turn: float32 is off by about a millionth of them, which is then too much

# All that five of a kind depends on: the Yahtzee box, its own upper box, and whether the lower card is full.
_SITUATIONS = list(product((None, 0, FIVE_OF_A_KIND), (False, True), (False, True)))


class Payouts:
    """`points[situation, roll, box]`, or NEVER where the box is refused, and `outcomes[roll, box]`."""

    def __init__(self, rules: Rules) -> None:
        self.space = space = space_of(rules)
        self.special = rules.joker != "none" or rules.extra_bonus > 0
        self.rolls: Indices = np.array(rolls_of(rules.dice))
        self.outcomes = space.outcomes(self.rolls)
        usual = np.array([_row(rules, roll, {}) for roll in rolls_of(rules.dice)], np.float32)
        self.most: Values = usual.max(axis=0)  # that each box can pay
        self.points: Values = np.tile(usual, (len(_SITUATIONS) if self.special else 1, 1, 1))
        for number, situation in enumerate(_SITUATIONS if self.special else ()):
            rows = [_row(rules, (face,) * 5, _card_in(rules, face, *situation)) for face in FACES]
            self.points[number, _FIVES] = rows
        self.high_stakes = float(self.points.max()) + rules.bonus > _HIGH_STAKES

    def situation(self, rolls: Indices, lower: Indices, upper: Indices) -> Indices:
        space = self.space
        yahtzee = (lower & space.yahtzee_bit > 0).astype(np.intp) + (lower & space.fifty_bit > 0)
        own = space.upper_filled[upper] >> self.rolls[rolls, 0] - 1 & 1
        numbers: Indices = yahtzee * 4 + own * 2 + (space.lower_open[lower] == 0)
        return numbers * self.special

    @functools.cached_property
    def _plays(self) -> tuple[Indices, Values, list[tuple[Indices, Indices]]]:
        """The different pairs of outcome and points, and three groups of boxes.

        In each group the rolls score in far fewer ways: a group lists each way's pairs and each roll's way.
        """
        pairs = zip(self.outcomes.ravel().tolist(), self.points[0].ravel().tolist(), strict=True)
        plays, numbers = _numbered(pairs)
        groups = []
        for boxes in np.split(numbers.reshape(self.outcomes.shape), [3, 6], axis=1):
            ways, way = _numbered(map(tuple, boxes.tolist()))
            groups.append((np.array(ways).T.copy(), way))
        outcomes, points = zip(*plays, strict=True)
        return np.array(outcomes), np.array(points, np.float32)[:, None], groups

    def fill_best(self, lattice: Lattice, after: Values, lower: Indices, upper: Indices) -> None:
        """Set `lattice.stop` to the worth of each roll's best box."""
        outcomes, points, groups = self._plays
        worth = after.astype(lattice.stop.dtype, copy=False).take(outcomes, axis=0)
        worth += points
        for number, (plays, way) in enumerate(groups):
            by_box = lattice.spare[: plays.size].reshape(*plays.shape, -1)
            take(worth, plays, by_box)()
            by_roll = lattice.spare[: len(way)] if number else lattice.stop
            take(np.maximum.reduce(by_box), way, by_roll)()
            if number:
                np.maximum(lattice.stop, by_roll, out=lattice.stop)
        if self.special:
            paid = self.points.reshape(-1, self.points.shape[2])
            rows = self.situation(_FIVES[:, None], lower, upper) * len(self.rolls) + _FIVES[:, None]
            worth = after.take(self.outcomes[_FIVES].T, axis=0)
            worth += paid.take(rows, axis=0).transpose(2, 0, 1)
            lattice.stop[_FIVES] = np.maximum.reduce(worth)


def _numbered(items: Iterable[Item]) -> tuple[list[Item], Indices]:
    """The different items, and each item's place among them."""
    places: dict[Item, int] = {}
    numbers = np.array([places.setdefault(item, len(places)) for item in items])
    return list(places), numbers


def _card_in(rules: Rules, face: int, yahtzee: int | None, own: bool, lower_full: bool) -> dict[str, int]:
    """The emptiest card that is in this situation."""
    filled = dict.fromkeys(rules.boxes[len(UPPER) :] if lower_full else (), 0)
    return filled | ({UPPER[face - 1]: 0} if own else {}) | ({} if yahtzee is None else {JOKER_BOX: yahtzee})


def _row(rules: Rules, roll: Dice, filled: dict[str, int]) -> list[float]:
    extra = scoring.extra_bonus(rules, roll, filled.get(JOKER_BOX))
    return [
        -math.inf if isinstance(paid, str) else paid + extra for paid in scoring.judge(rules, roll, filled).values()
    ]


payouts_of = functools.lru_cache(maxsize=8)(Payouts)
