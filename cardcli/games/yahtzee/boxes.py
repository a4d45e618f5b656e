"""Boxes as people type them, and as any screen shows them."""

import re
from collections.abc import Iterable, Mapping

from cardcli.core import lists
from cardcli.drawing.words import did_you_mean, listing, quoted
from cardcli.errors import BadInput
from cardcli.games.yahtzee.rules import UPPER, Rules

_SHORT_LABELS = {  # for narrow windows, the longest first
    "one-pair": ("Pair",),
    "two-pairs": ("2 pairs",),
    "three-of-a-kind": ("3 of a kind", "3 kind"),
    "four-of-a-kind": ("4 of a kind", "4 kind"),
    "full-house": ("House",),
    "small-straight": ("Sm straight", "Sm str"),
    "large-straight": ("Lg straight", "Lg str"),
}
_SHORTHAND = {
    **{box: (f"{face}s",) for face, box in enumerate(UPPER, 1)},
    "ones": ("1s", "aces"),
    "one-pair": ("pair",),
    "three-of-a-kind": ("3ofakind", "3k"),
    "four-of-a-kind": ("4ofakind", "4k"),
    "full-house": ("fh",),
    "small-straight": ("ss", "smstraight"),
    "large-straight": ("ls", "lgstraight"),
}
# These count only when typed in full, so that they make no start of a name ambiguous, and catch no stray letter.
_NICKNAMES = {
    "twos": ("deuces",),
    "one-pair": ("1pair",),
    "two-pairs": ("2pair", "2pairs"),
    "three-of-a-kind": ("3kind", "threekind", "3oak", "kind"),
    "four-of-a-kind": ("4kind", "fourkind", "4oak", "kind"),
    "full-house": ("house",),
    "small-straight": ("littlestraight", "lowstraight", "straight"),
    "large-straight": ("bigstraight", "highstraight", "straight"),
    "yahtzee": ("yatzy", "yatzee", "fiveofakind", "5ofakind", "5k"),
    "yatzy": ("yahtzee", "fiveofakind", "5ofakind", "5k"),
}
_LONGEST = 4  # words in a name


def label(box: str, room: int) -> str:
    labels = (box.replace("-", " ").capitalize(), *_SHORT_LABELS.get(box, ()))
    return next((each for each in labels if len(each) <= room), labels[-1])


def _words(text: str) -> list[str]:
    return lists.items(re.sub("[-_.:►]", " ", text.lower()))


def _named(rules: Rules, names: Mapping[str, Iterable[str]]) -> list[tuple[str, str]]:
    return [(name, box) for box in rules.boxes for name in names.get(box, ())]


def boxes_like(rules: Rules, text: str) -> list[str]:
    """The boxes that a name, or the start of one, may mean."""
    if not (start := "".join(_words(text))):
        return []
    names = [(box.replace("-", ""), box) for box in rules.boxes] + _named(rules, _SHORTHAND)
    boxes = (
        [box for name, box in names if name == start]
        or [box for name, box in names if name.startswith(start)]
        or [box for name, box in _named(rules, _NICKNAMES) if name == start]
    )
    return list(dict.fromkeys(boxes))


def read_box(rules: Rules, text: str, commands: Iterable[str] = ()) -> str:
    """A word that names no box is pointed to the nearest box, or of the `commands` that could have stood there."""
    boxes, word = boxes_like(rules, text), text.strip()
    if len(boxes) > 1:
        raise BadInput(f"{quoted(word)} could be {listing(boxes, 'or')}. Type a little more.")
    if not boxes:
        guess = did_you_mean(word, [*commands, *rules.boxes])
        raise BadInput(f"There is no {'command or ' if commands else ''}box {quoted(word)}. {guess}".strip())
    return boxes[0]


def read_boxes(rules: Rules, text: str) -> list[str]:
    """A list of boxes. Where no comma parts them, the longest name goes first."""
    boxes = []
    for part in re.split("[,;\n]", text):
        words = _words(part)
        while words:
            names = (" ".join(words[:size]) for size in range(min(len(words), _LONGEST), 0, -1))
            name = next((name for name in names if boxes_like(rules, name)), " ".join(words))
            boxes.append(read_box(rules, name))
            if boxes.count(boxes[-1]) > 1:
                raise BadInput(f"The list names {boxes[-1]} twice.")
            del words[: len(name.split())]
    return boxes
