"""What saves keys at a prompt. It goes by the look of the dice and weighs no odds, so it is no hint."""

from cardcli.games.yahtzee.dice import digits
from cardcli.games.yahtzee.engine import Position
from cardcli.games.yahtzee.rules import UPPER
from cardcli.games.yahtzee.scoring import FACES
from cardcli.games.yahtzee.spelling import places_to_reroll


def richest_box(position: Position) -> str:
    """Of equals, the one that is hardest to fill; but for a 0, the first."""
    pays = position.pays
    boxes = reversed(pays) if any(pays.values()) else pays
    return max(boxes, key=lambda box: (pays[box], box != "chance"), default="skip")


def usual_rerolls(position: Position) -> tuple[str, ...]:
    """The positions outside each group that people keep: a set, a run, two pairs, or one face."""
    dice, filled = position.dice, position.card.filled
    if len(set(dice)) == 1 or position.pays.get("large-straight"):
        return ()  # where a Space from habit would cost most
    faces = sorted(set(dice), key=lambda face: (dice.count(face), face), reverse=True)
    groups = [[face] * dice.count(face) for face in faces]
    groups.sort(key=lambda kept: len(kept) < 3 and UPPER[kept[0] - 1] in filled)
    run = max(([face for face in FACES[low : low + 4] if face in dice] for low in (1, 2, 0)), key=len)
    if len(run) >= 3 and not {"small-straight", "large-straight"} <= filled.keys():
        groups.insert(0 if len(run) == 4 else 1, run)
    if dice.count(faces[0]) == dice.count(faces[1]) == 2 and "full-house" not in filled:
        groups.insert(1, faces[:2] * 2)
    rerolls = (set(places_to_reroll(dice, position.locked, kept)) - {*position.locked} for kept in [*groups, []])
    return tuple(dict.fromkeys(digits(sorted(places)) for places in rerolls if places))
