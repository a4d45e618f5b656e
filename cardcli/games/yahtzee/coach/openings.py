"""This module makes a sheet of the best move for every first roll, for `cardcli odds yahtzee --openings`."""

import textwrap
from dataclasses import replace
from typing import NamedTuple

from cardcli.core.figures import Json
from cardcli.games.yahtzee.coach.hints import why_inexact
from cardcli.games.yahtzee.input.notation import as_keep_move, faces_of_keep, is_keep
from cardcli.games.yahtzee.model.dice import digits
from cardcli.games.yahtzee.model.patterns import Dice
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.state import Position
from cardcli.games.yahtzee.solver import advice
from cardcli.system.cache import Cache

_ROWS_ON_A_PAGE = 60  # This leaves a printed page of 66 lines room for the headings.
_WIDEST_LABEL = 16  # A longer label, from a player's own card, gets a line to itself.


class Openings(NamedTuple):
    """Openings holds the best move for every first roll of a game that is played alone, for points."""

    rules: Rules
    rolls_by_move: dict[str, list[Dice]]  # The moves are in the sheet's order, and are spelled as in `keep 66`.
    why_inexact: str | None  # This is None if the moves are the best ones, and not only `medium`'s.

    def as_data(self) -> Json:
        groups = [{"move": move, "rolls": list(map(digits, rolls))} for move, rolls in self.rolls_by_move.items()]
        data: Json = {"exact": self.why_inexact is None, "openings": groups}
        if self.why_inexact is not None:
            data["note"] = self.why_inexact
        return data


def find_openings(opening: Position, cache: Cache) -> Openings:
    """Work out the sheet, given the position at a game's first roll. Which dice that position has doesn't matter."""
    rules = opening.rules
    rolls_by_move: dict[str, list[Dice]] = {}
    for roll, move in sorted(advice.best_with_each_first_roll(opening, cache).items()):
        rolls_by_move.setdefault(as_keep_move(replace(opening, dice=roll), move), []).append(roll)
    in_order = {move: rolls_by_move[move] for move in sorted(rolls_by_move, key=_place_on_the_sheet)}

    if advice.advise("perfect", opening, cache).exact:
        return Openings(rules, in_order, why_inexact=None)
    return Openings(rules, in_order, why_inexact(rules, opening.turns, cache))


def _place_on_the_sheet(move: str) -> tuple[bool, bool, int, str]:
    """Return a key that puts boxes first, then keeps of one number, and then mixed keeps. More dice go first."""
    faces = faces_of_keep(move) if is_keep(move) else ()
    return is_keep(move), len(set(faces)) != 1, -len(faces), move


def sheet_lines(openings: Openings, width: int) -> list[str]:
    """Lay the sheet out in lines of this width. If whole rolls would overfill a page, list only the other dice."""
    rows = _rows(openings, width, with_kept_dice=True)
    heading = "Put your dice in order, and find them. Then keep those dice, or take that box."
    if len(rows) > _ROWS_ON_A_PAGE:
        rows = _rows(openings, width, with_kept_dice=False)
        heading = "Keep the dice on the left if your other dice are on the right, or take that box."
    if openings.why_inexact is None:
        return [*textwrap.wrap(heading, width), "", *rows]
    return [*textwrap.wrap(f"These are medium's moves. {openings.why_inexact} {heading}", width), "", *rows]


def _rows(openings: Openings, width: int, *, with_kept_dice: bool) -> list[str]:
    labels = {move: _label(openings.rules, move) for move in openings.rolls_by_move}
    indent = " " * (min(max(map(len, labels.values())), _WIDEST_LABEL) + 1)
    rows = []
    for move, rolls in openings.rolls_by_move.items():
        shown_rolls = [roll if with_kept_dice else _other_dice(roll, move) for roll in rolls]
        text = " ".join(map(digits, shown_rolls))
        first_indent = labels[move].ljust(len(indent))
        if len(labels[move]) > _WIDEST_LABEL:
            rows.append(labels[move])
            first_indent = indent
        rows += textwrap.wrap(
            text, width, initial_indent=first_indent, subsequent_indent=indent, break_long_words=False
        )
    return rows


def _label(rules: Rules, move: str) -> str:
    if move.startswith("score "):
        return rules.label(move.removeprefix("score "))
    return "Reroll all" if move == "keep none" else move.capitalize()


def _other_dice(roll: Dice, move: str) -> Dice:
    """Return the dice of a roll that a keep rerolls, or the whole roll if the move is no keep."""
    others = list(roll)
    if is_keep(move):
        for face in faces_of_keep(move):
            others.remove(face)
    return tuple(others)
