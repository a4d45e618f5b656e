"""This module finds the duel codes in a text, such as a chat, in time that is proportional to the text's length.

A chat may break a code up, or glue words to it. So only letters and digits are looked at, and any stretch of them may
be a code. It is one if it starts with the version, and ends with the number of a rule set and the right checksum.

The checksum has only 30 bits, and a long chat has tens of millions of stretches, so random text would sometimes match
it. But only 1 stretch in 2,000 also has the number of a rule set in the right place.
"""

import functools
import re
import unicodedata
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from cardcli.limits import MAX_CODE
from cardcli.saves import base32
from cardcli.saves.code_format import CHECKSUM_LENGTH, OWN_RULES, VERSION, has_right_checksum, presets
from cardcli.saves.code_likeness import LikelyCode, likely_codes

_LOOK_ALIKES = str.maketrans("ilo", "110")  # Base 32 has no i, l or o, so they are read as the digits they resemble.
_NOT_A_DIGIT = "u"  # No code contains this letter, the only one that is neither a digit nor a look-alike.
_UNSEEN_CATEGORIES = ("Cf", "Mn")  # These are invisible characters, such as a soft hyphen, and combining accents.

_RULE_DIGITS = 3  # This many digits before the checksum depend on nothing but the rule set.
_ENDING_LENGTH = _RULE_DIGITS + CHECKSUM_LENGTH
_CRC_VALUES = 2**32
_CHECKSUM_VALUES = len(base32.DIGITS) ** CHECKSUM_LENGTH


class Findings(NamedTuple):
    """Findings are what a search of a whole text has found."""

    codes: list[str]  # These have the right checksum. They are in capitals, and in the order of the text.
    damaged_count: int  # This many other parts of the text look like codes, but have the wrong checksum.


class Found(NamedTuple):
    """A Found is a code and its place, which is the number of letters and digits that come before it in the text."""

    start: int
    code: str


class CodeSearch:
    """A CodeSearch takes a text a piece at a time, and finds each code as soon as its last character has come.

    It finds only the codes whose version and rule set this release knows.
    """

    def __init__(self) -> None:
        self._recent_digits = ""  # A code that has not ended yet may have started in these.
        self._digit_count = 0

    def add(self, text: str) -> list[Found]:
        """Go on with more of the text, and return the codes that end in it."""
        digits = _as_digits(_as_words(text))
        found = []
        for start in range(0, len(digits), MAX_CODE):
            found += self._add_digits(digits[start : start + MAX_CODE])
        return found

    def _add_digits(self, new_digits: str) -> list[Found]:
        digits = self._recent_digits + new_digits
        digits_before = self._digit_count - len(self._recent_digits)
        first_new_ending = max(0, len(self._recent_digits) - _ENDING_LENGTH + 1)
        ends = [ending.start() + _ENDING_LENGTH for ending in _ending_pattern().finditer(digits, first_new_ending)]

        self._recent_digits = digits[-MAX_CODE:]
        self._digit_count += len(new_digits)
        if not ends:
            return []
        return [Found(digits_before + start, digits[start:end].upper()) for start, end in _with_starts(digits, ends)]


def search(text: str) -> Findings:
    """Find all the codes in a text, and count the damaged ones.

    CodeSearch finds the codes that this release knows. Whatever else looks like a code is then tried by its checksum
    alone, which finds the codes of later releases.
    """
    found, likely = known_and_likely_codes(text)
    digits = _as_digits(_as_words(text))
    damaged_count = 0
    starts = [code.start for code in likely]
    for start, next_start in zip(starts, [*starts[1:], len(digits)], strict=False):
        if newer_code := _code_at_start_of(digits[start:next_start]):
            found.append(Found(start, newer_code))
        else:
            damaged_count += 1
    return Findings([code for _, code in sorted(found)], damaged_count)


def known_and_likely_codes(text: str) -> tuple[list[Found], list[LikelyCode]]:
    """Return the whole codes in a text that this release knows, and then whatever else in it looks like a code."""
    words = _as_words(text)
    found = CodeSearch().add(words)
    is_in_a_code = bytearray(len(words))
    for start, code in found:
        is_in_a_code[start : start + len(code)] = [True] * len(code)
    return found, list(likely_codes(words, is_in_a_code))


def ends_like_a_code(word: str) -> bool:
    """Tell whether some letters and digits have the number of a known rule set just where a code has it."""
    digits = _as_digits(word)
    return _ending_pattern().match(digits, len(digits) - _ENDING_LENGTH) is not None


def _as_words(text: str) -> str:
    """Return the text in ASCII letters and digits, with a space for everything else that can be seen."""
    # Normalising the whole text at once would take quadratic time over a long row of accents.
    return text.translate({ord(char): _in_ascii(char) for char in set(text)})


def _in_ascii(char: str) -> str:
    plain = ""
    for part in unicodedata.normalize("NFKD", char):
        if part.isascii() and part.isalnum():
            plain += part
        elif unicodedata.category(part) not in _UNSEEN_CATEGORIES:
            plain += " "
    return plain


def _as_digits(words: str) -> str:
    """Return one lower-case digit of base 32 for each letter and digit, or `_NOT_A_DIGIT` if it can't be in a code."""
    letters = words.replace(" ", "").lower()
    # Codes start with 1, and l is read as 1. So the l of "duel" could complete a code that has lost its first digit.
    return letters.replace("duel", _NOT_A_DIGIT * len("duel")).translate(_LOOK_ALIKES)


@functools.cache
def _ending_pattern() -> re.Pattern[str]:
    """Return a pattern that looks ahead for the end of a code: the digits of a rule set, and then any checksum."""
    choices = [base32.encode(preset.number, _RULE_DIGITS) for preset in presets()]
    # A player's own rules have the number 000, which is also common in a chat, as in 1000. In a code, the digit before
    # it is part of the length of the rules, and is always a letter.
    choices.append("(?<=[a-z])" + base32.encode(OWN_RULES, _RULE_DIGITS))
    rule_digits = "|".join(choices)
    return re.compile(f"(?=(?:{rule_digits})[{base32.DIGITS}]{{{CHECKSUM_LENGTH}}})")


def _with_starts(digits: str, ends: list[int]) -> Iterator[tuple[int, int]]:
    """Yield the start and the end of each code that ends at one of these places.

    Trying every start with every end would be slow. But a CRC can be extended over more bytes, and two CRCs that are
    extended over the same bytes match only if they matched before. So this computes the CRC from each possible start to
    the end of `data`, and extends each code's stated checksum to that same point. Equal results make a pair.
    """
    data = digits[: ends[-1]].encode()
    earliest_start = digits.rfind(_NOT_A_DIGIT, 0, ends[0]) + 1
    starts_by_crc = {}
    for version in re.compile(VERSION).finditer(digits, earliest_start, ends[-1]):
        starts_by_crc[zlib.crc32(data[version.start() :])] = version.start()

    for end in ends:
        checksum_start = end - CHECKSUM_LENGTH
        checksum = base32.decode(digits[checksum_start:end])
        # A checksum leaves out the two highest bits of its CRC, so four CRCs fit it.
        for stated_crc in range(checksum, _CRC_VALUES, _CHECKSUM_VALUES):
            start = starts_by_crc.get(zlib.crc32(data[checksum_start:], stated_crc))
            if start is not None and _is_code(digits[start:end]):
                yield start, end


def _is_code(digits: str) -> bool:
    return len(digits) <= MAX_CODE and _NOT_A_DIGIT not in digits and has_right_checksum(digits)


def _code_at_start_of(digits: str) -> str | None:
    """Return the code of any version and rule set that the digits start with, or None if there is none."""
    usable_digits, _, _ = digits[:MAX_CODE].partition(_NOT_A_DIGIT)
    for end in range(CHECKSUM_LENGTH + 1, len(usable_digits) + 1):
        if has_right_checksum(usable_digits[:end]):
            return usable_digits[:end].upper()
    return None
