"""This module prints the chance to fit each box, or the sheet of first rolls, for `cardcli odds yahtzee`."""

from collections.abc import Sequence
from typing import NamedTuple

from cardcli.cli.actions.chosen_rules import load_chosen_rules
from cardcli.cli.screens import output
from cardcli.core import rule_names
from cardcli.drawing.words import counted, percent
from cardcli.errors import BadInput
from cardcli.games.yahtzee.coach import box_odds
from cardcli.games.yahtzee.input.boxes import read_boxes
from cardcli.games.yahtzee.input.position_from_options import checked_rolls_left, read_position
from cardcli.games.yahtzee.input.typed_dice import read_dice, read_faces
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.dice import spaced
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import ScoreCard
from cardcli.games.yahtzee.solver import fitting

_PAGE_WIDTH = 80


class OddsOptions(NamedTuple):
    """OddsOptions holds the argument and the options of `cardcli odds yahtzee`."""

    dice: Sequence[str]
    rules: str | None
    rolls_left: int | None
    held: str
    boxes: Sequence[str]
    openings: bool
    as_json: bool


def show_odds(options: OddsOptions) -> None:
    """Print the odds that the options ask for."""
    rules = load_chosen_rules(Rules, options.rules)
    if options.openings:
        _show_openings(rules, options)
        return
    boxes = read_boxes(rules, ",".join(options.boxes)) or list(rules.boxes)
    if options.dice:
        _show_odds_from_dice(rules, boxes, options)
    else:
        _show_odds_over_a_turn(rules, boxes, options)


def _show_odds_over_a_turn(rules: Rules, boxes: list[str], options: OddsOptions) -> None:
    if options.held:
        raise BadInput("--held says which of the dice were kept, so give the dice too.")
    rerolls = checked_rolls_left(rules, options.rolls_left)
    chances = fitting.over_a_turn(rules, boxes, filled={}, rerolls=rerolls)
    if options.as_json:
        output.say_json({"boxes": {box: box_odds.as_data(chances[box], keep=None) for box in boxes}})
        return
    title = f"{rule_names.heading(rules)}: the best chance in a turn of {counted(rerolls + 1, 'roll')}"
    rows = [(rules.label(box), percent(chances[box], exact=True)) for box in boxes]
    _print_table(title, ("Box", "Chance"), rows, boxes)


def _show_odds_from_dice(rules: Rules, boxes: list[str], options: OddsOptions) -> None:
    dice = read_dice(" ".join(options.dice), rules.dice)
    held = read_faces(options.held, rules.dice)
    position = read_position(rules, ScoreCard(), dice, options.rolls_left, turns_left=None, held=held)
    fits = box_odds.fits_in(position, boxes)
    if options.as_json:
        output.say_json({"boxes": {box: box_odds.as_data(fit.chance, fit.keep) for box, fit in fits.items()}})
        return
    title = f"{rule_names.heading(rules)}: {spaced(dice)}, with {counted(position.rolls_left, 'reroll')} left"
    rows = [
        (rules.label(box), percent(fit.chance, exact=True), box_odds.what_to_do(rules, fit))
        for box, fit in fits.items()
    ]
    _print_table(title, ("Box", "Chance", "How"), rows, boxes)
    if rules.locks and position.rolls_left == 1 and not held:
        output.say("Under these rules kept dice stay kept. If you kept some, name them with --held.")


def _print_table(title: str, headings: Sequence[str], rows: Sequence[Sequence[str]], boxes: list[str]) -> None:
    from cardcli.cli.screens import columns  # This loads rich, which JSON does without.

    output.say(title, "")
    columns.say(headings, rows, numbers=["Chance"])
    if set(boxes) & set(UPPER):
        output.say("", box_odds.ABOUT_UPPER_BOXES)


def _show_openings(rules: Rules, options: OddsOptions) -> None:
    if options.dice or options.held or options.boxes or options.rolls_left is not None:
        raise BadInput("--openings covers every first roll, so it takes no dice, --rolls-left, --held or --box.")
    # The sheet needs NumPy and the solver's tables, which the other odds do without.
    from cardcli.cli.screens import progress_bars
    from cardcli.games.yahtzee.coach.openings import find_openings, sheet_lines

    any_dice = (1,) * rules.dice
    opening = read_position(rules, ScoreCard(), any_dice, rolls_left=None, turns_left=None, held=())
    openings = find_openings(opening, progress_bars.table_cache())
    if options.as_json:
        output.say_json(openings.as_data())
        return
    output.say(f"{rule_names.heading(rules)}: the best move at the first roll of a game")
    output.say(*sheet_lines(openings, min(output.width(), _PAGE_WIDTH)))
