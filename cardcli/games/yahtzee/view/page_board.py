"""This module lays out the score card and the dice for a browser, with a button for each move that may be made.

The mover is the player whose turn it is. A shared pad is one score pad for everybody: people roll real dice, and
anybody may write on any card. A tap there often opens a sheet, which is a dialog that `page_sheets` builds.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cardcli.core.page import VALUE, Button, Field, PageScene, making, opening, side_bet
from cardcli.core.view import Scene
from cardcli.drawing.headings import shorten_distinctly
from cardcli.drawing.words import counted
from cardcli.games.yahtzee.input.served import is_serving_unknown
from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.dice import dice_phrase, example_roll
from cardcli.games.yahtzee.model.events import Event, Result
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.state import Position, are_dice_due, awaits_rerolled_dice, is_bet_due
from cardcli.games.yahtzee.view import panels, scoreboard
from cardcli.games.yahtzee.view.board_state import BLANK_FACE, BoardState

YahtzeeScene = PageScene[Rules, Position, Event, Result]

_MOST_SEATS_SIDE_BY_SIDE = 2  # With more seats, a phone shows the lower card below the upper, and not beside it.
# A name at the head of a column has this many letters, by the number of seats. One or two seats get few, because the
# upper and lower cards then share the phone's width.
_LETTERS_IN_A_HEADING = {1: 6, 2: 4, 3: 8, 4: 6, 5: 5, 6: 4, 7: 3, 8: 3}


class _Heading(NamedTuple):
    """A _Heading is the head of one seat's column."""

    seat: int
    name: str
    short_name: str
    total: str  # A long card repeats the total in the heading, because its last row is out of sight.
    is_marked: bool  # This is the mover or, at the end, a winner.
    button: Button | None


class _Cell(NamedTuple):
    """A _Cell is one seat's place in one row."""

    text: str
    button: Button | None = None
    is_latest: bool = False  # The latest move wrote this.


class _Row(NamedTuple):
    """A _Row is a box or a sum, across all the seats."""

    label: str
    cells: Sequence[_Cell]
    is_box: bool
    offer: int | None = None  # The mover's dice would pay this much here. It is None if they can't go here.
    button: Button | None = None


class _Die(NamedTuple):
    """A _Die is one die on the table."""

    place: int
    face: int  # This is BLANK_FACE for a real die that has yet to be entered.
    is_kept: bool
    is_locked: bool
    has_just_fallen: bool


def board(scene: YahtzeeScene) -> dict[str, object]:
    """Return the variables for `page.html`."""
    state = BoardState(Scene(scene.setup, scene.position, scene.event, result=scene.result))
    position = scene.position
    is_in_turn = scene.may_move and not is_bet_due(position)
    may_reroll = is_in_turn and position.rolls_left > 0 and not are_dice_due(position)
    may_skip = is_in_turn and position.rules.skip != "never" and not awaits_rerolled_dice(position)
    sections = {"Upper": scoreboard.upper_rows(state), "Lower": scoreboard.lower_rows(state)}
    return {
        "headings": _headings(scene, state),
        "sections": {name: _rows(scene, rows) for name, rows in sections.items()},
        "is_side_by_side": len(scene.setup.seats) <= _MOST_SEATS_SIDE_BY_SIDE,
        "progress": "" if position.over else panels.progress(state),
        "dice": _dice(scene, state),
        "reroll": _reroll_button(position) if may_reroll else None,
        "skip": Button("Skip", making("skip")) if may_skip else None,
        "dice_field": _dice_field(position) if is_in_turn and are_dice_due(position) else None,
        "advice": _advice(scene) if is_in_turn else "",
        "bets": side_bet(position.wallet) if scene.may_move and position.wallet else None,
        "add_player": Button("Add a player", opening("add")) if _may_change_seats(scene) else None,
    }


def _headings(scene: YahtzeeScene, state: BoardState) -> list[_Heading]:
    names = [seat.name for seat in scene.setup.seats]
    short_names = shorten_distinctly(names, [_LETTERS_IN_A_HEADING[len(names)]] * len(names))
    totals = scoreboard.lower_rows(state)[-1].values
    headings = []
    for seat, short_name in enumerate(short_names, 1):
        name = state.name_with_status(seat)
        button = None
        if _may_change_seats(scene) and _has_real_dice(scene.position, seat):
            button = Button(short_name, opening("seat", seat), name=f"{name}: rename, leave or go next")
        headings.append(
            _Heading(seat, name, short_name, str(totals[seat - 1]), seat in state.highlighted_seats, button)
        )
    return headings


def _may_change_seats(scene: YahtzeeScene) -> bool:
    """Tell whether players may be added, renamed or reordered now. A side bet must be placed before anything else."""
    return scene.may_correct and not is_bet_due(scene.position)


def _has_real_dice(position: Position, seat: int) -> bool:
    return position.scorepad is not None and seat in position.scorepad.people


def _rows(scene: YahtzeeScene, rows: Sequence[scoreboard.Row]) -> list[_Row]:
    position = scene.position
    pays = {} if position.over else position.pays
    latest = [
        (event["seat"], event["box"]) for event in scene.events if event["type"] == "score" or event["type"] == "fix"
    ]
    page_rows = []
    for row in rows:
        if not row.is_box:
            page_rows.append(_Row(row.name, [_Cell(str(value)) for value in row.values], is_box=False))
            continue
        box = row.name
        cells = [
            _Cell(str(value), _cell_button(scene, seat, box, str(value)), (seat, box) in latest)
            for seat, value in enumerate(row.values, 1)
        ]
        button = _box_button(position, box) if scene.may_move and box in pays else None
        page_rows.append(_Row(position.rules.label(box), cells, is_box=True, offer=pays.get(box), button=button))
    return page_rows


def _box_button(position: Position, box: str) -> Button:
    """Return the button that puts the mover's dice in a box, or that first asks whether they really mean it."""
    label = position.rules.label(box)
    points = position.pays[box]
    name = f"{label}: {counted(points, 'point')}"
    if is_serving_unknown(position, box):
        return Button(label, opening("served", box), name)
    if points == 0 and position.rolls_left and not position.real_dice:
        return Button(label, opening("strike", box), name)
    return Button(label, making(f"score {box}"), name)


def _cell_button(scene: YahtzeeScene, seat: int, box: str, text: str) -> Button | None:
    """Return the button of a cell on a shared pad, which writes an entry or corrects one. Elsewhere return None."""
    position = scene.position
    if not scene.may_correct or not _has_real_dice(position, seat):
        return None
    cell_name = f"{scene.setup.name(seat)}, {position.rules.label(box)}"
    filled = position.cards[seat - 1].filled
    if box in filled:
        return Button(text, opening("fix", seat, box), name=f"{cell_name}: {filled[box]}. Correct it")
    if can_take_an_entry(scene, seat, box):
        return Button(text, opening("entry", seat, box), name=f"{cell_name}: enter a score")
    return None


def can_take_an_entry(scene: YahtzeeScene, seat: int, box: str) -> bool:
    """Tell whether points may be written in a cell. They may not while entered dice wait to be scored."""
    position = scene.position
    if not scene.may_move or position.dice or is_bet_due(position) or not _has_real_dice(position, seat):
        return False
    if seat in position.seating.gone or not position.seating.turns_left_of(seat):
        return False
    return box in scoring.boxes_in_turn(position.rules, position.cards[seat - 1].filled)


def _dice(scene: YahtzeeScene, state: BoardState) -> list[_Die]:
    """Return the dice. Those that were kept stay marked, since players usually keep them again."""
    position = state.position
    if position.over or all(face == BLANK_FACE for face in position.dice):
        return []
    event = scene.event
    fallen: Sequence[int] = ()
    kept = set(position.locked)
    if event is not None and event["type"] == "roll":
        fallen = event["rolled"]
        kept |= set(position.rules.places) - set(fallen)
    return [
        _Die(
            place,
            face,
            is_kept=position.rolls_left > 0 and place in kept,
            is_locked=place in position.locked,
            has_just_fallen=place in fallen,
        )
        for place, face in enumerate(position.dice, 1)
    ]


def _reroll_button(position: Position) -> Button:
    text = f"Roll again ({position.rolls_left} left)"
    return Button(text, making(f"reroll {VALUE}"), is_main=not position.real_dice)


def _dice_field(position: Position) -> Field:
    count = len(position.to_roll)
    phrase = dice_phrase(count, new=awaits_rerolled_dice(position))
    label = f"The {phrase}, such as {example_roll(count)}"
    return Field(label, [Button("Enter", making(f"dice {VALUE}"), name="Enter the dice")], is_digits=True)


def _advice(scene: YahtzeeScene) -> str:
    """Say in a few words what the mover can do now."""
    position = scene.position
    if awaits_rerolled_dice(position):
        return "Roll the others, and enter them."
    if are_dice_due(position):
        return "Tap a cell to write its score, or enter the dice." if scene.may_correct else "Enter your dice."
    if position.rolls_left:
        return "Tap dice to keep them, or tap a box." if position.pays else "Tap dice to keep them."
    return "Tap a box." if position.pays else "No box takes these dice."
