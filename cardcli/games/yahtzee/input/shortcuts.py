"""What saves keys at a prompt. It goes by the look of the dice and weighs no odds, so it is no hint."""

from cardcli.games.yahtzee.input.notation import places_to_reroll
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.dice import digits
from cardcli.games.yahtzee.model.engine import Position
from cardcli.games.yahtzee.model.patterns import FACES, sets


def richest_box(position: Position) -> str | None:
    """Of equals, the one that is hardest to fill; but for a 0, the first."""
    pays, easiest = position.pays, [box.name for box in position.rules.lower if not box.needs]
    boxes = reversed(pays) if any(pays.values()) else pays
    return max(boxes, key=lambda box: (pays[box], box not in easiest), default=None)


def usual_rerolls(position: Position) -> tuple[str, ...]:
    """The positions outside each group that people keep: a set, a run, two pairs, or one face."""
    dice, filled, best_run = position.dice, position.card.filled, position.rules.best_run
    open_boxes = [box for box in position.rules.lower if box.name not in filled]
    if len(set(dice)) == 1 or (best_run and position.pays.get(best_run.name)):
        return ()  # where a Space from habit would cost most
    faces = sorted(set(dice), key=lambda face: (dice.count(face), face), reverse=True)
    groups = [[face] * dice.count(face) for face in faces]
    groups.sort(key=lambda kept: len(kept) < 3 and UPPER[kept[0] - 1] in filled)
    run = max(([face for face in FACES[low : low + 4] if face in dice] for low in (1, 2, 0)), key=len)
    if len(run) >= 3 and any(box.is_run for box in open_boxes):
        groups.insert(0 if len(run) == 4 else 1, run)
    takes_two_sets = any(len(sets(pattern)) > 1 for box in open_boxes for pattern in box.needs)
    if dice.count(faces[0]) == dice.count(faces[1]) == 2 and takes_two_sets:
        groups.insert(1, faces[:2] * 2)
    rerolls = (set(places_to_reroll(dice, position.locked, kept)) - {*position.locked} for kept in [*groups, []])
    return tuple(dict.fromkeys(digits(sorted(places)) for places in rerolls if places))
