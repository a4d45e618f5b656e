"""The dice shown in order. A record, and the seed's dice, still go by their true positions."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from cardcli.core.game import Sorting
from cardcli.games.yahtzee.model.dice import digits
from cardcli.games.yahtzee.model.engine import Position, check_reroll
from cardcli.games.yahtzee.model.events import Event


def _order(dice: Sequence[int]) -> list[int]:
    """The true position of each die as it is shown."""
    return sorted(range(1, len(dice) + 1), key=lambda place: dice[place - 1])


def _shown(dice: Sequence[int], places: Iterable[int]) -> list[int]:
    return sorted(_order(dice).index(place) + 1 for place in places)


def _position(position: Position) -> Position:
    if not (dice := position.dice):
        return position
    locked, to_roll = (tuple(_shown(dice, places)) for places in (position.locked, position.to_roll))
    return replace(position, dice=tuple(sorted(dice)), locked=locked, to_roll=to_roll)


def _event(event: Event) -> Event:
    shown = event.copy()
    if shown["type"] == "roll":
        shown["rolled"], shown["locked"] = (_shown(shown["dice"], shown[key]) for key in ("rolled", "locked"))
    if shown["type"] == "roll" or shown["type"] == "score" or shown["type"] == "skip":
        shown["dice"] = sorted(shown["dice"])
    return shown


def _true_move(position: Position, move: str) -> str:
    verb, _, rest = move.partition(" ")
    if verb != "reroll":
        return move
    places, shown = list(map(int, rest)), _position(position)
    check_reroll(shown.rolls_left, shown.locked, places)  # here, so that a refusal names the dice as they are shown
    return f"reroll {digits(sorted(_order(position.dice)[place - 1] for place in places))}"


def _shown_move(position: Position, move: str) -> str:
    verb, _, rest = move.partition(" ")
    return f"reroll {digits(_shown(position.dice, map(int, rest)))}" if verb == "reroll" else move


SORTING = Sorting(_position, _event, _true_move, _shown_move)
