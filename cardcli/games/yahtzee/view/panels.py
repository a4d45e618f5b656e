"""This module draws the parts of a Yahtzee picture besides the score cards: the dice, the standings and the status.

The mover is the player whose turn it is. A place is a die's position in the row, counted from 1. A die is marked if
the half-typed answer would reroll it, and locked if the rules don't allow it to be rerolled. The progress is the
round or the turns left, and then the roll, as in `Round 2 of 13, roll 1 of 3`.
"""

import math
from typing import NamedTuple

from cardcli.core.betting import describe_wallet
from cardcli.core.view import ENTER
from cardcli.drawing.picture import (
    Line,
    Picture,
    Span,
    align_left,
    beside,
    clip_text,
    framed,
    line_width,
    load_faces,
    spread,
    text_width,
    with_target,
    wrap_span,
)
from cardcli.drawing.words import counted
from cardcli.games.yahtzee.view.board_state import BLANK_FACE, BoardState

DIE_WIDTH = 10  # This includes the gap beside a die.
GAP = 2  # This many cells part the dice from what stands beside them.

_SMALL_DIE_WIDTH = 6  # This is for a die in a line of text, such as `1:[3]`, and the gap beside it.
_DIE_HEIGHT = 6  # This includes the line under a die, which gives its position.
_USUAL_PANEL_WIDTH = 28
_LEAST_PANEL_WIDTH = 14
_SPACED_STANDINGS_HEIGHT = 4  # Blank lines are put around the standings only up to this height.
_TOTAL_WIDTH = 5
_AROUND_A_NAME = 8  # In the standings, a name has a sign and a space before it, and a space and a total after it.
_SHORTEST_NAME = 4  # The status line cuts a name no shorter than this.


class _DieLook(NamedTuple):
    """A DieLook says how a die is drawn, large or in a line of text."""

    face_style: str
    edge_style: str
    label_style: str
    label: str  # This follows the position under a large die.
    brackets: str  # These two characters stand around a die in a line of text.


_PLAIN = _DieLook(face_style="strong", edge_style="", label_style="faint", label="", brackets="[]")
_BLANK = _DieLook(face_style="faint", edge_style="faint", label_style="faint", label="", brackets="[]")
_LOCKED = _DieLook(face_style="faint", edge_style="faint", label_style="faint", label="locked", brackets="##")
_MARKED = _DieLook(face_style="mark", edge_style="mark", label_style="mark", label="reroll", brackets="()")


def _look_of(state: BoardState, place: int) -> _DieLook:
    if place in state.position.locked:
        return _LOCKED
    if state.position.dice[place - 1] == BLANK_FACE:
        return _BLANK
    if place in state.marked_dice:
        return _MARKED
    return _PLAIN


def _wallet(state: BoardState) -> Span:
    return ("strong", describe_wallet(state.position.wallet or 0))


def large_dice(state: BoardState, per_row: int) -> Picture:
    """Draw the dice with their pips. While a bet is due there are none, and the wallet takes their place."""
    if state.is_before_first_roll:
        return [[], [], [_wallet(state)], [], [], []]
    dice = [_large_die(state, place, face) for place, face in enumerate(state.position.dice, 1)]
    picture: Picture = []
    for start in range(0, len(dice), per_row):
        picture += beside(dice[start : start + per_row])
    return picture


def _large_die(state: BoardState, place: int, face: int) -> Picture:
    look = _look_of(state, place)
    lines = framed(load_faces("dice.txt")[str(face)], look.face_style, look.edge_style)
    label = f"{place} {look.label}".strip()
    lines.append([(look.label_style, label.center(DIE_WIDTH - 1))])
    return [with_target(line, str(place)) for line in lines]


def small_dice(state: BoardState, width: int) -> Picture:
    """Write the dice as in `1:[3] 2:(5) 3:#6#`, on two lines if one is too short.

    While a bet is due, the wallet takes their place.
    """
    if state.is_before_first_roll:
        return wrap_span(_wallet(state), width)
    dice = state.rules.dice
    fit_on_one_line = _SMALL_DIE_WIDTH * dice - 1 <= width
    per_line = dice if fit_on_one_line else math.ceil(dice / 2)
    numbered = []
    for place in state.rules.places:
        numbered.append([with_target([("faint", f"{place}:"), _die_in_brackets(state, place)], str(place))])
    lines: Picture = []
    for start in range(0, dice, per_line):
        lines += beside(numbered[start : start + per_line])
    return lines


def dice_and_turns_left(state: BoardState, width: int) -> Picture:
    """Write the small dice for a picture with no status, and beside them any shared counter of turns that fits."""
    dice = small_dice(state, width)
    if state.rules.turns == "card":
        return dice
    turns: Line = [("faint", counted(state.position.table_turns_left, "turn"))]
    with_turns = beside([dice, [turns]], GAP)
    return with_turns if line_width(with_turns[0]) <= width else dice


def bare_dice(state: BoardState) -> Line:
    """Write the dice without their positions, as in `[3](5)#6#`, which takes the least room."""
    line: Line = []
    for place in state.rules.places:
        line += with_target([_die_in_brackets(state, place)], str(place))
    return line


def _die_in_brackets(state: BoardState, place: int) -> Span:
    look = _look_of(state, place)
    face = state.position.dice[place - 1]
    digit = " " if face == BLANK_FACE else str(face)
    return (look.face_style, look.brackets[0] + digit + look.brackets[1])


def dice_and_panel(state: BoardState, width: int) -> Picture:
    """Draw the large dice in a row, and beside them the standings, the progress and the buttons."""
    room = max(_LEAST_PANEL_WIDTH, width - _dice_row_width(state) - GAP)
    wanted = max(_USUAL_PANEL_WIDTH, standings_width(state))
    return beside([large_dice(state, per_row=state.rules.dice), _panel(state, min(wanted, room))], GAP)


def _dice_row_width(state: BoardState) -> int:
    """Return the width of the large dice in one row, where the last has no gap beside it."""
    return DIE_WIDTH * state.rules.dice - 1


def _panel(state: BoardState, width: int) -> Picture:
    """Draw what stands beside the dice. It lists every seat if there is room, or else the mover or the winners."""
    footer = [] if state.result else _panel_footer(state, width)
    room = _DIE_HEIGHT - len(footer)
    rows = standings(state, width)
    if len(rows) > room:
        rows = [rows[seat - 1] for seat in state.highlighted_seats[:room]]

    spare_rows = min(room, _SPACED_STANDINGS_HEIGHT) - len(rows)
    if spare_rows >= 1:
        rows.insert(0, [])
    if spare_rows >= 2:
        rows.append([])
    return rows + footer


def _panel_footer(state: BoardState, width: int) -> Picture:
    """Draw the progress, on two lines if one is too short for it, and then the buttons."""
    text = progress(state)
    if len(f" {text}") <= width:
        return [[("faint", f" {text}")], buttons(state)]
    return [[("faint", f" {state.count_text}")], [("faint", f" {state.roll_text}")], buttons(state)]


def progress(state: BoardState) -> str:
    """Return the round or the turns left, and the roll if that is known."""
    if state.roll_text:
        return f"{state.count_text}, {state.roll_text}"
    return state.count_text


def buttons(state: BoardState) -> Line:
    """Draw Skip if the mover may skip, and Reroll if any dice are marked."""
    line: Line = []
    if state.is_live and state.rules.skip != "never":
        skip = ("mark", "►[Skip]") if "skip" in state.selected else ("faint", " [Skip]")
        line += with_target([skip], "skip")
    if state.marked_dice:
        line += with_target([("mark", " [Reroll]")], ENTER)
    return line


def standings(state: BoardState, width: int) -> Picture:
    """List each seat's name and total, with a sign before the mover or the winners."""
    marker = "★" if state.result else "►"
    rows: Picture = []
    for seat, card in enumerate(state.position.cards, 1):
        sign = marker if seat in state.highlighted_seats else " "
        name = align_left(f"{sign} {state.name_with_status(seat)}", width - _TOTAL_WIDTH)
        total = str(card.total).rjust(_TOTAL_WIDTH)
        rows.append([(state.seat_style(seat), name + total)])
    return rows


def standings_width(state: BoardState) -> int:
    """Return the width at which the standings cut no name."""
    return max(text_width(state.name_with_status(seat)) for seat in state.seats) + _AROUND_A_NAME


def status(state: BoardState, width: int) -> Picture:
    """Draw what replaces the panel in a small window: the mover's name and total, and how the bonus and game stand.

    That takes one line, or more if the window is too narrow.
    """
    width = min(width, _dice_row_width(state))
    name = state.setup.name(state.position.seat)
    totals = _total_against_best_rival(state)
    facts = ", ".join(_status_facts(state))
    # The name has a space after it, and at least two part the totals from the facts.
    room_for_name = width - len(totals) - len(facts) - 3
    short_name = clip_text(name, max(_SHORTEST_NAME, room_for_name))
    one_line = spread([("mark", f"{short_name} {totals}")], [("faint", facts)], width)
    if line_width(one_line) <= width:
        return [one_line]
    short_name = clip_text(name, width - len(totals) - 1)
    return [[("mark", f"{short_name} {totals}")], *wrap_span(("faint", facts), width)]


def _total_against_best_rival(state: BoardState) -> str:
    position = state.position
    rivals_totals = [position.cards[seat - 1].total for seat in position.seating.in_play if seat != position.seat]
    if not rivals_totals:
        return str(position.card.total)
    return f"{position.card.total} to {max(rivals_totals)}"


def _status_facts(state: BoardState) -> list[str]:
    card = state.position.card
    facts = []
    if state.rules.bonus:
        facts.append("bonus" if card.bonus else f"{card.upper}/{state.rules.bonus_at}")
    facts.append(state.count_text)
    if state.rules.bank_rolls and state.roll_text:
        facts.append(state.roll_text)
    return facts
