"""This module builds Yahtzee's dialogs for a browser, such as the one that asks which points to write in a cell.

A dialog is called a sheet. A button on the score card names one in a few words, such as `fix 2 fours`. These come from
a browser, and the game may have moved on since, so any that make no sense now give no sheet.

The mover is the player whose turn it is. On a shared pad, people roll real dice and anybody may write on any card.
Dice are served if they came on a turn's first roll.
"""

from collections.abc import Sequence

from cardcli.core.page import VALUE, Button, Field, Sheet, changing_next_game, making, opening
from cardcli.drawing.words import counted
from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.dice import digits
from cardcli.games.yahtzee.view.page_board import YahtzeeScene, can_take_an_entry


def sheet(scene: YahtzeeScene, words: Sequence[str]) -> Sheet | None:
    """Return the sheet that the words ask for, or None if there is no such sheet now."""
    match words:
        case ["strike", box] if scene.may_move and box in scene.position.pays:
            return _confirm_zero(scene, box)
        case ["served", box] if scene.may_move and box in scene.position.pays:
            return _ask_if_served(box)
        case ["add"] if scene.may_correct:
            return _add_player(scene)
        case [kind, seat, *boxes] if scene.may_correct and _is_a_persons_seat(scene, seat):
            return _sheet_about_seat(scene, kind, int(seat), boxes)
    return None


def _is_a_persons_seat(scene: YahtzeeScene, word: str) -> bool:
    pad = scene.position.scorepad
    return pad is not None and word in map(str, pad.people)


def _sheet_about_seat(scene: YahtzeeScene, kind: str, seat: int, boxes: Sequence[str]) -> Sheet | None:
    filled = scene.position.cards[seat - 1].filled
    match [kind, *boxes]:
        case ["seat"]:
            return _change_seat(scene, seat)
        case ["entry", box] if can_take_an_entry(scene, seat, box):
            return _write_entry(scene, seat, box)
        case ["fix", box] if box in filled:
            return _fix_points(scene, seat, box, new_box=box)
        case ["move", box] if box in filled:
            return _choose_other_box(scene, seat, box)
        case ["move", box, new_box] if box in filled and new_box in _other_open_boxes(scene, seat):
            return _fix_points(scene, seat, box, new_box)
    return None


def _confirm_zero(scene: YahtzeeScene, box: str) -> Sheet:
    label = scene.position.rules.label(box)
    title = f"Take 0 in {label}, with {counted(scene.position.rolls_left, 'reroll')} left?"
    return Sheet(title, wide_buttons=[Button(f"Strike out {label}", making(f"score {box}"), is_main=True)])


def _ask_if_served(box: str) -> Sheet:
    answers = [Button("Served", making(f"score {box} served")), Button("Not served", making(f"score {box} unserved"))]
    return Sheet("Was it served, on the first roll?", wide_buttons=answers)


def _points_button(points: int, *moves: str) -> Button:
    return Button(str(points), making(*moves), name=counted(points, "point"))


def _write_entry(scene: YahtzeeScene, seat: int, box: str) -> Sheet:
    """Offer every score that the box can take. An entry for somebody other than the mover first gives them the turn."""
    rules = scene.position.rules
    filled = scene.position.cards[seat - 1].filled
    first_moves = [] if seat == scene.position.seat else [f"turn {seat}"]
    all_points = scoring.possible_points(rules, filled)[box]
    buttons = [_points_button(points, *first_moves, f"score {box} {points}") for points in all_points]

    special = []
    for points in all_points:
        # Points alone don't earn the extra bonus, so each roll that does has a button of its own.
        for dice in scoring.further_yahtzees(rules, filled, box, points):
            text = f"Another {rules.yahtzee_label}, {digits(dice)}: {points} and a bonus of {rules.extra_bonus}"
            special.append(Button(text, making(*first_moves, f"dice {digits(dice)}", f"score {box}")))
        if points and scoring.wins_if_served(rules, box) and scene.position.has_rivals:
            text = f"{points}, served on the first roll"
            special.append(Button(text, making(*first_moves, f"score {box} {points} served")))
    return Sheet(f"{scene.setup.name(seat)}: {rules.label(box)}", buttons, wide_buttons=special)


def _fix_points(scene: YahtzeeScene, seat: int, box: str, new_box: str) -> Sheet:
    rules = scene.position.rules
    name = scene.setup.name(seat)
    all_points = scoring.possible_points(rules, filled={})[new_box]
    if new_box != box:
        buttons = [_points_button(points, f"fix {seat} {box} {new_box} {points}") for points in all_points]
        return Sheet(f"{name}: what should it be in {rules.label(new_box)}?", buttons)

    title = f"{name} has {scene.position.cards[seat - 1].filled[box]} in {rules.label(box)}. What should it be?"
    buttons = [_points_button(points, f"fix {seat} {box} {points}") for points in all_points]
    if not _other_open_boxes(scene, seat):
        return Sheet(title, buttons)
    return Sheet(title, buttons, wide_buttons=[Button("It belongs in another box", opening("move", seat, box))])


def _other_open_boxes(scene: YahtzeeScene, seat: int) -> list[str]:
    """Return the boxes to which an entry could be moved. Under a forced order there are none."""
    rules = scene.position.rules
    if rules.order == "forced":
        return []
    return scoring.boxes_in_turn(rules, scene.position.cards[seat - 1].filled)


def _choose_other_box(scene: YahtzeeScene, seat: int, box: str) -> Sheet:
    rules = scene.position.rules
    buttons = [
        Button(rules.label(other), opening("move", seat, box, other)) for other in _other_open_boxes(scene, seat)
    ]
    return Sheet(f"{scene.setup.name(seat)}: which box, in place of {rules.label(box)}?", wide_buttons=buttons)


def _add_player(scene: YahtzeeScene) -> Sheet:
    move = f"join {VALUE}"
    if scene.result is None:
        return Sheet("Add a player", field=Field("Their name", [Button("Add", making(move), is_main=True)]))
    buttons = [
        Button("Add to the next game", changing_next_game(move), is_main=True),
        Button("To this one", making(move)),
    ]
    return Sheet("Add a player", field=Field("Their name", buttons))


def _change_seat(scene: YahtzeeScene, seat: int) -> Sheet:
    """Offer to rename a player, to let them go sooner, or to take them out of the game or bring them back."""
    name = scene.setup.name(seat)
    seating = scene.position.seating
    rename = Field("A new name", [Button("Rename", making(f"rename {seat} {VALUE}"))])
    if seat in seating.gone:
        return Sheet(name, field=rename, wide_buttons=[Button(f"{name} is back", making(f"join {name}"))])
    assert scene.position.scorepad is not None
    if set(scene.position.scorepad.people) - set(seating.gone) == {seat}:
        return Sheet(name, field=rename)  # The last person can't leave, and has nobody to change places with.
    if scene.result is not None:
        leave = Button(f"{name} sits out the next game", changing_next_game(f"leave {seat}"))
        return Sheet(name, field=rename, wide_buttons=[leave])

    buttons = []
    if seat != scene.position.seat and seating.turns_left_of(seat):
        buttons.append(Button(f"{name} takes the next turn", making(f"turn {seat}")))
    order = seating.in_play
    place = order.index(seat)
    if place > 0:
        ahead = scene.setup.name(order[place - 1])
        order.insert(place - 1, order.pop(place))
        new_order = " ".join(map(str, order))
        buttons.append(Button(f"{name} plays before {ahead} from now on", making(f"order {new_order}")))
    buttons.append(Button(f"{name} leaves the game", making(f"leave {seat}")))
    return Sheet(name, field=rename, wide_buttons=buttons)
