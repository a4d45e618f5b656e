"""This module turns what people type into the boxes of a score card, and boxes into text that can be typed back.

A box goes by four kinds of name. In order of precedence, they are:

1. its label, if the rules give it one, such as `Dreierpasch`;
2. its own name, as moves spell it, such as `three-of-a-kind`;
3. its short forms, such as `3 of a kind`, `3 kind`, `sm straight` or `6s`;
4. its nicknames, such as `3k`, `fh` or `house`.

The first three kinds may be cut short. A nickname counts only when it is typed in full, so that it never competes
with the start of another box's name, and a stray letter never selects a box through it. Names are compared after
`folded` has removed case, accents and spaces.
"""

import functools
import re
from collections.abc import Callable, Sequence

from cardcli.core.prompt_commands import PROMPT_COMMANDS, RESERVED_WORDS
from cardcli.drawing.picture import clip_text, text_width
from cardcli.drawing.words import did_you_mean, join_list, quoted
from cardcli.errors import BadInput
from cardcli.games.yahtzee.model.card import UPPER, folded, plain_words, usual_label
from cardcli.games.yahtzee.model.patterns import FACES, NUMBERS
from cardcli.games.yahtzee.model.rules import Rules

NameIndex = dict[str, list[str]]  # This maps each folded name to the boxes that go by it.

# Any name is shortened word by word, in two steps. A word that becomes "" is left out.
_FIRST_SHORTENING = {NUMBERS[face]: str(face) for face in FACES} | {"small": "sm", "large": "lg"}
_SECOND_SHORTENING = {"of": "", "a": "", "straight": "str"}

_SYNONYMS = (("small", "little", "low"), ("large", "big", "high"), ("twos", "deuces"))
_YAHTZEE_SPELLINGS = ("yahtzee", "yatzy", "yatzee")
_SPELLED_OUT_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})

# These words mean something else at a prompt, so a box with such a name needs `score` before it.
_TAKEN_WORDS = {*RESERVED_WORDS, "dice", "pays", "skip", "sk", "ski", "all", "none"}
_TAKEN_WORDS |= {"reroll", "roll", "keep", "hold", "score"}
_MOST_WORDS_IN_A_NAME = 12


def _replace_words(text: str, replacements: dict[str, str]) -> str:
    replaced = [replacements.get(word.lower(), word) for word in text.split()]
    return " ".join(word for word in replaced if word)


def _shortenings(name: str) -> list[str]:
    """Return the name after each of the two steps of shortening, such as `3 of a kind` and `3 kind`."""
    short = _replace_words(name, _FIRST_SHORTENING)
    shorter = _replace_words(short, _SECOND_SHORTENING)
    return [short.removeprefix("1 "), shorter]  # "One pair" becomes just "pair" at the first step.


def _initials(name: str) -> str:
    return "".join(word[0] for word in name.split())


def _nicknames_from(name: str) -> list[str]:
    """Return what people make of a name: abbreviations, initials, its last word, synonyms and `ue` for `ü`."""
    words = plain_words(name)
    plain = " ".join(words)
    nicknames = []
    if len(words) > 1:
        for form in (plain, _replace_words(plain, _FIRST_SHORTENING)):
            shorter = _replace_words(form, _SECOND_SHORTENING)
            nicknames += [form, _initials(form), shorter, _initials(shorter)]
        nicknames.append(words[-1])
    for synonyms in _SYNONYMS:
        for synonym in synonyms:
            nicknames.append(_replace_words(plain, dict.fromkeys(synonyms, synonym)))
    nicknames.append(name.lower().translate(_SPELLED_OUT_UMLAUTS))
    return nicknames


def _labels(rules: Rules, box: str) -> list[str]:
    return [rules.label(box)] if rules.called(box) != box else []


def _own_names(rules: Rules, box: str) -> list[str]:
    return [box]


def _short_forms(rules: Rules, box: str) -> list[str]:
    forms = _shortenings(rules.label(box)) + _shortenings(usual_label(box))
    if box in UPPER:
        face = UPPER.index(box) + 1
        forms += [str(face), f"{face}s"]
    if box == "ones":
        forms.append("aces")
    return forms


def _nicknames(rules: Rules, box: str) -> list[str]:
    nicknames = _nicknames_from(rules.label(box)) + _nicknames_from(box)
    top_box = rules.top_box
    if top_box and top_box.name == box:
        # Whatever a card calls its Yahtzee box, that box answers to the usual names too.
        nicknames += _YAHTZEE_SPELLINGS
        nicknames += _nicknames_from(f"{NUMBERS[top_box.alike]} of a kind")
    return nicknames


@functools.lru_cache(maxsize=32)
def _index(names_of: Callable[[Rules, str], list[str]], rules: Rules) -> NameIndex:
    """Index the boxes by one kind of name. Each kind has its own index, because the first prompt needs only two."""
    index: NameIndex = {}
    for box in rules.boxes:
        for name in set(map(folded, names_of(rules, box))):
            if name:
                index.setdefault(name, []).append(box)
    return index


def _boxes_starting_with(start: str, index: NameIndex) -> list[str]:
    found = []
    for name, boxes in index.items():
        if name.startswith(start):
            found += boxes
    return found


def box_named(rules: Rules, text: str) -> str | None:
    """Return the box that has exactly this label or name, if there is one."""
    name = folded(text)
    boxes = _index(_labels, rules).get(name) or _index(_own_names, rules).get(name)
    return boxes[0] if boxes else None


def boxes_like(rules: Rules, text: str) -> list[str]:
    """Return the boxes that a name of any kind, or the start of one, may mean, in the card's order."""
    typed = folded(text)
    if not typed:
        return []
    labels = _index(_labels, rules)
    own_names = _index(_own_names, rules)
    short_forms = _index(_short_forms, rules)

    meant = labels.get(typed) or own_names.get(typed) or short_forms.get(typed)
    if not meant:
        meant = _boxes_starting_with(typed, labels)
    if not meant:
        meant = _boxes_starting_with(typed, own_names) + _boxes_starting_with(typed, short_forms)
    if not meant:
        meant = _index(_nicknames, rules).get(typed, [])
    return [box for box in rules.boxes if box in meant]


def needs_no_verb(name: str) -> bool:
    """Tell whether a box of this name can be typed at a prompt without `score` before it."""
    # A command that takes arguments would also take a longer name that begins with its word.
    if any(command.is_called_by(name.split()) for command in PROMPT_COMMANDS):
        return False
    return any(map(str.isalpha, name)) and folded(name) not in _TAKEN_WORDS


@functools.lru_cache(maxsize=64)
def as_typed(rules: Rules, box: str) -> str:
    """Return the text that a player types to fill this box, which the arrow keys and the mouse put at the prompt.

    The result is cached because each key press redraws every box.
    """
    for name in (rules.called(box).lower(), box):
        if needs_no_verb(name) and box_named(rules, name) == box:
            return name
    return f"score {box}"


@functools.lru_cache(maxsize=256)
def fitted_label(rules: Rules, box: str, room: int) -> str:
    """Return the fullest form of a box's label that fits in this many cells, and can be typed back.

    If no form does both, return the label cut to fit.
    """
    whole = rules.label(box)
    if text_width(whole) <= room:
        return whole

    last_word = whole.split()[-1]
    forms = [_with_capital(form) for form in (*_shortenings(whole), last_word)]
    # A dash at the end of a label would strike the box out, if it were typed back.
    cut_at_a_space = clip_text(whole, room).rpartition(" ")[0].rstrip(" -/")
    cut_with_a_dot = clip_text(whole, room - 1).rstrip(" -/") + "."
    cut_to_fit = clip_text(whole, room).rstrip(" -/")
    for form in (*forms, cut_at_a_space, cut_with_a_dot):
        if text_width(form) <= room and boxes_like(rules, form) == [box]:
            return form
    return cut_to_fit


def _with_capital(text: str) -> str:
    """Return the text with a capital first letter. Unlike `str.capitalize`, this leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def read_box(rules: Rules, text: str, commands: Sequence[str] = ()) -> str:
    """Return the one box that the text means, or raise BadInput.

    If the text names no box, the refusal suggests the nearest box, or the nearest of the `commands` that could have
    been typed in its place.
    """
    boxes = boxes_like(rules, text)
    if len(boxes) == 1:
        return boxes[0]

    word = text.strip()
    if boxes:
        raise BadInput(f"{quoted(word)} could be {join_list(map(rules.called, boxes), 'or')}. Type a little more.")
    refusal = f"There is no command or box {quoted(word)}." if commands else f"There is no box {quoted(word)}."
    box_words = [rules.called(box).lower() for box in rules.boxes]
    suggestion = did_you_mean(word, [*commands, *box_words])
    raise BadInput(f"{refusal} {suggestion}".strip())


def read_boxes(rules: Rules, text: str) -> list[str]:
    """Read a list of different boxes. In one like `full house ones`, each name takes as many words as it can."""
    boxes = []
    for part in re.split("[,;\n]", text):
        words = plain_words(part)
        while words:
            length = _words_in_first_name(rules, words)
            box = read_box(rules, " ".join(words[:length]))
            if box in boxes:
                raise BadInput(f"The list names {box} twice.")
            boxes.append(box)
            del words[:length]
    return boxes


def _words_in_first_name(rules: Rules, words: Sequence[str]) -> int:
    """Count the words of the longest box name at the start. With no name there, count all, so an error quotes them."""
    for length in range(min(len(words), _MOST_WORDS_IN_A_NAME), 0, -1):
        if boxes_like(rules, " ".join(words[:length])):
            return length
    return len(words)
