"""Real dice as people type them."""

import contextlib
import re
from collections import Counter

from cardcli.errors import BadInput
from cardcli.games.yahtzee.input.boxes import boxes_like
from cardcli.games.yahtzee.model.dice import are_faces, digits, example, how_many, read_faces, staying
from cardcli.games.yahtzee.model.engine import Position

_LIKE_DICE = re.compile(r"dice(?![a-z]).*|[0-9 ,]*")


def read_told(position: Position, line: str) -> str:
    """The move. After a reroll, the new ones will do, or all as they now lie."""
    dice, wanted = position.rules.dice, len(position.to_roll) or position.rules.dice
    if not are_faces(line):
        raise BadInput(f"Type the {how_many(wanted, 'new' * (wanted < dice))}, from 1 to 6, such as {example(wanted)}.")
    if len(faces := read_faces(line, dice)) == dice > wanted:
        kept = Counter(staying(position.dice, position.to_roll))
        if not kept <= Counter(faces):
            raise BadInput(f"{digits(faces)} doesn't hold the dice that were kept, {digits(sorted(kept.elements()))}.")
        faces = tuple((Counter(faces) - kept).elements())
    return f"dice {digits(faces)}"


def dice_and_rest(position: Position, line: str) -> tuple[str, str]:
    """`33355 fh` is two answers. Any other line is one."""
    parts = line.split(maxsplit=2 * position.rules.dice)
    for size in reversed(range(1, len(parts))) if position.to_roll and not boxes_like(position.rules, line) else ():
        with contextlib.suppress(BadInput):
            if len(read_faces(dice := " ".join(parts[:size]), position.rules.dice)) >= min(3, len(position.to_roll)):
                return (line, "") if are_faces(line) else (dice, " ".join(parts[size:]))
    return line, ""


def is_dice(position: Position, line: str) -> bool:
    """Whether it is meant as real dice, be they due or not."""
    if position.to_roll:
        return not line.startswith("score") and (are_faces(line) or bool(_LIKE_DICE.fullmatch(line)))
    is_a_roll = len(line) == position.rules.dice and sorted(line) != list(digits(position.rules.places))
    return (line.startswith("dice") or (position.real_dice and is_a_roll and line.isdigit())) and are_faces(line)
