"""This module carries out Yahtzee's moves, and passes the turn from seat to seat.

Each action takes a state, and returns the next state with the events that led to it, or raises IllegalMove. The mover
is the player whose turn it is, and a place is the position of a die in its row, counted from 1.

Dice come from the game's seed, or are real: people roll dice of their own, and the dice are due until their faces
have been typed. Some rules let a player bank unused rerolls, which saves them for later turns. `table_turns_left`
counts the turns of all the players together.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cardcli.core import chance
from cardcli.drawing.words import join_list, list_ranges
from cardcli.errors import IllegalMove
from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.dice import dice_phrase, faces_kept
from cardcli.games.yahtzee.model.events import Event, Keep, PassedOver, Roll, Score, Skip, Turn
from cardcli.games.yahtzee.model.patterns import Dice
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import Refusal
from cardcli.games.yahtzee.model.seating import replace_for_seat
from cardcli.games.yahtzee.model.state import (
    State,
    are_dice_due,
    awaits_first_dice,
    awaits_rerolled_dice,
    rolls_real_dice,
)


def is_over(state: State) -> bool:
    """Tell whether the game has ended: the turns have run out, every card is full, or a first roll has won it."""
    seating = state.seating
    if seating.table_turns_left == 0:
        return True
    seats = seating.in_play
    return any(state.cards[seat - 1].winning_box for seat in seats) or all(is_full(state, seat) for seat in seats)


def is_full(state: State, seat: int) -> bool:
    """Tell whether a seat's card has no open box."""
    return len(state.cards[seat - 1].entries) == len(state.setup.rules.boxes)


def _rerolls_at_start_of_turn(state: State) -> int:
    return state.setup.rules.rolls - 1 + state.banked[state.seat - 1]


def _is_first_roll(state: State) -> bool:
    return state.rolls_left == _rerolls_at_start_of_turn(state)


def _round(state: State) -> int:
    return state.seating.turns - state.seating.turns_left_of(state.seat) + 1


def begin_turn(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    """Begin the mover's turn: roll all the dice, or wait for real ones. The new event follows the given `events`."""
    places = state.setup.rules.places
    turns_begun = replace_for_seat(state.turns_begun, state.seat, state.turns_begun[state.seat - 1] + 1)
    state = state._replace(turns_begun=turns_begun, rolls_left=_rerolls_at_start_of_turn(state), locked=())
    if not rolls_real_dice(state.setup, state.seat):
        return _roll_from_seed(state, places, events)
    event: Turn = {"type": "turn", "seat": state.seat, "table_turns_left": state.seating.table_turns_left}
    if state.seating.was_changed:
        event["round"] = _round(state)
    return state._replace(dice=(), to_roll=places), [*events, event]


def _end_turn(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    if state.setup.rules.bank_rolls:
        state = state._replace(banked=replace_for_seat(state.banked, state.seat, state.rolls_left))
    return begin_next_turn(state._replace(seating=state.seating.after_turn_of(state.seat)), events)


def begin_next_turn(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    """Begin the turn of the next seat that has an open box, unless the game is over."""
    while not is_over(state):
        state = state._replace(seat=state.seating.next_seat())
        if not is_full(state, state.seat):
            return begin_turn(state, events)
        event: PassedOver = {"type": "passed-over", "seat": state.seat}
        events = [*events, event]
        state = state._replace(seating=state.seating.after_turn_of(state.seat))
    return state._replace(rolls_left=0, locked=(), to_roll=()), events


def check_reroll(rolls_left: int, locked: Sequence[int], places: Sequence[int]) -> None:
    """Raise IllegalMove unless the dice at these places may be rerolled."""
    if not rolls_left:
        raise IllegalMove("There are no rerolls left.")
    stuck = [place for place in places if place in locked]
    if len(stuck) == 1:
        raise IllegalMove(f"Die {stuck[0]} is locked: only dice that were just rerolled may go again.")
    if stuck:
        raise IllegalMove(f"Dice {join_list(stuck)} are locked: only dice that were just rerolled may go again.")


def reroll(state: State, places: tuple[int, ...]) -> tuple[State, list[Event]]:
    """Reroll the dice at these places, or wait for the player to reroll real ones."""
    _check_no_dice_are_due(state)
    check_reroll(state.rolls_left, state.locked, places)
    rules = state.setup.rules
    rolls_left = state.rolls_left - 1
    locked: tuple[int, ...] = ()
    if rules.locks and rolls_left > 0:
        locked = tuple(place for place in rules.places if place not in places)
    state = state._replace(rolls_left=rolls_left, locked=locked)

    if rolls_real_dice(state.setup, state.seat):
        event: Keep = {"type": "keep", "seat": state.seat, "kept": sorted(faces_kept(state.dice, places))}
        return state._replace(to_roll=places), [event]
    return _roll_from_seed(state, places, events=[])


def roll_key(seed: chance.Bits, seat: int, turn_number: chance.Bits, rerolls_used: int) -> chance.Bits:
    """Return the random bits for one roll of one seat's turn. A turn's first roll has 0 `rerolls_used`.

    To roll for many games at once, give NumPy arrays as `seed` and `turn_number`, with an item for each game.
    """
    return chance.draw(seed, chance.DICE, seat, turn_number, rerolls_used)


def die(key: chance.Bits, place: int) -> chance.Bits:
    """Return the face that falls at this place, in the roll that has this `roll_key`."""
    face: chance.Bits = chance.number_below(chance.branch(key, place), 6) + 1
    return face


def _roll_from_seed(state: State, places: tuple[int, ...], events: list[Event]) -> tuple[State, list[Event]]:
    rerolls_used = _rerolls_at_start_of_turn(state) - state.rolls_left
    key = roll_key(state.setup.seed, state.seat, state.turns_begun[state.seat - 1], rerolls_used)
    new_faces = {place: die(key, place) for place in places}
    return _lay_dice(state, new_faces, events)


def enter_real_dice(state: State, faces: Dice) -> tuple[State, list[Event]]:
    """Take the faces that a player has typed for the real dice that are due."""
    if not rolls_real_dice(state.setup, state.seat):
        raise IllegalMove("These dice come from the seed. To type your own, start a game with --real-dice.")
    if not are_dice_due(state):
        raise IllegalMove("The dice are in. Name a box or a reroll, or undo to type them again.")
    if len(faces) != len(state.to_roll):
        raise IllegalMove(f"Type the {_due_dice_phrase(state)}, not {len(faces)}.")
    new_faces = dict(zip(state.to_roll, faces, strict=True))
    return _lay_dice(state, new_faces, events=[])


def _check_no_dice_are_due(state: State) -> None:
    if are_dice_due(state):
        raise IllegalMove(f"Type the {_due_dice_phrase(state)} first.")


def _due_dice_phrase(state: State) -> str:
    return dice_phrase(len(state.to_roll), new=awaits_rerolled_dice(state))


def _lay_dice(state: State, new_faces: dict[int, int], events: list[Event]) -> tuple[State, list[Event]]:
    """Put each new face at its place, and leave the other dice as they lie."""
    rules = state.setup.rules
    dice = tuple(new_faces.get(place) or state.dice[place - 1] for place in rules.places)
    event: Roll = {
        "type": "roll",
        "seat": state.seat,
        "dice": list(dice),
        "rolled": list(new_faces),
        "rolls_left": state.rolls_left,
        "locked": list(state.locked),
        "table_turns_left": state.seating.table_turns_left,
        "pays": scoring.pays(rules, dice, state.card.filled, served=_is_first_roll(state)),
    }
    if rules.bank_rolls:
        event["banked"] = state.banked[state.seat - 1]
    if state.seating.was_changed:
        event["round"] = _round(state)
    return state._replace(dice=dice, to_roll=()), [*events, event]


def score(state: State, box: str, points: int | None, served: bool | None = None) -> tuple[State, list[Event]]:
    """Fill a box. A player with real dice may give its `points`, in place of typing any dice in that turn.

    Real dice may not have been typed roll by roll, so their player may also say whether they were `served`, which means
    that they came on the first roll.
    """
    if awaits_first_dice(state):
        return _score_without_dice(state, box, points, is_served=served is True)
    _check_no_dice_are_due(state)
    if points is not None:
        raise IllegalMove("The dice decide the points. Name the box alone.")
    if served is not None and (served or not rolls_real_dice(state.setup, state.seat)):
        raise IllegalMove("The rolls decide whether the dice were served. Name the box alone.")
    rules = state.setup.rules
    is_served = _is_first_roll(state) and served is not False
    points_or_refusal = scoring.offers(rules, state.dice, state.card.filled, is_served)[box]
    if isinstance(points_or_refusal, Refusal):
        raise IllegalMove(scoring.explain_refusal(rules, state.dice, state.card.filled, points_or_refusal))
    return _fill_box(state, box, points_or_refusal, is_served)


def _score_without_dice(state: State, box: str, points: int | None, is_served: bool) -> tuple[State, list[Event]]:
    """Fill a box with the points that the player gives, provided that some roll would pay them."""
    rules = state.setup.rules
    filled = state.card.filled
    if refusal := scoring.refusals_before_rolling(rules, filled).get(box):
        raise IllegalMove(scoring.explain_refusal(rules, state.dice, filled, refusal))
    if is_served and not scoring.wins_if_served(rules, box):
        raise IllegalMove(f"The points say all there is to say of {rules.called(box)}. Leave out the word served.")
    if points == 0 and rules.must_fit:
        raise IllegalMove(f"These rules take no 0, so skip. {_what_it_can_take(rules, filled, box)}")
    if points is None:
        raise IllegalMove(f"Add the points for {rules.called(box)}. {_what_it_can_take(rules, filled, box)}")
    check_points(rules, filled, box, points)
    return _fill_box(state, box, points, is_served)


def check_points(rules: Rules, filled: Mapping[str, int], box: str, points: int) -> None:
    """Raise IllegalMove unless some roll would pay these points in an open box."""
    if points not in scoring.possible_points(rules, filled)[box]:
        raise IllegalMove(f"No dice pay {points} in {rules.called(box)}. {_what_it_can_take(rules, filled, box)}")


def _what_it_can_take(rules: Rules, filled: Mapping[str, int], box: str) -> str:
    return f"It can take {list_ranges(scoring.possible_points(rules, filled)[box])}."


def _fill_box(state: State, box: str, points: int, is_served: bool) -> tuple[State, list[Event]]:
    rules = state.setup.rules
    before = state.card
    after = scoring.fill(rules, before, box, points, state.dice)
    event: Score = {
        "type": "score",
        "seat": state.seat,
        "dice": list(state.dice),
        "box": box,
        "points": points,
        "bonus": after.bonus - before.bonus,
        "extra_bonus": after.extra_bonus - before.extra_bonus,
        "total": after.total,
    }
    if is_served and points and scoring.wins_if_served(rules, box) and len(state.seating.in_play) > 1:
        after = replace(after, winning_box=box)
        event["wins"] = True
    cards = replace_for_seat(state.cards, state.seat, after)
    return _end_turn(state._replace(cards=cards), [event])


def skip(state: State) -> tuple[State, list[Event]]:
    """Give up the dice without filling a box. That ends the turn, or, if skips are free, begins it again."""
    rules = state.setup.rules
    if rules.skip == "never":
        raise IllegalMove("These rules have no skip: fill a box, even with 0.")
    # A turn with real dice may be skipped before any are typed, but not in the middle of a reroll.
    if awaits_rerolled_dice(state):
        _check_no_dice_are_due(state)
    event: Skip = {"type": "skip", "seat": state.seat, "dice": list(state.dice)}
    if rules.skip != "free":
        return _end_turn(state, [event])

    # A free skip adds no rolls to the bank, or a player could skip again and again to collect them. Rolls that were
    # banked earlier stay, unless this turn has spent them: with 3 banked and only 1 reroll left, 1 stays.
    still_banked = min(state.banked[state.seat - 1], state.rolls_left)
    banked = replace_for_seat(state.banked, state.seat, still_banked)
    return begin_turn(state._replace(banked=banked), [event])
