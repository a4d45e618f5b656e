"""Dice as people type them, and as any screen shows them: by face, or by position."""

import re
from collections.abc import Container, Iterable

from cardcli.core import lists
from cardcli.drawing.words import quoted
from cardcli.errors import BadInput
from cardcli.games.yahtzee.model.patterns import NUMBERS, Dice

GLYPHS = "⚀⚁⚂⚃⚄⚅"

_AS_DIGITS = str.maketrans(GLYPHS, "123456")
_AS_SHOWN = re.compile(r"^\s*dice:?|[1-6]:(?=[\[(#])|#(?=[1-6]#)|(?<=#[1-6])#")  # `Dice: 3 3`, and `1:[3] 2:#3#`


def digits(numbers: Iterable[int]) -> str:
    return "".join(map(str, numbers))


def spoken(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


def staying(dice: Iterable[int], rerolled: Container[int]) -> list[int]:
    """The faces at all but these positions, as they lie."""
    return [face for place, face in enumerate(dice, 1) if place not in rerolled]


def how_many(dice: int, kind: str = "") -> str:
    """`five dice`, or `new die`."""
    return " ".join(filter(None, [NUMBERS[dice] * (dice > 1), kind, "dice" if dice > 1 else "die"]))


def example(dice: int) -> str:
    return "333456"[:dice]


def _has_between(low: str, high: str) -> bool:
    return bool(re.fullmatch("[1-6] [1-6]", f"{low} {high}")) and int(low) + 1 < int(high)


def _faces(text: str) -> str:
    return "".join(lists.items(_AS_SHOWN.sub("", text.lower()), _has_between)).translate(_AS_DIGITS)


def are_faces(text: str) -> bool:
    return bool(re.fullmatch("[1-6]+", _faces(text)))


def read_faces(text: str, most: int) -> Dice:
    """`336`, `3 3 6`, `[3, 3, 6]`, `⚂⚂⚅` or `none`."""
    faces = _faces(text)
    if not re.fullmatch(f"[1-6]{{0,{most}}}|none", faces):
        raise BadInput(
            f"Dice are up to {NUMBERS[most]} faces from 1 to 6, such as {example(most)}, not {quoted(text)}."
        )
    return () if faces == "none" else tuple(map(int, faces))


def read_dice(text: str, dice: int) -> Dice:
    if not re.fullmatch(f"[1-6]{{{dice}}}", _faces(text)):
        raise BadInput(f"Give {how_many(dice)}, each from 1 to 6, such as {example(dice)}, not {quoted(text)}.")
    return read_faces(text, dice)


def read_places(text: str, dice: int) -> list[int]:
    """Positions, `all` or `none`."""
    typed = "".join(lists.items(text.lower(), _has_between))
    if typed in ("", "none", "all"):
        return list(range(1, dice + 1)) if typed == "all" else []
    if not re.fullmatch(f"[1-{dice}]+", typed) or len(set(typed)) < len(typed):
        raise BadInput(f"Dice go by position, 1 to {dice}, each once. To choose by face, use keep, as in keep 66.")
    return sorted(map(int, typed))
