"""This module holds the sentences that explain a Yahtzee rule set. `Rules.explain` puts them in order.

Most parameters are keys of a rule set, under the same names.
"""

from collections.abc import Callable, Mapping

from cardcli.drawing.words import join_list
from cardcli.games.yahtzee.model import patterns
from cardcli.games.yahtzee.model.card import ALL, UPPER, WINS, Box, usual_label

_WHAT_A_JOKER_COUNTS_AS = "If the upper box of its face is filled too, it counts as a full house or either straight."


def rolling(dice: int, rolls: int, reroll: str) -> str:
    """Say how many dice are rolled, and how they may be rerolled."""
    number = patterns.NUMBERS[dice]
    if rolls == 1:
        return f"Roll {number} dice, once."
    if rolls == 2:
        return f"Roll {number} dice, and reroll any of them once."
    if rolls > 3:
        return f"Roll {number} dice, and reroll any of them up to {rolls - 1} times."
    if reroll == "any":
        return f"Roll {number} dice, and reroll any of them. A second reroll may take any dice."
    return (
        f"Roll {number} dice, and reroll any of them. A second reroll may take only dice that you have just rerolled."
    )


def banking() -> str:
    """Say what becomes of unused rolls, under rules that bank them."""
    return "Rolls that you don't use are banked for your later turns."


def filling(rolls: int, must_fit: bool, order: str) -> str:
    """Say when a box is filled, which one, and whether it may take a 0."""
    when = "After any roll you may fill an open box." if rolls > 1 else "Then fill an open box."
    if order == "forced":
        when = f"{when} It must be the first open one, from the top of the card."
    zeros = "A box that would score 0 is refused." if must_fit else "Any open box may take a 0."
    return f"{when} {zeros}"


def skipping(skip: str, dice: int) -> str:
    """Say whether a player may skip, and what that costs."""
    if skip == "never":
        return "There is no skipping."
    if skip == "free":
        return f"A skip is free: you start the turn again with {patterns.NUMBERS[dice]} new dice."
    return "A skip scores nothing and spends the turn."


def upper_card(labels: Mapping[str, str], bonus_at: int, bonus: int) -> str:
    """Say what the upper boxes pay, and lead in to the list of the lower ones."""
    if any(box in labels for box in UPPER):
        boxes = join_list(labels.get(box, usual_label(box)) for box in UPPER)
    else:
        boxes = "Ones to sixes"
    reward = f"a bonus of {bonus}" if bonus else "no bonus"
    return f"{boxes} pay the sum of that face, and a total of {bonus_at} there earns {reward}. The other boxes pay:"


def lower_box(box: Box, labels: Mapping[str, str]) -> str:
    """Say what a lower box needs and pays, in a line that is indented as an item of a list."""
    title = _title(box.name, labels)
    needs = join_list(map(patterns.in_words, box.needs), "or") if box.needs else "any dice"
    if box.plus:
        line = f"  {title}: for {needs}, {_payment(box)} plus {box.plus}."
    else:
        line = f"  {title}: for {needs}, {_payment(box)}."
    if box.served == WINS:
        return f"{line} Served on the first roll, it wins the game at once."
    if box.served:
        return f"{line} Served on the first roll, {box.served} more."
    return line


def _title(name: str, labels: Mapping[str, str]) -> str:
    """Return a box's label, followed by its name if the label is something else."""
    if name not in labels:
        return usual_label(name)
    if labels[name] == name:
        return name
    return f"{labels[name]} ({name})"


def _payment(box: Box) -> str:
    if isinstance(box.pays, int):
        return str(box.pays)
    return "the sum of all the dice" if box.pays == ALL else "the sum of those dice"


def jokers(joker: str, yahtzee: str) -> str:
    """Say what a joker is and where it may go. `yahtzee` is the card's word for five of a kind, such as Kniffel."""
    if joker == "maximum":
        return f"While the {yahtzee} box holds 50, five of a kind may fill any open box with the most that it can pay."
    if joker == "forced":
        where = "It must go in that upper box if open; else in an open lower box; else as 0 in an upper box."
    else:
        where = "It may go in any open box."
    return f"Five of a kind is a joker once the {yahtzee} box is filled. {_WHAT_A_JOKER_COUNTS_AS} {where}"


def further_yahtzees(extra_bonus: int, yahtzee: str) -> str:
    """Say what a further Yahtzee earns, under rules that reward one. `yahtzee` is the card's word for it."""
    return f"While the {yahtzee} box holds 50, each further {yahtzee} adds {extra_bonus}."


def ending(turns: int | str, turns_each: Callable[[int], int]) -> str:
    """Say how long a game lasts, and who wins. `turns_each` gives one player's turns for a number of players."""
    if turns == "card":
        length = f"Each player has {turns_each(1)} turns, one for each box."
    else:
        length = (
            f"The table shares {turns} turns: {turns_each(2)} each for one or two players, {turns_each(3)} for three,"
            f" {turns_each(4)} for four, and so on. A player with a full card is passed over."
        )
    return f"{length} The highest total wins."
