"""This module guesses what a player will want at a prompt, to save them some keys.

It goes by the look of the dice and weighs no odds, so it does not count as a hint.
"""

from collections.abc import Collection, Sequence

from cardcli.games.yahtzee.input.notation import places_to_reroll
from cardcli.games.yahtzee.model.card import UPPER, takes_any_dice
from cardcli.games.yahtzee.model.dice import digits
from cardcli.games.yahtzee.model.patterns import Dice, set_sizes
from cardcli.games.yahtzee.model.state import Position

# The middle one comes first, and so wins a tie, because it can grow at either end.
_SMALL_STRAIGHTS = ((2, 3, 4, 5), (3, 4, 5, 6), (1, 2, 3, 4))


def richest_box(position: Position) -> str | None:
    """Return the box that pays most for the dice, or None if no box may take them.

    Of equals, prefer the box that is hardest to fill, which is the last on the card. If every box pays 0, prefer the
    first. Either way, a box that takes any dice, such as chance, is the last choice among equals.
    """
    pays = position.pays
    chance_boxes = [box.name for box in position.rules.lower if takes_any_dice(box)]
    boxes = list(pays)
    if any(pays.values()):
        boxes.reverse()
    return max(boxes, key=lambda box: (pays[box], box not in chance_boxes), default=None)


def usual_rerolls(position: Position) -> tuple[str, ...]:
    """Return the rerolls that Space steps through, each as the positions of its dice, such as `135`.

    Each keeps a group that people often keep: the dice of one face, a run or two pairs. The last keeps nothing.
    """
    # Suggest no reroll of dice that are all alike, or that score the best straight: Space pressed from habit
    # would throw away the most there.
    if len(set(position.dice)) == 1 or _scores_the_best_straight(position):
        return ()

    rerolls = []
    for kept in [*_usual_keeps(position), []]:
        places = places_to_reroll(position.dice, position.locked, kept)
        reroll = digits(place for place in places if place not in position.locked)
        if reroll and reroll not in rerolls:
            rerolls.append(reroll)
    return tuple(rerolls)


def _scores_the_best_straight(position: Position) -> bool:
    rules = position.rules
    straights = [rules.best_run] if rules.best_run else [box for box in rules.lower if box.takes_a_run]
    return any(position.pays.get(box.name) for box in straights)


def _usual_keeps(position: Position) -> list[list[int]]:
    """Return the groups of faces that a player might keep, the likeliest first. The dice must not be all alike."""
    dice = position.dice
    filled = position.card.filled
    open_lower_boxes = [box for box in position.rules.lower if box.name not in filled]

    commonest_first = sorted(set(dice), key=lambda face: (dice.count(face), face), reverse=True)
    groups = [[face] * dice.count(face) for face in commonest_first]
    groups.sort(key=lambda group: _is_of_little_use(group, filled))

    if any(box.takes_a_run for box in open_lower_boxes):
        run = _most_of_a_small_straight(dice)
        if len(run) == 4:
            groups.insert(0, run)
        elif len(run) == 3:
            groups.insert(1, run)

    first, second = commonest_first[:2]
    has_two_pairs = dice.count(first) == 2 and dice.count(second) == 2
    if has_two_pairs and any(_takes_two_sets(box.needs) for box in open_lower_boxes):
        groups.insert(1, [first, first, second, second])
    return groups


def _is_of_little_use(group: Sequence[int], filled: Collection[str]) -> bool:
    """Tell whether a group is only one or two dice, of a face whose upper box is already filled."""
    return len(group) < 3 and UPPER[group[0] - 1] in filled


def _most_of_a_small_straight(dice: Dice) -> list[int]:
    """Return the faces that the dice have of the small straight that they come nearest to."""
    parts = []
    for straight in _SMALL_STRAIGHTS:
        parts.append([face for face in straight if face in dice])
    return max(parts, key=len)


def _takes_two_sets(patterns: Sequence[str]) -> bool:
    """Tell whether one of a box's patterns asks for sets of different faces, as the full house's "aaabb" does."""
    return any(len(set_sizes(pattern)) > 1 for pattern in patterns)
