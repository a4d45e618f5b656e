"""The states of a score card between turns, numbered, and where filling each box leads.

A state is a pair. `lower` has a bit for each filled lower box, and one more if the Yahtzee box holds 50.
`upper` numbers the pairs of filled upper boxes and points still needed for the bonus.
"""

import functools
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.patterns import FACES
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import FIVE_OF_A_KIND, JOKER_BOX, ScoreCard
from cardcli.games.yahtzee.solver.lattice import Indices, Values

NEVER = np.float32(-np.inf)

_SMALL = 1_000_000  # states: a layer of so few is cheap to work out or copy whole


class Layer(Protocol):
    """What each state is worth with so many turns left. An array of the space's shape is one."""

    def take(self, states: Indices, /, *, mode: Literal["clip"]) -> Values:
        """A state's number is its place in such an array, counted flat."""


def _sums(dice: int, fewest: int = 0) -> NDArray[np.bool_]:
    """`[boxes, total]`: whether a set of upper boxes can make that total, with at least `fewest` dice each.

    The last total is one more than any set can make.
    """
    sums = np.eye(1, dice * sum(FACES) + 2, dtype=bool)
    for face in FACES:
        with_face = np.zeros_like(sums)
        for points in range(face * fewest, face * dice + 1, face):
            with_face[:, points:] |= sums[:, : sums.shape[1] - points]
        sums = np.vstack([sums, with_face])
    return sums


def _upper_classes(rules: Rules) -> tuple[Indices, Indices, Indices]:
    """The filled boxes and the points needed of each class, and `[filled, needed]`: the number of the class.

    What is needed is rounded up to a total that the open boxes can make. It is 0 once the bonus is settled,
    whether earned or out of reach. A class exists only if some total of the filled boxes leads to it.
    """
    made = _sums(rules.dice)
    too_many = made.shape[1]
    possible = np.where(made[::-1] & (rules.bonus > 0), np.arange(too_many), too_many)
    rounded = np.minimum.accumulate(possible[:, ::-1], axis=1)[:, ::-1][:, : rules.bonus_at + 1]
    rounded = np.minimum(rounded % too_many, rules.bonus_at)
    exists = np.zeros(rounded.shape, bool)
    exists[:, 0] = True
    filled, needed = np.nonzero(made[:, rules.bonus_at :: -1])
    exists[filled, rounded[filled, needed]] = True
    numbers = exists.cumsum().reshape(exists.shape) - 1
    filled, needed = np.nonzero(exists)
    return filled, needed, np.take_along_axis(numbers, rounded, axis=1)


class Space:
    """A way to fill a box is an *outcome*: an upper box and its count of dice, a lower box, or a 50."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.counts = counts = rules.dice + 1  # an upper box takes from none of the dice to all
        self.lower_boxes = rules.boxes[len(UPPER) :]
        self.fifty_bit = 1 << len(self.lower_boxes) if rules.extra_bonus else 0
        self.yahtzee_bit = 1 << self.lower_boxes.index(JOKER_BOX) if rules.suits_jokers else 0
        self.upper_filled, self.needed, self._class_of = _upper_classes(rules)
        lowers = np.arange((1 << len(self.lower_boxes)) + self.fifty_bit)
        self.shape = (len(lowers), len(self.needed))
        self.size = len(lowers) * len(self.needed)
        self.is_small = self.size <= _SMALL

        self.next_upper: Indices = np.empty((len(UPPER) * counts, len(self.needed)), np.intp)
        self.upper_gain: Values = np.empty(self.next_upper.shape, np.float32)
        for face, rows in zip(FACES, np.arange(len(self.next_upper)).reshape(-1, counts), strict=True):
            bit, left = 1 << face - 1, np.maximum(self.needed - face * np.arange(counts)[:, None], 0)
            self.next_upper[rows] = self._class_of.take((self.upper_filled | bit) * (rules.bonus_at + 1) + left)
            self.upper_gain[rows] = (left == 0) * (self.needed > 0) * np.float32(rules.bonus)
            self.upper_gain[rows] += np.where(self.upper_filled & bit, NEVER, np.float32(0))

        bits = [1 << box for box in range(len(self.lower_boxes))] + [self.yahtzee_bit | self.fifty_bit]
        self.next_lower: Indices = lowers | np.array(bits)[:, None]
        self.lower_gain: Values = np.where(lowers & np.array(bits)[:, None], NEVER, 0).astype(np.float32)

        self.lower_open = (self.lower_gain[:-1] == 0).sum(axis=0)
        self.upper_open = (self.upper_gain[::counts] >= 0).sum(axis=0)
        self._real = (lowers & self.fifty_bit == 0) | (lowers & self.yahtzee_bit != 0)

    def outcomes(self, rolls: Indices) -> Indices:
        """`[roll, box]`: the outcome of putting these dice in that box."""
        counts = (rolls[:, :, None] == np.array(FACES)).sum(axis=1)
        lower = np.tile(np.arange(len(self.lower_boxes)), (len(rolls), 1))
        if self.yahtzee_bit:
            lower[counts.max(axis=1) == 5, self.lower_boxes.index(JOKER_BOX)] = len(self.lower_boxes)
        return np.hstack([np.arange(len(UPPER)) * self.counts + counts, len(self.next_upper) + lower])

    def locate(self, card: ScoreCard) -> tuple[int, int]:
        boxes = card.filled
        lower = sum(1 << bit for bit, box in enumerate(self.lower_boxes) if box in boxes)
        lower |= self.fifty_bit if boxes.get(JOKER_BOX) == FIVE_OF_A_KIND else 0
        filled = sum(1 << face - 1 for face in FACES if UPPER[face - 1] in boxes)
        return lower, int(self._class_of[filled, max(0, self.rules.bonus_at - card.upper)])

    @functools.cached_property
    def in_play(self) -> NDArray[np.bool_]:
        """Which upper classes a game can reach. Under must_fit, those that need a 0 in some box are not."""
        filled, totals = np.nonzero(_sums(self.rules.dice, fewest=int(self.rules.must_fit)))
        reached = np.zeros(self.shape[1], bool)
        reached[self._class_of[filled, np.maximum(0, self.rules.bonus_at - totals)]] = True
        return reached

    def with_open(self, fewest: int, most: int, lowers: Indices, uppers: Indices) -> Indices:
        """Of the states that these halves make, those with so many open boxes."""
        lowers = lowers[self._real[lowers]]
        open_boxes = self.lower_open[lowers, None].astype(np.int8) + self.upper_open[uppers].astype(np.int8)
        rows, columns = np.nonzero((fewest <= open_boxes) & (open_boxes <= most))
        states: Indices = lowers[rows] * self.shape[1] + uppers[columns]
        return states

    def count_open(self, fewest: int, most: int, lowers: Indices, uppers: Indices) -> int:
        """How many states `with_open` would give."""
        below, above = np.bincount(self.lower_open[lowers[self._real[lowers]]]), np.bincount(self.upper_open[uppers])
        return int(np.convolve(below, above)[fewest : most + 1].sum())

    def open_boxes(self, state: int) -> int:
        return int(self.lower_open[state // self.shape[1]] + self.upper_open[state % self.shape[1]])

    def number(self, card: ScoreCard) -> int:
        lower, upper = self.locate(card)
        return lower * self.shape[1] + upper

    def following(self, lower: int, upper: int) -> tuple[Indices, Indices]:
        """The halves that have at least these boxes filled."""
        filled = self.upper_filled[upper]
        return np.flatnonzero(np.arange(self.shape[0]) & lower == lower), np.flatnonzero(
            self.upper_filled & filled == filled
        )

    def steps(self, lower: Indices, upper: Indices) -> tuple[Indices, Values]:
        """`[state, outcome]`: the state that follows, and any upper bonus that it earns, or NEVER."""
        (upper_step, upper_gain), (lower_step, lower_gain) = self._by_state
        reached, gained = upper_step.take(upper, axis=0), upper_gain.take(upper, axis=0)
        reached += lower_step.take(lower, axis=0)
        gained += lower_gain.take(lower, axis=0)
        return reached, gained

    def after(self, layer: Layer, lower: Indices, upper: Indices) -> Values:
        """For each outcome and state, the points to come after it, with any upper bonus that it earns."""
        reached, worth = self.steps(lower, upper)
        worth += layer.take(reached, mode="clip")
        return worth.T.copy()

    @functools.cached_property
    def _by_state(self) -> list[tuple[Indices, Values]]:
        """What each half of a state adds to the next state's flat index, and to the points, by outcome."""
        high, outcomes = len(self.next_upper), len(self.next_upper) + len(self.next_lower)
        halves = []
        for own, reached, gain, scale in (
            (slice(high), self.next_upper, self.upper_gain, 1),
            (slice(high, None), self.next_lower * self.shape[1], self.lower_gain, self.shape[1]),
        ):
            steps = np.arange(0, gain.shape[1] * scale, scale).repeat(outcomes).reshape(-1, outcomes)
            gains = np.zeros(steps.shape, np.float32)
            steps[:, own], gains[:, own] = reached.T, gain.T
            halves.append((steps, gains))
        return halves


class Part:
    """A layer that holds only the states that some halves make."""

    def __init__(self, shape: tuple[int, int], lowers: Indices, uppers: Indices, values: Values) -> None:
        self.values = values
        self._rows, self._columns = np.zeros(shape[0], np.intp), np.zeros(shape[1], np.intp)
        self._rows[lowers], self._columns[uppers] = np.arange(len(lowers)) * len(uppers), np.arange(len(uppers))

    def _places(self, states: Indices) -> Indices:
        lowers = states // len(self._columns)
        return self._rows.take(lowers) + self._columns.take(states - lowers * len(self._columns))

    def take(self, states: Indices, /, *, mode: Literal["clip"]) -> Values:
        return self.values.take(self._places(states), mode=mode)

    def put(self, states: Indices, worth: Values) -> None:
        self.values.put(self._places(states), worth)


space_of = functools.lru_cache(maxsize=8)(Space)
