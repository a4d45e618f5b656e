"""This module works out the best chance that the dice come to fit each box, if a turn is played for that box alone.

It solves a turn as `lattice` does, and a test holds the two equal. It does so in plain Python because the task is
small: loading NumPy would take longer than all the work.

A keep is the dice that are held back from a reroll, in ascending order. A roll is a keep of all the dice. All the boxes
are solved side by side, so each keep has a list of chances, with one for each box.
"""

import functools
import operator
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.dice import chance_of_throwing
from cardcli.games.yahtzee.model.patterns import FACES, Dice
from cardcli.games.yahtzee.model.rules import Rules

UPPER_DICE_TO_FIT = 3  # An upper box counts as fitted by this many dice of its face, or more.

_TIE_DECIMALS = 12  # Chances that agree to this many places are equal, since the difference is rounding.

_ChancesByKeep = dict[Dice, list[float]]


class Fit(NamedTuple):
    """A Fit is the best chance to fit one box, and the dice to keep for that."""

    chance: float
    keep: Dice  # This is all the dice if they fit already, or if no reroll is left.


def over_a_turn(rules: Rules, boxes: Sequence[str], filled: Mapping[str, int], rerolls: int) -> dict[str, float]:
    """Return the chance to fit each of these open boxes, before the first roll of a turn with this many rerolls."""
    by_roll = _fits_by_roll(rules, boxes, filled)
    if rerolls:
        by_roll = _with_best_keeps(_before_rerolls(rules, by_roll, rerolls, _all_keeps(rules.dice)), by_roll)
    return dict(zip(boxes, _after_throwing(by_roll, rules.dice)[()], strict=True))


def from_dice(
    rules: Rules, boxes: Sequence[str], filled: Mapping[str, int], dice: Dice, rerolls: int, locked: Dice
) -> dict[str, Fit]:
    """Return the best way to fit each of these open boxes. `locked` is the faces that may not be rerolled."""
    roll = tuple(sorted(dice))
    by_roll = _fits_by_roll(rules, boxes, filled)
    by_keep = {}
    if rerolls:
        by_keep = _before_rerolls(rules, by_roll, rerolls, _smaller_keeps(roll, locked))

    fits = {}
    for place, box in enumerate(boxes):
        chance_as_they_lie = by_roll[roll][place]
        choices = [Fit(chance_as_they_lie, roll)]
        choices += [Fit(chances[place], keep) for keep, chances in by_keep.items()]
        fits[box] = max(choices, key=_preference)
    return fits


def _preference(fit: Fit) -> tuple[float, int, Dice]:
    """Return a key that ranks the better chance higher, and of equal chances the keep with more or higher dice."""
    return round(fit.chance, _TIE_DECIMALS), len(fit.keep), fit.keep


def _fits_by_roll(rules: Rules, boxes: Sequence[str], filled: Mapping[str, int]) -> _ChancesByKeep:
    """Return, for each roll, a chance of 1 for each box that it fits and of 0 for the others."""
    least_points = dict.fromkeys(boxes, 1)
    for face, box in enumerate(UPPER, 1):
        least_points[box] = UPPER_DICE_TO_FIT * face

    by_roll = {}
    for roll in scoring.all_rolls(rules.dice):
        # An offer is the points that a box would pay, or else the reason why it can't take the dice.
        offers = scoring.offers_in_any_order(rules, roll, filled)
        pays = {box: offer for box, offer in offers.items() if isinstance(offer, int)}
        by_roll[roll] = [1.0 if pays.get(box, 0) >= least_points[box] else 0.0 for box in boxes]
    return by_roll


def _before_rerolls(rules: Rules, by_roll: _ChancesByKeep, rerolls: int, keeps: Sequence[Dice]) -> _ChancesByKeep:
    """Return the chances of these keeps, if this many rerolls are to come and all but the first are played well."""
    by_keep = _after_throwing(by_roll, rules.dice)
    if rules.locks and rerolls > 1:
        # Rules that lock dice never allow more than two rerolls.
        return _before_a_locking_reroll(by_keep, keeps, rules.dice)
    for _ in range(rerolls - 1):
        by_keep = _after_throwing(_with_best_keeps(by_keep, by_roll), rules.dice)
    return {keep: by_keep[keep] for keep in keeps}


def _after_throwing(by_roll: _ChancesByKeep, dice: int) -> _ChancesByKeep:
    """Return the chances of every keep, if the other dice are thrown. Each is the mean of six with one die more."""
    by_keep = dict(by_roll)
    for keep in reversed(_all_keeps(dice)):
        larger = [by_keep[_with_die(keep, face)] for face in FACES]
        by_keep[keep] = [sum(chances) / len(FACES) for chances in zip(*larger, strict=True)]
    return by_keep


def _with_best_keeps(by_keep: _ChancesByKeep, by_roll: _ChancesByKeep) -> _ChancesByKeep:
    """Return the chances of each roll, if the player may stop with it or else keep its best dice for each box."""
    best_within: _ChancesByKeep = {}
    # Smaller keeps come first, so the best within a keep is either all of it, or the best within one die fewer.
    own_chances = by_keep | by_roll
    for keep in sorted(own_chances, key=len):
        smaller = [best_within[_without_die(keep, face)] for face in set(keep)]
        best_within[keep] = [max(chances) for chances in zip(own_chances[keep], *smaller, strict=True)]
    return {roll: best_within[roll] for roll in by_roll}


def _before_a_locking_reroll(last_reroll: _ChancesByKeep, keeps: Sequence[Dice], dice: int) -> _ChancesByKeep:
    """Return the chances of these keeps at the first reroll, when the dice that it keeps must stay kept at the last."""

    @functools.cache
    def best_last_keep(held: Dice, thrown: Dice) -> list[float]:
        """Return the best chances of any keep that has all the held dice, and some of the thrown ones."""
        if not thrown:
            return last_reroll[held]
        if_thrown_again = best_last_keep(held, thrown[:-1])
        if_kept = best_last_keep(_with_die(held, thrown[-1]), thrown[:-1])
        return [again if again > kept else kept for again, kept in zip(if_thrown_again, if_kept, strict=True)]

    by_keep = {}
    for keep in keeps:
        throws = scoring.all_rolls(dice - len(keep))
        weights = [chance_of_throwing(throw) for throw in throws]
        by_throw = [best_last_keep(keep, throw) for throw in throws]
        by_keep[keep] = [sum(map(operator.mul, weights, chances)) for chances in zip(*by_throw, strict=True)]
    return by_keep


def _all_keeps(dice: int) -> list[Dice]:
    """List every keep that leaves some die to reroll, the smallest first."""
    keeps = []
    for size in range(dice):
        keeps += scoring.all_rolls(size)
    return keeps


def _smaller_keeps(roll: Dice, locked: Dice) -> list[Dice]:
    """List the keeps within a roll that have all the locked faces, and leave some die to reroll."""
    keeps: set[Dice] = set()
    for size in range(len(roll)):
        keeps.update(combinations(roll, size))
    return [keep for keep in sorted(keeps) if all(keep.count(face) >= locked.count(face) for face in locked)]


@functools.cache
def _with_die(keep: Dice, face: int) -> Dice:
    return tuple(sorted((*keep, face)))


def _without_die(keep: Dice, face: int) -> Dice:
    place = keep.index(face)
    return keep[:place] + keep[place + 1 :]
