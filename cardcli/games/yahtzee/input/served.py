"""This module reads whether real dice were served, which means that they came on a turn's first roll.

Some boxes then pay more, or win the game. People who roll real dice often type only the last roll, or no dice at all,
so they may add a word: `straight served`, or `straight not served`. Points can imply it: if a straight pays 20, and 5
more when served, then `straight 25` was served.
"""

import re

from cardcli.errors import BadInput
from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.state import Position, awaits_first_dice

_SERVED_SUFFIX = re.compile(r"(?P<entry>.+?),? (?P<negation>un|not )?served")


def split_off_served(rules: Rules, text: str) -> tuple[str, bool | None]:
    """Return an entry without its suffix, and True for `served`, False for `not served`, or None for no suffix."""
    match = _SERVED_SUFFIX.fullmatch(text)
    if not match or not rules.served_boxes:
        return text, None
    return match["entry"], match["negation"] is None


def is_serving_unknown(position: Position, box: str) -> bool:
    """Tell whether serving matters in this box, and the rolls that were typed don't settle it."""
    if not position.real_dice or box not in position.rules.served_boxes:
        return False
    if awaits_first_dice(position):
        return True
    # The only roll that was typed may really have been the turn's last.
    return position.roll == 1 and position.rules.rolls > 1 and bool(position.pays.get(box))


def move_with_serving(position: Position, box: str, points: int | None, is_served: bool | None) -> str:
    """Return the move that fills a box where `is_serving_unknown`. Raise BadInput if the entry can't be right."""
    if awaits_first_dice(position):
        return _move_without_dice(position, box, points, is_served)

    rules = position.rules
    if_served = position.pays[box]
    if_not = scoring.points(rules, position.dice)[box]
    if is_served is None:
        is_served = points in (None, if_served)
    paid = if_served if is_served else if_not
    if points not in (None, paid):
        raise BadInput(f"These dice pay {paid} in {rules.called(box)}, not {points}.")
    makes_a_difference = if_served != if_not or box in position.winning_boxes
    if is_served or not makes_a_difference:
        return f"score {box}"
    return f"score {box} unserved"


def _move_without_dice(position: Position, box: str, points: int | None, is_served: bool | None) -> str:
    rules = position.rules
    if rules.rolls == 1:
        is_served = True
    if is_served is not None:
        amounts = _amounts(rules, box, is_served)
        if points is None and len(amounts) == 1:
            points = amounts[0]
        if points and points not in amounts:
            when = "when served" if is_served else "after a reroll"
            raise BadInput(f"No dice pay {points} in {rules.called(box)} {when}.")

    if points is None:
        return f"score {box}"
    if points and is_served and scoring.wins_if_served(rules, box) and position.has_rivals:
        return f"score {box} {points} served"
    return f"score {box} {points}"


def _amounts(rules: Rules, box: str, is_served: bool) -> list[int]:
    """Return the points above 0 that a box can pay, either for served dice or for others."""
    paid_by = scoring.served_points if is_served else scoring.points
    return sorted({paid_by(rules, dice)[box] for dice in scoring.all_rolls(rules.dice)} - {0})
