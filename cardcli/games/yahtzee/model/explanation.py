"""Any Yahtzee rule set in words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardcli.drawing.words import listing
from cardcli.games.yahtzee.model import patterns
from cardcli.games.yahtzee.model.card import ALL, UPPER, Box

if TYPE_CHECKING:
    from cardcli.games.yahtzee.model.rules import Rules

_SKIPS = {
    "spends-turn": "A skip scores nothing and spends the turn.",
    "free": "A skip is free: you start the turn again with {} new dice.",
    "never": "There is no skipping.",
}
_JOKERS = {
    "forced": "It must go in that upper box if open; else in an open lower box; else as 0 in an upper box.",
    "free": "It may go in any open box.",
}


def paragraphs(rules: Rules) -> list[str]:
    return [_turn(rules), _upper(rules), *(_box(rules, box) for box in rules.lower), *_jokers(rules), _ending(rules)]


def _turn(rules: Rules) -> str:
    dice = patterns.NUMBERS[rules.dice]
    second = "any dice" if rules.reroll == "any" else "only dice that you have just rerolled"
    rerolls = {
        1: ", once.",
        2: ", and reroll any of them once.",
        3: f", and reroll any of them. A second reroll may take {second}.",
    }
    fit = "A box that would score 0 is refused." if rules.must_fit else "Any open box may take a 0."
    sentences = [
        f"Roll {dice} dice" + rerolls.get(rules.rolls, f", and reroll any of them up to {rules.rolls - 1} times."),
        "Rolls that you don't use are banked for your later turns." * rules.bank_rolls,
        f"{'After any roll you may' if rules.rolls > 1 else 'Then'} fill an open box.",
        fit,
        _SKIPS[rules.skip].format(dice),
    ]
    return " ".join(filter(None, sentences))


def _named(rules: Rules, box: str) -> str:
    return rules.label(box) + f" ({box})" * (rules.called(box) != box)


def _upper(rules: Rules) -> str:
    boxes = listing(map(rules.label, UPPER)) if dict(rules.labels).keys() & UPPER else "Ones to sixes"
    bonus = f"a bonus of {rules.bonus}" if rules.bonus else "no bonus"
    return (
        f"{boxes} pay the sum of that face, and a total of {rules.bonus_at} there earns {bonus}. The other boxes pay:"
    )


def _box(rules: Rules, box: Box) -> str:
    pays = box.pays if isinstance(box.pays, int) else f"the sum of {'all the' if box.pays == ALL else 'those'} dice"
    needs = listing(map(patterns.in_words, box.needs), "or") if box.needs else "any dice"
    return f"  {_named(rules, box.name)}: for {needs}, {pays}{f' plus {box.plus}' * bool(box.plus)}."


def _jokers(rules: Rules) -> list[str]:
    told = []
    if rules.joker != "none":
        told.append(
            "Five of a kind is a joker once the Yahtzee box is filled. If the upper box of its face is"
            f" filled too, it counts as a full house or either straight. {_JOKERS[rules.joker]}"
        )
    if rules.extra_bonus:
        told.append(f"While the Yahtzee box holds 50, each further Yahtzee adds {rules.extra_bonus}.")
    return told


def _ending(rules: Rules) -> str:
    turns = f"Each player has {len(rules.boxes)} turns, one for each box."
    if rules.turns != "card":
        turns = "The table shares {} turns: {} each for one or two players, {} for three, {} for four, and so on."
        turns = turns.format(rules.turns, *map(rules.turns_each, (2, 3, 4)))
        turns += " A player with a full card is passed over."
    return f"{turns} The highest total wins."
