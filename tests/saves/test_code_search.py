"""A code is found in any text, a damaged one never is, and neither is ordinary chat."""

import json
import random
import textwrap
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli import BadInput
from cardcli.limits import MAX_CODE
from cardcli.saves import code_format, codes
from cardcli.saves.base32 import DIGITS
from cardcli.saves.code_search import CodeSearch, Findings, search
from tests.support import ROOT, examples

CODES = [entry["code"] for entry in json.loads((Path(__file__).parent / "codes.json").read_text("utf-8")).values()]
CODE = CODES[0]
SHORT_CODE = "1292NJ1DSQC50M27488J9Z0Y"

CHAT = [
    "up for a duel?",
    "duel later, 19:03 or 10am?",
    "just run cardcli duel",
    "[12/11/2026, 19:03:11] Bo: 1st again, 2nd was Cy",
    "Yahtzee (official)\nAnn: 14 points, with 51.1 given away.\nCan you do better with the same dice?",
    "cardcli duel CODE",
    "call 1 800 555 0100, it's $1,000,000,000,000",
    "https://example.org/d/1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74Og",
    "commit 1f3a9c0b7d2e4f6a8b1c3d5e7f9a0b2c4d6e8f10",
    "IMG-20261226-WA0001.jpg",
    "поиграем? 🎲 来吧",
]
FILLERS = [" ", "-", "\n", "\r\n", "\n> ", "\u200b", "\u00ad", "\u2060", "\ufeff", "\u00a0", "`", "*", "_", "\u0301"]

any_text = st.text() | st.text(DIGITS.upper() + "ilo ") | st.lists(st.sampled_from(CHAT)).map("\n".join)


@st.composite
def whole_codes(draw):
    """Draw a code of a preset, of up to the greatest length. Only its outside is sound."""
    preset = draw(st.sampled_from(list(code_format.presets())))
    bits = draw(st.integers(40, 300) | st.integers(9900, 9948))
    number = 1 << bits | draw(st.randoms(use_true_random=True)).getrandbits(bits)
    return code_format.number_as_code(number * code_format.PRESET_NUMBERS + preset.number)


any_code = st.sampled_from(CODES) | whole_codes()


@st.composite
def as_a_chat_shows_it(draw, code):
    shown = draw(st.sampled_from([code, code.lower(), code.replace("0", "O").replace("1", "l")]))
    for place in sorted(draw(st.lists(st.integers(0, len(code)), max_size=8)), reverse=True):
        shown = shown[:place] + draw(st.sampled_from(FILLERS)) + shown[place:]
    return shown


def slips_of(code):
    """Return the code with each one character changed, dropped, added or swapped. None holds the whole code."""
    slips = set()
    for place in range(len(code)):
        before, after = code[:place], code[place:]
        slips |= {before + after[1:], before + after[:2][::-1] + after[2:]}
        for new in DIGITS.upper() + "U":
            slips |= {before + new + after[1:], before + new + after}
    return sorted(slip for slip in slips if code not in slip)


@examples(300)
@given(any_text, any_code, any_text, st.data())
def test_a_code_is_found_whatever_stands_before_after_and_inside_it(before, code, after, data):
    assert search(before + data.draw(as_a_chat_shows_it(code)) + after).codes == [code]


@examples(100)
@given(st.lists(any_code, max_size=5), st.data())
def test_all_the_codes_are_found_in_order_however_the_text_is_cut_into_pieces(wanted, data):
    text = "".join(data.draw(any_text) + code for code in wanted)
    size = data.draw(st.integers(1, 3 * MAX_CODE))
    piecewise = CodeSearch()
    found = [each.code for start in range(0, len(text), size) for each in piecewise.add(text[start : start + size])]
    assert found == search(text).codes == wanted


def test_a_code_is_found_with_its_last_character_and_only_then():
    piecewise = CodeSearch()
    finds = [len(piecewise.add(char)) for char in f"{CODE} ok"]
    assert finds == [0] * (len(CODE) - 1) + [1, 0, 0, 0]


@pytest.mark.parametrize("form", ["{}", "cardcli duel {}\ngood luck!", "try this: {} (edited) 19:03"])
def test_every_slip_of_one_character_is_refused_as_a_slip(form):
    for slip in slips_of(SHORT_CODE):
        assert search(form.format(slip)) == Findings([], damaged_count=1), slip


@examples(300)
@given(any_text, st.sampled_from(CODES), any_text, st.data())
def test_a_slip_is_never_read_as_another_code(before, code, after, data):
    """A neighbouring word may happen to supply a lost first or last character, which gives the right code back."""
    place = data.draw(st.integers(0, len(code) - 1))
    new = data.draw(st.sampled_from(["", *DIGITS.upper()]))
    changed_or_dropped = code[:place] + new + code[place + 1 :]
    added = code[:place] + new + code[place:]
    swapped = code[:place] + code[place : place + 2][::-1] + code[place + 2 :]
    slip = data.draw(st.sampled_from([changed_or_dropped, added, swapped]))
    if code in before[-1:] + slip + after[:1] or place in (0, 1, len(code) - 2, len(code) - 1):
        assert search(before + slip + after).codes in ([], [code])
    else:
        assert search(before + slip + after).codes == []


@pytest.mark.parametrize("width", [1, 2, 4, 5, 10, 17, 40])
@pytest.mark.parametrize("gap", [" ", "-", "\r\n> ", "\u200b"])
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_a_damaged_code_in_pieces_counts_once(width, gap, case):
    damaged = gap.join(textwrap.wrap(case(CODE[:30] + CODE[31:]), width))
    for form in ("{}", "cardcli duel {} good luck", "Bo wrote: {}."):
        assert search(form.format(damaged)) == Findings([], damaged_count=1)


@examples(100)
@given(st.lists(st.sampled_from(CHAT)))
def test_ordinary_chat_holds_no_code_and_no_damaged_one(lines):
    with pytest.raises(BadInput, match="no code"):
        codes.find_code("\n".join(lines))


def test_the_manual_of_the_rules_holds_no_code_and_no_damaged_one():
    assert search((ROOT / "docs" / "rules.md").read_text("utf-8")) == Findings([], damaged_count=0)


def test_a_right_checksum_amid_other_text_is_not_enough_without_a_rule_set():
    """A long chat holds such a stretch now and then, by chance."""
    body = "1sthetraingoesat"
    assert search(f"see if {body}{code_format.checksum(body)}").codes == []


def test_nothing_is_found_in_random_digits():
    """The text has some 200 million stretches that start with the version."""
    assert search("".join(random.Random(1).choices("1" + DIGITS[:10] + DIGITS, k=1_200_000))).codes == []


def test_a_chat_gives_its_whole_codes_and_the_number_of_damaged_ones():
    lines = [*CHAT, f"cardcli duel {CODE[:-1]}", CODES[1], CODES[2][:9] + CODES[2][10:], CODES[3], *CHAT]
    lines += [f"cardcli duel {CODE[:9]}", f"cardcli duel {CODES[1]}"]
    assert search("\n".join(lines)) == Findings([CODES[1], CODES[3], CODES[1]], damaged_count=3)


@pytest.mark.parametrize("form", ["{}", "cardcli duel {} good luck", "try this: {}!"])
def test_the_code_of_a_later_release_is_not_taken_for_a_damaged_one(form):
    later_version = "2" + CODE[1:-6].lower()
    later_preset = CODE[:-9].lower() + "abc"
    for body in (later_version, later_preset):
        code = (body + code_format.checksum(body)).upper()
        assert search(form.format(code)) == Findings([code], damaged_count=0)


def test_a_text_full_of_starts_and_endings_takes_a_few_checksums_for_each_character(monkeypatch):
    calls = []
    crc32 = zlib.crc32
    monkeypatch.setattr(zlib, "crc32", lambda *args: calls.append(None) or crc32(*args))
    text = ("111111" + CODE[-9:-6]) * 5000
    assert search(text).codes == []
    assert len(calls) < 3 * len(text)
