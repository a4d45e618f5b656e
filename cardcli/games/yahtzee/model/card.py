"""This module describes a blank score card: its boxes, and what they are called.

The upper card is the six boxes from ones to sixes, which every rule set has. The lower card is a list of `Box`es. A
box has a name, which moves and records use, and it may have a label, which is shown to people in place of the name.
"""

import re
import unicodedata
from typing import NamedTuple

from cardcli.core import lists
from cardcli.games.yahtzee.model import patterns

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
MAX_BOXES = 14  # This limits the lower card only.
MAX_POINTS = 1000

# In place of a number, a box may pay the sum of all the dice, or of those that its pattern takes.
ALL = "all"
MATCHED = "matched"

# Dice are served if they came on a turn's first roll. In place of added points, a served box may win the game at once.
WINS = "wins"

Labels = tuple[tuple[str, str], ...]  # Each pair is a box's name and its label.

_ANY_DICE = ("",)  # The empty pattern takes no die, so every roll fits it.


class Box(NamedTuple):
    """A Box is a box of the lower card: the dice that it needs, and what it pays for them."""

    name: str
    needs: tuple[str, ...]  # The dice must fit one of these patterns, such as "aaabb" or "1234", if there are any.
    pays: int | str  # This is a number of points, ALL or MATCHED.
    plus: int = 0  # These points are added whenever the dice fit.
    served: int | str = 0  # This is WINS, or the points that are added if the dice fit on a turn's first roll.

    def points(self, bits: int, total: int) -> int:
        """Return what a roll pays here, given its `patterns.as_bits` and its sum."""
        for handful in patterns.handfuls_that_fit(self.needs or _ANY_DICE):
            if handful.bits & bits == handful.bits:
                return self.plus + self._base_points(total, matched_total=handful.total)
        return 0

    def _base_points(self, total: int, matched_total: int) -> int:
        if isinstance(self.pays, int):
            return self.pays
        return total if self.pays == ALL else matched_total

    @property
    def served_points(self) -> int:
        """Return the points that are added if the dice fit on a turn's first roll."""
        return self.served if isinstance(self.served, int) else 0

    @property
    def takes_a_run(self) -> bool:
        """Tell whether some straight fits the box, whatever else does."""
        return any(map(patterns.is_run, self.needs))

    @property
    def is_run(self) -> bool:
        """Tell whether the box takes only straights."""
        return bool(self.needs) and all(map(patterns.is_run, self.needs))

    @property
    def alike(self) -> int:
        """Return how many dice of one face the box needs, if it needs nothing else. For any other box, return 0."""
        if set("".join(self.needs)) != {"a"}:
            return 0
        return min(map(len, self.needs))

    def as_table(self) -> dict[str, object]:
        """Return the box as the TOML table of a rule file or a record, without the keys that are empty or 0."""
        table: dict[str, object] = {"name": self.name}
        if len(self.needs) == 1:
            table["needs"] = self.needs[0]
        elif self.needs:
            table["needs"] = list(self.needs)
        table["pays"] = self.pays
        if self.plus:
            table["plus"] = self.plus
        if self.served:
            table["served"] = self.served
        return table


def takes_any_dice(box: Box) -> bool:
    """Tell whether every roll fits the box, as every roll fits Chance."""
    return not box.needs


def box_names(lower: tuple[Box, ...]) -> tuple[str, ...]:
    """Return the names of all the boxes of a card that has this lower card, from top to bottom."""
    return (*UPPER, *(box.name for box in lower))


def usual_label(name: str) -> str:
    """Return what a score card shows for a box that has no label of its own, such as `Full house`."""
    return name.replace("-", " ").capitalize()


def plain_words(text: str) -> list[str]:
    """Return the words of a name in lower case, without accents or punctuation."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    unaccented = re.sub("[\u0300-\u036f]", "", decomposed)
    return lists.split_list(re.sub("[-_.:►]", " ", unaccented))


def folded(text: str) -> str:
    """Return a name's plain words run together. Two names that fold alike can't be told apart at a prompt."""
    return "".join(plain_words(text))
