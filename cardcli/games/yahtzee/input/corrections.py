"""This module reads the moves that correct a game with real dice, such as `fix Ann fours 12`, as people type them.

The engine's own spelling has the number of a seat in place of a name, as in `fix 1 fours 12`. Whatever can't be read
raises BadInput. A position's `scorepad` holds the players' names and order, and is None without real dice.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cardcli.errors import BadInput
from cardcli.games.yahtzee.input import seats
from cardcli.games.yahtzee.input.boxes import boxes_like
from cardcli.games.yahtzee.input.entries import read_entry, split_off_points
from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.corrections import real_dice_only_message
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.state import Position, Scorepad

_LINKING_WORDS = ("to", "->", "→")  # One of these may stand between the old and the new, as in `fix Bo fours to 12`.
_MOST_WORDS_IN_A_BOX = 12


class Cell(NamedTuple):
    """A Cell is one box on one seat's card."""

    seat: int
    box: str


class Fix(NamedTuple):
    """A Fix is as much of a `fix` as has been typed. What is still missing is None."""

    cell: Cell
    new_box: str | None = None
    points: int | None = None

    @property
    def is_only_a_cell(self) -> bool:
        """Tell whether this names the entry, and says nothing yet of what it should be."""
        return self.new_box is None and self.points is None


def filled_cells(position: Position) -> dict[str, Cell]:
    """Return the entries that can be fixed, each under the line that picks it, such as `fix Ann Fours`."""
    pad = position.scorepad
    if pad is None:
        return {}
    cells = {}
    for seat in sorted(pad.people):
        filled = position.cards[seat - 1].filled
        for box in position.rules.boxes:
            if box in filled:
                cells[f"fix {pad.names[seat - 1]} {position.rules.label(box)}"] = Cell(seat, box)
    return cells


def read_correction(position: Position, line: str) -> str:
    """Return the engine's spelling of a line that begins with the verb of a correction."""
    verb, *words = line.split()
    verb = verb.lower()
    pad = position.scorepad
    if pad is None:
        raise BadInput(real_dice_only_message(verb))
    if verb == "fix":
        return fix_as_move(position, read_fix(position, line))
    if verb == "join":
        return _read_join(words)
    if verb == "rename":
        return _read_rename(pad, words)
    if verb == "order":
        return _read_order(pad, words)
    return f"{verb} {_read_one_seat(pad, verb, words)}"


def _read_join(words: Sequence[str]) -> str:
    if not words:
        raise BadInput("Who joins? Add their name, as in: join Cy")
    return f"join {' '.join(words)}"


def _read_rename(pad: Scorepad, words: Sequence[str]) -> str:
    example = f"rename {pad.names[0]} Robin"
    if not words:
        raise BadInput(f"Rename whom? Add their name and the new one, as in: {example}")
    if len(pad.names) == 1:
        named = seats.by_number_or_name(pad.names, words)
        if named is None or not named.rest:
            named = seats.Named(1, list(words))
    else:
        named = seats.read_seat(pad.names, words)
    new_name = _without_linking_word(named.rest)
    if not new_name:
        raise BadInput(f"Add the new name, as in: {example}")
    return f"rename {named.seat} {' '.join(new_name)}"


def _read_order(pad: Scorepad, words: Sequence[str]) -> str:
    if not words:
        example = " ".join(pad.names[seat - 1] for seat in reversed(pad.seating.in_play))
        raise BadInput(f"In which order? Name everybody, as in: order {example}")
    numbers: list[str] = []
    rest = " ".join(words).replace(",", ", ").split()
    while rest and len(numbers) <= len(pad.names):
        named = seats.by_number_or_name(pad.names, rest) or seats.read_seat(pad.names, [rest[0].rstrip(","), *rest[1:]])
        numbers.append(str(named.seat))
        rest = named.rest
    return f"order {' '.join(numbers)}"


def _read_one_seat(pad: Scorepad, verb: str, words: Sequence[str]) -> int:
    """Read the seat after `leave` or `turn`."""
    if not words and len(pad.names) == 1:
        return 1
    if not words and verb == "leave":
        raise BadInput(f"Who leaves? Add their name, as in: leave {pad.names[-1]}\nTo stop the game, type quit.")
    if not words:
        raise BadInput(f"Whose turn? Add their name, as in: turn {pad.names[-1]}")
    named = seats.read_seat(pad.names, words)
    if named.rest:
        raise BadInput(f"{verb} takes one name, and nothing after it.")
    return named.seat


def _without_linking_word(words: Sequence[str]) -> Sequence[str]:
    if len(words) > 1 and words[0].lower() in _LINKING_WORDS:
        return words[1:]
    return words


def read_fix(position: Position, line: str) -> Fix:
    """Read a line that begins with `fix`, and goes on at least as far as a box."""
    pad = position.scorepad
    assert pad is not None
    if cell := filled_cells(position).get(line.strip()):
        return Fix(cell)
    words = line.split()[1:]
    example = f"fix {pad.names[0]} {position.rules.called('fours')} 12"
    if not words:
        raise BadInput(f"Fix which entry? Add a name, a box and its points, as in: {example}")

    named = seats.by_number_or_name(pad.names, words)
    if len(pad.names) == 1 and (named is None or not named.rest):
        named = seats.Named(1, words)
    elif named is None and boxes_like(position.rules, words[0]):
        raise BadInput(f"On whose card? Put their name first, as in: {example}")
    elif named is None:
        named = seats.read_seat(pad.names, words)
    if not named.rest:
        raise BadInput(f"Fix which box? Add it and its points, as in: {example}")
    return _read_boxes_and_points(position.rules, named.seat, [word.lower() for word in named.rest])


def _read_boxes_and_points(rules: Rules, seat: int, words: list[str]) -> Fix:
    """Read what follows the name in a `fix`: the filled box, and then its points, or another box, or both."""
    # The engine's own spelling comes first. Otherwise `full house 25` could be one box on a card that has all three.
    if len(words) == 3 and words[0] in rules.boxes and words[1] in rules.boxes and words[2].isdecimal():
        return read_change(rules, Cell(seat, words[0]), " ".join(words[1:]))

    text = " ".join(words)
    name, _ = split_off_points(rules, text)
    if not boxes_like(rules, name):
        for length in range(min(len(words) - 1, _MOST_WORDS_IN_A_BOX), 0, -1):
            boxes = boxes_like(rules, " ".join(words[:length]))
            if len(boxes) == 1:
                return read_change(rules, Cell(seat, boxes[0]), " ".join(words[length:]))
    box, points = read_entry(rules, text)
    return Fix(Cell(seat, box), points=points)


def read_change(rules: Rules, cell: Cell, text: str) -> Fix:
    """Read what an entry should be: other points, such as `12` or a dash, or another box, perhaps with points."""
    change = " ".join(_without_linking_word(text.lower().split()))
    name, points = split_off_points(rules, f"{cell.box} {change}")
    if name == cell.box and points is not None:
        return Fix(cell, points=points)
    new_box, points = read_entry(rules, change)
    return Fix(cell, new_box, points)


def fix_as_move(position: Position, fix: Fix) -> str:
    """Return the engine's spelling of a fix. An entry that moves keeps its points, if it can and none were given."""
    seat, box = fix.cell
    rules = position.rules
    new_box = fix.new_box or box
    points = fix.points
    if fix.new_box is not None and points is None:
        points = _points_after_moving(rules, position.cards[seat - 1].filled.get(box), fix.new_box)
    if points is None:
        raise BadInput(f"Add the points for {rules.called(new_box)}.")
    if new_box == box:
        return f"fix {seat} {box} {points}"
    return f"fix {seat} {box} {new_box} {points}"


def _points_after_moving(rules: Rules, old_points: int | None, new_box: str) -> int | None:
    """Return the old points if the new box can hold them, or else the one amount that it pays, or else None."""
    possible = scoring.possible_points(rules, filled={})[new_box]
    if old_points in possible:
        return old_points
    amounts = [points for points in possible if points > 0]
    return amounts[0] if len(amounts) == 1 else None
