from hypothesis import given, settings
from hypothesis import strategies as st

from cardcli.cli.screens.terminal.frame import Frame
from cardcli.core.view import Scene
from cardcli.drawing.picture import cells, width_of, wrap
from tests.support import PRESETS, play_out, table_of


@settings(max_examples=150)
@given(st.sampled_from(PRESETS), st.integers(1, 130), st.integers(0, 40), st.integers(0, 30), st.text(max_size=5))
def test_a_frame_fits_any_window(preset, width, height, lines, typed):
    game, rules = preset
    table = table_of(game, rules, people=4 if game == "yahtzee" else 1)
    if game == "war":
        play_out(table)
    frame = Frame(table.game.view.BANNER, ["house · seed 1", "seed 1"], log=["李小龍 scores a great deal"] * 5)
    frame.sizes = lambda width, typed: table.game.view.draw(
        Scene(table.setup, table.position, table.events[-1], typed), width
    )
    frame.reply = [("", "a reply of several words")] * lines
    picture = frame.layout(width, height, typed)
    assert len(picture) <= height
    assert all(width_of(line) <= width for line in picture)


@given(st.text("ab 李🎲", max_size=60), st.integers(4, 30))
def test_wrapping_keeps_every_letter(text, width):
    lines = wrap(text, width)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(cells(line) <= width for line in lines)
