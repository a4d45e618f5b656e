"""This module names moves, aims and chances in the coach's sentences.

The engine spells a reroll by the places of its dice, as in `reroll 12`. People read it by the faces that it keeps, as
in `keep 666`. An aim is what a player plays for besides points.
"""

import re

from cardcli.drawing.words import percent
from cardcli.games.yahtzee.input.notation import as_keep_move, faces_of_keep, is_keep, with_box_label
from cardcli.games.yahtzee.model.dice import digits
from cardcli.games.yahtzee.model.state import Position

_SMALL_CHANCE = 0.0995  # A chance that would round to less than 10% is written with a decimal place.


def aim_in_words(position: Position) -> str:
    """Name what the player to move plays for besides points: `win`, or for example `reach 250`."""
    return "win" if position.target is None else f"reach {position.target}"


def is_strike_out(position: Position, move: str) -> bool:
    """Tell whether a move fills a box with a 0."""
    verb, _, box = move.partition(" ")
    return verb == "score" and position.pays[box] == 0


def move_name(position: Position, move: str) -> str:
    """Name a move to a person, as in `keep 66`, `score chance` or, for a 0, `strike out Yahtzee`."""
    if is_strike_out(position, move):
        box = move.removeprefix("score ")
        return f"strike out {position.rules.label(box)}"
    return with_box_label(position.rules, move)


def move_in_words(position: Position, move: str) -> str:
    """Spell a move as it is typed at the prompt, with the faces that it keeps or the points that it scores."""
    verb, _, box = move.partition(" ")
    if verb == "reroll":
        return f"{move} ({as_keep_move(position, move)})"
    if verb == "score" and not is_strike_out(position, move):
        return f"{move_name(position, move)} for {position.pays[box]}"
    return move_name(position, move)


def without_places(text: str) -> str:
    """Shorten each `reroll 14 (keep 666)` in a text to `keep 666`, for a screen on which the dice have no numbers."""
    return re.sub(r"reroll [0-9]+ \((keep[^)]*)\)", r"\1", text)


def move_as_noun(position: Position, move: str) -> str:
    """Name a move inside a sentence, as in `keeping 66`, `taking 21 in Chance` or `skipping`."""
    if is_keep(move):
        faces = faces_of_keep(move)
        return f"keeping {digits(faces)}" if faces else "rerolling everything"
    if move == "skip":
        return "skipping"
    box = move.removeprefix("score ")
    if is_strike_out(position, move):
        return f"striking out {position.rules.label(box)}"
    return f"taking {position.pays[box]} in {position.rules.label(box)}"


def move_as_subject(position: Position, move: str) -> str:
    """Name a move at the start of a sentence, as in `Keeping 66`."""
    noun = move_as_noun(position, move)
    return noun[0].upper() + noun[1:]


def how_often(chance: float) -> str:
    """Write a chance as a whole percentage, or with a decimal place if it is small."""
    places = 1 if chance < _SMALL_CHANCE else 0
    return percent(chance, places, exact=True)
