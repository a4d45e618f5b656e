"""This module completes a list of Yahtzee boxes, for Tab after `--used` or `--box`."""

from cardcli.cli.actions.chosen_rules import load_chosen_rules
from cardcli.errors import BadInput
from cardcli.games.yahtzee.input.boxes import read_boxes
from cardcli.games.yahtzee.model.rules import Rules


def longer_box_lists(typed: str, rules_source: str | None) -> list[str]:
    """Return what is typed up to its last comma, followed in turn by each box that it doesn't name yet."""
    earlier_boxes, comma, _unfinished_box = typed.rpartition(",")
    try:
        rules = load_chosen_rules(Rules, rules_source)
        used = read_boxes(rules, earlier_boxes)
    except BadInput:
        return []
    return [earlier_boxes + comma + box for box in rules.boxes if box not in used]
