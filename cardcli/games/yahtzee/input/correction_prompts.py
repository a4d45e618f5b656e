"""This module asks for what a `fix` leaves out, so that an entry can be picked on the card, and then put right.

It also reads an entry that begins with a player's name, such as `Bo fh`. Both need real dice, and a position's
`scorepad` then holds the players' names and order. A cell is one box on one seat's card.
"""

import contextlib
from collections.abc import Iterator
from functools import partial

from cardcli.core.view import Answer, FollowUp, Prompt
from cardcli.errors import BadInput, IllegalMove, MalformedMove
from cardcli.games.yahtzee.input import seats
from cardcli.games.yahtzee.input.corrections import (
    Cell,
    filled_cells,
    fix_as_move,
    read_change,
    read_correction,
    read_fix,
)
from cardcli.games.yahtzee.model.corrections import check_can_be_fixed
from cardcli.games.yahtzee.model.state import Position, Scorepad

HELP_ENTRIES = (
    ("fix", "pick an entry on the card, and correct it; or: fix Ann fours 12"),
    ("join Cy", "add a player; also: leave Bo, and rename Bo Bob"),
    ("turn Bo", "let Bo go next; or begin the entry with the name: Bo fh"),
    ("order Bo Ann", "change the order of play"),
)

_ESCAPE_GOES_BACK = (("escape", FollowUp.BACK),)


@contextlib.contextmanager
def _refusing_bad_input() -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise MalformedMove(str(error)) from None


def cell_lines(position: Position) -> tuple[str, ...]:
    """Return the line that a click on each filled cell types."""
    return tuple(filled_cells(position))


def understand_correction(position: Position, line: str) -> Answer:
    """Return the move that a correction stands for or, if it is only the start of a `fix`, the question to ask."""
    pad = position.scorepad
    verb, *words = line.split()
    with _refusing_bad_input():
        if pad is None or verb.lower() != "fix":
            return Answer(read_correction(position, line))
        if not words:
            return _ask_for_cell(position, pad, seat=_latest_to_score(position, pad))
        named = seats.by_number_or_name(pad.names, words)
        if named and not named.rest:
            return _ask_for_cell(position, pad, named.seat)
        fix = read_fix(position, line)
        if fix.is_only_a_cell:
            return _ask_for_change(position, pad, fix.cell)
        return Answer(fix_as_move(position, fix))


def _latest_to_score(position: Position, pad: Scorepad) -> int:
    """Return the person who most likely made the latest entry: the last in the order with the most of them."""
    people = [seat for seat in reversed(pad.seating.order) if seat in pad.people]
    return max(people, key=lambda seat: len(position.cards[seat - 1].entries))


def _ask_for_cell(position: Position, pad: Scorepad, seat: int) -> Answer:
    """Ask which entry to fix, with the arrows starting at the latest entry of this seat."""
    cells = filled_cells(position)
    own_lines = {cell.box: line for line, cell in cells.items() if cell.seat == seat}
    if not own_lines:
        raise IllegalMove(f"{pad.names[seat - 1]} has no entry to fix." if cells else "There is no entry to fix yet.")
    latest_box, _ = position.cards[seat - 1].entries[-1]
    cursor = own_lines[latest_box]
    prompt = Prompt(
        "Which entry?",
        keys=f"such as {cursor.removeprefix('fix ')}; Enter alone goes back",
        tips=("arrows or a click pick one · Enter takes it · Esc goes back", "arrows, then Enter · Esc goes back"),
        choices=tuple(cells),
        cursor=cursor,
        shortcuts=_ESCAPE_GOES_BACK,
    )
    return Answer(None, follow_up=FollowUp(prompt, partial(_understand_cell, position)))


def _understand_cell(position: Position, line: str) -> Answer:
    if line.lower().split()[0] == "fix":
        return understand_correction(position, line)
    return understand_correction(position, f"fix {line}")


def _ask_for_change(position: Position, pad: Scorepad, cell: Cell) -> Answer:
    name = pad.names[cell.seat - 1]
    card = position.cards[cell.seat - 1]
    label = position.rules.called(cell.box)
    check_can_be_fixed(name, cell.seat in pad.people, card, cell.box, label)
    prompt = Prompt(
        f"{name} has {card.filled[cell.box]} in {label}. Change it to?",
        keys="points, or another box and its points; Enter alone goes back",
        cursor=f"fix {cell.seat} {cell.box}",
        shortcuts=_ESCAPE_GOES_BACK,
    )
    return Answer(None, follow_up=FollowUp(prompt, partial(_understand_change, position, cell)))


def _understand_change(position: Position, cell: Cell, line: str) -> Answer:
    with _refusing_bad_input():
        return Answer(fix_as_move(position, read_change(position.rules, cell, line)))


def named_entry(position: Position, line: str) -> seats.Named | None:
    """Return whose entry a line such as `Bo fh` is, or None if it begins with no player's name."""
    pad = position.scorepad
    if pad is None:
        return None
    return seats.by_whole_name(pad.names, line.split())


def give_turn_to(position: Position, named: seats.Named) -> Answer:
    """Return the move that passes the turn to a named player, with the rest of the line as their entry."""
    pad = position.scorepad
    assert pad is not None
    if named.rest and named.seat not in pad.people:
        raise IllegalMove(f"{pad.names[named.seat - 1]} is a computer player, and rolls its own dice.")
    if named.rest and position.dice:
        raise IllegalMove(f"{pad.names[position.seat - 1]}'s dice are in. Finish that turn first, or undo them.")
    return Answer(f"turn {named.seat}", rest_of_line=" ".join(named.rest))
