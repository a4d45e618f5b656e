"""The keys of a Yahtzee rule set."""

import functools
from dataclasses import dataclass, field
from typing import Self

from cardcli.core import rules
from cardcli.core.rules import Shipped, Values, key, nested_key
from cardcli.errors import BadInput
from cardcli.games.yahtzee import DECLARED
from cardcli.games.yahtzee.model import card, explanation
from cardcli.games.yahtzee.model.card import MAX_BOXES, MAX_POINTS, UPPER, Box
from cardcli.games.yahtzee.model.patterns import FACES, as_bits

_CARDS = ("yahtzee", "yatzy", "yacht", "maxi")
_ABOUT_BOXES = """The lower card, in place of scoring's. The six upper boxes are always there.
name: as in moves and JSON.
needs: a pattern, or a list of them; left out, any dice. Each character takes one die. A digit is that face,
  a letter is any face, and different letters are different faces.
pays: a number, "all" (the sum of the dice) or "matched" (of those that the pattern takes).
plus: points added when it fits."""


@functools.cache
def _built_in(scoring: str, shipped: Shipped) -> tuple[Box, ...]:
    return card.read_lower(shipped(f"cards/{scoring}")["boxes"])


@dataclass(frozen=True)
class Rules(rules.Rules):
    declared = DECLARED

    scoring: str = key("Which score card to use, unless you change the boxes below.", *_CARDS)
    turns: int | str = key("Turns for the whole table, or one for each box.", "card", numbers=range(4, 97))
    reroll: str = key("Which dice the second reroll may take.", "rerolled", "any")
    must_fit: bool = key("Refuse a box that would score 0. Needs a skip.", True, False)
    skip: str = key("What a skip costs, if there is one.", "spends-turn", "free", "never")
    bonus_at: int = key("The upper total that earns the bonus: up to 21 for each die.", numbers=range(1, 127))
    bonus: int = key("Points for the upper bonus.", numbers=range(1001))
    joker: str = key("Where five of a kind may go once the Yahtzee box is filled.", "none", "forced", "free")
    extra_bonus: int = key("Points for each further Yahtzee while that box holds 50.", numbers=range(1001))
    dice: int = key("How many dice are rolled.", numbers=range(5, 7), absent=5)
    rolls: int = key('Rolls in a turn. More than 3 need reroll = "any".', numbers=range(1, 6), absent=3)
    bank_rolls: bool = key('Keep unused rolls for later turns. Needs reroll = "any".', True, False, absent=False)
    labels: tuple[tuple[str, str], ...] = nested_key(
        "labels", "What to call boxes, on screen and at the prompt.", 'lines such as ones = "Aces"'
    )
    own_boxes: tuple[Box, ...] = nested_key(
        "boxes", _ABOUT_BOXES, f"1 to {MAX_BOXES} boxes, of up to {MAX_POINTS} points"
    )
    # The lower card in use: `own_boxes`, or else that of `scoring`.
    lower: tuple[Box, ...] = field(compare=False, repr=False, kw_only=True)

    @classmethod
    def of(cls, given: Values, inherited: Values, base: str, shipped: Shipped) -> Self:
        values = {**inherited, **given}
        own = card.read_lower(values.pop("boxes")) if "boxes" in values else ()
        # A built-in card that is written out is still that card. If it is the base's, `scoring` may have been changed.
        if copied := next((scoring for scoring in _CARDS if own and own == _built_in(scoring, shipped)), None):
            own, values["scoring"] = (), values["scoring"] if copied == inherited.get("scoring") else copied
        lower = own or (_built_in(values["scoring"], shipped) if values["scoring"] in _CARDS else ())
        names = (*UPPER, *(box.name for box in lower))
        values["labels"] = (
            card.read_labels(given.get("labels", {}), inherited.get("labels", {}), names) if lower else ()
        )
        return cls(**values, own_boxes=own, lower=lower, base=base)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.must_fit and self.skip == "never":
            raise BadInput(
                'must_fit = true needs a skip, for dice that fit nowhere. Set skip to "spends-turn" or "free",'
                " or must_fit to false."
            )
        if self.reroll != "any" and (self.bank_rolls or self.rolls > 3):
            raise BadInput(f'{"bank_rolls" if self.bank_rolls else f"rolls = {self.rolls}"} needs reroll = "any".')
        if self.bonus_at > (most := sum(FACES) * self.dice):
            raise BadInput(f"bonus_at must be from 1 to {most} with {self.dice} dice, not {self.bonus_at}.")
        card.check(self.lower, self.labels, self.dice)
        wrong = {'joker must be "none"': self.joker != "none", "extra_bonus must be 0": self.extra_bonus}
        needless = [fault for fault in wrong if wrong[fault]]
        if needless and not self.suits_jokers:
            cause = f'scoring = "{self.scoring}"' if self.scoring != "yahtzee" else f"dice = {self.dice}"
            raise BadInput(f"{' and '.join(needless)} with {'boxes of your own' if self.own_boxes else cause}.")

    def values(self) -> dict[str, object]:
        nested = {"labels": dict(self.labels), "boxes": [box.written() for box in self.own_boxes]}
        return super().values() | {name: value for name, value in nested.items() if value}

    def spelled_out(self, base: Self) -> dict[str, object]:
        labelled = {**dict(base.labels), **dict(self.labels)}
        labels = {box: self.label(box) for box in self.boxes if box in labelled}
        return self.values() | {"labels": labels, "boxes": [box.written() for box in self.lower]}

    @functools.cached_property
    def boxes(self) -> tuple[str, ...]:
        return (*UPPER, *(box.name for box in self.lower))

    @functools.cached_property
    def places(self) -> tuple[int, ...]:
        return tuple(range(1, self.dice + 1))

    @functools.cached_property
    def plays_as_first_released(self) -> bool:
        return DECLARED.releases[0].knows({name: value for name, value in self.recorded().items() if name != "labels"})

    @property
    def suits_jokers(self) -> bool:
        return self.scoring == "yahtzee" and self.dice == 5 and not self.own_boxes

    @property
    def locks(self) -> bool:
        """Whether the dice kept at one reroll must stay at the next."""
        return self.reroll == "rerolled" and self.rolls > 2

    @functools.cached_property
    def top_box(self) -> Box | None:
        """The Yahtzee box, by whatever name: the one for the most dice alike, if those are five or more."""
        return max((box for box in self.lower if box.alike >= 5), key=lambda box: box.alike, default=None)

    @functools.cached_property
    def best_run(self) -> Box | None:
        """The straight that pays most."""
        runs = {box: tuple(map(int, box.needs[-1])) for box in reversed(self.lower) if box.is_run}
        return max(runs, key=lambda box: box.points(as_bits(runs[box]), sum(runs[box])), default=None)

    def label(self, box: str) -> str:
        """For a score card."""
        return dict(self.labels).get(box) or card.usual_label(box)

    def called(self, box: str) -> str:
        """For a sentence."""
        return dict(self.labels).get(box, box)

    def turns_each(self, players: int) -> int:
        """A lone player gets half of the table's turns, as at a table of two."""
        return self.turns // max(2, players) if isinstance(self.turns, int) else len(self.boxes)

    def explain(self) -> list[str]:
        return explanation.paragraphs(self)
