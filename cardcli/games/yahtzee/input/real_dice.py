"""This module reads the faces that people type when they roll real dice, and cardcli only keeps the score.

Dice are due while the game waits for their faces. `position.to_roll` lists those dice by their places in the row,
counted from 1.
"""

import contextlib
import re
from collections import Counter

from cardcli.errors import BadInput
from cardcli.games.yahtzee.input.boxes import boxes_like
from cardcli.games.yahtzee.input.typed_dice import are_faces, read_faces
from cardcli.games.yahtzee.model.dice import dice_phrase, digits, example_roll, faces_kept
from cardcli.games.yahtzee.model.patterns import Dice
from cardcli.games.yahtzee.model.state import Position, are_dice_due

# A line like this is an attempt at dice, even if its faces are wrong.
_LOOKS_LIKE_DICE = re.compile(r"dice(?![a-z]).*|[0-9 ,]*")
# Fewer digits than this at the start of a line may belong to a box, as in `3 of a kind 18`.
_FEWEST_LEADING_FACES = 3


def is_meant_as_dice(position: Position, line: str) -> bool:
    """Tell whether the line is meant as the faces of real dice, whether or not any are due."""
    if are_dice_due(position):
        if line.startswith("score"):
            return False
        return are_faces(line) or bool(_LOOKS_LIKE_DICE.fullmatch(line))

    if line.startswith("dice"):
        return are_faces(line)
    if not position.real_dice or not line.isdigit() or len(line) != position.rules.dice:
        return False
    # A digit for every die is a roll, unless it names each position once, which rerolls them all.
    names_every_place = sorted(line) == list(digits(position.rules.places))
    return not names_every_place and are_faces(line)


def request_for_dice(position: Position) -> str:
    """Return the sentence that asks for the real dice that are due, or for a whole roll if none are."""
    wanted = len(position.to_roll) or position.rules.dice
    phrase = dice_phrase(wanted, new=wanted < position.rules.dice)
    return f"Type the {phrase}, from 1 to 6, such as {example_roll(wanted)}."


def read_dice_move(position: Position, line: str) -> str:
    """Return the move, such as `dice 33355`, for a line of faces.

    After a reroll, the line may give either the new dice alone, or all the dice as they lie.
    """
    if not are_faces(line):
        raise BadInput(request_for_dice(position))
    faces = read_faces(line, position.rules.dice)
    some_were_kept = 0 < len(position.to_roll) < position.rules.dice
    if some_were_kept and len(faces) == position.rules.dice:
        faces = _without_kept_dice(position, faces)
    return f"dice {digits(faces)}"


def _without_kept_dice(position: Position, faces: Dice) -> Dice:
    typed = Counter(faces)
    kept = Counter(faces_kept(position.dice, position.to_roll))
    if not kept <= typed:
        raise BadInput(f"{digits(faces)} doesn't hold the dice that were kept, {digits(sorted(kept.elements()))}.")
    return tuple((typed - kept).elements())


def split_off_dice(position: Position, line: str) -> tuple[str, str]:
    """Split a line such as `33355 fh` into the real dice that are due, and the answer to the next prompt.

    Any other line is one answer, so it is returned whole, with an empty rest.
    """
    if not are_dice_due(position) or boxes_like(position.rules, line):
        return line, ""

    # A roll takes at most two words for each die: its face, and a separator.
    words = line.split(maxsplit=2 * position.rules.dice)
    fewest_faces = min(_FEWEST_LEADING_FACES, len(position.to_roll))
    for length in reversed(range(1, len(words))):
        dice = " ".join(words[:length])
        with contextlib.suppress(BadInput):
            faces = read_faces(dice, position.rules.dice)
            if len(faces) >= fewest_faces and not are_faces(line):
                return dice, " ".join(words[length:])
    return line, ""
