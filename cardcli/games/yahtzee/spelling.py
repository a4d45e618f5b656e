"""Dice, boxes and moves as people type them."""

import re
from collections.abc import Iterable, Sequence

from cardcli.core.betting import spell_bet
from cardcli.drawing.words import listing, quoted, unknown
from cardcli.errors import BadInput, IllegalMove, MalformedMove
from cardcli.games.yahtzee.engine import PLACES, Position
from cardcli.games.yahtzee.rules import UPPER, Rules
from cardcli.games.yahtzee.scoring import Dice

_SEPARATORS = re.compile(r"[\s,]")
_ALIASES = {
    **{f"{face}s": box for face, box in enumerate(UPPER, 1)},
    "aces": "ones",
    "3ofakind": "three-of-a-kind",
    "4ofakind": "four-of-a-kind",
    "pair": "one-pair",
    "3k": "three-of-a-kind",
    "4k": "four-of-a-kind",
    "fh": "full-house",
    "ss": "small-straight",
    "ls": "large-straight",
}


def digits(numbers: Iterable[int]) -> str:
    return "".join(map(str, numbers))


def read_faces(text: str) -> Dice:
    """Up to five faces: `336`, `3 3 6`, `3,3,6` or `none`."""
    faces = _SEPARATORS.sub("", text).lower()
    if not re.fullmatch("[1-6]{0,5}|none", faces):
        raise BadInput(f"Dice are up to five faces from 1 to 6, such as 33345, not {quoted(text)}.")
    return () if faces == "none" else tuple(map(int, faces))


def read_dice(text: str) -> Dice:
    if not re.fullmatch("[1-6]{5}", _SEPARATORS.sub("", text)):
        raise BadInput(f"Give five dice, each from 1 to 6, such as 33345, not {quoted(text)}.")
    return read_faces(text)


def boxes_like(rules: Rules, text: str) -> list[str]:
    """The boxes that a name, or the start of one, may mean."""
    start = re.sub(r"[\s_-]", "", text.lower())
    names = {box.replace("-", ""): box for box in rules.boxes}
    names |= {alias: box for alias, box in _ALIASES.items() if box in rules.boxes}
    if start in names:
        return [names[start]]
    return list(dict.fromkeys(box for name, box in names.items() if start and name.startswith(start)))


def read_box(rules: Rules, text: str) -> str:
    boxes = boxes_like(rules, text)
    if len(boxes) > 1:
        raise BadInput(f"{quoted(text.strip())} could be {listing(boxes, 'or')}. Type a little more.")
    if not boxes:
        raise BadInput(unknown("box", text.strip(), rules.boxes))
    return boxes[0]


def places_to_reroll(dice: Dice, locked: Sequence[int], keep: Iterable[int]) -> list[int]:
    """The positions left over when these faces are kept. Of equal faces, a locked one is kept first."""
    places = sorted(PLACES, key=lambda place: place not in locked)
    for face in keep:
        match = next((place for place in places if dice[place - 1] == face), None)
        if match is None:
            raise BadInput(f"The dice {digits(dice)} don't hold {digits(keep)}.")
        places.remove(match)
    return sorted(places)


def kept_faces(dice: Dice, places: Iterable[int | str]) -> str:
    """The move `keep 666` that is the same as rerolling these positions."""
    rerolled = set(map(int, places))
    return "keep " + (digits(sorted(dice[place - 1] for place in PLACES if place not in rerolled)) or "none")


def _read_places(text: str) -> list[int]:
    typed = _SEPARATORS.sub("", text)
    if typed in ("", "none", "all"):
        return list(PLACES) if typed == "all" else []
    if not re.fullmatch("[1-5]+", typed) or len(set(typed)) < len(typed):
        raise BadInput("Dice go by position, 1 to 5, each once. To choose by face, use keep, as in keep 66.")
    return sorted(map(int, typed))


def read_move(position: Position, text: str) -> str | None:
    """The move that `text` spells, or None if it keeps all five dice, which is no move."""
    if position.wallet:
        return spell_bet(text, position.wallet)
    line = text.strip().lower()
    verb, rest = (
        (match[1], match[2]) if (match := re.match(r"(reroll|keep|score)\s*(.*)", line, re.DOTALL)) else ("", line)
    )
    try:
        if verb == "keep":
            keep = position.dice if rest == "all" else read_faces(rest or line)
            places = places_to_reroll(position.dice, position.locked, keep)
        elif verb == "reroll" or (not verb and re.fullmatch(r"[0-9\s,]*|none|all", line)):
            places = _read_places(rest if rest or not verb else line)
        else:
            return "skip" if line in ("sk", "ski", "skip") else f"score {read_box(position.rules, rest)}"
    except BadInput as error:
        raise MalformedMove(str(error)) from None
    return f"reroll {digits(places)}" if places else None


def spell(position: Position, text: str) -> str:
    if (move := read_move(position, text)) is None:
        raise IllegalMove("Keeping all five dice is no move: score a box, or skip.")
    return move
