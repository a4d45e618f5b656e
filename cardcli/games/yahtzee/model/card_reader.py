"""This module reads a score card's `[[boxes]]` and `[labels]` from a rule file or a record, and checks them.

The values may be anything that TOML, JSON or a program can give. Whatever is wrong with them raises BadInput.

A table here is a TOML table, which arrives as a mapping. The lower card is every box but ones to sixes. A box's
`needs` are the patterns that the dice must fit, such as "aaabb" for a full house.
"""

import functools
import re
import unicodedata
from collections.abc import Mapping, Sequence

from cardcli.core.names import visible_name
from cardcli.core.options import as_int, check_number
from cardcli.drawing.words import is_control, quoted, unknown_name_message
from cardcli.errors import BadInput
from cardcli.games.yahtzee.model import patterns
from cardcli.games.yahtzee.model.card import (
    ALL,
    MATCHED,
    MAX_BOXES,
    MAX_POINTS,
    UPPER,
    WINS,
    Box,
    Labels,
    box_names,
    folded,
    usual_label,
)

_MAX_NAME_LENGTH = 24
_MAX_PATTERNS = 252  # There are this many rolls of five dice. A full card of them still fits on a record's line.
_MAX_DICE = 6
_BOX_KEYS = ("name", "needs", "pays", "plus", "served")
# In TOML a key belongs to the heading above it, so a key that is added at the end of a file lands in a box or a label.
_MISPLACED_KEY_ADVICE = "The keys of the whole game go above the first [heading]."


def _standard_name(text: str) -> str:
    """Return a box's name as moves spell it: in lower case, with dashes between its words."""
    lowered = unicodedata.normalize("NFC", text.lower())
    return "-".join(lowered.replace("_", " ").split())


def read_lower(given: object) -> tuple[Box, ...]:
    """Read the lower card from a list of tables, one for each box."""
    if not isinstance(given, list | tuple) or not all(isinstance(table, Mapping) for table in given):
        raise BadInput(f"boxes must be tables, each under a line [[boxes]], not {quoted(given)}.")
    if not 1 <= len(given) <= MAX_BOXES:
        raise BadInput(f"boxes must be 1 to {MAX_BOXES}, besides the six upper ones, not {len(given):,}.")
    return tuple(_read_box(number, table) for number, table in enumerate(given, 1))


def _read_box(number: int, table: Mapping[object, object]) -> Box:
    """Read one box. A refusal says which box is meant: by its name, or else by its number."""
    given_name = table.get("name")
    name = _standard_name(given_name) if isinstance(given_name, str) else ""
    try:
        _check_keys(table)
        _check_name(name)
        needs = _read_needs(table.get("needs"))
        plus = check_number("plus", table.get("plus", 0), 0, MAX_POINTS)
        pays = _read_pays(table.get("pays"))
        if pays == MATCHED and not needs:
            raise BadInput(f'pays = "{MATCHED}" counts the dice that a pattern takes. Give it needs, or pay "{ALL}".')
        if pays == 0 and plus == 0:
            raise BadInput("It would never pay a point.")
        served = _read_served(table.get("served", 0))
        if served == WINS and not needs:
            raise BadInput(f'With served = "{WINS}" and no needs, the very first roll would win. Give it needs.')
    except BadInput as error:
        which = quoted(name) if name else number
        raise BadInput(f"Box {which}: {error}") from None
    return Box(name, needs, pays, plus, served)


def _check_keys(table: Mapping[object, object]) -> None:
    for key in table:
        if key not in _BOX_KEYS:
            refusal = unknown_name_message("key", str(key), _BOX_KEYS)
            advice = "Labels go in a table of their own, [labels]." if key == "label" else _MISPLACED_KEY_ADVICE
            raise BadInput(f"{refusal} {advice}")


def _check_name(name: str) -> None:
    if not name:
        raise BadInput('It needs a name, such as name = "full-house".')
    is_dashed_words = re.fullmatch(r"[^\W_]+(-[^\W_]+)*", name)
    if len(name) > _MAX_NAME_LENGTH or not is_dashed_words or not folded(name):
        raise BadInput(f"A name is up to {_MAX_NAME_LENGTH} letters, digits and dashes. A label may have other signs.")


def _read_needs(given: object) -> tuple[str, ...]:
    """Read one pattern or a list of them, and drop any repeats."""
    if given is None:
        return ()
    listed = given if isinstance(given, list | tuple) else [given]
    if not 1 <= len(listed) <= _MAX_PATTERNS:
        raise BadInput(f"needs must list 1 to {_MAX_PATTERNS} patterns. For any dice, leave it out.")
    return tuple(dict.fromkeys(map(_read_pattern, listed)))


def _read_pattern(given: object) -> str:
    """Read a pattern from text, or from a number such as 1234."""
    if isinstance(given, str):
        pattern = "".join(given.lower().split())
        allowed = "[a-z1-6]+"
    else:
        pattern = quoted(given)
        allowed = "[1-6]+"
    if not re.fullmatch(allowed, pattern):
        raise BadInput(f'needs takes faces 1 to 6 and letters, as in "1234" or "aaabb", not {quoted(given)}.')
    if len(pattern) > _MAX_DICE:
        raise BadInput(f"{quoted(pattern)} can never fit: it takes {len(pattern)} dice.")
    return patterns.standard_spelling(pattern)


def _read_pays(given: object) -> int | str:
    if given is None:
        raise BadInput(f'pays must be a whole number up to {MAX_POINTS}, "{ALL}" or "{MATCHED}".')
    if isinstance(given, str):
        word = given.strip().lower()
        if word in (ALL, MATCHED):
            return word
    else:
        number = as_int(given)
        if number is not None and 0 <= number <= MAX_POINTS:
            return number
    raise BadInput(f'pays must be a whole number up to {MAX_POINTS}, "{ALL}" or "{MATCHED}", not {quoted(given)}.')


def _read_served(given: object) -> int | str:
    if isinstance(given, str) and given.strip().lower() == WINS:
        return WINS
    number = as_int(given)
    if number is None or not 0 <= number <= MAX_POINTS:
        raise BadInput(f'served must be a whole number up to {MAX_POINTS} or "{WINS}", not {quoted(given)}.')
    return number


def read_labels(given: object, inherited: Mapping[str, str], names: Sequence[str]) -> Labels:
    """Return the labels that differ from the usual ones, in the order of the card's `names`.

    The given labels add to those that are inherited from a base rule set. An inherited label is dropped if its box
    is not on this card.
    """
    if not isinstance(given, Mapping):
        raise BadInput(f'labels must be a table, [labels], of lines such as chance = "Luck", not {quoted(given)}.')
    labels = dict(inherited)
    for key, value in given.items():
        name = _standard_name(str(key))
        if name not in names:
            refusal = f"labels: {unknown_name_message('box', name, names)}"
            if isinstance(value, str):
                raise BadInput(refusal)
            raise BadInput(f"{refusal} {_MISPLACED_KEY_ADVICE}")
        labels[name] = _read_label(name, value)
    return tuple((name, labels[name]) for name in names if name in labels and labels[name] != usual_label(name))


def _read_label(name: str, given: object) -> str:
    label = unicodedata.normalize("NFC", " ".join(given.split())) if isinstance(given, str) else ""
    if not 1 <= len(label) <= _MAX_NAME_LENGTH or any(map(is_control, label)) or visible_name(label) != label:
        raise BadInput(
            f"labels: {name} takes 1 to {_MAX_NAME_LENGTH} characters that can be seen, not {quoted(given)}."
        )
    return label


@functools.lru_cache(maxsize=16)
def check_card(lower: tuple[Box, ...], labels: Labels, dice: int) -> None:
    """Check that every box can be filled with this many dice, and can be told from the others at a prompt."""
    for box in lower:
        fewest_dice = min(map(len, box.needs), default=0)
        if fewest_dice > dice:
            raise BadInput(f"Box {quoted(box.name)} can never fit: it takes {fewest_dice} dice, and dice = {dice}.")

    owners: dict[str, str] = {}  # This maps each folded name or label to the box that goes by it.
    for name in box_names(lower):
        owner = owners.get(folded(name))
        if owner in UPPER:
            raise BadInput(f"The name {quoted(name)} is used twice. The six upper boxes are always there.")
        if owner is not None:
            raise BadInput(f"The name {quoted(name)} is used twice.")
        owners[folded(name)] = name

    for name, label in labels:
        # A label that is all punctuation folds to nothing, so it is compared as it stands.
        owner = owners.setdefault(folded(label) or label, name)
        if owner != name:
            raise BadInput(f"labels: {quoted(label)} is used twice, for {owner} and {name}.")
