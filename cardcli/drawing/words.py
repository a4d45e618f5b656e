"""Small pieces of English, and making other people's text safe to print."""

import re
import unicodedata
from collections.abc import Iterable

# Marks that reorder the text around them, and so could disguise a line.
_BIDI = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_LISTED = 16
_GUESSES = 4


def is_control(char: str) -> bool:
    return char in _BIDI or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")


def printable(text: str) -> str:
    """One line of text with its control characters spelled out, so that none reaches a terminal."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if is_control(char) else char for char in text)


def quoted(value: object) -> str:
    """Somebody's input, cut short enough to repeat in a message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    try:
        text = str(value).lower() if isinstance(value, bool) else str(value)
    except ValueError:  # Python spells out no number of over 4,300 digits
        return "so large a number"
    text = printable(text if len(text) <= 40 else text[:37] + "...")
    return f'"{text}"' if isinstance(value, str) else text


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(chance: float, places: int = 1, exact: bool = False) -> str:
    """Never 0% or 100% for what is only close to that."""
    step = 0.1 ** (places + 2)
    if step / 2 < chance < 1 - step / 2:
        return f"{chance:.{places}%}"
    if exact and round(chance, 5) in (0, 1):
        return f"{chance:.0%}"
    return f"under {step:.{places}%}" if chance < 0.5 else f"over {1 - step:.{places}%}"


def listing(items: Iterable[object], joiner: str = "and") -> str:
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def spans(numbers: Iterable[int]) -> str:
    """Rising numbers to choose from, as in `0 or 5 to 30`."""
    runs: list[list[int]] = []
    for number in numbers:
        if not runs or runs[-1][-1] != number - 1:
            runs.append([])
        runs[-1].append(number)
    return listing((part for run in runs for part in ([f"{run[0]} to {run[-1]}"] if len(run) > 7 else run)), "or")


def whole_number(text: str) -> int | None:
    """The number in `1000`, `1,000` or `1_000`, if it has no more than about 30 digits."""
    fits = re.fullmatch(r"[0-9](?:_?[0-9]){0,30}|[0-9]{1,3}(?:,[0-9]{3}){1,10}", text.strip())
    return int(fits[0].replace(",", "")) if fits else None


def did_you_mean(word: str, known: Iterable[str], likeness: float = 0.5) -> str:
    """A question that names the few known words that begin so, or else the nearest. With none near, nothing."""
    import difflib

    word, names = word.strip()[:40].lower(), list(dict.fromkeys(known))
    begun = [name for name in names if word and name.startswith(word)]
    nearest = begun[:_GUESSES] or difflib.get_close_matches(word, names, n=1, cutoff=likeness)
    return f"Did you mean {listing(map(quoted, nearest), 'or')}?" if nearest else ""


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    """Say that `word` is no known `kind`, with the nearest one, and all of them if they are few."""
    names = list(known)
    choices = f"Choose from {listing(names, 'or')}." if len(names) <= _LISTED else ""
    return " ".join(filter(None, [f"There is no {kind} {quoted(word)}.", did_you_mean(word, names), choices]))
