"""A score card as data: its boxes and their labels, read from a rule file and checked."""

import functools
import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardcli.core import lists
from cardcli.core.names import legible
from cardcli.core.options import check_number, whole
from cardcli.drawing.words import is_control, quoted, unknown
from cardcli.errors import BadInput
from cardcli.games.yahtzee.model import patterns

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
MAX_BOXES, MAX_POINTS = 14, 1000
ALL, MATCHED = "all", "matched"

_MAX_NAME = 24
_MAX_PATTERNS = 252  # as many as there are rolls of five dice; a full card of them still fits a record's line
_KEYS = ("name", "needs", "pays", "plus")
_ABOVE = "The keys of the whole game go above the first [heading]."

Labels = tuple[tuple[str, str], ...]


class Box(NamedTuple):
    """A box of the lower card."""

    name: str
    needs: tuple[str, ...]  # any one of these patterns; with none, any dice
    pays: int | str
    plus: int = 0

    def points(self, bits: int, total: int) -> int:
        """What dice with these bits and this sum pay here."""
        for matched, needed in patterns.fits(self.needs or ("",)):
            if not needed & ~bits:
                return self.plus + (self.pays if isinstance(self.pays, int) else total if self.pays == ALL else matched)
        return 0

    @property
    def is_run(self) -> bool:
        return bool(self.needs) and all(map(patterns.is_run, self.needs))

    @property
    def alike(self) -> int:
        """How many dice of one face it needs, if that is all."""
        return min(map(len, self.needs), default=0) if set("".join(self.needs)) == {"a"} else 0

    def written(self) -> dict[str, object]:
        needs = self.needs[0] if len(self.needs) == 1 else list(self.needs)
        values = dict(zip(_KEYS, (self.name, needs, self.pays, self.plus), strict=True))
        return {key: value for key, value in values.items() if value or key == "pays"}


def usual_label(name: str) -> str:
    return name.replace("-", " ").capitalize()


def words(text: str) -> list[str]:
    """A name's words, however they are cased, accented or parted."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return lists.items(re.sub("[-_.:►]", " ", plain))


def folded(text: str) -> str:
    """Two names that fold alike can't be told apart at a prompt."""
    return "".join(words(text))


def _name(text: str) -> str:
    return "-".join(unicodedata.normalize("NFC", text.lower()).replace("_", " ").split())


def read_lower(given: object) -> tuple[Box, ...]:
    if not isinstance(given, list | tuple) or not all(isinstance(each, Mapping) for each in given):
        raise BadInput(f"boxes must be tables, each under a line [[boxes]], not {quoted(given)}.")
    if not 1 <= len(given) <= MAX_BOXES:
        raise BadInput(f"boxes must be 1 to {MAX_BOXES}, besides the six upper ones, not {len(given):,}.")
    return tuple(_read_box(number, each) for number, each in enumerate(given, 1))


def _read_box(number: int, given: Mapping[object, object]) -> Box:
    typed = given.get("name")
    name = _name(typed) if isinstance(typed, str) else ""
    try:
        if stray := [key for key in given if key not in _KEYS]:
            advice = "Labels go in a table of their own, [labels]." if stray[0] == "label" else _ABOVE
            raise BadInput(f"{unknown('key', str(stray[0]), _KEYS)} {advice}")
        if not name:
            raise BadInput('It needs a name, such as name = "full-house".')
        if len(name) > _MAX_NAME or not re.fullmatch(r"[^\W_]+(-[^\W_]+)*", name) or not folded(name):
            raise BadInput(f"A name is up to {_MAX_NAME} letters, digits and dashes. A label may have other signs.")
        needs, plus = _needs(given.get("needs")), check_number("plus", given.get("plus", 0), 0, MAX_POINTS)
        return Box(name, needs, _pays(given.get("pays"), needs, plus), plus)
    except BadInput as error:
        raise BadInput(f"Box {quoted(name) if name else number}: {error}") from None


def _needs(given: object) -> tuple[str, ...]:
    if given is None:
        return ()
    listed = given if isinstance(given, list | tuple) else [given]
    if not 1 <= len(listed) <= _MAX_PATTERNS:
        raise BadInput(f"needs must list 1 to {_MAX_PATTERNS} patterns. For any dice, leave it out.")
    texts = ["".join(each.lower().split()) if isinstance(each, str) else quoted(each) for each in listed]
    for each, text in zip(listed, texts, strict=True):
        if not re.fullmatch("[a-z1-6]+" if isinstance(each, str) else "[1-6]+", text):
            raise BadInput(f'needs takes faces 1 to 6 and letters, as in "1234" or "aaabb", not {quoted(each)}.')
        if len(text) > len(patterns.FACES):
            raise BadInput(f"{quoted(text)} can never fit: it takes {len(text)} dice.")
    return tuple(dict.fromkeys(map(patterns.normal, texts)))


def _pays(given: object, needs: Sequence[str], plus: int) -> int | str:
    pays = given.strip().lower() if isinstance(given, str) else whole(given)
    if pays is None or not (0 <= pays <= MAX_POINTS if isinstance(pays, int) else pays in (ALL, MATCHED)):
        fault = "" if given is None else f", not {quoted(given)}"
        raise BadInput(f'pays must be a whole number up to {MAX_POINTS}, "{ALL}" or "{MATCHED}"{fault}.')
    if pays == MATCHED and not needs:
        raise BadInput(f'pays = "{MATCHED}" counts the dice that a pattern takes. Give it needs, or pay "{ALL}".')
    if not pays and not plus:
        raise BadInput("It would never pay a point.")
    return pays


def read_labels(given: object, inherited: Mapping[str, str], names: Sequence[str]) -> Labels:
    """Those that differ from the usual, in the card's order. Inherited ones last as long as their boxes."""
    if not isinstance(given, Mapping):
        raise BadInput(f'labels must be a table, [labels], of lines such as chance = "Luck", not {quoted(given)}.')
    labels = dict(inherited)
    for key, text in given.items():
        if (name := _name(str(key))) not in names:
            raise BadInput(f"labels: {unknown('box', name, names)}" + f" {_ABOVE}" * (not isinstance(text, str)))
        label = unicodedata.normalize("NFC", " ".join(text.split())) if isinstance(text, str) else ""
        if not 0 < len(label) <= _MAX_NAME or any(map(is_control, label)) or legible(label) != label:
            raise BadInput(f"labels: {name} takes 1 to {_MAX_NAME} characters that can be seen, not {quoted(text)}.")
        labels[name] = label
    return tuple((name, labels[name]) for name in names if labels.get(name, usual_label(name)) != usual_label(name))


@functools.lru_cache(maxsize=16)
def check(lower: tuple[Box, ...], labels: Labels, dice: int) -> None:
    """Every box can be filled, and can be told from the others."""
    for box in lower:
        if (fewest := min(map(len, box.needs), default=0)) > dice:
            raise BadInput(f"Box {quoted(box.name)} can never fit: it takes {fewest} dice, and dice = {dice}.")
    owners: dict[str, str] = {}
    for name in (*UPPER, *(box.name for box in lower)):
        if folded(name) in owners:
            always = " The six upper boxes are always there." * (owners[folded(name)] in UPPER)
            raise BadInput(f"The name {quoted(name)} is used twice.{always}")
        owners[folded(name)] = name
    for name, label in labels:
        if (owner := owners.setdefault(folded(label) or label, name)) != name:
            raise BadInput(f"labels: {quoted(label)} is used twice, for {owner} and {name}.")
