"""This module ranks the moves in a position of Yahtzee, for `cardcli advise yahtzee`."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from cardcli.cli.actions.chosen_rules import load_chosen_rules
from cardcli.cli.screens import output, progress_bars
from cardcli.core.figures import Json
from cardcli.drawing.words import counted
from cardcli.errors import BadInput
from cardcli.games.yahtzee.coach import hints
from cardcli.games.yahtzee.coach.evaluation import in_units, shown_cost, to_two_places
from cardcli.games.yahtzee.coach.move_words import aim_in_words, move_name
from cardcli.games.yahtzee.input import position_from_options
from cardcli.games.yahtzee.input.boxes import read_boxes
from cardcli.games.yahtzee.input.typed_dice import read_dice, read_faces
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.state import Position, are_dice_due, is_bet_due

_MOVES_ON_A_TERMINAL = 6


class AdviceOptions(NamedTuple):
    """AdviceOptions holds the argument and the options of `cardcli advise yahtzee`."""

    dice: Sequence[str]
    rules: str | None
    rolls_left: int | None
    used: Sequence[str]
    upper: int
    yahtzee_scored: bool
    turns_left: int | None
    held: str
    need: int | None
    saved_game: str | None  # This is what `--from` names.
    lists_all: bool
    as_json: bool

    def describes_position(self) -> bool:
        """Tell whether anything is given that a saved game would also give."""
        describes_turn = self.dice or self.held or self.rolls_left is not None
        describes_card = self.used or self.upper or self.yahtzee_scored or self.turns_left
        return bool(self.rules or describes_turn or describes_card)


def show_advice(options: AdviceOptions) -> None:
    """Print the legal moves, best first, in the position that the options describe or that a saved game is in."""
    if options.saved_game is None:
        position = _described_position(options)
    elif options.describes_position():
        raise BadInput("--from gives the dice, the rules and the card. Of the other options, only --need goes with it.")
    else:
        position = _saved_position(options.saved_game)
    if options.need:
        position = position_from_options.with_points_needed(position, options.need)

    cache = progress_bars.table_cache()
    advice = hints.advice_as_data(position, cache)
    if options.as_json:
        output.say_json(advice)
    else:
        _print_advice(position, advice, options)
        output.say("", hints.reason_in_words(position, advice["options"][0]["move"], cache))


def _described_position(options: AdviceOptions) -> Position:
    if not options.dice:
        raise BadInput("Give the dice, such as 33456, or a saved game with --from.")
    rules = load_chosen_rules(Rules, options.rules)
    used_boxes = read_boxes(rules, ",".join(options.used))
    card = position_from_options.score_card(rules, used_boxes, options.upper, options.yahtzee_scored)
    dice = read_dice(" ".join(options.dice), rules.dice)
    held = read_faces(options.held, rules.dice)
    return position_from_options.read_position(rules, card, dice, options.rolls_left, options.turns_left, held)


def _saved_position(which: str) -> Position:
    """Return the position that a saved game is in. Refuse a game that has no move of the dice to make."""
    from cardcli.saves import store  # This loads sqlite3, which only `--from` needs.

    match = store.find(which, output.note, finished=False).match
    position = match.position
    if not isinstance(position, Position):
        raise BadInput(f"That is a game of {match.setup.declaration.title}, not of Yahtzee.")
    if position.over:
        raise BadInput("That game is over, so there is no move to make. cardcli review weighs its moves.")
    if is_bet_due(position):
        raise BadInput("That game waits for its bet, so there is no move to weigh.")
    if are_dice_due(position):
        raise BadInput("That game waits for dice, so there is no move to weigh.")
    return position


def _print_advice(position: Position, advice: Json, options: AdviceOptions) -> None:
    if "note" in advice:
        output.say(advice["note"])

    ranked_moves = advice["options"]
    best = ranked_moves[0]
    if best["expected"] is None:
        # Without exact odds there are no figures, only the move that the medium strategy would make.
        output.say(f"Medium would {move_name(position, best['move'])}.")
        return

    has_chances = best.get("chance") is not None
    if has_chances:
        output.say(_chance_heading(position, options.need, is_exact=advice["exact"]))
    most_expected = max(move["expected"] for move in ranked_moves)
    listed_moves = ranked_moves
    if output.is_tty(sys.stdout) and not options.lists_all:
        listed_moves = ranked_moves[:_MOVES_ON_A_TERMINAL]
    _print_table(position, listed_moves, most_expected, has_chances=has_chances)
    if unlisted := len(ranked_moves) - len(listed_moves):
        output.say(f"Add --all to see {counted(unlisted, 'more move')}.")


def _chance_heading(position: Position, points_needed: int | None, *, is_exact: bool) -> str:
    if points_needed:
        points = counted(points_needed, "more point")
        if is_exact:
            return f"The chance of {points}:"
        return f"The chance of {points}, estimated:"
    if is_exact:
        return f"The chance to {aim_in_words(position)}:"
    return f"The chance to {aim_in_words(position)}, estimated:"


def _print_table(position: Position, moves: Sequence[Json], most_expected: float, *, has_chances: bool) -> None:
    """Print each move with its expected points, and how far those fall short of the most that any move gives.

    The expected points take up the rounding, so that the columns agree and each cost is the one that a review gives.
    """
    from cardcli.cli.screens import columns  # This loads rich, which JSON does without.

    rows = []
    for move in moves:
        cost = shown_cost(move["expected"], most_expected)
        expected = to_two_places(in_units(most_expected)) - cost
        row = [move_name(position, move["move"])]
        if has_chances:
            row.append(f"{move['chance']:.2%}")
        row.append(f"{expected:.2f}")
        row.append(f"{cost:.2f}")
        rows.append(row)

    number_headings = ["Chance", "Expected", "Costs"] if has_chances else ["Expected", "Costs"]
    columns.say(["Move", *number_headings], rows, numbers=number_headings)
