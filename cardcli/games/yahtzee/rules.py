"""The keys of a Yahtzee rule set."""

from dataclasses import dataclass

from cardcli.core import rules
from cardcli.core.rules import key
from cardcli.errors import BadInput
from cardcli.games.yahtzee import DECLARED

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
_KINDS = ("three-of-a-kind", "four-of-a-kind")
_STRAIGHTS = ("small-straight", "large-straight")
_BOXES = {
    "yahtzee": (*UPPER, *_KINDS, "full-house", *_STRAIGHTS, "yahtzee", "chance"),
    "yatzy": (*UPPER, "one-pair", "two-pairs", *_KINDS, *_STRAIGHTS, "full-house", "chance", "yatzy"),
}
_LOWER_WORDS = {
    "yahtzee": "Three of a kind, four of a kind and chance pay the sum of all the dice. A full house pays 25,"
    " a small straight (four in a row) 30, a large straight 40 and a Yahtzee 50.",
    "yatzy": "One pair, two pairs, three and four of a kind pay the sum of those dice; a full house and chance"
    " the sum of all. A small straight (12345) pays 15, a large straight (23456) 20 and a Yatzy 50.",
}
_SKIP_WORDS = {
    "spends-turn": "A skip scores nothing and spends the turn.",
    "free": "A skip is free: you start the turn again with five new dice.",
    "never": "There is no skipping.",
}
_JOKER_WORDS = {
    "none": "",
    "forced": "It must go in that upper box if open; else in an open lower box; else as 0 in an upper box.",
    "free": "It may go in any open box.",
}


@dataclass(frozen=True)
class Rules(rules.Rules):
    declared = DECLARED

    scoring: str = key("Which score card to use.", *_BOXES)
    turns: int | str = key("Turns for the whole table, or one for each box.", "card", numbers=range(4, 97))
    reroll: str = key("Which dice the second reroll may take.", "rerolled", "any")
    must_fit: bool = key("Refuse a box that would score 0. Needs a skip.", True, False)
    skip: str = key("What a skip costs, if there is one.", *_SKIP_WORDS)
    bonus_at: int = key("The upper total that earns the bonus.", numbers=range(1, 106))
    bonus: int = key("Points for the upper bonus.", numbers=range(1001))
    joker: str = key("Where five of a kind may go once the Yahtzee box is filled.", *_JOKER_WORDS)
    extra_bonus: int = key("Points for each further Yahtzee while that box holds 50.", numbers=range(1001))

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.must_fit and self.skip == "never":
            raise BadInput(
                'must_fit = true needs a skip, for dice that fit nowhere. Set skip to "spends-turn" or "free",'
                " or must_fit to false."
            )
        if self.scoring == "yatzy" and self.joker != "none":
            raise BadInput('joker must be "none" with scoring = "yatzy".')
        if self.scoring == "yatzy" and self.extra_bonus:
            raise BadInput('extra_bonus must be 0 with scoring = "yatzy".')

    @property
    def boxes(self) -> tuple[str, ...]:
        return _BOXES[self.scoring]

    def turns_each(self, players: int) -> int:
        """A lone player gets half of the table's turns, as at a table of two."""
        return self.turns // max(2, players) if isinstance(self.turns, int) else len(self.boxes)

    def explain(self) -> list[str]:
        second = "any dice" if self.reroll == "any" else "only dice that you have just rerolled"
        fit = "A box that would score 0 is refused." if self.must_fit else "Any open box may take a 0."
        turns = f"Each player has {len(self.boxes)} turns, one for each box."
        if self.turns != "card":
            shares = [self.turns_each(players) for players in (2, 3, 4)]
            turns = "The table shares {} turns: {} each for one or two players, {} for three, {} for four."
            turns = turns.format(self.turns, *shares) + " A player with a full card is passed over."
        paragraphs = [
            f"Roll five dice, and reroll any of them. A second reroll may take {second}."
            f" After any roll you may fill an open box. {fit} {_SKIP_WORDS[self.skip]}",
            f"Ones to sixes pay the sum of that face, and a total of {self.bonus_at} there earns a bonus of"
            f" {self.bonus}. {_LOWER_WORDS[self.scoring]}",
        ]
        if self.joker != "none":
            paragraphs.append(
                "Five of a kind is a joker once the Yahtzee box is filled. If the upper box of its face is"
                f" filled too, it counts as a full house or either straight. {_JOKER_WORDS[self.joker]}"
            )
        if self.extra_bonus:
            paragraphs.append(f"While the Yahtzee box holds 50, each further Yahtzee adds {self.extra_bonus}.")
        return [*paragraphs, f"{turns} The highest total wins."]
