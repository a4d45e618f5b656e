"""This module gives the plain odds of fitting each box, for `cardcli odds yahtzee` and for `odds` at a prompt.

Each chance assumes that the rest of the turn is played for that one box. They need none of the solver's tables.
"""

from collections.abc import Sequence

from cardcli.core.figures import Json
from cardcli.errors import IllegalMove
from cardcli.games.yahtzee.coach.move_words import how_often
from cardcli.games.yahtzee.input.boxes import read_box
from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.dice import digits
from cardcli.games.yahtzee.model.patterns import NUMBERS, Dice
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.state import Position, awaits_rerolled_dice, is_bet_due
from cardcli.games.yahtzee.solver import fitting
from cardcli.games.yahtzee.solver.fitting import Fit

ABOUT_UPPER_BOXES = f"An upper box fits with {NUMBERS[fitting.UPPER_DICE_TO_FIT]} or more of its number."

_JSON_DECIMALS = 6


def fits_in(position: Position, boxes: Sequence[str]) -> dict[str, Fit]:
    """Return the best way to fit each of these boxes, with the dice and the rerolls of a position."""
    locked_faces = tuple(position.dice[place - 1] for place in position.locked)
    filled = position.card.filled
    return fitting.from_dice(position.rules, boxes, filled, position.dice, position.rolls_left, locked_faces)


def as_data(chance: float, keep: Dice | None) -> Json:
    """Return one box's odds for JSON. `keep` is None if no dice have been rolled."""
    return {"chance": round(chance, _JSON_DECIMALS), "keep": None if keep is None else digits(keep)}


def what_to_do(rules: Rules, fit: Fit) -> str:
    """Say what to do for a box, as in `keep 234`."""
    if fit.chance == 0:
        return "out of reach"
    if len(fit.keep) == rules.dice:
        return "fits already"
    return f"keep {digits(fit.keep)}" if fit.keep else "reroll all"


def odds_at_prompt(position: Position, box_name: str) -> list[str]:
    """Give the chance of each box that can be filled in this turn, or only of the box that a player has named."""
    rules = position.rules
    filled = position.card.filled
    boxes = scoring.boxes_in_turn(rules, filled)
    if box_name:
        box = read_box(rules, box_name)
        if box not in boxes:
            raise IllegalMove(f"{rules.label(box)} can't be filled in this turn.")
        boxes = [box]
    if awaits_rerolled_dice(position):
        raise IllegalMove("Type the new dice first, and then ask.")

    if is_bet_due(position) or not position.dice:
        chances = fitting.over_a_turn(rules, boxes, filled, rerolls=position.rolls - 1)
        entries = [f"{rules.label(box)} {how_often(chance)}" for box, chance in chances.items()]
        lines = [f"In a whole turn: {', '.join(entries)}."]
    else:
        lines = _describe_fits(rules, fits_in(position, boxes))
    if set(boxes) & set(UPPER):
        lines.append(ABOUT_UPPER_BOXES)
    return lines


def _describe_fits(rules: Rules, fits: dict[str, Fit]) -> list[str]:
    """List the boxes that fit already. Then give a line to each keep, with the boxes that it is the best one for."""
    fitted = []
    entries_by_keep: dict[str, list[str]] = {}
    for box, fit in sorted(fits.items(), key=lambda item: -round(item[1].chance, _JSON_DECIMALS)):
        if fit.chance == 0:
            continue
        if len(fit.keep) == rules.dice:
            fitted.append(rules.label(box))
        else:
            entries = entries_by_keep.setdefault(what_to_do(rules, fit), [])
            entries.append(f"{rules.label(box)} {how_often(fit.chance)}")

    lines = []
    if fitted:
        lines.append(f"These dice fit: {', '.join(fitted)}.")
    for keep, entries in entries_by_keep.items():
        lines.append(f"{keep.capitalize()}: {', '.join(entries)}.")
    if not lines:
        lines.append(f"Out of reach in this turn: {', '.join(rules.label(box) for box in fits)}.")
    return lines
