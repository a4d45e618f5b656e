"""This module carries out the moves that correct a game in which people roll real dice and only keep score here.

They are `fix`, `join`, `leave`, `rename`, `order` and `turn`. Anybody may make one out of turn. All but `turn` work
when the game is over, too. Each takes a state, and returns the next state with its events, or raises IllegalMove.

Seats are counted from 1.
"""

import re
from dataclasses import replace

from cardcli.core.names import check_new_name, name_key
from cardcli.core.setup import Seat
from cardcli.drawing.words import join_list
from cardcli.errors import BadInput, IllegalMove, MalformedMove
from cardcli.games.yahtzee import REAL_DICE, TARGET
from cardcli.games.yahtzee.model import actions, scoring
from cardcli.games.yahtzee.model.events import Called, Event, Fix, Join, Leave, Order, Rename
from cardcli.games.yahtzee.model.scoring import ScoreCard
from cardcli.games.yahtzee.model.seating import Seating, replace_for_seat
from cardcli.games.yahtzee.model.state import State, rolls_real_dice

VERBS = ("fix", "join", "leave", "rename", "order", "turn")

_FIX = re.compile("fix (?P<seat>[0-9]) (?P<box>[^ ]+)(?: (?P<new_box>[^ ]+))? (?P<points>0|[1-9][0-9]{0,5})")


def is_correction(text: str) -> bool:
    """Tell whether a move, or a line that somebody typed, begins with the verb of a correction."""
    words = text.lower().split(maxsplit=1)
    return len(words) > 0 and words[0] in VERBS


def changes_who_plays(move: str) -> bool:
    """Tell whether a move brings a player in, or takes one out."""
    return move.partition(" ")[0] in ("join", "leave")


def real_dice_only_message(verb: str) -> str:
    """Return the refusal of a correction in a game whose dice come from the seed."""
    return f"{verb} is for keeping score with real dice. Here, undo takes a move back, and quit stops the game."


def play(state: State, move: str) -> tuple[State, list[Event]]:
    """Make a correction, and then work out afresh whose turn it is."""
    if not state.setup.get(REAL_DICE):
        raise IllegalMove(real_dice_only_message(move.partition(" ")[0]))
    corrected, event = _correct(state, move)

    was_over = actions.is_over(state)
    if not was_over and not actions.is_over(corrected):
        is_turn_under_way = len(state.dice) > 0 and state.seat not in corrected.seating.gone
        if is_turn_under_way or corrected.seating.next_seat() == state.seat:
            return corrected, [event]  # The same player is still to move.
    # This also reopens a finished game that somebody has joined, and closes one in which no turns remain.
    return actions.begin_next_turn(corrected, [event])


def _correct(state: State, move: str) -> tuple[State, Event]:
    if fix := _FIX.fullmatch(move):
        return _fix(state, _seat(state, fix["seat"]), fix["box"], fix["new_box"] or fix["box"], int(fix["points"]))
    match move.split(" "):
        case ["join", *name]:
            return _join(state, _checked_name(" ".join(name)))
        case ["leave", seat]:
            return _leave(state, _seat(state, seat))
        case ["rename", seat, *name]:
            return _rename(state, _seat(state, seat), _checked_name(" ".join(name)))
        case ["order", *seats]:
            return _order(state, [_seat(state, seat) for seat in seats])
        case ["turn", seat]:
            return _give_next_turn(state, _seat(state, seat))
    raise MalformedMove("Try a move such as: fix 1 fours 12, join Cy, leave 2, rename 2 Bo, order 2 1, or turn 2.")


def _seat(state: State, text: str) -> int:
    if text not in map(str, state.seating.order):
        raise IllegalMove(f"A seat is a number from 1 to {len(state.cards)}.")
    return int(text)


def _checked_name(text: str) -> str:
    try:
        return check_new_name(text)
    except BadInput as error:
        raise IllegalMove(str(error)) from None


def _seats_named(state: State, name: str) -> list[int]:
    return [seat for seat in state.seating.order if name_key(state.setup.name(seat)) == name_key(name)]


def _with_changed_seating(state: State, seating: Seating) -> State:
    return state._replace(seating=seating._replace(was_changed=True))


def _fix(state: State, seat: int, box: str, new_box: str, points: int) -> tuple[State, Event]:
    """Put other points in a filled box, or move its entry to `new_box`."""
    rules = state.setup.rules
    before = state.cards[seat - 1]
    check_can_be_fixed(state.setup.name(seat), rolls_real_dice(state.setup, seat), before, box, rules.called(box))
    if new_box != box:
        _check_can_move_to(state, seat, new_box)
    # What a box can pay may depend on the other entries, which have changed since. So check against an empty card.
    actions.check_points(rules, filled={}, box=new_box, points=points)

    after = scoring.with_entry_changed(rules, before, box, new_box, points)
    event: Fix = {
        "type": "fix",
        "seat": seat,
        "old_box": box,
        "old_points": before.filled[box],
        "box": new_box,
        "points": points,
        "bonus": after.bonus - before.bonus,
        "extra_bonus": after.extra_bonus - before.extra_bonus,
        "total": after.total,
    }
    return state._replace(cards=replace_for_seat(state.cards, seat, after)), event


def check_can_be_fixed(name: str, has_real_dice: bool, card: ScoreCard, box: str, box_label: str) -> None:
    """Raise IllegalMove unless this player rolls real dice, and has filled the box."""
    if not has_real_dice:
        raise IllegalMove(f"{name} is a computer player, so its card can't be fixed.")
    if box not in card.filled:
        raise IllegalMove(f"{name} has nothing in {box_label} to fix.")


def _check_can_move_to(state: State, seat: int, box: str) -> None:
    rules = state.setup.rules
    filled = state.cards[seat - 1].filled
    if box not in rules.boxes:
        raise MalformedMove(f"There is no box {box}.")
    if rules.order == "forced":
        raise IllegalMove("These rules fill the boxes in order, so an entry can't move to another.")
    if box in filled:
        raise IllegalMove(f"{state.setup.name(seat)} has {filled[box]} in {rules.called(box)} already.")


def _join(state: State, name: str) -> tuple[State, Event]:
    """Add a seat, last in the order. Somebody who has left comes back to their own card."""
    setup = state.setup
    seating = state.seating
    if namesakes := _seats_named(state, name):
        seat = namesakes[0]
        if seat not in seating.gone:
            raise IllegalMove(f"{setup.name(seat)} is in the game already.")
        comeback: Join = {"type": "join", "seat": seat, "name": setup.name(seat)}
        return _with_changed_seating(state, seating._replace(gone=seating.gone - {seat})), comeback

    if len(setup.seats) == setup.declaration.most_seats:
        raise IllegalMove(f"All {len(setup.seats)} seats are taken, counting those of anybody who has left.")
    if setup.get(TARGET):
        raise IllegalMove("Nobody can join a game that is played alone for a target.")
    # The newcomer's moves come from where the other people's do: the keyboard or, in a replay, the saved game.
    person = next(seat for seat in setup.seats if not seat.strategy)
    new_seat = len(setup.seats) + 1
    state = state._replace(
        setup=replace(setup, seats=(*setup.seats, Seat(name, person.kind))),
        cards=(*state.cards, ScoreCard()),
        turns_begun=(*state.turns_begun, 0),
        banked=(*state.banked, 0),
    )
    seating = seating._replace(turns_left=(*seating.turns_left, seating.turns), order=(*seating.order, new_seat))
    event: Join = {"type": "join", "seat": new_seat, "name": name}
    return _with_changed_seating(state, seating), event


def _leave(state: State, seat: int) -> tuple[State, Event]:
    seating = state.seating
    _check_still_here(state, seat)
    people = [each for each in seating.in_play if rolls_real_dice(state.setup, each)]
    if people == [seat]:
        raise IllegalMove(f"{state.setup.name(seat)} is the last person in the game. To stop it, type quit.")
    chosen_next = None if seating.chosen_next == seat else seating.chosen_next
    event: Leave = {"type": "leave", "seat": seat}
    return _with_changed_seating(state, seating._replace(gone=seating.gone | {seat}, chosen_next=chosen_next)), event


def _check_still_here(state: State, seat: int) -> None:
    if seat in state.seating.gone:
        name = state.setup.name(seat)
        raise IllegalMove(f"{name} has left the game. To come back, type join {name}.")


def _rename(state: State, seat: int, name: str) -> tuple[State, Event]:
    setup = state.setup
    for other in _seats_named(state, name):
        if other != seat:
            raise IllegalMove(f"There is already a player called {setup.name(other)}.")
    seats = replace_for_seat(setup.seats, seat, replace(setup.seats[seat - 1], name=name))
    event: Rename = {"type": "rename", "seat": seat, "old_name": setup.name(seat), "name": name}
    return state._replace(setup=replace(setup, seats=seats)), event


def _order(state: State, seats: list[int]) -> tuple[State, Event]:
    """Set the order of play. The list may leave out those who have left."""
    seating = state.seating
    for seat in seats:
        if seats.count(seat) > 1:
            raise IllegalMove(f"That order names {state.setup.name(seat)} twice.")
    if missing := [state.setup.name(seat) for seat in seating.in_play if seat not in seats]:
        raise IllegalMove(f"That order leaves out {join_list(missing)}.")
    unlisted = [seat for seat in seating.order if seat not in seats]
    seating = seating._replace(order=(*seats, *unlisted))
    event: Order = {"type": "order", "seats": seating.in_play}
    return _with_changed_seating(state, seating), event


def _give_next_turn(state: State, seat: int) -> tuple[State, Event]:
    """Give a seat the next turn. A turn whose dice have already been typed is finished first."""
    name = state.setup.name(seat)
    _check_still_here(state, seat)
    if actions.is_over(state):
        raise IllegalMove("The game is over, so there is no next turn.")
    if not state.seating.turns_left_of(seat) or actions.is_full(state, seat):
        raise IllegalMove(f"{name} has no turn left. To change an entry, type fix.")
    if seat == state.seat and state.dice:
        raise IllegalMove(f"It is {name}'s turn already.")
    event: Called = {"type": "called", "seat": seat}
    return _with_changed_seating(state, state.seating._replace(chosen_next=seat)), event


def next_seats(state: State, next_player_starts: bool) -> tuple[Seat, ...]:
    """Return the seats of the game after this one: everybody who is still here, in the order of play."""
    order = state.seating.order
    if next_player_starts:
        order = (*order[1:], order[0])
    return tuple(state.setup.seats[seat - 1] for seat in order if seat not in state.seating.gone)
