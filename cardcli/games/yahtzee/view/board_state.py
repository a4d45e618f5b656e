"""This module works out what a picture of Yahtzee shows: whose dice, and what the half-typed answer would do."""

import contextlib
from dataclasses import replace

from cardcli.core.view import Scene
from cardcli.drawing.words import counted
from cardcli.errors import BadInput, IllegalMove
from cardcli.games.yahtzee.input.boxes import boxes_like
from cardcli.games.yahtzee.input.corrections import Cell, filled_cells, read_fix
from cardcli.games.yahtzee.input.notation import read_answer
from cardcli.games.yahtzee.input.real_dice import split_off_dice
from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.events import Event, Result, Score, Skip
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import Refusal
from cardcli.games.yahtzee.model.state import Position, are_dice_due, is_bet_due

BLANK_FACE = 0  # This stands for a real die that has yet to be typed.

_BETWEEN_TURNS = ("score", "skip", "passed-over", "wallet", "bet")  # No turn is under way after these events.


class BoardState:
    """A BoardState holds the facts that every size of the picture is drawn from.

    Attributes:
        position: The position as it is drawn. Just after a turn, it still has that turn's seat and dice.
        round: The round that those dice belong to.
        is_live: Whether a turn is under way.
        marked_dice: The positions of the dice that the answer would reroll.
        selected: The boxes that the answer may mean, or "skip". Just after a turn, the box that was filled.
        fix_lines: With real dice, the line that a click on each entry types, by its cell: a seat and a box.
        selected_cell: The entry that the answer would fix, or that has just been fixed, if there is one.
        highlighted_seats: The seat of the mover, whose turn it is, or at the end the seats of the winners.
        offers: What each box would pay, or why it can't be taken. A box is left out if that is not known.
    """

    def __init__(self, scene: Scene[Rules, Position, Event, Result]) -> None:
        event = scene.event
        self.setup = scene.setup
        self.rules = scene.position.rules
        self.result = scene.result
        self.is_live = not scene.position.over and event is not None and event["type"] not in _BETWEEN_TURNS

        self.position = scene.position
        self.round = scene.position.round
        typed = scene.typed.strip() if self.is_live else ""
        if event and (event["type"] == "score" or event["type"] == "skip"):
            self.position = _with_dice_of(event, scene.position)
            self.round = _round_of(event, scene.position)
        elif are_dice_due(scene.position):
            self.position, typed = _with_typed_dice(scene.position, typed)
        elif not scene.position.dice and not is_bet_due(scene.position):  # A finished game has been corrected.
            self.position = replace(scene.position, dice=(BLANK_FACE,) * self.rules.dice)

        self.fix_lines = {cell: line for line, cell in filled_cells(scene.position).items()}
        self.selected_cell = _cell_being_fixed(scene)
        move = _move_typed(self.position, typed)
        self.marked_dice = _dice_to_reroll(self.position, move)
        if event and event["type"] == "score" and not self.result:
            self.selected = [event["box"]]
        else:
            self.selected = _selected_by(self.rules, move, typed)
        self.highlighted_seats = self.result["winners"] if self.result else [self.position.seat]
        self.offers = _offers(self.position, move) if self.is_live else {}

    @property
    def seats(self) -> range:
        return range(1, len(self.setup.seats) + 1)

    @property
    def seat_in_view(self) -> int:
        """Return the seat whose card must be shown, if there is no room for all."""
        return self.selected_cell.seat if self.selected_cell else self.highlighted_seats[0]

    def name_with_status(self, seat: int) -> str:
        """Return a seat's name, with a word after it if they have left the game."""
        name = self.setup.name(seat)
        return f"{name} (left)" if seat in self.position.seating.gone else name

    @property
    def is_before_first_roll(self) -> bool:
        """Tell whether there are no dice to draw, not even blank ones, which is so while the bet is due."""
        return not self.position.dice

    @property
    def count_text(self) -> str:
        """Return how far the game has got: the round or, if the players share one counter of turns, that counter."""
        if self.rules.turns == "card":
            return f"Round {max(1, self.round)} of {self.position.turns}"
        return f"{counted(self.position.table_turns_left, 'turn')} left"

    @property
    def roll_text(self) -> str:
        """Return text such as `roll 2 of 3`, or nothing if the roll is not known."""
        # People with real dice often type only a turn's last roll, so the first dice typed may not be roll 1.
        if not self.is_live or (self.position.real_dice and self.position.roll == 1):
            return ""
        return f"roll {self.position.roll} of {self.position.rolls}"

    def seat_style(self, seat: int) -> str:
        """Return the style of a seat's name and scores, which sets off the mover or the winners."""
        if seat in self.position.seating.gone:
            return "faint"
        if seat not in self.highlighted_seats:
            return ""
        return "good" if self.result else "mark"


def _cell_being_fixed(scene: Scene[Rules, Position, Event, Result]) -> Cell | None:
    """Return the entry that a half-typed `fix` names or, if nothing is typed, the one that has just been fixed."""
    if scene.position.scorepad and scene.typed.lower().startswith("fix "):
        with contextlib.suppress(BadInput):
            return read_fix(scene.position, scene.typed).cell
    if scene.event and scene.event["type"] == "fix" and not scene.typed:
        return Cell(scene.event["seat"], scene.event["box"])
    return None


def _with_dice_of(ending: Score | Skip, position: Position) -> Position:
    """Put back the seat and the dice of the turn that has just ended, so that they can be seen for a moment."""
    dice = tuple(ending["dice"])
    if not dice:
        dice = (BLANK_FACE,) * position.rules.dice
    return replace(position, seat=ending["seat"], dice=dice, locked=())


def _round_of(ending: Score | Skip, position: Position) -> int:
    """Return the round of the turn that has just ended, given the position that followed it."""
    if position.seating.was_changed:
        return position.turns - position.seating.turns_left_of(ending["seat"])
    has_new_round_begun = ending["seat"] >= position.seat
    if has_new_round_begun and position.turns_left > 0:
        return position.round - 1
    return position.round


def _with_typed_dice(position: Position, typed: str) -> tuple[Position, str]:
    """Put in the real dice that have been typed so far. Return that position, and the rest of the answer."""
    typed_dice, rest = split_off_dice(position, typed)
    verb, _, faces = _move_typed(position, typed_dice).partition(" ")
    if verb != "dice":
        faces = ""
        rest = typed

    dice = list(position.dice) if position.dice else [BLANK_FACE] * position.rules.dice
    for index, place in enumerate(position.to_roll):
        dice[place - 1] = int(faces[index]) if index < len(faces) else BLANK_FACE
    to_roll = position.to_roll if BLANK_FACE in dice else ()
    return replace(position, dice=tuple(dice), to_roll=to_roll), rest


def _move_typed(position: Position, typed: str) -> str:
    """Return the move that the typed text spells, or an empty string if it spells none yet."""
    if not typed:
        return ""
    try:
        return read_answer(position, typed) or ""
    except IllegalMove:
        return ""


def _dice_to_reroll(position: Position, move: str) -> set[int]:
    verb, _, places = move.partition(" ")
    if verb == "reroll" and position.rolls_left:
        return {int(place) for place in places}
    return set()


def _selected_by(rules: Rules, move: str, typed: str) -> list[str]:
    """Return the box or the skip that a move names. If there is no move yet, return the boxes that the text fits."""
    match move.split():
        case []:
            return boxes_like(rules, typed)
        case ["score", box, *_]:
            return [box]
        case ["skip"]:
            return ["skip"]
    return []


def _offers(position: Position, move: str) -> dict[str, int | Refusal]:
    """Return what each box would pay, or why it can't be taken."""
    filled = position.card.filled
    if not are_dice_due(position):
        return scoring.offers(position.rules, position.dice, filled, served=position.roll == 1)

    # Without the dice, all that is known is which boxes are closed, and any points that have been typed for one.
    offers: dict[str, int | Refusal] = dict(scoring.refusals_before_rolling(position.rules, filled))
    match move.split():
        case ["score", box, points, *_] if box not in offers:
            is_possible = int(points) in scoring.possible_points(position.rules, filled)[box]
            offers[box] = int(points) if is_possible else Refusal.NO_FIT
    return offers
