"""The table code is hard to guess, and wrong tries are barred."""

import math
from itertools import pairwise

from cardcli.host import code_check, limits


def test_the_code_has_forty_bits():
    assert code_check.WORDS_IN_A_CODE * math.log2(len(set(code_check.WORDS))) >= 40
    assert all(word.isalpha() and word.islower() for word in code_check.WORDS)
    assert not any(second.startswith(first) for first, second in pairwise(sorted(code_check.WORDS)))
    assert len({code_check.CodeCheck(print).code for _ in range(100)}) == 100


def test_wrong_codes_bar_an_address_for_a_minute_and_strangers_never_bar_a_guest():
    now, warnings = [0], []
    gate = code_check.CodeCheck(warnings.append, lambda: now[0])
    assert gate.try_code("guest", gate.code)
    assert not any(gate.try_code("eve", wrong) for wrong in ("", gate.code[:-1], gate.code + "x", *"abcdefg"))
    assert (gate.try_code("eve", gate.code), gate.is_barred("other")) == (False, False)
    for stranger in range(limits.MAX_WRONG_CODES):
        gate.try_code(str(stranger), "wrong")
    assert [gate.try_code(each, gate.code) for each in ("other", "guest")] == [False, True]
    now[0] = 61
    assert (gate.try_code("eve", gate.code), len(warnings)) == (True, 1)
