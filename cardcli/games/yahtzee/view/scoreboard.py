"""This module draws the score cards side by side, in whichever shape a window has room for.

A scoreboard has one or two sections. In each, a row has a box's label, then its offer, which is what the dice would
pay there, and then a column for each seat.

The mover is the player whose turn it is. A box is selected, and drawn with `►`, if the half-typed answer names it or
it has just been filled. Widths are in cells, which are the columns of a terminal.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from cardcli.drawing import headings
from cardcli.drawing.picture import Line, Picture, Span, align_left, align_right, beside, text_width, with_target
from cardcli.games.yahtzee.input.boxes import as_typed, fitted_label
from cardcli.games.yahtzee.input.corrections import Cell
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.scoring import Refusal
from cardcli.games.yahtzee.view.board_state import BoardState


class BoxWidths(NamedTuple):
    """BoxWidths are the cells that a box's label and its offer take."""

    label: int
    offer: int


# A window that is too small for a scoreboard lists only the open boxes, at one of these two sizes.
SMALL_BOX = BoxWidths(label=12, offer=7)  # This fits a label such as `Full house`, and the offer `no fit`.
TINY_BOX = BoxWidths(label=8, offer=4)  # This fits a label such as `3 kind`, and the offer `+25`.

# A scoreboard is roomy if that leaves enough cells for the seats, and otherwise compact. Here `label` is only an upper
# limit: a section's column of labels shrinks to fit its longest label.
_ROOMY = BoxWidths(label=17, offer=7)  # This fits `Three of a kind` in full, and the offer `no fit`.
_COMPACT = BoxWidths(label=12, offer=5)  # This fits `3 of a kind`, and the offer `used`.
_LEAST_LABEL_WIDTH = 7
_GAP = 2  # This many cells part the two sections.
_MOST_OVERHANG = 3  # If the lower card is longer than the upper by more rows than this, some of them move across.
_MOST_BOX_COLUMNS = 4
_SHORTEST_NAME = 2
_EMPTY = "·"
_NEVER_FILLED = "-"  # This stands in the open boxes of somebody who has left.

_REFUSAL_WORDS = {
    Refusal.USED: "used",
    Refusal.NO_FIT: "no fit",
    Refusal.JOKER_NEEDS_ITS_UPPER_BOX: "joker",
    Refusal.JOKER_NEEDS_A_LOWER_BOX: "joker",
    Refusal.OUT_OF_ORDER: "later",
}


class Row(NamedTuple):
    """A Row is a box or a sum, with its value for each seat."""

    name: str
    values: Sequence[int | str]
    is_box: bool


class _SeatColumns(NamedTuple):
    """SeatColumns are the seats that a scoreboard shows, with a name, a style and a width for each."""

    seats: range
    names: list[str]
    styles: list[str]
    widths: list[int]


def wide(state: BoardState, width: int) -> Picture | None:
    """Draw the upper card beside the lower, or return None if the window is too narrow."""
    return _scoreboard(state, _two_sections(state), state.seats, width)


def tall(state: BoardState, width: int) -> Picture | None:
    """Draw one box under another, as on paper, or return None if the window is too narrow."""
    return _scoreboard(state, [upper_rows(state) + lower_rows(state)], state.seats, width)


def some_seats(state: BoardState, width: int) -> Picture | None:
    """Draw the wide shape for the mover and as many neighbours as fit, under a line of the others' totals.

    Return None if the window is too narrow for even one seat, or if the game has no other seats to leave out.
    """
    seats = state.seats
    # The seats are dealt into two pages, or three, and so on, until a page fits.
    page_sizes = {math.ceil(len(seats) / pages) for pages in range(2, len(seats) + 1)}
    for page_size in sorted(page_sizes, reverse=True):
        page = _page_with(state.seat_in_view, seats, page_size)
        if picture := _scoreboard(state, _two_sections(state), page, width):
            others = [seat for seat in seats if seat not in page]
            return [_totals_line(state, others, width), *picture]
    return None


def _page_with(seat: int, seats: range, page_size: int) -> range:
    """Return the page of seats that holds this one. A short last page is filled up from the page before it."""
    page_index = (seat - 1) // page_size
    start = min(page_index * page_size, len(seats) - page_size)
    return seats[start : start + page_size]


def _totals_line(state: BoardState, seats: Sequence[int], width: int) -> Line:
    totals = [str(state.position.cards[seat - 1].total) for seat in seats]
    # Each seat has an equal share of the line, in which a comma and two spaces take three cells.
    room_per_seat = width // len(seats) - 3
    name_widths = [max(_SHORTEST_NAME, room_per_seat - len(total)) for total in totals]
    names = headings.shorten_distinctly([state.name_with_status(seat) for seat in seats], name_widths)
    entries = [f"{name} {total}" for name, total in zip(names, totals, strict=True)]
    return [("faint", " " + ", ".join(entries))]


def box_list(state: BoardState, boxes: Sequence[str], width: int, box_widths: BoxWidths) -> Picture:
    """Draw these boxes with their offers, in as many columns as fit."""
    lines = [box_line(state, box, box_widths) for box in boxes]
    # One cell parts each column from the next.
    columns_that_fit = (width + 1) // (box_widths.label + box_widths.offer + 1)
    columns = max(1, min(_MOST_BOX_COLUMNS, columns_that_fit))
    height = max(1, math.ceil(len(lines) / columns))
    return beside(lines[start : start + height] for start in range(0, len(lines), height))


def box_line(state: BoardState, box: str, widths: BoxWidths) -> Line:
    """Draw a box's label and its offer. A click on them types the box."""
    offer = state.offers.get(box)
    if box in state.selected:
        sign = "►"
        style = "mark"
    else:
        sign = " "
        style = "faint" if isinstance(offer, Refusal) else ""
    text = align_left(sign + fitted_label(state.rules, box, widths.label - 1), widths.label)
    return with_target([(style, text), _offer_span(offer, widths.offer)], as_typed(state.rules, box))


def _offer_span(offer: int | Refusal | None, width: int) -> Span:
    """Draw what a box would pay, or in a word why it can't be taken. Leave a blank if the offer is not known."""
    if offer is None:
        return ("faint", align_right("", width))
    if isinstance(offer, Refusal):
        word = _REFUSAL_WORDS[offer]
        return ("faint", align_right(word if _fits_after_a_space(word, width) else "-", width))
    points = str(offer)
    with_plus = f"+{points}"
    if len(with_plus) <= width:
        points = with_plus
    return ("good" if offer else "faint", align_right(points, width))


def _fits_after_a_space(text: str, width: int) -> bool:
    """Tell whether the text fits in this many cells, with one to spare that parts it from whatever is on its left."""
    return 1 + len(text) <= width


def _two_sections(state: BoardState) -> list[list[Row]]:
    """Return the upper card and the lower. If the lower is much longer, its first rows move across to even them."""
    upper = upper_rows(state)
    lower = lower_rows(state)
    overhang = len(lower) - len(upper)
    moved = overhang // 2 if overhang > _MOST_OVERHANG else 0
    return [upper + lower[:moved], lower[moved:]]


def upper_rows(state: BoardState) -> list[Row]:
    """Return the boxes from ones to sixes, and below them the way to any bonus."""
    rules = state.rules
    cards = state.position.cards
    rows = _box_rows(state, UPPER)
    if rules.bonus:
        rows.append(Row(f"Sum, of {rules.bonus_at}", [card.upper for card in cards], is_box=False))
        rows.append(Row(f"Bonus {rules.bonus}", [card.bonus or _EMPTY for card in cards], is_box=False))
    return rows


def lower_rows(state: BoardState) -> list[Row]:
    """Return the other boxes, and below them any extra bonuses and saved rolls, and the total."""
    cards = state.position.cards
    rows = _box_rows(state, [box.name for box in state.rules.lower])
    if any(card.extra_bonus for card in cards):
        extra_bonuses = [card.extra_bonus or _EMPTY for card in cards]
        rows.append(Row(f"{state.rules.yahtzee_label} bonus", extra_bonuses, is_box=False))
    if state.rules.bank_rolls and not state.result:
        rows.append(Row("Rolls banked", [rolls or _EMPTY for rolls in state.position.banked], is_box=False))
    rows.append(Row("Total", [card.total for card in cards], is_box=False))
    return rows


def _box_rows(state: BoardState, boxes: Sequence[str]) -> list[Row]:
    gone = state.position.seating.gone
    columns = []
    for seat, card in enumerate(state.position.cards, 1):
        filled = card.filled
        blank = _NEVER_FILLED if seat in gone else _EMPTY
        columns.append([filled.get(box, blank) for box in boxes])
    return [Row(box, values, is_box=True) for box, *values in zip(boxes, *columns, strict=True)]


def _scoreboard(state: BoardState, sections: list[list[Row]], seats: range, width: int) -> Picture | None:
    """Draw the sections side by side for these seats, or return None if the window is too narrow."""
    names = [state.setup.name(seat) for seat in seats]
    styles = [state.seat_style(seat) for seat in seats]
    wanted_label_widths = [_full_label_width(state, rows) for rows in sections]
    for limits in (_ROOMY, _COMPACT):
        label_widths = [max(_LEAST_LABEL_WIDTH, min(limits.label, wanted)) for wanted in wanted_label_widths]
        gaps = _GAP * (len(sections) - 1)
        # Every section repeats the offers and the seats' columns, so the sections share what the labels leave.
        seat_room_per_section = (width - sum(label_widths) - gaps) // len(sections) - limits.offer
        seat_widths = headings.column_widths(names, seat_room_per_section)
        if sum(seat_widths) <= seat_room_per_section:
            box_widths = [BoxWidths(label_width, limits.offer) for label_width in label_widths]
            return _draw_sections(state, sections, box_widths, _SeatColumns(seats, names, styles, seat_widths))
    return None


def _full_label_width(state: BoardState, rows: list[Row]) -> int:
    """Return the width of the longest label among these boxes, with a cell for the sign before it."""
    return 1 + max(text_width(state.rules.label(row.name)) for row in rows if row.is_box)


def _draw_sections(
    state: BoardState, sections: list[list[Row]], box_widths: list[BoxWidths], columns: _SeatColumns
) -> Picture:
    pictures = []
    for rows, widths in zip(sections, box_widths, strict=True):
        over_offers = "pays" if state.is_live else ""
        corner = align_right(over_offers, widths.label + widths.offer)
        heading = headings.draw_headings(("faint", corner), columns.names, columns.styles, columns.widths)
        pictures.append(heading + [_row_line(state, row, widths, columns) for row in rows])
    return beside(pictures, _GAP)


def _row_line(state: BoardState, row: Row, widths: BoxWidths, columns: _SeatColumns) -> Line:
    if row.is_box:
        line = box_line(state, row.name, widths)
    else:
        line = [("title", align_left(f" {row.name}", widths.label + widths.offer))]
    for seat, style, width in zip(columns.seats, columns.styles, columns.widths, strict=True):
        line += _cell(state, row, seat, style, width)
    return line


def _cell(state: BoardState, row: Row, seat: int, style: str, width: int) -> Line:
    """Draw one seat's value in a row. With real dice, a click on an entry begins to fix it."""
    text = str(row.values[seat - 1])
    cell = Cell(seat, row.name)
    if not row.is_box or cell not in state.fix_lines:
        return [(style, align_right(text, width))]
    if cell == state.selected_cell:
        style = "mark"
        if len(text) < width:
            text = f"►{text}"
    return with_target([(style, align_right(text, width))], state.fix_lines[cell])
