"""This module builds small pieces of English for messages, and makes other people's text safe to print."""

import re
import unicodedata
from collections.abc import Iterable

# These characters reorder the text around them, so they could be used to disguise a line.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")

# These are Unicode's categories for control characters, surrogates, line separators and paragraph separators.
_CONTROL_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")

YES = ("yes", "y")
NO = ("no", "n")

_MAX_QUOTED_LENGTH = 40  # A message repeats at most this many characters of somebody's input.
_MAX_COMPARED_LENGTH = 40  # Only this many characters of a word are compared with the known words.
_MAX_SUGGESTIONS = 4
_MAX_SLIPS = 3  # However long a word is, it may differ from a near one by no more than this.
_SHORTEST_TELLING_WORD = 3  # A shorter word is near too many others, and is part of too many.
_MAX_CHOICES_LISTED = 20
_LONGEST_RUN_WRITTEN_OUT = 7  # More consecutive numbers than this are written as a range.
_CERTAINTY_PLACES = 5  # An exact chance that rounds to 0 or 1 at this many places is taken to be just that.


def is_control(char: str) -> bool:
    """Tell whether a character would act on a terminal or disturb the line, if it were printed."""
    return char in _DIRECTION_CONTROLS or unicodedata.category(char) in _CONTROL_CATEGORIES


def printable(text: str) -> str:
    """Return the text as one line with its control characters escaped, so that none of them reaches a terminal."""
    if text.isprintable():
        return text
    return "".join(_escape_if_control(char) for char in text)


def _escape_if_control(char: str) -> str:
    if is_control(char):
        return ascii(char).strip("'")
    return char


def quoted(value: object) -> str:
    """Return somebody's input in a form that is short and safe enough to repeat in a message.

    Only text is put in quotation marks. Other values are named as TOML names them, as in `true` or `a table`.
    """
    if isinstance(value, list):
        return "a list"
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, bool):
        return str(value).lower()
    try:
        text = str(value)
    except ValueError:  # Python refuses to write out a number of more than 4,300 digits.
        return "so large a number"
    if len(text) > _MAX_QUOTED_LENGTH:
        text = text[: _MAX_QUOTED_LENGTH - len("...")] + "..."
    if isinstance(value, str):
        return f'"{printable(text)}"'
    return printable(text)


def counted(number: int, noun: str) -> str:
    """Return a number with a noun in the singular or the plural, as in "1 game" or "2,000 games"."""
    if number == 1:
        return f"{number:,} {noun}"
    return f"{number:,} {noun}s"


def percent(chance: float, places: int = 1, exact: bool = False) -> str:
    """Write a chance from 0 to 1 as a percentage with this many decimal places.

    A chance that would round to 0% or 100% is written as "under 0.1%" or "over 99.9%", so that it does not look like a
    certainty. Only an `exact` chance, as opposed to an estimate, can be written as 0% or 100%.
    """
    smallest_shown = 0.1 ** (places + 2)
    if smallest_shown / 2 < chance < 1 - smallest_shown / 2:
        return f"{chance:.{places}%}"
    if exact and round(chance, _CERTAINTY_PLACES) in (0, 1):
        return f"{chance:.0%}"
    if chance < 0.5:
        return f"under {smallest_shown:.{places}%}"
    return f"over {1 - smallest_shown:.{places}%}"


def join_list(items: Iterable[object], joiner: str = "and") -> str:
    """Join one or more items as an English list, such as "a, b and c". The `joiner` comes before the last item."""
    *others, last = [str(item) for item in items]
    if not others:
        return last
    return f"{', '.join(others)} {joiner} {last}"


def list_ranges(numbers: Iterable[int]) -> str:
    """List rising numbers as alternatives, with each long run written as a range, as in "0 or 5 to 30"."""
    alternatives = []
    for run in _consecutive_runs(numbers):
        if len(run) > _LONGEST_RUN_WRITTEN_OUT:
            alternatives.append(f"{run[0]} to {run[-1]}")
        else:
            alternatives.extend(str(number) for number in run)
    return join_list(alternatives, "or")


def _consecutive_runs(numbers: Iterable[int]) -> list[list[int]]:
    """Group rising numbers into runs in which each is one more than the last."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == runs[-1][-1] + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return runs


def read_whole_number(text: str) -> int | None:
    """Read a number written as `1000`, `1,000` or `1_000`. Return None for other text, or for over about 30 digits."""
    text = text.strip()
    if re.fullmatch(r"[0-9](?:_?[0-9]){0,30}", text):
        return int(text)
    if re.fullmatch(r"[0-9]{1,3}(?:,[0-9]{3}){1,10}", text):
        return int(text.replace(",", ""))
    return None


def near_words(typed: str, known: Iterable[str]) -> list[str]:
    """Return the known words that somebody may have meant by what they typed. Every suggestion comes from here.

    Those are the first few that begin with the typed text, or else the one that it misspells least, or else the first
    few that have it as a part, as `free-joker` has `joker`. If none is near a text of several words, its first word
    is tried alone.
    """
    parts = _parts_of(typed.strip()[:_MAX_COMPARED_LENGTH])
    if not parts:
        return []
    word = "".join(parts)
    spellings = {candidate: "".join(_parts_of(candidate)) for candidate in known}

    if completions := [candidate for candidate, spelling in spellings.items() if spelling.startswith(word)]:
        return completions[:_MAX_SUGGESTIONS]
    if misspelled := [candidate for candidate, spelling in spellings.items() if _is_misspelling(word, spelling)]:
        return [min(misspelled, key=lambda candidate: _count_slips(word, spellings[candidate]))]
    if len(parts[0]) < _SHORTEST_TELLING_WORD:
        return []
    if wholes := [candidate for candidate in spellings if word in _parts_of(candidate)]:
        return wholes[:_MAX_SUGGESTIONS]
    if len(parts) > 1:
        return near_words(parts[0], spellings)
    return []


def _parts_of(name: str) -> list[str]:
    """Split a name such as `Full house`, `bonus_at` or `--no-save` into its words, in lower case."""
    return name.lower().replace("-", " ").replace("_", " ").split()


def _is_misspelling(word: str, known: str) -> bool:
    """Tell whether the word is a few slips from the known one. The more alike they begin, the more are forgiven."""
    longer = max(len(word), len(known))
    if longer < _SHORTEST_TELLING_WORD or abs(len(word) - len(known)) > _MAX_SLIPS:
        return False
    slips = _count_slips(word, known)
    if slips > _MAX_SLIPS:
        return False
    if word[:2] == known[:2]:
        return slips < longer / 2
    if word[:1] == known[:1]:
        return slips <= longer / 3
    return slips == 1


def _count_slips(word: str, known: str) -> int:
    """Count the slips that turn one word into the other: a letter added, left out or changed, or two swapped."""
    # slips[i, j] is the count for the first i letters of `word` and the first j letters of `known`.
    slips = {(i, 0): i for i in range(len(word) + 1)} | {(0, j): j for j in range(len(known) + 1)}
    for i, letter in enumerate(word, 1):
        for j, known_letter in enumerate(known, 1):
            change = 0 if letter == known_letter else 1
            ways = [slips[i - 1, j] + 1, slips[i, j - 1] + 1, slips[i - 1, j - 1] + change]
            if i > 1 and j > 1 and letter == known[j - 2] and known_letter == word[i - 2]:
                ways.append(slips[i - 2, j - 2] + 1)
            slips[i, j] = min(ways)
    return slips[len(word), len(known)]


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return a question that suggests which of the known words was meant, or "" if none is near."""
    suggestions = near_words(word, known)
    if not suggestions:
        return ""
    alternatives = join_list([quoted(suggestion) for suggestion in suggestions], "or")
    return f"Did you mean {alternatives}?"


def unknown_name_message(kind: str, word: str, known: Iterable[str]) -> str:
    """Return the message for a word that names no known thing of some kind, such as "game".

    The message suggests the nearest of the known words, and lists all of them if they are few.
    """
    choices = list(known)
    sentences = [f"There is no {kind} {quoted(word)}."]
    if suggestion := did_you_mean(word, choices):
        sentences.append(suggestion)
    if len(choices) <= _MAX_CHOICES_LISTED:
        sentences.append(f"Choose from {join_list(choices, 'or')}.")
    return " ".join(sentences)
