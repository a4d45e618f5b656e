"""This module lets a screen show the dice in rising order.

A die then has two positions: its true place, which records and the seed's dice go by, and the place where it is shown.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from cardcli.core.game import Sorting
from cardcli.games.yahtzee.model.actions import check_reroll
from cardcli.games.yahtzee.model.dice import digits
from cardcli.games.yahtzee.model.events import Event
from cardcli.games.yahtzee.model.state import Position


def _places_by_face(dice: Sequence[int]) -> list[int]:
    """List the true places of the dice, in the order in which they are shown."""
    return sorted(range(1, len(dice) + 1), key=lambda place: dice[place - 1])


def _to_shown_places(dice: Sequence[int], true_places: Iterable[int]) -> list[int]:
    order = _places_by_face(dice)
    return sorted(order.index(place) + 1 for place in true_places)


def _to_true_places(dice: Sequence[int], shown_places: Iterable[int]) -> list[int]:
    order = _places_by_face(dice)
    return sorted(order[place - 1] for place in shown_places)


def _shown_position(position: Position) -> Position:
    if not position.dice:
        return position
    return replace(
        position,
        dice=tuple(sorted(position.dice)),
        locked=tuple(_to_shown_places(position.dice, position.locked)),
        to_roll=tuple(_to_shown_places(position.dice, position.to_roll)),
    )


def _shown_event(event: Event) -> Event:
    shown = event.copy()
    if shown["type"] == "roll":
        shown["rolled"] = _to_shown_places(shown["dice"], shown["rolled"])
        shown["locked"] = _to_shown_places(shown["dice"], shown["locked"])
        shown["dice"] = sorted(shown["dice"])
    elif shown["type"] == "score" or shown["type"] == "skip":
        shown["dice"] = sorted(shown["dice"])
    return shown


def _true_move(position: Position, shown_move: str) -> str:
    """Turn a move that names the dice as they are shown into one that names their true places."""
    verb, _, places = shown_move.partition(" ")
    if verb != "reroll":
        return shown_move
    shown_places = [int(place) for place in places]
    # The reroll is checked here, before the engine sees it, so that a refusal names the dice as they are shown.
    check_reroll(position.rolls_left, _shown_position(position).locked, shown_places)
    return f"reroll {digits(_to_true_places(position.dice, shown_places))}"


def _shown_move(position: Position, true_move: str) -> str:
    """Turn a move that names the true places of the dice into one that names them as they are shown."""
    verb, _, places = true_move.partition(" ")
    if verb != "reroll":
        return true_move
    true_places = [int(place) for place in places]
    return f"reroll {digits(_to_shown_places(position.dice, true_places))}"


SORTING = Sorting(position=_shown_position, event=_shown_event, true_move=_true_move, shown_move=_shown_move)
