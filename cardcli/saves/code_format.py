"""This module holds what every duel code looks like from outside: its version, its checksum and its rule set's number.

A code is a version, one large number and a checksum, all in base 32. docs/records.md gives the format.
"""

import math
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from cardcli import games
from cardcli.core.presets import preset_names
from cardcli.saves import base32

VERSION = "1"
CHECKSUM_LENGTH = 6

PRESET_NUMBERS = 2**16  # This is how many different numbers there are for presets to have.
OWN_RULES = 0  # This takes the place of a preset's number when the rules are no preset.


class Preset(NamedTuple):
    """A Preset is a built-in rule set, with the number that stands for it in a code."""

    number: int
    game: str
    name: str


def presets() -> Iterator[Preset]:
    """Yield the built-in rule sets of every game."""
    for game in games.all_declarations():
        for name in preset_names(game):
            yield Preset(preset_number(game.name, name), game.name, name)


def preset_number(game: str, name: str) -> int:
    """Return a number made from a preset's name alone, which therefore stays the same as presets are added.

    Nothing here stops the number from being `OWN_RULES`, or the same as another preset's. The test
    `test_no_two_presets_share_a_number` fails if a new preset's name does that.
    """
    return zlib.crc32(f"{game} {name}".encode()) % PRESET_NUMBERS


def number_as_code(number: int) -> str:
    """Return the code that holds a number."""
    length = math.ceil(number.bit_length() / base32.BITS_PER_DIGIT)
    body = VERSION + base32.encode(number, length)
    return (body + checksum(body)).upper()


def code_as_number(code: str) -> int:
    """Return the number that a code holds."""
    return base32.decode(code[len(VERSION) : -CHECKSUM_LENGTH].lower())


def checksum(body: str) -> str:
    """Return the checksum that follows the other characters of a code. Both are in lower case."""
    return base32.encode(zlib.crc32(body.encode()), CHECKSUM_LENGTH)


def has_right_checksum(digits: str) -> bool:
    """Tell whether these lower-case digits end in the checksum of the others, as a code of any version does."""
    body = digits[:-CHECKSUM_LENGTH]
    return bool(body) and checksum(body) == digits[-CHECKSUM_LENGTH:]
