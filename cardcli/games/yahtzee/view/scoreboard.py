"""The score cards side by side, in whichever shape a window has room for."""

from collections.abc import Sequence
from typing import NamedTuple

from cardcli.drawing import headings
from cardcli.drawing.picture import Line, Picture, Span, aimed, beside, cells, left, right
from cardcli.games.yahtzee.input.boxes import as_typed, label
from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.view.board_state import BoardState

_WIDTHS = ((17, 7), (12, 5))  # the most for a label, and for what its box pays; the first that leaves room
_GAP = 2
_LOPSIDED = 3  # rows by which the lower card may outrun the upper, before some of it moves across


class _Row(NamedTuple):
    name: str  # a box's, or the title of a sum
    values: Sequence[object]  # by seat
    is_box: bool = True


def _offer(showing: BoardState, box: str, width: int) -> Span:
    """What the box would pay, or in a word why it can't be taken."""
    paid = showing.offers.get(box, "")
    if isinstance(paid, int):
        return ("good" if paid else "faint", right(f"+{paid}" if len(str(paid)) < width else str(paid), width))
    why = {"": "", scoring.USED: "used", scoring.NO_FIT: "no fit"}.get(paid, "joker")
    return ("faint", right(why if len(why) < width else "-", width))


def box_line(showing: BoardState, box: str, width: int, offer_width: int) -> Line:
    style = "faint" if isinstance(showing.offers.get(box), str) else ""
    style, sign = ("mark", "►") if box in showing.pointed else (style, " ")
    line = [(style, left(sign + label(showing.rules, box, width - 1), width)), _offer(showing, box, offer_width)]
    return aimed(line, as_typed(showing.rules, box))


def _rows(showing: BoardState) -> tuple[list[_Row], list[_Row]]:
    """The upper card and the lower, each with its sums."""
    cards, rules = showing.position.cards, showing.rules
    filled = [card.filled for card in cards]
    boxes = [_Row(box, [each.get(box, "·") for each in filled]) for box in rules.boxes]
    upper, lower = boxes[: len(UPPER)], boxes[len(UPPER) :]
    if rules.bonus:
        upper.append(_Row(f"Sum, of {rules.bonus_at}", [card.upper for card in cards], False))
        upper.append(_Row(f"Bonus {rules.bonus}", [card.bonus or "·" for card in cards], False))
    if any(card.extra_bonus for card in cards):
        lower.append(_Row("Yahtzee bonus", [card.extra_bonus or "·" for card in cards], False))
    if rules.bank_rolls and not showing.result:
        lower.append(_Row("Rolls banked", [each or "·" for each in showing.position.banked], False))
    return upper, [*lower, _Row("Total", [card.total for card in cards], False)]


def _grid(showing: BoardState, sections: Sequence[Sequence[_Row]], seats: range, width: int) -> Picture | None:
    names = [showing.setup.name(seat) for seat in seats]
    styles = [("good" if showing.result else "mark") * (seat in showing.marked_seats) for seat in seats]
    longest = [max(cells(showing.rules.label(row.name)) for row in rows if row.is_box) + 1 for rows in sections]
    for most, offer_width in _WIDTHS:
        label_widths = [max(7, min(most, each)) for each in longest]
        room = (width - sum(label_widths) + _GAP) // len(sections) - offer_width - _GAP
        if sum(widths := headings.column_widths(names, room)) <= room:
            break
    else:
        return None

    def line(row: _Row, label_width: int) -> Line:
        start = (
            box_line(showing, row.name, label_width, offer_width)
            if row.is_box
            else [("title", left(f" {row.name}", label_width + offer_width))]
        )
        values = (str(row.values[seat - 1]) for seat in seats)
        return [*start, *((style, right(each, size)) for style, each, size in zip(styles, values, widths, strict=True))]

    def section(rows: Sequence[_Row], label_width: int) -> Picture:
        counter = showing.counter if rows is sections[-1] else ""
        counter = counter if len(counter) < label_width else counter.removesuffix(" left")
        corner = left(f" {counter}", label_width) + right("pays" if showing.live else "", offer_width)
        return headings.over_columns(("faint", corner), names, styles, widths) + [
            line(row, label_width) for row in rows
        ]

    return beside(map(section, sections, label_widths), _GAP)


def wide(showing: BoardState, width: int, seats: range | None = None) -> Picture | None:
    """The upper card beside the lower, for every seat or some. None if the window is too narrow."""
    upper, lower = _rows(showing)
    across = (len(lower) - len(upper)) // 2 if len(lower) > len(upper) + _LOPSIDED else 0
    return _grid(showing, [upper + lower[:across], lower[across:]], seats or _every_seat(showing), width)


def tall(showing: BoardState, width: int) -> Picture | None:
    """One box under another, as on paper."""
    upper, lower = _rows(showing)
    return _grid(showing, [upper + lower], _every_seat(showing), width)


def in_part(showing: BoardState, width: int) -> Picture | None:
    """The wide shape for the mover and as many neighbours as fit, under a line of the others' totals."""
    seats = _every_seat(showing)
    for size in dict.fromkeys(-(-len(seats) // pages) for pages in seats[1:]):
        first = min((showing.marked_seats[0] - 1) // size * size, len(seats) - size)
        if picture := wide(showing, width, shown := seats[first : first + size]):
            return [_totals(showing, [seat for seat in seats if seat not in shown], width), *picture]
    return None


def _totals(showing: BoardState, seats: Sequence[int], width: int) -> Line:
    totals = [str(showing.position.cards[seat - 1].total) for seat in seats]
    rooms = [max(2, width // len(seats) - 3 - len(total)) for total in totals]
    names = headings.told_apart([showing.setup.name(seat) for seat in seats], rooms)
    return [("faint", " " + ", ".join(f"{name} {total}" for name, total in zip(names, totals, strict=True)))]


def own_boxes(showing: BoardState, width: int, label_width: int, offer_width: int) -> Picture:
    """The mover's open boxes, in as many columns as fit."""
    filled = showing.position.card.filled
    boxes = [box for box in showing.rules.boxes if box not in filled or box in showing.pointed]
    across = max(1, min(4, (width + 1) // (label_width + offer_width + 1)))
    rows = [box_line(showing, box, label_width, offer_width) for box in boxes]
    down = max(1, -(-len(rows) // across))
    return beside(rows[start : start + down] for start in range(0, len(rows), down))


def _every_seat(showing: BoardState) -> range:
    return range(1, len(showing.setup.seats) + 1)
