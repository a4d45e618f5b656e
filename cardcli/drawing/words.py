"""Small pieces of English, and making other people's text safe to print."""

import unicodedata
from collections.abc import Iterable

# Marks that reorder the text around them, and so could disguise a line.
_BIDI = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_LISTED = 12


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
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = printable(text if len(text) <= 40 else text[:37] + "...")
    return f'"{text}"' if isinstance(value, str) else text


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(items: Iterable[object], joiner: str = "and") -> str:
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    """Say that `word` is no known `kind`, with the nearest one, and all of them if they are few."""
    import difflib

    names = list(known)
    nearest = difflib.get_close_matches(word[:40].lower(), names, n=1, cutoff=0.5)
    guess = f' Did you mean "{nearest[0]}"?' if nearest else ""
    choices = f" Choose from {listing(names, 'or')}." if len(names) <= _LISTED else ""
    return f"There is no {kind} {quoted(word)}.{guess}{choices}"
