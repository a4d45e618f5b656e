"""This module carries out Yahtzee's moves, and passes the turn from seat to seat.

Each action takes a state, and returns the next state with the events that led to it, or raises IllegalMove. The mover
is the player whose turn it is, and a place is the position of a die in its row, counted from 1.

Dice come from the game's seed, or are real: people roll dice of their own, and the dice are due until their faces
have been typed. Some rules let a player bank unused rerolls, which saves them for later turns. `table_turns_left`
counts the turns of all the players together.
"""

from collections.abc import Sequence
from typing import TypeVar

from cardcli.core import chance
from cardcli.drawing.words import join_list, list_ranges
from cardcli.errors import IllegalMove
from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.dice import dice_phrase, faces_kept
from cardcli.games.yahtzee.model.events import Event, Keep, PassedOver, Roll, Score, Skip, Turn
from cardcli.games.yahtzee.model.patterns import Dice
from cardcli.games.yahtzee.model.scoring import Refusal, ScoreCard
from cardcli.games.yahtzee.model.state import (
    State,
    are_dice_due,
    awaits_first_dice,
    awaits_rerolled_dice,
    rolls_real_dice,
)

Value = TypeVar("Value")


def is_over(state: State) -> bool:
    """Tell whether the game has ended, because the turns have run out or because every card is full."""
    return state.table_turns_left == 0 or all(_is_full(state, card) for card in state.cards)


def _is_full(state: State, card: ScoreCard) -> bool:
    return len(card.entries) == len(state.setup.rules.boxes)


def _replace_for_seat(values: tuple[Value, ...], seat: int, value: Value) -> tuple[Value, ...]:
    """Return a tuple that has a value for each seat, with one seat's value replaced."""
    return (*values[: seat - 1], value, *values[seat:])


def _rerolls_at_start_of_turn(state: State) -> int:
    return state.setup.rules.rolls - 1 + state.banked[state.seat - 1]


def begin_turn(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    """Begin the mover's turn: roll all the dice, or wait for real ones. The new event follows the given `events`."""
    places = state.setup.rules.places
    turns_begun = _replace_for_seat(state.turns_begun, state.seat, state.turns_begun[state.seat - 1] + 1)
    state = state._replace(turns_begun=turns_begun, rolls_left=_rerolls_at_start_of_turn(state), locked=())
    if rolls_real_dice(state.setup, state.seat):
        event: Turn = {"type": "turn", "seat": state.seat, "table_turns_left": state.table_turns_left}
        return state._replace(dice=(), to_roll=places), [*events, event]
    return _roll_from_seed(state, places, events)


def _end_turn(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    """End the mover's turn, and begin that of the next seat that has an open box, unless the game is over."""
    if state.setup.rules.bank_rolls:
        state = state._replace(banked=_replace_for_seat(state.banked, state.seat, state.rolls_left))
    while True:
        state = state._replace(table_turns_left=state.table_turns_left - 1)
        if is_over(state):
            return state._replace(rolls_left=0, locked=(), to_roll=()), events
        state = state._replace(seat=state.seat % len(state.cards) + 1)
        if not _is_full(state, state.card):
            return begin_turn(state, events)
        event: PassedOver = {"type": "passed-over", "seat": state.seat}
        events = [*events, event]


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
        "table_turns_left": state.table_turns_left,
        "pays": scoring.pays(rules, dice, state.card.filled),
    }
    if rules.bank_rolls:
        event["banked"] = state.banked[state.seat - 1]
    return state._replace(dice=dice, to_roll=()), [*events, event]


def score(state: State, box: str, points: int | None) -> tuple[State, list[Event]]:
    """Fill a box. A player with real dice may give its `points`, in place of typing any dice in that turn."""
    if awaits_first_dice(state):
        return _score_without_dice(state, box, points)
    _check_no_dice_are_due(state)
    if points is not None:
        raise IllegalMove("The dice decide the points. Name the box alone.")
    rules = state.setup.rules
    points_or_refusal = scoring.offers(rules, state.dice, state.card.filled)[box]
    if isinstance(points_or_refusal, Refusal):
        raise IllegalMove(scoring.explain_refusal(rules, state.dice, points_or_refusal))
    return _fill_box(state, box, points_or_refusal)


def _score_without_dice(state: State, box: str, points: int | None) -> tuple[State, list[Event]]:
    """Fill a box with the points that the player gives, provided that some roll would pay them."""
    rules = state.setup.rules
    if box in state.card.filled:
        raise IllegalMove(scoring.explain_refusal(rules, state.dice, Refusal.USED))
    possible = scoring.possible_points(rules, state.card.filled)[box]
    if points is not None and points in possible:
        return _fill_box(state, box, points)

    if points is None:
        fault = f"Add the points for {rules.called(box)}."
    elif points == 0 and rules.must_fit:
        fault = "These rules take no 0, so skip."
    else:
        fault = f"No dice pay {points} in {rules.called(box)}."
    raise IllegalMove(f"{fault} It can take {list_ranges(possible)}.")


def _fill_box(state: State, box: str, points: int) -> tuple[State, list[Event]]:
    before = state.card
    after = scoring.fill(state.setup.rules, before, box, points, state.dice)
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
    cards = _replace_for_seat(state.cards, state.seat, after)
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
    banked = _replace_for_seat(state.banked, state.seat, still_banked)
    return begin_turn(state._replace(banked=banked), [event])
