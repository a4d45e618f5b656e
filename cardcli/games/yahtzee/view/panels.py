"""This module draws the parts of a Yahtzee picture besides the score cards: the dice, the standings and the status.

The mover is the player whose turn it is. A place is a die's position in the row, counted from 1. A die is marked if
the half-typed answer would reroll it, and locked if the rules don't allow it to be rerolled. The progress is the
round and the roll, as in `Round 2 of 13, roll 1 of 3`.
"""

from typing import NamedTuple

from cardcli.core.betting import describe_wallet
from cardcli.core.view import ENTER
from cardcli.drawing.picture import (
    Line,
    Picture,
    align_left,
    beside,
    clip_text,
    framed,
    line_width,
    load_faces,
    spread,
    text_width,
    with_target,
)
from cardcli.drawing.words import counted
from cardcli.games.yahtzee.view.board_state import BLANK_FACE, BoardState

DIE_WIDTH = 10  # This includes the gap beside a die.
GAP = 2  # This many cells part the dice from what stands beside them.

_DIE_HEIGHT = 6  # This includes the line under a die, which gives its position.
_USUAL_PANEL_WIDTH = 28
_LEAST_PANEL_WIDTH = 14
_SPACED_STANDINGS_HEIGHT = 4  # Blank lines are put around the standings only up to this height.
_TOTAL_WIDTH = 5
_AROUND_A_NAME = 8  # In the standings, a name has a sign and a space before it, and a space and a total after it.
_TURNS_LEFT_WIDTH = 10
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


def _wallet(state: BoardState) -> Line:
    return [("strong", describe_wallet(state.position.wallet or 0))]


def large_dice(state: BoardState, per_row: int) -> Picture:
    """Draw the dice with their pips. While a bet is due there are none, and the wallet takes their place."""
    if state.is_before_first_roll:
        return [[], [], _wallet(state), [], [], []]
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


def small_dice(state: BoardState) -> Line:
    """Write the dice in a line, as in `1:[3] 2:(5) 3:#6#`. While a bet is due, the wallet takes their place."""
    if state.is_before_first_roll:
        return _wallet(state)
    line: Line = []
    for place, face in enumerate(state.position.dice, 1):
        look = _look_of(state, place)
        digit = " " if face == BLANK_FACE else str(face)
        die = look.brackets[0] + digit + look.brackets[1]
        line += with_target([("faint", f"{place}:"), (look.face_style, die)], str(place))
        line.append(("", " "))
    return line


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
    return [[("faint", f" {state.round_text}")], [("faint", f" {state.roll_text}")], buttons(state)]


def progress(state: BoardState) -> str:
    """Return the round, and the roll if that is known."""
    if state.roll_text:
        return f"{state.round_text}, {state.roll_text}"
    return state.round_text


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
        name = align_left(f"{sign} {state.setup.name(seat)}", width - _TOTAL_WIDTH)
        total = str(card.total).rjust(_TOTAL_WIDTH)
        rows.append([(state.seat_style(seat), name + total)])
    return rows


def standings_width(state: BoardState) -> int:
    """Return the width at which the standings cut no name."""
    return max(text_width(seat.name) for seat in state.setup.seats) + _AROUND_A_NAME


def status_and_dice(state: BoardState, width: int) -> Picture:
    """Draw the two lines that replace the large dice and the panel in a small window."""
    width = min(width, _dice_row_width(state))
    return [_status(state, width), _dice_and_turns_left(state, width)]


def _status(state: BoardState, width: int) -> Line:
    """Draw the mover's name and total, and across from them how the bonus and the game stand."""
    totals = _total_against_best_rival(state)
    facts = ", ".join(_status_facts(state))
    # The name has a space after it, and at least two part the totals from the facts.
    room_for_name = width - len(totals) - len(facts) - 3
    name = clip_text(state.setup.name(state.position.seat), max(_SHORTEST_NAME, room_for_name))
    return spread([("mark", f"{name} {totals}")], [("faint", facts)], width)


def _total_against_best_rival(state: BoardState) -> str:
    position = state.position
    rivals_totals = [card.total for seat, card in enumerate(position.cards, 1) if seat != position.seat]
    if not rivals_totals:
        return str(position.card.total)
    return f"{position.card.total} to {max(rivals_totals)}"


def _status_facts(state: BoardState) -> list[str]:
    card = state.position.card
    facts = []
    if state.rules.bonus:
        facts.append("bonus" if card.bonus else f"{card.upper}/{state.rules.bonus_at}")
    facts.append(state.round_text)
    if state.rules.bank_rolls and state.roll_text:
        facts.append(state.roll_text)
    return facts


def _dice_and_turns_left(state: BoardState, width: int) -> Line:
    line = small_dice(state)
    has_room = width >= line_width(line) + _TURNS_LEFT_WIDTH
    if not state.is_before_first_roll and state.shared_turns_left is not None and has_room:
        return spread(line, [("faint", counted(state.shared_turns_left, "turn"))], width)
    return line
