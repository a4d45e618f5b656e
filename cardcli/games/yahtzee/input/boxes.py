"""Boxes as people type them, and as any screen shows them."""

import functools
import re
from collections.abc import Callable, Iterable, Iterator

from cardcli.core.prompt_commands import RESERVED_WORDS
from cardcli.drawing.picture import cells, clip
from cardcli.drawing.words import did_you_mean, listing, quoted
from cardcli.errors import BadInput
from cardcli.games.yahtzee.model.card import UPPER, folded, usual_label, words
from cardcli.games.yahtzee.model.patterns import NUMBERS
from cardcli.games.yahtzee.model.rules import Rules

# Any name is shortened word by word, in two steps.
_SHORT = {**{word: str(number) for number, word in enumerate(NUMBERS) if number}, "small": "sm", "large": "lg"}
_SHORTER = {"of": "", "a": "", "straight": "str"}
_ALIKE = (("small", "little", "low"), ("large", "big", "high"), ("twos", "deuces"))
_FOR_THE_TOP_BOX = ("yahtzee", "yatzy", "yatzee")
_OTHER_ANSWERS = {*RESERVED_WORDS, "dice", "pays", "skip", "sk", "ski", "all", "none"}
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


def _labels(rules: Rules, box: str) -> list[str]:
    return [rules.label(box)] if rules.called(box) != box else []


def _own_name(rules: Rules, box: str) -> list[str]:
    return [box]


def _shorter(rules: Rules, box: str) -> list[str]:
    face = UPPER.index(box) + 1 if box in UPPER else 0
    by_face = [str(face), f"{face}s", *["aces"] * (face == 1)] if face else []
    return [*_shortened(rules.label(box)), *_shortened(usual_label(box)), *by_face]


def _also_known_as(rules: Rules, box: str) -> list[str]:
    top = rules.top_box
    by_pattern = [*_FOR_THE_TOP_BOX, *_nicknames(f"{NUMBERS[top.alike]} of a kind")] if top and top.name == box else []
    return [*_nicknames(rules.label(box)), *_nicknames(box), *by_pattern]


@functools.lru_cache(maxsize=32)
def _by(names: Callable[[Rules, str], list[str]], rules: Rules) -> dict[str, list[str]]:
    """The boxes that go by each of one kind of name. The first prompt needs only two kinds."""
    boxes: dict[str, list[str]] = {}
    for box in rules.boxes:
        for name in set(map(folded, names(rules, box))) - {""}:
            boxes.setdefault(name, []).append(box)
    return boxes


def box_named(rules: Rules, text: str) -> str | None:
    """The box with just this name or label."""
    name = folded(text)
    return next(iter(_by(_labels, rules).get(name) or _by(_own_name, rules).get(name, [])), None)


def boxes_like(rules: Rules, text: str) -> list[str]:
    """The boxes that a name, or the start of one, may mean."""
    if not (start := folded(text)):
        return []
    labels, names, shorter, nicknames = (_by(each, rules) for each in (_labels, _own_name, _shorter, _also_known_as))

    def begun(*kinds: dict[str, list[str]]) -> list[str]:
        return [box for kind in kinds for name, boxes in kind.items() if name.startswith(start) for box in boxes]

    whole = labels.get(start) or names.get(start) or shorter.get(start)
    meant = whole or begun(labels) or begun(names, shorter) or nicknames.get(start, [])
    return [box for box in rules.boxes if box in meant]


def stands_alone(text: str) -> bool:
    """Whether a box of this name needs no `score` before it at a prompt."""
    return any(map(str.isalpha, text)) and folded(text) not in _OTHER_ANSWERS


@functools.lru_cache(maxsize=64)
def as_typed(rules: Rules, box: str) -> str:
    """What the arrow keys and the mouse put at the prompt. Each key redraws every box, so it is kept."""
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
