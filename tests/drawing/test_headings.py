from hypothesis import given
from hypothesis import strategies as st

from cardcli.drawing.headings import column_widths, draw_headings
from cardcli.drawing.picture import line_width

names = st.lists(st.text("ab李", min_size=1, max_size=24), min_size=1, max_size=4, unique=True)


def headings(names, room):
    widths = column_widths(names, room)
    lines = draw_headings(("", " " * 14), names, ["name"] * len(names), widths)
    assert max(map(line_width, lines)) == 14 + sum(widths)
    return [text.strip() for line in lines for style, text in line if style]


@given(names, st.integers(0, 60))
def test_no_two_headings_look_alike(names, room):
    assert len(set(headings(names, room))) == len(names)


def test_names_that_begin_alike_keep_their_ends():
    assert sorted(headings(["Grandmother Ann", "Grandmother Bea"], 20)) == ["Grandm·ea", "Grandm·nn"]
    assert headings(["Grandmother Ann", "Grandmother Bea"], 40) == ["Grandmother Ann", "Grandmother Bea"]
