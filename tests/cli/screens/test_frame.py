"""A frame fits its picture and messages into any window."""

from hypothesis import given
from hypothesis import strategies as st

from cardcli.cli.screens.terminal.frame import Frame
from cardcli.core.view import Scene
from cardcli.drawing.picture import line_width
from tests.support import PRESETS, examples, match_of, play_out


@examples(150)
@given(st.sampled_from(PRESETS), st.integers(1, 130), st.integers(0, 40), st.integers(0, 30), st.text(max_size=5))
def test_a_frame_is_never_wider_or_taller_than_its_window(preset, width, height, lines, typed):
    game, rules = preset
    match = match_of(game, rules, people=4 if game == "yahtzee" else 1)
    if game == "war":
        play_out(match)
    frame = Frame()
    frame.banner = match.game.view.BANNER
    frame.subtitles = ["house · seed 1", "seed 1"]
    frame.log = ["李小龍 scores a great deal"] * 5
    frame.draw_boards = lambda width, typed: match.game.view.draw(
        Scene(match.public, match.position, match.events[-1], typed), width
    )
    frame.reply = [("", "a reply of several words")] * lines
    picture = frame.layout(width, height, typed)
    assert len(picture) <= height
    assert all(line_width(line) <= width for line in picture)
