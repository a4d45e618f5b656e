"""This module decides which names a player may have, and when two names are the same player."""

import functools
import unicodedata

from cardcli.drawing.words import is_control, quoted
from cardcli.errors import BadInput

MAX_NAME = 24  # A name may have this many characters, not counting separate accents.

# Normalising can turn one character into three, so this is the limit when the accents are counted.
_MAX_WITH_ACCENTS = 3 * MAX_NAME

# Normalising joins at most four characters into one, so a name of this length is too long whatever follows.
_SURELY_TOO_LONG = 4 * _MAX_WITH_ACCENTS + 1

# These can't be seen, but they reorder the line around them.
_DIRECTION_MARKS = "\u061c\u200e\u200f"

# Unicode counts these as letters or symbols, but they are drawn as blanks.
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def _is_accent(char: str) -> bool:
    return unicodedata.category(char).startswith("M")


def _is_format_character(char: str) -> bool:
    """Tell whether the character only affects how its neighbours are laid out, as a zero-width joiner does."""
    return unicodedata.category(char) == "Cf"


def _is_visible_alone(char: str) -> bool:
    return not (char.isspace() or char in _BLANK_LETTERS or _is_accent(char) or _is_format_character(char))


def _has_allowed_length(name: str) -> bool:
    if not name.strip() or len(name) > _MAX_WITH_ACCENTS:
        return False
    without_accents = [char for char in name if not _is_accent(char)]
    return len(without_accents) <= MAX_NAME


def normalise_name(name: str) -> str:
    """Return a name in Unicode's composed form, because an accented letter can be typed in two ways.

    Raise BadInput if the name is blank or too long, or holds a control character. Any name that this function returns
    is accepted by it again.
    """
    composed = unicodedata.normalize("NFC", name[:_SURELY_TOO_LONG])
    if not _has_allowed_length(composed):
        raise BadInput(f"A name has 1 to {MAX_NAME} characters, unlike {quoted(name)}.")
    if any(is_control(char) for char in composed):
        raise BadInput(f"The name {quoted(name)} holds a control character.")
    return composed


def visible_name(name: str) -> str:
    """Return a name without the marks that would reorder the line around it, or "" if none of it can be seen."""
    if not any(_is_visible_alone(char) for char in name):
        return ""
    return "".join(char for char in name if char not in _DIRECTION_MARKS).strip()


def check_new_name(name: str) -> str:
    """Return a name in its normal form for a new game, or raise BadInput.

    This is stricter than `normalise_name`, because it also refuses a name that holds invisible marks.
    Saved games may hold such names.
    """
    name = normalise_name(name.strip())
    visible = visible_name(name)
    if visible == name:
        return name
    if visible:
        direction_marks = [char for char in name if char in _DIRECTION_MARKS]
        hidden_char = direction_marks[0]
    else:
        hidden_char = name[0]
    raise BadInput(f"The name {quoted(visible)} holds U+{ord(hidden_char):04X}, which can't be seen. Type it afresh.")


@functools.lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Return a key that is the same for names that differ only in case, in spacing or in what can't be seen."""
    visible = "".join(char for char in name if not _is_format_character(char))
    # Unicode's way to compare text without case is to decompose it both before and after folding the case.
    folded = unicodedata.normalize("NFD", visible).casefold()
    return " ".join(unicodedata.normalize("NFD", folded).split())
