"""This module reads dice from what people type, or copy from a screen.

A die is named either by its face, which is the number that it shows, or by its place, which is its position in the
row, counted from 1.
"""

import re

from cardcli.core import lists
from cardcli.drawing.words import quoted
from cardcli.errors import BadInput
from cardcli.games.yahtzee.model.dice import dice_phrase, example_roll
from cardcli.games.yahtzee.model.patterns import NUMBERS, Dice

GLYPHS = "⚀⚁⚂⚃⚄⚅"

_GLYPHS_TO_DIGITS = str.maketrans(GLYPHS, "123456")
# This matches what screens put around the faces, as in `Dice: 3 3` and `1:[3] 2:#3#`.
_SCREEN_DECORATION = re.compile(r"^\s*dice:?|[1-6]:(?=[\[(#])|#(?=[1-6]#)|(?<=#[1-6])#")


def _could_be_a_range(low: str, high: str) -> bool:
    """Tell whether two numbers that a dash joins have another between them, as 1-3 has and 1-2 has not."""
    if not re.fullmatch("[1-6]", low) or not re.fullmatch("[1-6]", high):
        return False
    return int(low) + 1 < int(high)


def _without_punctuation(text: str) -> str:
    return "".join(lists.split_list(text, _could_be_a_range))


def _bare_faces(text: str) -> str:
    """Return the text without decoration or punctuation, and with each picture of a die as a digit."""
    undecorated = _SCREEN_DECORATION.sub("", text.lower())
    return _without_punctuation(undecorated).translate(_GLYPHS_TO_DIGITS)


def are_faces(text: str) -> bool:
    """Tell whether the text is one or more faces, and nothing else."""
    return bool(re.fullmatch("[1-6]+", _bare_faces(text)))


def read_faces(text: str, most: int) -> Dice:
    """Read up to `most` faces from text such as `336`, `3 3 6`, `[3, 3, 6]`, `⚂⚂⚅` or `none`."""
    faces = _bare_faces(text)
    if faces == "none":
        return ()
    if len(faces) > most or not re.fullmatch("[1-6]*", faces):
        raise BadInput(
            f"Dice are up to {NUMBERS[most]} faces from 1 to 6, such as {example_roll(most)}, not {quoted(text)}."
        )
    return tuple(map(int, faces))


def read_dice(text: str, dice: int) -> Dice:
    """Read the faces of a whole roll, which has exactly this many dice."""
    faces = _bare_faces(text)
    if len(faces) != dice or not re.fullmatch("[1-6]*", faces):
        raise BadInput(f"Give {dice_phrase(dice)}, each from 1 to 6, such as {example_roll(dice)}, not {quoted(text)}.")
    return tuple(map(int, faces))


def read_places(text: str, dice: int) -> list[int]:
    """Read places among this many dice from text such as `135`, `all` or `none`, and return them in ascending order."""
    typed = _without_punctuation(text.lower())
    if typed in ("", "none"):
        return []
    if typed == "all":
        return list(range(1, dice + 1))
    has_repeats = len(set(typed)) < len(typed)
    if has_repeats or not re.fullmatch(f"[1-{dice}]+", typed):
        raise BadInput(f"Dice go by position, 1 to {dice}, each once. To choose by face, use keep, as in keep 66.")
    return sorted(map(int, typed))
