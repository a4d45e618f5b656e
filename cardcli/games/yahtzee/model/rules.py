"""This module defines a Yahtzee rule set: its keys, the checks across them, and what follows from them."""

import functools
from dataclasses import dataclass, field
from typing import Self

from cardcli.core import rules
from cardcli.core.rules import RuleValues, ShippedFileReader, key, nested_key
from cardcli.drawing.words import quoted
from cardcli.errors import BadInput
from cardcli.games.yahtzee import DECLARATION
from cardcli.games.yahtzee.model import card_reader, explanation
from cardcli.games.yahtzee.model.card import MAX_BOXES, MAX_POINTS, Box, box_names, usual_label
from cardcli.games.yahtzee.model.patterns import FACES, as_bits

_BUILT_IN_CARDS = ("yahtzee", "yatzy", "yacht", "maxi", "generala")
_ABOUT_BOXES = """The lower card, in place of scoring's. The six upper boxes are always there.
name: as in moves and JSON.
needs: a pattern, or a list of them; left out, any dice. Each character takes one die. A digit is that face,
  a letter is any face, and different letters are different faces.
pays: a number, "all" (the sum of the dice) or "matched" (of those that the pattern takes).
plus: points added when it fits.
served: points added when it fits on a turn's first roll, or "wins" if that wins the game at once."""


@functools.cache
def _built_in_card(scoring: str, shipped: ShippedFileReader) -> tuple[Box, ...]:
    """Return the lower card that a value of `scoring` stands for, from its file in `cards/`."""
    return card_reader.read_lower(shipped(f"cards/{scoring}")["boxes"])


def _name_of_built_in_card(lower: tuple[Box, ...], shipped: ShippedFileReader) -> str | None:
    """Return the value of `scoring` that stands for exactly these boxes, if there is one."""
    for scoring in _BUILT_IN_CARDS:
        if lower == _built_in_card(scoring, shipped):
            return scoring
    return None


def _points_for_straight(box: Box) -> int:
    """Return what a box for straights pays for the last straight that it lists."""
    dice = tuple(map(int, box.needs[-1]))
    return box.points(as_bits(dice), sum(dice))


@dataclass(frozen=True)
class Rules(rules.Rules):
    """A Rules is a checked rule set for Yahtzee. The text in each `key` tells players what that key means.

    The lower card is every box but the six from ones to sixes. The table is all the players together. A base is the
    rule set that a file starts from, and `shipped` reads a rule file that comes with cardcli.
    """

    declaration = DECLARATION

    scoring: str = key("Which score card to use, unless you change the boxes below.", *_BUILT_IN_CARDS)
    turns: int | str = key("Turns for the whole table, or one for each box.", "card", numbers=range(4, 97))
    reroll: str = key("Which dice the second reroll may take.", "rerolled", "any")
    must_fit: bool = key("Refuse a box that would score 0. Needs a skip.", True, False)
    skip: str = key("What a skip costs, if there is one.", "spends-turn", "free", "never")
    bonus_at: int = key("The upper total that earns the bonus: up to 21 for each die.", numbers=range(1, 127))
    bonus: int = key("Points for the upper bonus.", numbers=range(1001))
    joker: str = key("What five of a kind may do once the Yahtzee box is filled.", "none", "forced", "free", "maximum")
    extra_bonus: int = key("Points for each further Yahtzee while that box holds 50.", numbers=range(1001))
    dice: int = key("How many dice are rolled.", numbers=range(5, 7), absent=5)
    rolls: int = key('Rolls in a turn. More than 3 need reroll = "any".', numbers=range(1, 6), absent=3)
    bank_rolls: bool = key('Keep unused rolls for later turns. Needs reroll = "any".', True, False, absent=False)
    order: str = key("Fill any open box, or only the first from the top.", "free", "forced", absent="free")
    labels: tuple[tuple[str, str], ...] = nested_key(
        "labels", "What to call boxes, on screen and at the prompt.", 'lines such as ones = "Aces"'
    )
    own_boxes: tuple[Box, ...] = nested_key(
        "boxes", _ABOUT_BOXES, f"1 to {MAX_BOXES} boxes, of up to {MAX_POINTS} points"
    )
    # This is the lower card in use: `own_boxes`, or else the card that `scoring` names.
    lower: tuple[Box, ...] = field(compare=False, repr=False, kw_only=True)

    @classmethod
    def from_values(cls, given: RuleValues, inherited: RuleValues, base: str, shipped: ShippedFileReader) -> Self:
        """Build the rules from the keys of a file or a record, laid over those inherited from its base."""
        values = {**inherited, **given}
        own_boxes: tuple[Box, ...] = ()
        if "boxes" in values:
            own_boxes = card_reader.read_lower(values.pop("boxes"))
            # A built-in card that is written out is still that card.
            if copied_card := _name_of_built_in_card(own_boxes, shipped):
                own_boxes = ()
                # A file may list the base's boxes unchanged and set another `scoring`. That `scoring` is then kept.
                if copied_card != inherited.get("scoring"):
                    values["scoring"] = copied_card

        if own_boxes:
            lower = own_boxes
        elif values["scoring"] in _BUILT_IN_CARDS:
            lower = _built_in_card(values["scoring"], shipped)
        else:
            lower = ()  # The checks will refuse this value of `scoring`.

        values["labels"] = ()
        if lower:
            given_labels = given.get("labels", {})
            values["labels"] = card_reader.read_labels(given_labels, inherited.get("labels", {}), box_names(lower))
        return cls(**values, own_boxes=own_boxes, lower=lower, base=base)

    def __post_init__(self) -> None:
        """Check each key alone, and then the keys that depend on one another."""
        super().__post_init__()
        if self.must_fit and self.skip == "never":
            raise BadInput(
                'must_fit = true needs a skip, for dice that fit nowhere. Set skip to "spends-turn" or "free",'
                " or must_fit to false."
            )
        if self.bank_rolls and self.reroll != "any":
            raise BadInput('bank_rolls needs reroll = "any".')
        if self.rolls > 3 and self.reroll != "any":
            raise BadInput(f'rolls = {self.rolls} needs reroll = "any".')
        highest_upper = sum(FACES) * self.dice
        if self.bonus_at > highest_upper:
            raise BadInput(f"bonus_at must be from 1 to {highest_upper} with {self.dice} dice, not {self.bonus_at}.")
        card_reader.check_card(self.lower, self.labels, self.dice)
        for box in self.lower:
            if box.served_points and self.rolls == 1:
                raise BadInput(f"Box {quoted(box.name)}: with rolls = 1 every roll is served. Use plus for served.")
        if not self.suits_jokers:
            self._refuse_jokers_and_extra_bonus()

    def _refuse_jokers_and_extra_bonus(self) -> None:
        demands = []
        if self.joker != "none":
            demands.append('joker must be "none"')
        if self.extra_bonus:
            demands.append("extra_bonus must be 0")
        if not demands:
            return

        demanded = " and ".join(demands)
        if self.own_boxes:
            raise BadInput(f"{demanded} with boxes of your own.")
        if self.scoring != "yahtzee":
            raise BadInput(f'{demanded} with scoring = "{self.scoring}".')
        raise BadInput(f"{demanded} with dice = {self.dice}.")

    def values(self) -> dict[str, object]:
        """Return each key and its value. The labels and the boxes are included only if there are any."""
        values = super().values()
        if self.labels:
            values["labels"] = dict(self.labels)
        if self.own_boxes:
            values["boxes"] = [box.as_table() for box in self.own_boxes]
        return values

    def values_for_file(self, base: Self) -> dict[str, object]:
        """Return the values for a file that starts from `base`, with the whole lower card written out."""
        # A box that only the base labels is listed too, or the file would inherit that label.
        labelled = dict(base.labels) | dict(self.labels)
        values = self.values()
        values["labels"] = {box: self.label(box) for box in self.boxes if box in labelled}
        values["boxes"] = [box.as_table() for box in self.lower]
        return values

    @functools.cached_property
    def boxes(self) -> tuple[str, ...]:
        """Return the names of all the boxes, upper and lower, in the card's order."""
        return box_names(self.lower)

    @functools.cached_property
    def places(self) -> tuple[int, ...]:
        """Return the positions of the dice, counted from 1."""
        return tuple(range(1, self.dice + 1))

    @functools.cached_property
    def plays_as_first_released(self) -> bool:
        """Tell whether the first release could play by these rules. Labels don't count, as they change no move."""
        values = {name: value for name, value in self.recorded().items() if name != "labels"}
        return DECLARATION.releases[0].accepts(values)

    @property
    def suits_jokers(self) -> bool:
        """Tell whether jokers and the extra bonus are allowed, which need the usual card and five dice."""
        return self.scoring == "yahtzee" and self.dice == 5 and not self.own_boxes

    @property
    def locks(self) -> bool:
        """Tell whether the dice kept at one reroll must stay at the next."""
        return self.reroll == "rerolled" and self.rolls > 2

    @functools.cached_property
    def served_boxes(self) -> dict[str, Box]:
        """Return, by name, the boxes in which it matters whether the dice came on a turn's first roll."""
        return {box.name: box for box in self.lower if box.served}

    @functools.cached_property
    def top_box(self) -> Box | None:
        """Return the Yahtzee box, by whatever name: the one for the most dice alike, if those are five or more."""
        candidates = [box for box in self.lower if box.alike >= 5]
        return max(candidates, key=lambda box: box.alike, default=None)

    @functools.cached_property
    def best_run(self) -> Box | None:
        """Return the straight that pays most, if the card has one. Of equals, return the last on the card."""
        straights = [box for box in reversed(self.lower) if box.is_run]
        return max(straights, key=_points_for_straight, default=None)

    def label(self, box: str) -> str:
        """Return what a score card shows for the box: its label, or else its name as a heading."""
        return dict(self.labels).get(box) or usual_label(box)

    @property
    def yahtzee_label(self) -> str:
        """Return what a card with jokers or extra bonuses calls five of a kind, such as Yahtzee or Kniffel."""
        return self.label("yahtzee")

    def called(self, box: str) -> str:
        """Return what a sentence calls the box: its label, or else its name."""
        return dict(self.labels).get(box, box)

    def turns_each(self, players: int) -> int:
        """Return how many turns each player gets. A lone player gets half of the table's, as at a table of two."""
        if isinstance(self.turns, int):
            return self.turns // max(2, players)
        return len(self.boxes)

    def explain(self) -> list[str]:
        """Return the rules in words, a paragraph to an item. The indented items list the lower boxes."""
        labels = dict(self.labels)
        paragraphs = [self._explain_turn(), explanation.upper_card(labels, self.bonus_at, self.bonus)]
        for box in self.lower:
            paragraphs.append(explanation.lower_box(box, labels))
        if self.joker != "none":
            paragraphs.append(explanation.jokers(self.joker, self.yahtzee_label))
        if self.extra_bonus:
            paragraphs.append(explanation.further_yahtzees(self.extra_bonus, self.yahtzee_label))
        paragraphs.append(explanation.ending(self.turns, self.turns_each))
        return paragraphs

    def _explain_turn(self) -> str:
        sentences = [explanation.rolling(self.dice, self.rolls, self.reroll)]
        if self.bank_rolls:
            sentences.append(explanation.banking())
        sentences.append(explanation.filling(self.rolls, self.must_fit, self.order))
        sentences.append(explanation.skipping(self.skip, self.dice))
        return " ".join(sentences)
