"""This module turns whatever a program passes to the API into plain data, such as a rule file could hold.

The rest of cardcli compares, hashes and prints the values that it checks. Any of those can raise an error for an object
such as a NumPy array. So every such object is replaced here, by a harmless one that the checks then refuse by name.
"""

from collections.abc import Mapping
from typing import Any

from cardcli.core.options import as_int
from cardcli.drawing.words import quoted
from cardcli.errors import BadInput

# No usable value comes near these limits. They put an end to a list that holds itself.
_MAX_DEPTH = 8
_MAX_VALUES = 100_000


class _OtherValue:
    """An _OtherValue stands for an object that is not plain data. It is printed as that object was."""

    def __init__(self, original: object) -> None:
        try:
            self._text = str.__str__(quoted(original))
        except Exception:  # The object's own code runs here, and may raise anything.
            self._text = f"an object of type {type(original).__name__}"

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return self._text


def as_plain_data(parameter: str, value: object) -> Any:
    """Return a copy of an argument that is made only of Python's own text, numbers, lists, tuples and dicts.

    Raise BadInput, with the name of the `parameter`, if the argument is too large or too deeply nested.
    """
    values_seen = 0

    def copy(item: object, depth: int) -> object:
        nonlocal values_seen
        values_seen += 1
        if depth > _MAX_DEPTH or values_seen > _MAX_VALUES:
            raise BadInput(f"{parameter} is too large, or is nested too deeply.")
        try:
            if isinstance(item, Mapping):
                return {_as_key(key): copy(inner, depth + 1) for key, inner in item.items()}
            if isinstance(item, list):
                return [copy(inner, depth + 1) for inner in item]
            if isinstance(item, tuple):
                return tuple(copy(inner, depth + 1) for inner in item)
        except BadInput:
            raise
        except Exception:  # The object's own code runs here, and may raise anything.
            return _OtherValue(item)
        return as_single_value(item)

    return copy(value, depth=0)


def _as_key(key: object) -> object:
    """Return a key as a str if it is text, and else as an _OtherValue, because a huge int can't even be printed."""
    plain_key = as_single_value(key)
    if isinstance(plain_key, str):
        return plain_key
    return _OtherValue(plain_key)


def as_single_value(value: object) -> Any:
    """Return None or a bool as it is, any text as a str, any whole number as an int, and else an _OtherValue."""
    if value is None or type(value) is bool:
        return value
    try:
        if isinstance(value, str):
            return str.__str__(value)  # Unlike `str(value)`, this runs no method of a subclass.
        number = as_int(value)
    except Exception:  # The object's own code runs here, and may raise anything.
        number = None
    if number is None:
        return _OtherValue(value)
    return number
