"""The states of a score card between turns, numbered, and where filling each box leads.

A state is a pair. `lower` has a bit for each filled lower box, and one more if the Yahtzee box holds 50.
`upper` numbers the pairs of filled upper boxes and points still needed for the bonus.
"""

import functools
from itertools import pairwise

import numpy as np

from cardcli.yahtzee.rules import UPPER, Rules
from cardcli.yahtzee.scoring import FACES, FIVE_OF_A_KIND, ScoreCard
from cardcli.yahtzee.solver.lattice import Indices, Values

ALL_UPPER = 2 ** len(UPPER) - 1
COUNTS = 6  # an upper box takes 0 to 5 dice
NEVER = np.float32(-np.inf)


@functools.cache
def _sums(boxes: int) -> int:
    """The totals that a set of upper boxes can make, as the bits of a number."""
    if not boxes:
        return 1
    face = boxes.bit_length()
    rest = _sums(boxes ^ (1 << face - 1))
    return functools.reduce(int.__or__, (rest << face * count for count in range(COUNTS)))


def _upper_classes(rules: Rules) -> tuple[list[tuple[int, int]], Indices]:
    """The (filled, needed) pairs that differ in effect, and the number of each pair's class.

    What is needed is rounded up to a total that the open boxes can make. It is 0 once the bonus is settled,
    whether earned or out of reach.
    """
    classes: dict[tuple[int, int], int] = {}
    numbers: list[list[int]] = []
    for filled in range(ALL_UPPER + 1):
        made, possible = _sums(filled), _sums(ALL_UPPER ^ filled) if rules.bonus else 1
        numbers.append([classes.setdefault((filled, 0), len(classes))] * (rules.bonus_at + 1))
        sums = [total for total in range(possible.bit_length()) if possible >> total & 1]
        for below, rounded in pairwise(sums):
            needs = range(below + 1, min(rounded, rules.bonus_at) + 1)
            if needs and made >> rules.bonus_at - needs[-1] & (1 << len(needs)) - 1:  # some total leaves such a need
                number = classes.setdefault((filled, needs[-1]), len(classes))
                numbers[-1][needs.start : needs.stop] = [number] * len(needs)
    return list(classes), np.array(numbers)


class Space:
    """A way to fill a box is an *outcome*: an upper box and its count of dice, a lower box, or a 50."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.lower_boxes = rules.boxes[len(UPPER) :]
        self.fifty_bit = 1 << len(self.lower_boxes) if rules.extra_bonus else 0
        self.yahtzee_bit = 1 << self.lower_boxes.index("yahtzee") if "yahtzee" in rules.boxes else 0
        classes, self._class_of = _upper_classes(rules)
        self.upper_filled, self.needed = np.array(classes, np.intp).T.copy()
        lowers = np.arange((1 << len(self.lower_boxes)) + self.fifty_bit)
        self.shape = (len(lowers), len(classes))

        faces, counts = np.divmod(np.arange(len(UPPER) * COUNTS)[:, None], COUNTS)
        left = self.needed - (faces + 1) * counts
        self.next_upper: Indices = self._class_of[self.upper_filled | 1 << faces, np.maximum(left, 0)]
        bonus = np.where((self.needed > 0) & (left <= 0), rules.bonus, 0)
        self.upper_gain: Values = np.where(self.upper_filled >> faces & 1, NEVER, bonus).astype(np.float32)

        bits = [1 << box for box in range(len(self.lower_boxes))] + [self.yahtzee_bit | self.fifty_bit]
        self.next_lower: Indices = lowers | np.array(bits)[:, None]
        self.lower_gain: Values = np.where(lowers & np.array(bits)[:, None], NEVER, 0).astype(np.float32)

        self.lower_open = (self.lower_gain[:-1] == 0).sum(axis=0)
        self.upper_open = (self.upper_gain[::COUNTS] >= 0).sum(axis=0)
        self._real = (lowers & self.fifty_bit == 0) | (lowers & self.yahtzee_bit != 0)

    def outcomes(self, rolls: Indices) -> Indices:
        """`[roll, box]`: the outcome of putting these dice in that box."""
        counts = (rolls[:, :, None] == np.array(FACES)).sum(axis=1)
        lower = np.tile(np.arange(len(self.lower_boxes)), (len(rolls), 1))
        if self.yahtzee_bit:
            lower[counts.max(axis=1) == 5, self.lower_boxes.index("yahtzee")] = len(self.lower_boxes)
        return np.hstack([np.arange(len(UPPER)) * COUNTS + counts, len(UPPER) * COUNTS + lower])

    def locate(self, card: ScoreCard) -> tuple[int, int]:
        boxes = card.filled
        lower = sum(1 << bit for bit, box in enumerate(self.lower_boxes) if box in boxes)
        lower |= self.fifty_bit if boxes.get("yahtzee") == FIVE_OF_A_KIND else 0
        filled = sum(1 << face - 1 for face in FACES if UPPER[face - 1] in boxes)
        return lower, int(self._class_of[filled, max(0, self.rules.bonus_at - card.upper)])

    def with_open(self, fewest: int, most: int) -> Indices:
        """The states with so many open boxes, as indices into a flat layer."""
        open_boxes = self.lower_open[:, None] + self.upper_open
        return np.flatnonzero((fewest <= open_boxes) & (open_boxes <= most) & self._real[:, None])

    def after(self, layer: Values, lower: Indices, upper: Indices) -> Values:
        """For each outcome and state, the points to come after it, with any upper bonus that it earns."""
        (upper_step, upper_gain), (lower_step, lower_gain) = self._by_state
        reached = upper_step.take(upper, axis=0)
        reached += lower_step.take(lower, axis=0)
        worth: Values = layer.take(reached, mode="clip")
        worth += upper_gain.take(upper, axis=0)
        worth += lower_gain.take(lower, axis=0)
        return worth.T.copy()

    @functools.cached_property
    def _by_state(self) -> list[tuple[Indices, Values]]:
        """What each half of a state adds to the next state's flat index, and to the points, by outcome."""
        lowers, uppers = (np.arange(size) for size in self.shape)
        high, low = len(self.next_upper), len(self.next_lower)
        upper_step = np.vstack([self.next_upper, np.tile(uppers, (low, 1))])
        lower_step = np.vstack([np.tile(lowers, (high, 1)), self.next_lower]) * len(uppers)
        upper_gain, lower_gain = (
            np.pad(self.upper_gain, ((0, low), (0, 0))),
            np.pad(self.lower_gain, ((high, 0), (0, 0))),
        )
        return [(upper_step.T.copy(), upper_gain.T.copy()), (lower_step.T.copy(), lower_gain.T.copy())]


space_of = functools.lru_cache(maxsize=8)(Space)
