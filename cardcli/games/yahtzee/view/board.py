"""Yahtzee in pictures: the dice and the standings, and how they sit with the scoreboard."""

from collections.abc import Iterator

from cardcli.core.betting import holding
from cardcli.core.view import ENTER, Scene
from cardcli.drawing.picture import (
    Line,
    Picture,
    Span,
    aimed,
    beside,
    cells,
    clip,
    faces,
    framed,
    left,
    spread,
    width_of,
)
from cardcli.games.yahtzee.model.engine import Position
from cardcli.games.yahtzee.model.events import Event, Result
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.view import scoreboard
from cardcli.games.yahtzee.view.board_state import UNTOLD, BoardState

_DIE_WIDTH, _DIE_HEIGHT = 10, 6  # with the gap beside it, and its position under it
_PANEL = 28  # its usual width


def _die_mark(showing: BoardState, place: int) -> Span:
    if place in showing.position.locked:
        return ("faint", "locked")
    if showing.position.dice[place - 1] == UNTOLD:
        return ("faint", "")
    return ("mark", "reroll") if place in showing.marked else ("", "")


def _wallet(showing: BoardState) -> Line:
    return [("strong", holding(showing.position.wallet or 0))]


def _dice(showing: BoardState, across: int) -> Picture:
    if not showing.position.dice:
        return [[], [], _wallet(showing), [], [], []]
    pictures = []
    for place, face in enumerate(showing.position.dice, 1):
        style, word = _die_mark(showing, place)
        under: Line = [(style or "faint", f"{place} {word}".strip().center(_DIE_WIDTH - 1))]
        rows = [*framed(faces("dice.txt")[str(face)], style or "strong", style), under]
        pictures.append([aimed(row, str(place)) for row in rows])
    return [row for start in range(0, len(pictures), across) for row in beside(pictures[start : start + across])]


def _dice_line(showing: BoardState, width: int) -> Line:
    if not showing.position.dice:
        return _wallet(showing)
    line: Line = []
    for place, face in enumerate(showing.position.dice, 1):
        style, word = _die_mark(showing, place)
        shown = {"locked": "#{}#", "reroll": "({})"}.get(word, "[{}]").format(" " if face == UNTOLD else face)
        line += [*aimed([("faint", f"{place}:"), (style or "strong", shown)], str(place)), ("", " ")]
    counter = showing.counter.removesuffix(" left")
    return spread(line, [("faint", counter)], width) if counter and width >= width_of(line) + 10 else line


def _standings(showing: BoardState, width: int) -> Picture:
    rows: Picture = []
    for seat, card in enumerate(showing.position.cards, 1):
        style, sign = ("good", "★") if showing.result else ("mark", "►")
        style, sign = (style, sign) if seat in showing.marked_seats else ("", " ")
        rows.append([(style, f"{left(f'{sign} {showing.setup.name(seat)}', width - 5)}{card.total:>5}")])
    return rows


def _buttons(showing: BoardState) -> Line:
    line: Line = []
    if showing.live and showing.rules.skip != "never":
        line += aimed([("mark", "►[Skip]") if "skip" in showing.pointed else ("faint", " [Skip]")], "skip")
    return line + (aimed([("mark", " [Reroll]")], ENTER) if showing.marked else [])


def _progress(showing: BoardState) -> str:
    return ", ".join(filter(None, [showing.rounds, showing.rolls]))


def _panel(showing: BoardState, width: int) -> Picture:
    """What stands beside the dice: every seat if there is room, or else the mover."""
    told = [_progress(showing)] if len(_progress(showing)) < width else [showing.rounds, showing.rolls]
    below: Picture = [] if showing.result else [*([("faint", f" {each}")] for each in told), _buttons(showing)]
    rows, room = _standings(showing, width), _DIE_HEIGHT - len(below)
    if len(rows) > room:
        rows = [rows[seat - 1] for seat in showing.marked_seats][:room]
    return [*[[]] * (len(rows) < min(room, 4)), *rows, *[[]] * (len(rows) + 1 < min(room, 4)), *below]


def _status(showing: BoardState, width: int) -> Line:
    position, card = showing.position, showing.position.card
    facts = [("bonus" if card.bonus else f"{card.upper}/{showing.rules.bonus_at}") if showing.rules.bonus else ""]
    told = ", ".join(filter(None, [*facts, showing.rounds, showing.rolls * showing.rules.bank_rolls]))
    rival = max((other.total for other in position.cards if other is not card), default=None)
    totals = f"{card.total}" + ("" if rival is None else f" to {rival}")
    name = clip(showing.setup.name(position.seat), max(4, width - len(told) - len(totals) - 3))
    return spread([("mark", f"{name} {totals}")], [("faint", told)], width)


def _in_lines(showing: BoardState, width: int) -> Picture:
    """The mover and the dice, in two lines."""
    width = min(width, _DIE_WIDTH * showing.rules.dice - 1)
    return [_status(showing, width), _dice_line(showing, width)]


def _longest_name(showing: BoardState) -> int:
    """With its sign and its total."""
    return max(cells(seat.name) for seat in showing.setup.seats) + 8


def _dice_and_panel(showing: BoardState, width: int) -> Picture:
    room = max(_PANEL // 2, width - _DIE_WIDTH * showing.rules.dice - 1)
    panel = _panel(showing, min(max(_PANEL, _longest_name(showing)), room))
    return beside([_dice(showing, showing.rules.dice), panel], 2)


def _at_the_end(showing: BoardState, width: int) -> Iterator[Picture]:
    standings = _standings(showing, min(width, _longest_name(showing)))
    if cards := scoreboard.wide(showing, width):
        dice = _dice_and_panel(showing, width) if any(showing.position.dice) else standings
        yield from ([*dice, [], *cards], [*dice, *cards], [*standings, *cards], cards)
    else:
        yield from filter(None, (shape(showing, width) for shape in (scoreboard.tall, scoreboard.in_part)))
    yield from (standings, [])


def _with_cards(showing: BoardState, width: int) -> Iterator[Picture]:
    """Every seat's card, or else the mover's and its neighbours'."""
    dice, lines = _dice_and_panel(showing, width), _in_lines(showing, width)
    if cards := scoreboard.wide(showing, width):
        yield from ([*dice, [], *cards], [*dice, *cards], [*lines, *cards])
        return
    progress: Line = [("faint", f" {_progress(showing)} "), *_buttons(showing)]
    if showing.position.dice and (cards := scoreboard.tall(showing, width - 2 * _DIE_WIDTH - 1)):
        yield [progress, *beside([cards, _dice(showing, 2)], 2)]
    if cards := scoreboard.tall(showing, width):
        yield [[*_dice_line(showing, 0), *progress], *cards]
    if cards := scoreboard.in_part(showing, width):
        yield from ([*dice, *cards], [*lines, *cards])


def draw(scene: Scene[Rules, Position, Event, Result], width: int) -> Iterator[Picture]:
    showing = BoardState(scene)
    if scene.result:
        yield from _at_the_end(showing, width)
        return
    yield from _with_cards(showing, width)
    status, dice = _in_lines(showing, width)
    yield [status, dice, *scoreboard.own_boxes(showing, width, 12, 7)]
    tiny = scoreboard.own_boxes(showing, width, 8, 4)
    pointed = [box for box in showing.pointed if box in showing.rules.boxes]
    offers = [span for box in pointed for span in scoreboard.box_line(showing, box, 12, 7)]
    yield from ([status, dice, *tiny], [dice, *tiny], [status, dice, offers], [dice])
