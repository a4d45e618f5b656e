"""Boxes as people type them, and as any screen shows them."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from cardcli.core.view import COMMAND_WORDS
from cardcli.drawing.picture import cells, clip
from cardcli.drawing.words import did_you_mean, listing, quoted
from cardcli.errors import BadInput
from cardcli.games.yahtzee.card import UPPER, folded, words
from cardcli.games.yahtzee.patterns import NUMBERS
from cardcli.games.yahtzee.rules import Rules

# Any name is shortened word by word, in two steps.
_SHORT = {**{word: str(number) for number, word in enumerate(NUMBERS) if number}, "small": "sm", "large": "lg"}
_SHORTER = {"of": "", "a": "", "straight": "str"}
_ALIKE = (("small", "little", "low"), ("large", "big", "high"), ("twos", "deuces"))
_FOR_THE_TOP_BOX = ("yahtzee", "yatzy", "yatzee")
_OTHER_ANSWERS = {*COMMAND_WORDS, "q", "exit", "sort", "dice", "pays", "skip", "sk", "ski", "all", "none"}
_OTHER_ANSWERS |= {"reroll", "roll", "keep", "hold", "score"}
_LONGEST = 12  # words in a name


def _swapped(text: str, swaps: dict[str, str]) -> str:
    return " ".join(filter(None, (swaps.get(word.lower(), word) for word in text.split())))


def _shortened(text: str) -> list[str]:
    short = _swapped(text, _SHORT)
    return [short.removeprefix("1 "), _swapped(short, _SHORTER)]


def _nicknames(text: str) -> Iterator[str]:
    """These count only when typed in full, so they make no start of a name ambiguous, and catch no stray letter."""
    parts = words(text)
    if len(parts) > 1:
        for spelled in (" ".join(parts), _swapped(" ".join(parts), _SHORT)):
            for each in (spelled, _swapped(spelled, _SHORTER)):
                yield from (each, "".join(word[0] for word in each.split()))
        yield parts[-1]
    for alike in _ALIKE:
        yield from (_swapped(" ".join(parts), dict.fromkeys(alike, word)) for word in alike)
    yield text.lower().translate(str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"}))


@functools.lru_cache(maxsize=8)
def _names(rules: Rules) -> list[dict[str, list[str]]]:
    """The boxes by label, by name, by a shorter form of either, and by nickname."""
    tiers: list[dict[str, list[str]]] = [defaultdict(list) for _ in range(4)]
    for box in rules.boxes:
        spelled = [rules.label(box), box.replace("-", " ")]
        shorter = [short for text in spelled for short in _shortened(text)]
        nicknames = [nickname for text in spelled for nickname in _nicknames(text)]
        if box in UPPER:
            face = UPPER.index(box) + 1
            shorter += [str(face), f"{face}s", *["aces"] * (face == 1)]
        if (top := rules.top_box) and top.name == box:
            nicknames += [*_FOR_THE_TOP_BOX, *_nicknames(f"{NUMBERS[top.alike]} of a kind")]
        labels = [rules.label(box)] * (rules.called(box) != box)
        for tier, names in zip(tiers, (labels, [box], shorter, nicknames), strict=True):
            for name in set(map(folded, names)) - {""}:
                tier[name].append(box)
    return tiers


def box_named(rules: Rules, text: str) -> str | None:
    """The box with just this name or label."""
    labels, names, *_ = _names(rules)
    return next(iter(labels.get(folded(text)) or names.get(folded(text), [])), None)


def boxes_like(rules: Rules, text: str) -> list[str]:
    """The boxes that a name, or the start of one, may mean."""
    if not (start := folded(text)):
        return []
    labels, names, shorter, nicknames = _names(rules)

    def begun(*tiers: dict[str, list[str]]) -> list[str]:
        return [box for tier in tiers for name, boxes in tier.items() if name.startswith(start) for box in boxes]

    whole = labels.get(start) or names.get(start) or shorter.get(start)
    return sorted(
        {*(whole or begun(labels) or begun(names, shorter) or nicknames.get(start, []))}, key=rules.boxes.index
    )


def stands_alone(text: str) -> bool:
    """Whether a box of this name needs no `score` before it at a prompt."""
    return any(map(str.isalpha, text)) and folded(text) not in _OTHER_ANSWERS


def as_typed(rules: Rules, box: str) -> str:
    """What the arrow keys and the mouse put at the prompt."""
    plain = (text for text in (rules.called(box).lower(), box) if stands_alone(text) and box_named(rules, text) == box)
    return next(plain, f"score {box}")


@functools.lru_cache(maxsize=256)
def label(rules: Rules, box: str, room: int) -> str:
    """The fullest that fits, and can be typed back."""
    whole = rules.label(box)
    if cells(whole) <= room:
        return whole
    short = [each[:1].upper() + each[1:] for each in (*_shortened(whole), whole.split()[-1])]
    cut = [clip(whole, room).rpartition(" ")[0], clip(whole, room - 1).rstrip() + ".", clip(whole, room).rstrip()]
    fitting = (each for each in (*short, *cut) if cells(each) <= room and boxes_like(rules, each) == [box])
    return next(fitting, cut[-1])


def read_box(rules: Rules, text: str, commands: Iterable[str] = ()) -> str:
    """A word that names no box is pointed to the nearest box, or of the `commands` that could have stood there."""
    boxes, word = boxes_like(rules, text), text.strip()
    if len(boxes) > 1:
        raise BadInput(f"{quoted(word)} could be {listing(map(rules.called, boxes), 'or')}. Type a little more.")
    if not boxes:
        guess = did_you_mean(word, [*commands, *(rules.called(box).lower() for box in rules.boxes)])
        raise BadInput(f"There is no {'command or ' if commands else ''}box {quoted(word)}. {guess}".strip())
    return boxes[0]


def read_boxes(rules: Rules, text: str) -> list[str]:
    """A list of boxes. Where no comma parts them, the longest name goes first."""
    boxes = []
    for part in re.split("[,;\n]", text):
        rest = words(part)
        while rest:
            names = (" ".join(rest[:size]) for size in range(min(len(rest), _LONGEST), 0, -1))
            name = next((name for name in names if boxes_like(rules, name)), " ".join(rest))
            boxes.append(read_box(rules, name))
            if boxes.count(boxes[-1]) > 1:
                raise BadInput(f"The list names {boxes[-1]} twice.")
            del rest[: len(name.split())]
    return boxes
