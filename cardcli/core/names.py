"""Players' names: which may be given, and when two are one player."""

import functools
import unicodedata

from cardcli.drawing.words import is_control, quoted
from cardcli.errors import BadInput

MAX_NAME = 24

_MAX_WITH_ACCENTS = 3 * MAX_NAME  # normalising can make three characters of one
_DIRECTION_MARKS = "\u061c\u200e\u200f"
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def _is_accent(char: str) -> bool:
    return unicodedata.category(char).startswith("M")


def normal(name: str) -> str:
    """The one form of a name, as an accent can be typed in two ways. What this returns, it accepts."""
    form = unicodedata.normalize("NFC", name[: 4 * _MAX_WITH_ACCENTS + 1])
    if not form.strip() or len(form) > _MAX_WITH_ACCENTS or len(form) - sum(map(_is_accent, form)) > MAX_NAME:
        raise BadInput(f"A name has 1 to {MAX_NAME} characters, unlike {quoted(name)}.")
    if any(map(is_control, form)):
        raise BadInput(f"The name {quoted(name)} holds a control character.")
    return form


def legible(name: str) -> str:
    """Without the marks that reorder the line around it. Empty if nothing of it would show."""
    unseen = (char.isspace() or char in _BLANK_LETTERS or _is_accent(char) or _is_format(char) for char in name)
    return "" if all(unseen) else "".join(char for char in name if char not in _DIRECTION_MARKS).strip()


def new_name(name: str) -> str:
    """A name for a new game. Saved games may hold some that this refuses."""
    name = normal(name.strip())
    if (seen := legible(name)) != name:
        marks = [char for char in name if char in _DIRECTION_MARKS] if seen else name
        raise BadInput(f"The name {quoted(seen)} holds U+{ord(marks[0]):04X}, which can't be seen. Type it afresh.")
    return name


def _is_format(char: str) -> bool:
    return unicodedata.category(char) == "Cf"


@functools.lru_cache(maxsize=1024)
def identity(name: str) -> str:
    """The same for names that differ only in case, or in what can't be seen."""
    seen = "".join(char for char in name if not _is_format(char))
    return " ".join(unicodedata.normalize("NFD", unicodedata.normalize("NFD", seen).casefold()).split())
