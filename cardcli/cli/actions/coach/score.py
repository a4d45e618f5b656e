"""This module shows what a roll of Yahtzee dice pays in each box of the score card, for `cardcli score`."""

from collections.abc import Sequence

from cardcli.cli.actions.chosen_rules import load_chosen_rules
from cardcli.cli.screens import output
from cardcli.games.yahtzee.input.typed_dice import read_dice
from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.rules import Rules


def show_points(dice_words: Sequence[str], rules_source: str | None, as_json: bool) -> None:
    """Print the points that the dice would score in each box."""
    rules = load_chosen_rules(Rules, rules_source)
    dice = read_dice(" ".join(dice_words), rules.dice)
    points_by_box = scoring.points(rules, dice)
    if as_json:
        output.say_json({"boxes": points_by_box})
        return

    from cardcli.cli.screens import columns  # This loads rich, which JSON does without.

    rows = [(rules.called(box), points) for box, points in points_by_box.items()]
    columns.say(("Box", "Points"), rows, numbers=["Points"])
