"""This module arranges the dice, the standings and the score cards into pictures, from the largest to the smallest.

The screen shows the first picture that fits, so the later ones are drawn only when they are asked for.

The mover is the player whose turn it is. A box is selected if the half-typed answer names it, or it has just been
filled. A function of `scoreboard` returns None if its shape is too wide for the window.
"""

from collections.abc import Iterator

from cardcli.core.view import Scene
from cardcli.drawing.picture import Line, Picture, beside, clip_line
from cardcli.games.yahtzee.model.events import Event, Result
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.state import Position
from cardcli.games.yahtzee.view import panels, scoreboard
from cardcli.games.yahtzee.view.board_state import BLANK_FACE, BoardState

_DICE_PER_ROW_BESIDE_CARDS = 2


def draw(scene: Scene[Rules, Position, Event, Result], width: int) -> Iterator[Picture]:
    """Yield the scene at each of its sizes, the largest first."""
    state = BoardState(scene)
    if scene.result:
        yield from _at_the_end(state, width)
    else:
        yield from _with_score_cards(state, width)
        yield from _without_score_cards(state, width)


def _with_score_cards(state: BoardState, width: int) -> Iterator[Picture]:
    """Yield the pictures that show every seat's card, or else those of the mover and some neighbours."""
    large_header = panels.dice_and_panel(state, width)
    small_header = panels.status(state, width) + panels.small_dice(state, width)
    if cards := scoreboard.wide(state, width):
        yield [*large_header, [], *cards]
        yield large_header + cards
        yield small_header + cards
        return

    progress: Line = [("faint", f" {panels.progress(state)} "), *panels.buttons(state)]
    if not state.is_before_first_roll:
        dice_width = panels.DIE_WIDTH * _DICE_PER_ROW_BESIDE_CARDS - 1
        if cards := scoreboard.tall(state, width - dice_width - panels.GAP):
            dice = panels.large_dice(state, per_row=_DICE_PER_ROW_BESIDE_CARDS)
            yield [progress, *beside([cards, dice], panels.GAP)]
    if cards := scoreboard.tall(state, width):
        yield beside([panels.small_dice(state, width), [progress]]) + cards
        yield small_header + cards
    if cards := scoreboard.some_seats(state, width):
        yield large_header + cards
        yield small_header + cards


def _without_score_cards(state: BoardState, width: int) -> Iterator[Picture]:
    """Yield the pictures for a small window. They show the open boxes, then those that pay, then only the dice."""
    status = panels.status(state, width)
    dice = panels.small_dice(state, width)
    filled = state.position.card.filled
    open_boxes = [box for box in state.rules.boxes if box not in filled or box in state.selected]
    yield status + dice + scoreboard.box_list(state, open_boxes, width, scoreboard.SMALL_BOX)

    tiny_boxes = scoreboard.box_list(state, open_boxes, width, scoreboard.TINY_BOX)
    yield status + dice + tiny_boxes
    yield panels.dice_and_turns_left(state, width) + tiny_boxes

    pays = state.position.pays if state.is_live else {}
    if paying_boxes := [box for box in open_boxes if pays.get(box) or box in state.selected]:
        yield status + dice + scoreboard.box_list(state, paying_boxes, width, scoreboard.SMALL_BOX)

    # Half a name may fit several boxes, which then share the line as far as it goes.
    selected_boxes: Line = []
    for box in state.selected:
        if box in state.rules.boxes:
            selected_boxes += scoreboard.box_line(state, box, scoreboard.SMALL_BOX)
    selected_boxes = clip_line(selected_boxes, width)
    yield [*status, *dice, selected_boxes]
    if selected_boxes:
        yield [*dice, selected_boxes]
    yield dice
    if len(dice) > 1 and not state.is_before_first_roll:
        yield [panels.bare_dice(state)]


def _at_the_end(state: BoardState, width: int) -> Iterator[Picture]:
    """Yield the pictures of a game that is over, where the cards matter more than the dice."""
    standings = panels.standings(state, min(width, panels.standings_width(state)))
    if cards := scoreboard.wide(state, width):
        has_dice_to_show = any(face != BLANK_FACE for face in state.position.dice)
        header = panels.dice_and_panel(state, width) if has_dice_to_show else standings
        yield [*header, [], *cards]
        yield header + cards
        yield standings + cards
        yield cards
    else:
        if cards := scoreboard.tall(state, width):
            yield cards
        if cards := scoreboard.some_seats(state, width):
            yield cards
    yield standings
    yield []
