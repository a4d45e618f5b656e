"""Moves as people type them, and as hints and reviews give them."""

import re
from collections.abc import Iterable, Sequence

from cardcli.core import lists
from cardcli.core.betting import spell_bet
from cardcli.errors import BadInput, IllegalMove, MalformedMove
from cardcli.games.yahtzee.input.boxes import box_named, boxes_like, read_box, stands_alone
from cardcli.games.yahtzee.input.real_dice import is_dice, read_told
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.dice import GLYPHS, digits, how_many, read_faces, read_places, staying
from cardcli.games.yahtzee.model.engine import Position
from cardcli.games.yahtzee.model.patterns import Dice
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import possible_points

_REROLL = "Reroll which dice? Give their positions, as in {0} 135, or {0} all."
_KEEP = "Keep which dice? Give their faces, as in {0} 66, or {0} none."
# Each verb, and what is asked when it stands alone.
_VERBS = {"reroll": _REROLL, "roll": _REROLL, "keep": _KEEP, "hold": _KEEP, "score": "Score which box? Name it."}
_VERB = re.compile(rf"({'|'.join(_VERBS)})(?!ing|ed)[\s:]*(.*)", re.DOTALL)
_BOTH_WAYS = re.compile(r"([^(]*[0-9]) \((?:keep|hold) ([^()]*)\)")
_WITH_POINTS = re.compile(r"(.*?\S)(?: +(?:for +)?\+?|(?<=[^\W\d]))([0-9]{1,5})")


def places_to_reroll(dice: Dice, locked: Sequence[int], keep: Sequence[int]) -> list[int]:
    """The positions left over when these faces are kept. Of equal faces, a locked one is kept first."""
    places = sorted(range(1, len(dice) + 1), key=lambda place: place not in locked)
    for face in keep:
        match = next((place for place in places if dice[place - 1] == face), None)
        if match is None:
            raise BadInput(f"The dice {digits(dice)} don't hold {digits(keep)}.")
        places.remove(match)
    return sorted(places)


def kept_faces(dice: Dice, places: Iterable[int | str]) -> str:
    """The move `keep 666` that is the same as rerolling these positions."""
    return "keep " + (digits(sorted(staying(dice, set(map(int, places))))) or "none")


def by_face(position: Position, move: str) -> str:
    """A move with its reroll, if it is one, spelled as the faces kept."""
    verb, _, places = move.partition(" ")
    return kept_faces(position.dice, places) if verb == "reroll" else move


def labelled(rules: Rules, move: str) -> str:
    verb, _, rest = move.partition(" ")
    return f"{verb} {rules.called(rest)}" if verb == "score" else move


def _faces_kept(position: Position, text: str) -> Dice:
    """Faces, `all`, or every die of one face, as in `sixes`."""
    if text == "all":
        return position.dice
    boxes = boxes_like(position.rules, text) if text.endswith("s") else []
    if len(boxes) == 1 and boxes[0] in UPPER:
        face = UPPER.index(boxes[0]) + 1
        return (face,) * max(1, position.dice.count(face))
    return read_faces(text, position.rules.dice)


def _places_rerolled(position: Position, text: str) -> list[int]:
    dice = position.dice
    if any(glyph in text for glyph in GLYPHS):  # a picture of a die is a face, never a position
        others = places_to_reroll(dice, (), read_faces(text, len(dice)))
        return places_to_reroll(dice, position.locked, [dice[place - 1] for place in others])
    both = _BOTH_WAYS.fullmatch(text)
    places = read_places(both[1] if both else text, len(dice))
    if both and kept_faces(dice, places) != f"keep {digits(sorted(read_faces(both[2], len(dice)))) or 'none'}":
        raise BadInput(f"Those disagree: to reroll {digits(places)} is to {kept_faces(dice, places)}.")
    return places


def _scored(position: Position, text: str, commands: Sequence[str]) -> str:
    """A box, perhaps with its points: those that it is shown to pay, or in place of real dice."""
    rules, scored = position.rules, _WITH_POINTS.fullmatch(text)
    is_a_name = text in rules.boxes or (scored and scored[1] not in rules.boxes and box_named(rules, text))
    if not scored or is_a_name or not boxes_like(rules, scored[1]):
        return f"score {read_box(rules, text, commands)}"
    box, points = read_box(rules, scored[1]), int(scored[2])
    if (paid := position.pays.get(box)) not in (None, points):
        raise BadInput(f"These dice pay {paid} in {rules.called(box)}, not {points}.")
    return f"score {box} {points}" if position.to_roll else f"score {box}"


def _read(position: Position, line: str, commands: Sequence[str]) -> str | None:
    names = [line, scored[1]] if (scored := _WITH_POINTS.fullmatch(line)) else [line]
    if any(stands_alone(name) and box_named(position.rules, name) for name in names):  # though it begin like a verb
        return _scored(position, line, commands)
    if is_dice(position, line):
        return read_told(position, line)
    verb, rest = match.groups() if (match := _VERB.match(line)) else ("", line)
    words = "".join(lists.items(rest))
    rerolls = verb != "score" and bool(verb or re.fullmatch("-?[0-9]*|none|all", words))
    if position.to_roll and rerolls:
        return read_told(position, "")
    if verb and not rest:
        raise BadInput(_VERBS[verb].format(verb))
    if not verb and any(glyph in rest for glyph in GLYPHS):
        raise BadInput("Keep those dice, or reroll them? Put keep or reroll first.")
    if verb in ("keep", "hold"):
        places = places_to_reroll(position.dice, position.locked, _faces_kept(position, rest))
    elif rerolls:
        places = _places_rerolled(position, rest)
    elif line in ("sk", "ski", "skip"):
        return "skip"
    else:
        return _scored(position, rest, () if verb else [*commands, *_VERBS, "skip"])
    return f"reroll {digits(places)}" if places else None


def read_move(position: Position, text: str, commands: Sequence[str] = ()) -> str | None:
    """The move that `text` spells, or None if it keeps all the dice, which is no move.

    `commands` are the other words that could have been meant.
    """
    if position.wallet:
        return spell_bet(text, position.wallet)
    line = " ".join(text.lower().split()).strip(lists.QUOTES).removesuffix(".").replace("re-roll", "reroll")
    try:
        return _read(position, line, commands)
    except BadInput as error:
        raise MalformedMove(str(error)) from None


def read_answer(position: Position, text: str, commands: Sequence[str] = ()) -> str | None:
    """A move at a prompt, where a box that has just one price needs neither its dice nor its points."""
    move = read_move(position, text, commands)
    if move and not position.dice and position.to_roll and (box := move.removeprefix("score ")) != move:
        prices = [paid for paid in possible_points(position.rules, position.card.filled).get(box, ()) if paid]
        return f"{move} {prices[0]}" if len(prices) == 1 else move
    return move


def spell(position: Position, text: str) -> str:
    if (move := read_move(position, text)) is None:
        raise IllegalMove(f"Keeping all {how_many(position.rules.dice)} is no move: score a box, or skip.")
    return move
