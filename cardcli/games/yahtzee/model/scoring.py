"""This module says what dice pay, and which boxes they may go in. The engine and the solver both score here.

Some rule sets have a joker: five of a kind that is rolled when the Yahtzee box is already filled. A joker may stand
in for a full house or a straight, and a forced joker may go only in certain boxes. A maximum joker pays the most that
any box can, but only while the Yahtzee box holds 50.

Dice are served if they came on a turn's first roll. Some boxes pay more for that.
"""

import enum
import functools
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import combinations_with_replacement

from cardcli.games.yahtzee.model.card import UPPER, WINS, Box
from cardcli.games.yahtzee.model.patterns import FACES, Dice, as_bits
from cardcli.games.yahtzee.model.rules import Rules

JOKER_BOX = "yahtzee"  # Once this box is filled, five of a kind may be a joker.
FIVE_OF_A_KIND = 50  # These are the points that five of a kind pays there.


class Refusal(enum.Enum):
    """A Refusal is the reason why a box can't take the dice."""

    USED = enum.auto()
    NO_FIT = enum.auto()
    JOKER_NEEDS_ITS_UPPER_BOX = enum.auto()
    JOKER_NEEDS_A_LOWER_BOX = enum.auto()
    OUT_OF_ORDER = enum.auto()


@dataclass(frozen=True, slots=True)
class ScoreCard:
    """A ScoreCard is one player's column on the scoreboard."""

    entries: tuple[tuple[str, int], ...] = ()  # Each pair is a filled box and its points.
    upper: int = 0  # This is the sum of the boxes from ones to sixes.
    bonus: int = 0  # This is the bonus that `upper` has earned.
    extra_bonus: int = 0  # This is what Yahtzees after the first have earned.
    total: int = 0
    # Each pair is a box that was filled with dice all alike, and those dice. An extra bonus may hang on them.
    alike_entries: tuple[tuple[str, Dice], ...] = field(default=(), repr=False, compare=False)
    # This names a box that was filled on a first roll, if that won the game at once.
    winning_box: str | None = field(default=None, repr=False)

    @property
    def filled(self) -> dict[str, int]:
        """Return the filled boxes and their points. This is a copy, so that a strategy can't write on the card."""
        return dict(self.entries)


def all_rolls(dice: int) -> list[Dice]:
    """Return every way that this many dice can fall, each in ascending order."""
    return list(combinations_with_replacement(FACES, dice))


def longest_run(dice: Dice) -> list[int]:
    """Return the longest series of consecutive faces among the dice. Of two equally long, return the lower."""
    runs: list[list[int]] = []
    for face in sorted(set(dice)):
        if runs and runs[-1][-1] == face - 1:
            runs[-1].append(face)
        else:
            runs.append([face])
    return max(runs, key=len)


def points(rules: Rules, dice: Dice) -> Mapping[str, int]:
    """Return what the dice pay in each box, in the card's order, without regard to jokers."""
    return _points(rules.lower, tuple(sorted(dice)))


@functools.lru_cache(maxsize=4096)
def _points(lower: tuple[Box, ...], dice: Dice) -> Mapping[str, int]:
    bits = as_bits(dice)
    total = sum(dice)
    upper_points = {box: face * dice.count(face) for face, box in enumerate(UPPER, 1)}
    lower_points = {box.name: box.points(bits, total) for box in lower}
    return upper_points | lower_points


def served_points(rules: Rules, dice: Dice) -> Mapping[str, int]:
    """Return what the dice pay in each box if they came on a turn's first roll, without regard to jokers."""
    paid = dict(points(rules, dice))
    for name, box in rules.served_boxes.items():
        if paid[name]:
            paid[name] += box.served_points
    return paid


def wins_if_served(rules: Rules, box: str) -> bool:
    """Tell whether dice that fit this box on a turn's first roll win a game against rivals at once."""
    return box in rules.served_boxes and rules.served_boxes[box].served == WINS


def boxes_in_turn(rules: Rules, filled: Collection[str]) -> list[str]:
    """Return the boxes that may be filled next: every open one or, if the order is forced, only the first."""
    open_boxes = [box for box in rules.boxes if box not in filled]
    return open_boxes[:1] if rules.order == "forced" else open_boxes


def offers(rules: Rules, dice: Dice, filled: Mapping[str, int], served: bool = False) -> dict[str, int | Refusal]:
    """Return each box's offer, in the card's order: the points that the dice pay there, or why it can't take them."""
    offered = offers_in_any_order(rules, dice, filled, served)
    if rules.order == "forced":
        offered |= refusals_before_rolling(rules, filled)
    return offered


def refusals_before_rolling(rules: Rules, filled: Collection[str]) -> dict[str, Refusal]:
    """Return the boxes that no dice could go in now, and why."""
    in_turn = boxes_in_turn(rules, filled)
    refused = [box for box in rules.boxes if box not in in_turn]
    return {box: Refusal.USED if box in filled else Refusal.OUT_OF_ORDER for box in refused}


def offers_in_any_order(
    rules: Rules, dice: Dice, filled: Mapping[str, int], served: bool = False
) -> dict[str, int | Refusal]:
    """Return each box's offer, as it would be if the rules did not force an order."""
    paid: Mapping[str, int | Refusal]
    paid = served_points(rules, dice) if served and rules.served_boxes else points(rules, dice)
    if is_joker(rules, dice, filled):
        paid = _maximums(rules) if rules.joker == "maximum" else _joker_offers(rules, dice, filled)

    offered: dict[str, int | Refusal] = {}
    for box in rules.boxes:
        if box in filled:
            offered[box] = Refusal.USED
        elif rules.must_fit and paid[box] == 0:
            offered[box] = Refusal.NO_FIT
        else:
            offered[box] = paid[box]
    return offered


def is_joker(rules: Rules, dice: Dice, filled: Mapping[str, int]) -> bool:
    """Tell whether the dice are a joker on a card with these filled boxes."""
    if rules.joker == "none" or JOKER_BOX not in filled or not _are_all_alike(dice):
        return False
    return rules.joker != "maximum" or filled[JOKER_BOX] == FIVE_OF_A_KIND


@functools.lru_cache(maxsize=8)
def _maximums(rules: Rules) -> Mapping[str, int]:
    """Return the most that each box can ever pay."""
    return {box: max(points(rules, dice)[box] for dice in all_rolls(rules.dice)) for box in rules.boxes}


def _joker_offers(rules: Rules, dice: Dice, filled: Collection[str]) -> dict[str, int | Refusal]:
    """Return what a joker pays in each box, or why it may not go there."""
    own_box = UPPER[dice[0] - 1]
    offered: dict[str, int | Refusal] = dict(points(rules, dice))
    if own_box in filled:
        # The joker then fits every box that pays a fixed number of points.
        for box in rules.lower:
            if isinstance(box.pays, int):
                offered[box.name] = box.pays

    if rules.joker != "forced":
        return offered
    if own_box not in filled:
        other_boxes = [box for box in rules.boxes if box != own_box]
        return offered | dict.fromkeys(other_boxes, Refusal.JOKER_NEEDS_ITS_UPPER_BOX)
    if any(box.name not in filled for box in rules.lower):
        return offered | dict.fromkeys(UPPER, Refusal.JOKER_NEEDS_A_LOWER_BOX)
    return offered


def explain_refusal(rules: Rules, dice: Dice, filled: Collection[str], refusal: Refusal) -> str:
    """Return the sentence that tells a player why a box can't take these dice."""
    if refusal is Refusal.USED:
        return "That category is already used."
    if refusal is Refusal.NO_FIT:
        return "The dice don't fit that category."
    if refusal is Refusal.OUT_OF_ORDER:
        return f"These rules fill the boxes in order, and {rules.called(boxes_in_turn(rules, filled)[0])} is next."
    if refusal is Refusal.JOKER_NEEDS_ITS_UPPER_BOX:
        return f"A joker must go in {rules.called(UPPER[dice[0] - 1])} while that is open."
    return "A joker must go in a lower box while one is open."


def pays(rules: Rules, dice: Dice, filled: Mapping[str, int], served: bool = False) -> dict[str, int]:
    """Return the boxes that may take the dice, and the points that each pays."""
    return {box: offer for box, offer in offers(rules, dice, filled, served).items() if isinstance(offer, int)}


def possible_points(rules: Rules, filled: Mapping[str, int]) -> Mapping[str, list[int]]:
    """Return, for each open box, all the scores that some roll would pay there, in ascending order.

    That includes the boxes whose turn has not come under a forced order.
    """
    return _possible_points(rules, frozenset(filled.items()))


@functools.lru_cache(maxsize=16)
def _possible_points(rules: Rules, entries: frozenset[tuple[str, int]]) -> Mapping[str, list[int]]:
    filled = dict(entries)
    # Only dice that are all alike can be jokers, so the other rolls pay the same whatever is filled.
    possible = {box: set(scores) for box, scores in points_from_mixed_dice(rules).items() if box not in filled}
    for face in FACES:
        for box, paid in _served_or_not(rules, (face,) * rules.dice, filled):
            possible[box].add(paid)
    return {box: sorted(scores) for box, scores in possible.items()}


@functools.lru_cache(maxsize=8)
def points_from_mixed_dice(rules: Rules) -> Mapping[str, set[int]]:
    """Return, for each box, the scores that it can get from dice that are not all alike."""
    possible: dict[str, set[int]] = {box: set() for box in rules.boxes}
    for dice in all_rolls(rules.dice):
        if not _are_all_alike(dice):
            for box, paid in _served_or_not(rules, dice, filled={}):
                possible[box].add(paid)
    return possible


def _served_or_not(rules: Rules, dice: Dice, filled: Mapping[str, int]) -> list[tuple[str, int]]:
    """Return each open box with the points that the dice may pay there, on a first roll or on a later one."""
    offered = list(offers_in_any_order(rules, dice, filled).items())
    if rules.served_boxes:
        offered += offers_in_any_order(rules, dice, filled, served=True).items()
    return [(box, offer) for box, offer in offered if isinstance(offer, int)]


def _are_all_alike(dice: Dice) -> bool:
    return len(set(dice)) == 1


def extra_bonus(rules: Rules, dice: Dice, yahtzee_box: int | None) -> int:
    """Return the bonus that the dice earn as a further Yahtzee. `yahtzee_box` is that box's points, if it is filled."""
    if yahtzee_box == FIVE_OF_A_KIND and _are_all_alike(dice):
        return rules.extra_bonus
    return 0


def further_yahtzees(rules: Rules, filled: Mapping[str, int], box: str, paid: int) -> list[Dice]:
    """Return the rolls that would pay this many points in this box, and also earn the extra bonus."""
    found = []
    for face in FACES:
        dice = (face,) * rules.dice
        if extra_bonus(rules, dice, filled.get(JOKER_BOX)) and pays(rules, dice, filled).get(box) == paid:
            found.append(dice)
    return found


def upper_bonus(rules: Rules, upper: int) -> int:
    """Return the bonus that this total in the upper boxes earns."""
    return rules.bonus if upper >= rules.bonus_at else 0


def fill(rules: Rules, card: ScoreCard, box: str, paid: int, dice: Dice) -> ScoreCard:
    """Return the card with these points written in the box, and with its bonuses and totals brought up to date."""
    filled = {**card.filled, box: paid}
    upper = card.upper
    if box in UPPER:
        upper += paid
    bonus = upper_bonus(rules, upper)
    extra = card.extra_bonus + extra_bonus(rules, dice, card.filled.get(JOKER_BOX))
    total = sum(filled.values()) + bonus + extra
    alike_entries = card.alike_entries
    if _are_all_alike(dice):
        alike_entries = (*alike_entries, (box, dice))
    return ScoreCard(tuple(filled.items()), upper, bonus, extra, total, alike_entries, card.winning_box)


def with_entry_changed(rules: Rules, card: ScoreCard, old_box: str, new_box: str, new_points: int) -> ScoreCard:
    """Return the card as it would be if one entry had been written differently, with its bonuses worked out afresh."""
    alike_dice = dict(card.alike_entries)
    changed = ScoreCard()
    for box, paid in card.entries:
        dice = alike_dice.get(box, ())
        if box != old_box:
            changed = fill(rules, changed, box, paid, dice)
            continue
        # If the dice that were typed can't pay the new points, they were mistyped too, and earn no extra bonus.
        if dice and pays(rules, dice, changed.filled).get(new_box) != new_points:
            dice = ()
        changed = fill(rules, changed, new_box, new_points, dice)
    if card.winning_box and changed.filled.get(card.winning_box):
        return replace(changed, winning_box=card.winning_box)
    return changed
