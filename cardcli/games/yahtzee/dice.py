"""Dice as people type them, and as any screen shows them: by face, or by position."""

import re
from collections.abc import Iterable

from cardcli.core import lists
from cardcli.drawing.words import quoted
from cardcli.errors import BadInput
from cardcli.games.yahtzee.engine import PLACES
from cardcli.games.yahtzee.scoring import Dice

GLYPHS = "⚀⚁⚂⚃⚄⚅"

_AS_DIGITS = str.maketrans(GLYPHS, "123456")
_AS_SHOWN = re.compile(r"^\s*dice:?|[1-5]:(?=[\[(#])|#(?=[1-6]#)|(?<=#[1-6])#")  # `Dice: 3 3`, and `1:[3] 2:#3#`


def digits(numbers: Iterable[int]) -> str:
    return "".join(map(str, numbers))


def _has_between(low: str, high: str) -> bool:
    return bool(re.fullmatch("[1-6] [1-6]", f"{low} {high}")) and int(low) + 1 < int(high)


def _faces(text: str) -> str:
    return "".join(lists.items(_AS_SHOWN.sub("", text.lower()), _has_between)).translate(_AS_DIGITS)


def read_faces(text: str) -> Dice:
    """Up to five faces: `336`, `3 3 6`, `[3, 3, 6]`, `⚂⚂⚅` or `none`."""
    faces = _faces(text)
    if not re.fullmatch("[1-6]{0,5}|none", faces):
        raise BadInput(f"Dice are up to five faces from 1 to 6, such as 33345, not {quoted(text)}.")
    return () if faces == "none" else tuple(map(int, faces))


def read_dice(text: str) -> Dice:
    if not re.fullmatch("[1-6]{5}", _faces(text)):
        raise BadInput(f"Give five dice, each from 1 to 6, such as 33345, not {quoted(text)}.")
    return read_faces(text)


def read_places(text: str) -> list[int]:
    """Positions, `all` or `none`."""
    typed = "".join(lists.items(text.lower(), _has_between))
    if typed in ("", "none", "all"):
        return list(PLACES) if typed == "all" else []
    if not re.fullmatch("[1-5]+", typed) or len(set(typed)) < len(typed):
        raise BadInput("Dice go by position, 1 to 5, each once. To choose by face, use keep, as in keep 66.")
    return sorted(map(int, typed))
