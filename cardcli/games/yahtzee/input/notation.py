"""This module translates between moves as the engine spells them, and moves as people type and read them.

The engine names the dice to reroll by their places, counted from 1, as in `reroll 14`. People may name the faces to
keep instead, as in `keep 666`, and hints and reviews do the same.

With real dice, people roll dice of their own and type the faces. Those dice are due until they have been typed. A
locked die is one that the rules don't allow to be rerolled.
"""

import re
from collections.abc import Iterable, Sequence

from cardcli.core import lists
from cardcli.core.betting import canonical_bet
from cardcli.errors import BadInput, IllegalMove, MalformedMove
from cardcli.games.yahtzee.input import served
from cardcli.games.yahtzee.input.boxes import box_named, boxes_like, needs_no_verb
from cardcli.games.yahtzee.input.corrections import read_correction
from cardcli.games.yahtzee.input.entries import read_entry, split_off_points
from cardcli.games.yahtzee.input.real_dice import is_meant_as_dice, read_dice_move, request_for_dice
from cardcli.games.yahtzee.input.typed_dice import GLYPHS, read_faces, read_places
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.corrections import is_correction
from cardcli.games.yahtzee.model.dice import dice_phrase, digits, faces_kept
from cardcli.games.yahtzee.model.patterns import Dice
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import Refusal, explain_refusal, possible_points
from cardcli.games.yahtzee.model.state import Position, are_dice_due, awaits_first_dice, wallet_if_bet_due

_REROLL_VERBS = ("reroll", "roll")
_KEEP_VERBS = ("keep", "hold")
_VERBS = (*_REROLL_VERBS, *_KEEP_VERBS, "score")
_SKIP_WORDS = ("sk", "ski", "skip")

# A verb needs no space after it, as in `keep66`, but `keeping` and `rolled` are other words.
_VERB_AND_REST = re.compile(rf"(?P<verb>{'|'.join(_VERBS)})(?!ing|ed)[\s:]*(?P<rest>.*)", re.DOTALL)
# Hints give a reroll both ways, as in `reroll 14 (keep 666)`, and that may be typed back.
_PLACES_AND_FACES = re.compile(r"(?P<places>[^(]*[0-9]) \((?:keep|hold) (?P<faces>[^()]*)\)")


def places_to_reroll(dice: Dice, locked: Sequence[int], keep: Sequence[int]) -> list[int]:
    """Return the places that are left over when these faces are kept. Of equal faces, keep a locked die first."""
    all_places = range(1, len(dice) + 1)
    locked_places = [place for place in all_places if place in locked]
    free_places = [place for place in all_places if place not in locked]
    places = locked_places + free_places
    for face in keep:
        showing_face = [place for place in places if dice[place - 1] == face]
        if not showing_face:
            raise BadInput(f"The dice {digits(dice)} don't hold {digits(keep)}.")
        places.remove(showing_face[0])
    return sorted(places)


def _keep_move(dice: Dice, rerolled: Iterable[int]) -> str:
    """Return the move, such as `keep 666`, that is the same as rerolling these places."""
    kept = sorted(faces_kept(dice, set(rerolled)))
    return f"keep {digits(kept)}" if kept else "keep none"


def as_keep_move(position: Position, move: str) -> str:
    """Return a reroll spelled as the faces that it keeps. Return any other move as it is."""
    verb, _, places = move.partition(" ")
    if verb != "reroll":
        return move
    return _keep_move(position.dice, map(int, places))


def is_keep(move: str) -> bool:
    """Tell whether a move is a reroll that is spelled as the faces that it keeps."""
    return move.startswith("keep ")


def faces_of_keep(move: str) -> Dice:
    """Read the faces from a move that `as_keep_move` has spelled, such as `keep 66` or `keep none`."""
    return tuple(int(char) for char in move if char.isdigit())


def with_box_label(rules: Rules, move: str) -> str:
    """Return a move that fills a box with the box's label in place of its name. Return any other move as it is."""
    verb, _, box = move.partition(" ")
    if verb != "score":
        return move
    return f"score {rules.called(box)}"


def canonical_move(position: Position, text: str) -> str:
    """Return the engine's spelling of the move that the text means. Raise IllegalMove if it means none."""
    if is_meant_as_correction(position, text):
        try:
            return read_correction(position, text)
        except BadInput as error:
            raise MalformedMove(str(error)) from None
    if position.over:
        raise IllegalMove("The game is over.")
    move = read_move(position, text)
    if move is None:
        raise IllegalMove(f"Keeping all {dice_phrase(position.rules.dice)} is no move: score a box, or skip.")
    return move


def is_meant_as_correction(position: Position, text: str) -> bool:
    """Tell whether the text is a correction, such as `fix`. It is not if it also names a box of a custom card."""
    if not is_correction(text) or wallet_if_bet_due(position):
        return False
    if position.over:
        return True
    try:
        read_move(position, text)
    except MalformedMove:
        return True
    return False


def read_answer(position: Position, text: str, commands: Sequence[str] = ()) -> str | None:
    """Read a move at a prompt. This is `read_move`, with a shortcut for people who roll real dice.

    A box that can pay just one amount besides 0, such as the full house, needs neither its dice nor its points:
    `fh` becomes `score full-house 25`.
    """
    move = read_move(position, text, commands)
    if move is None or not awaits_first_dice(position) or not move.startswith("score "):
        return move
    box, _, typed_points = move.removeprefix("score ").partition(" ")
    if typed_points or box in position.card.filled:
        return move
    possible = possible_points(position.rules, position.card.filled)[box]
    amounts = [points for points in possible if points > 0]
    return f"{move} {amounts[0]}" if len(amounts) == 1 else move


def read_move(position: Position, text: str, commands: Sequence[str] = ()) -> str | None:
    """Return the move that the text spells, or None if it keeps all the dice, which is no move.

    Raise MalformedMove for any other text. The refusal may suggest one of the `commands`, which are the other words
    that could have been meant.
    """
    if wallet := wallet_if_bet_due(position):
        return canonical_bet(text, wallet)
    line = " ".join(text.lower().split())
    line = line.strip(lists.QUOTES).removesuffix(".").replace("re-roll", "reroll")
    try:
        return _read_line(position, line, commands)
    except BadInput as error:
        raise MalformedMove(str(error)) from None


def _read_line(position: Position, line: str, commands: Sequence[str]) -> str | None:
    # A box's exact name comes first, because a custom card may have a name that begins like a verb, such as `holdem`.
    if _is_exact_box_name(position.rules, line):
        return _read_score(position, line, commands)
    if is_meant_as_dice(position, line):
        return read_dice_move(position, line)
    if match := _VERB_AND_REST.match(line):
        return _read_with_verb(position, match["verb"], match["rest"])
    return _read_without_verb(position, line, commands)


def _is_exact_box_name(rules: Rules, line: str) -> bool:
    """Tell whether the line is a box's whole name or label, with or without points."""
    name, _ = split_off_points(rules, line)
    return needs_no_verb(name) and box_named(rules, name) is not None


def _read_with_verb(position: Position, verb: str, rest: str) -> str | None:
    if verb == "score":
        if not rest:
            raise BadInput("Score which box? Name it.")
        return _read_score(position, rest, commands=())

    if are_dice_due(position):
        raise BadInput(request_for_dice(position))
    if verb in _KEEP_VERBS:
        if not rest:
            raise BadInput(f"Keep which dice? Give their faces, as in {verb} 66, or {verb} none.")
        kept = _read_faces_to_keep(position, rest)
        return _reroll_move(places_to_reroll(position.dice, position.locked, kept))
    if not rest:
        raise BadInput(f"Reroll which dice? Give their positions, as in {verb} 135, or {verb} all.")
    return _reroll_move(_read_places_to_reroll(position, rest))


def _read_without_verb(position: Position, line: str, commands: Sequence[str]) -> str | None:
    if _looks_like_places(line):
        if are_dice_due(position):
            raise BadInput(request_for_dice(position))
        return _reroll_move(_read_places_to_reroll(position, line))
    if _has_picture_of_a_die(line):
        raise BadInput("Keep those dice, or reroll them? Put keep or reroll first.")
    if line in _SKIP_WORDS:
        return "skip"
    return _read_score(position, line, [*commands, *_VERBS, "skip"])


def _looks_like_places(line: str) -> bool:
    """Tell whether the line is only digits, `all`, `none` or nothing, once its punctuation is gone."""
    bare = "".join(lists.split_list(line))
    return bool(re.fullmatch("-?[0-9]*|none|all", bare))


def _has_picture_of_a_die(text: str) -> bool:
    return any(glyph in text for glyph in GLYPHS)


def _reroll_move(places: Sequence[int]) -> str | None:
    return f"reroll {digits(places)}" if places else None


def _read_faces_to_keep(position: Position, text: str) -> Dice:
    """Read a list of faces, or `all`, or a word such as `sixes` that stands for every die of one face."""
    if text == "all":
        return position.dice
    if text.endswith("s"):
        boxes = boxes_like(position.rules, text)
        if len(boxes) == 1 and boxes[0] in UPPER:
            face = UPPER.index(boxes[0]) + 1
            # If no six was rolled, `keep sixes` still asks for one six, so that the move is refused.
            return (face,) * max(1, position.dice.count(face))
    return read_faces(text, position.rules.dice)


def _read_places_to_reroll(position: Position, text: str) -> list[int]:
    dice = position.dice
    if _has_picture_of_a_die(text):
        return _places_showing(position, read_faces(text, len(dice)))

    both_ways = _PLACES_AND_FACES.fullmatch(text)
    if not both_ways:
        return read_places(text, len(dice))
    places = read_places(both_ways["places"], len(dice))
    kept = read_faces(both_ways["faces"], len(dice))
    if sorted(kept) != sorted(faces_kept(dice, places)):
        raise BadInput(f"Those disagree: to reroll {digits(places)} is to {_keep_move(dice, places)}.")
    return places


def _places_showing(position: Position, faces: Dice) -> list[int]:
    """Return places whose dice show these faces. Of equal faces, choose a die that is not locked."""
    # To reroll a 3 and a 5 of the dice 33356 is to keep 336.
    faces_to_keep = _dice_without(position.dice, faces)
    return places_to_reroll(position.dice, position.locked, keep=faces_to_keep)


def _dice_without(dice: Dice, faces: Dice) -> list[int]:
    """Return the faces that remain when these are taken away. Raise BadInput if the dice don't hold them."""
    remaining_places = places_to_reroll(dice, locked=(), keep=faces)
    return [dice[place - 1] for place in remaining_places]


def _read_score(position: Position, text: str, commands: Sequence[str]) -> str:
    """Read a box, perhaps with points, as in `chance 21`, or struck out for 0, as in `yahtzee -`.

    While real dice are due, the points go into the move. Otherwise they are only checked against what the dice pay.
    """
    entry, is_served = served.split_off_served(position.rules, text)
    box, points = read_entry(position.rules, entry, commands)
    if served.is_serving_unknown(position, box):
        return served.move_with_serving(position, box, points, is_served)
    if is_served is not None:
        raise BadInput(f"Leave out the word served, and just name {position.rules.called(box)}.")
    if points is None:
        return f"score {box}"
    if are_dice_due(position):
        return f"score {box} {points}"
    _check_points(position, box, points)
    return f"score {box}"


def _check_points(position: Position, box: str, points: int) -> None:
    """Raise BadInput if the dice would not pay these points. The engine refuses a box that is closed to the dice."""
    rules = position.rules
    paid = position.pays.get(box)
    if points == 0 and paid:
        raise BadInput(f"These dice pay {paid} in {rules.called(box)}, so it can't be struck out.")
    if points == 0 and rules.must_fit and box not in position.card.filled:
        no_fit = explain_refusal(rules, position.dice, position.card.filled, Refusal.NO_FIT)
        raise BadInput(f"{no_fit}\nThese rules take no 0, so no box can be struck out. Fill another, or skip.")
    if paid is not None and paid != points:
        raise BadInput(f"These dice pay {paid} in {rules.called(box)}, not {points}.")
