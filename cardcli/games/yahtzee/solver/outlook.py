"""This module follows a turn forwards from a reroll, to find how it may end under the best play.

The rest of the solver works backwards, and finds what every move is worth. That settles the best move with any dice.
Here the dice are thrown in every possible way, and each throw is played by those best moves until the turn ends.

A keep is the dice that are held back from a reroll. Every possible keep has a number, which is its row in an array.
A stop is a move that ends the turn: a box, or a skip. The stops are numbered first, and the rerolls after them.

A comment such as `[reroll, roll]` gives an array's axes. Several first keeps are followed at once, and each is a case.
The player plays either for points or for an aim, which is to win or to reach a target.
"""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.patterns import Dice
from cardcli.games.yahtzee.model.state import Position
from cardcli.games.yahtzee.solver.arrays import ILLEGAL, Doubles, Flags, Indices, Values
from cardcli.games.yahtzee.solver.keeps import (
    FACE_CODES,
    ROW_OF_CODE,
    ROWS,
    ROWS_WITH_ONE_MORE,
    keeps_containing,
    roll_numbers,
    rolls_of,
)
from cardcli.games.yahtzee.solver.moves import CHANCE_TIE, TurnWorths, best_moves, move_names, reroll_masks
from cardcli.games.yahtzee.solver.payouts import payouts_of

# Saved rolls can make a turn very long. It is followed only while it goes on with more than this chance.
_NEGLIGIBLE = 1e-9


class TurnEnd(NamedTuple):
    """A TurnEnd is one way in which a turn may end: some last dice, with the best stop for them."""

    move: str  # This is a move such as `score sixes`, or `skip`.
    points: int  # This is written in the box. It leaves out any bonus.
    chance: float  # The turn ends in this way with this chance.
    worth: float  # This is the expected points still to come, with this turn's, or else the chance of the aim.
    is_another_yahtzee: bool = False  # The dice are all alike, and are a joker or earn the extra bonus.


class Outlook:
    """An Outlook tells how the turn of one position may end, after each reroll that can be made in it."""

    def __init__(self, position: Position, points: TurnWorths, aim: TurnWorths | None = None) -> None:
        """Take each move's expected `points`. If its chance of the `aim` is given too, play for that first."""
        self._position = position
        self._points = points
        self._aim = aim
        self._names = move_names(position.rules)
        rolls = payouts_of(position.rules).rolls
        # A mask has a 1 for each die that is rerolled. The codes of the kept faces add up to the code of the keep.
        is_kept = 1 - reroll_masks(position.rules.dice)
        # This is `[reroll, roll]`: the row of the keep that each reroll leaves.
        self._kept_rows = ROW_OF_CODE[is_kept @ FACE_CODES[rolls.T]]
        self._best_stops = _choose(points.stops, aim.stops if aim else None)

    def chances_of_stops(self, keeps: Sequence[Dice]) -> list[dict[str, float]]:
        """Return, for each of these keeps, the chance that the turn ends with each stop."""
        is_best_stop = self._best_stops[:, None] == np.arange(len(self._points.stops))
        by_keep_and_stop = self._chances_of_last_rolls(keeps) @ is_best_stop
        return [dict(zip(self._names, by_stop, strict=False)) for by_stop in by_keep_and_stop.tolist()]

    def ends_after(self, keep: Dice) -> list[TurnEnd]:
        """Return every way in which the turn may end, if these dice are kept and the others are rerolled."""
        rules = self._position.rules
        (chances,) = self._chances_of_last_rolls([keep]).tolist()
        rolls = np.arange(len(chances))
        played_for = self._aim or self._points
        worths = played_for.stops[self._best_stops, rolls].astype(np.float64) + played_for.baseline
        gains = self._gains_by_stop[self._best_stops, rolls]
        filled = self._position.card.filled

        ends = []
        by_roll = zip(rolls_of(rules.dice), self._best_stops.tolist(), gains.tolist(), worths.tolist(), strict=True)
        for chance, (dice, stop, gain, worth) in zip(chances, by_roll, strict=True):
            if not chance:
                continue
            move = self._names[stop]
            if move == "skip":
                ends.append(TurnEnd(move, 0, chance, worth))
                continue
            extra_bonus = scoring.extra_bonus(rules, dice, filled.get(scoring.JOKER_BOX))
            is_another_yahtzee = extra_bonus > 0 or scoring.is_joker(rules, dice, filled)
            ends.append(TurnEnd(move, int(gain) - extra_bonus, chance, worth, is_another_yahtzee))
        return ends

    def points_after(self, box: str, dice: Dice) -> float:
        """Return the points that would still be to come after these dice filled this box, with any upper bonus."""
        stop = self._position.rules.boxes.index(box)
        (roll,) = roll_numbers(np.array(dice)[:, None])
        return float(self._points.stops[stop, roll] - self._gains_by_stop[stop, roll]) + self._points.baseline

    @functools.cached_property
    def _gains_by_stop(self) -> Values:
        """Return `[stop, roll]`: what each roll pays in each box with any extra bonus, and then 0 for a skip."""
        payouts = payouts_of(self._position.rules)
        states = payouts.space.split(np.array([payouts.space.state_of(self._position.card)]))
        by_box = payouts.points_for(np.arange(len(payouts.rolls)), states).T
        return np.vstack([by_box, np.zeros_like(by_box[0])])

    def _chances_of_last_rolls(self, keeps: Sequence[Dice]) -> Doubles:
        """Return `[case, roll]`: the chance that the turn ends with that roll on the table."""
        rules = self._position.rules
        keep_count = ROWS[rules.dice].stop
        cases = np.arange(len(keeps))[:, None]
        # This is `[case, keep]`: the chance that the turn goes on by keeping those dice.
        kept = np.zeros((len(keeps), keep_count))
        for case, keep in enumerate(keeps):
            kept[case, ROW_OF_CODE[FACE_CODES[list(keep)].sum()]] = 1

        may_keep = np.ones((1, keep_count), bool)
        if rules.locks:  # Such rules allow only two rerolls, so only the first keep can lock any dice.
            may_keep = keeps_containing(keeps, rules.dice)

        rolled = _throw_the_rest(kept, rules.dice)
        stopped = np.zeros_like(rolled)
        for rolls_left in range(self._position.rolls_left - 1, 0, -1):
            # This is the number of each best move among the rerolls. It is negative if the best move is a stop.
            rerolls = self._best_moves_with(rolls_left, may_keep) - len(self._points.stops)
            goes_on = rerolls >= 0
            stopped += np.where(goes_on, 0, rolled)
            next_rows = self._kept_rows[np.maximum(rerolls, 0), np.arange(rolled.shape[1])]
            kept = np.zeros_like(kept)
            np.add.at(kept, (cases, next_rows), np.where(goes_on, rolled, 0))
            rolled = _throw_the_rest(kept, rules.dice)
            if rolled.sum() < _NEGLIGIBLE:
                break
        return stopped + rolled

    def _best_moves_with(self, rolls_left: int, may_keep: Flags) -> Indices:
        """Return `[case, roll]`: the number of the best move, where `may_keep[case, keep]` tells what is allowed."""
        points = self._move_worths(self._points, rolls_left, may_keep)
        aim_chances = self._move_worths(self._aim, rolls_left, may_keep) if self._aim else None
        return _choose(points, aim_chances)

    def _move_worths(self, worths: TurnWorths, rolls_left: int, may_keep: Flags) -> Values:
        """Return `[move, case, roll]`: what each stop and then each reroll is worth, or ILLEGAL."""
        # With saved rolls, more may be left than the solver has levels for, and then its highest level is used.
        level = min(rolls_left, len(worths.keeps)) - 1
        keep_worths = np.where(may_keep, worths.keeps[level], ILLEGAL)
        reroll_worths = keep_worths[:, self._kept_rows].transpose(1, 0, 2)
        stop_worths = worths.stops[:, None].repeat(len(may_keep), axis=1)
        return np.concatenate([stop_worths, reroll_worths])


def _choose(points: Values, aim_chances: Values | None) -> Indices:
    """Return the best move along the first axis: the one with the most points, among those with the best chance."""
    if aim_chances is None:
        return best_moves(points)
    has_best_chance = aim_chances >= aim_chances.max(axis=0) - CHANCE_TIE
    return best_moves(np.where(has_best_chance, points, ILLEGAL))


def _throw_the_rest(kept: Doubles, dice: int) -> Doubles:
    """Turn the chances `kept[case, keep]` into `[case, roll]`, by throwing the missing dice one at a time."""
    chances = kept.T.copy()
    for size in range(dice):
        chance_of_each_face = chances[ROWS[size]] / len(ROWS_WITH_ONE_MORE[size])
        for rows_with_that_face in ROWS_WITH_ONE_MORE[size]:
            chances[rows_with_that_face] += chance_of_each_face
    return chances[ROWS[dice]].T
