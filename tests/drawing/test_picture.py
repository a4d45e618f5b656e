import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli.drawing.picture import align_left, align_right, clip_text, text_width, wrap


@given(st.text("ab 李🎲", max_size=60), st.integers(4, 30))
def test_wrapping_keeps_every_letter(text, width):
    lines = wrap(text, width)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(text_width(line) <= width for line in lines)


def test_wrapping_keeps_the_indent_and_hyphenated_words():
    assert wrap("  put it in three-of-a-kind now", 20) == ["  put it in", "  three-of-a-kind", "  now"]


@pytest.mark.parametrize("fit", [align_left, align_right])
@given(text=st.text("ab 李🎲e\u0301\u200d\ufe0f", max_size=12), width=st.integers(0, 14))
def test_aligned_text_has_exactly_the_width_of_its_column(fit, text, width):
    assert text_width(fit(text, width)) == width
    assert text_width(clip_text(text, width)) <= width
