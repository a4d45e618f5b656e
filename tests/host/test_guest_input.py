"""A guest's bytes are read as keys or as lines, however they arrive."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.keys import Keys

from cardcli.cli.screens.terminal.remote import GuestKeys
from cardcli.cli.screens.typed_lines import GuestLines
from cardcli.drawing.words import is_control
from cardcli.host.connection import Connection
from cardcli.limits import MAX_ANSWER


def line_with(terminal):
    line = Connection("Bo", lambda data: None, lambda: None)
    line.terminal = terminal
    return line


PIECES = st.sampled_from([b"\x1b", b"[", b"<0;", b"1;", b"M", b"A", b"200~", b"\r", b"\n", b"\x18", b"\xe2\x99"])
TYPED = st.lists(st.lists(PIECES | st.binary(max_size=4)).map(b"".join))


@given(TYPED)
def test_any_bytes_give_only_letters_and_the_games_keys(packets):
    keys = GuestKeys(line := line_with("xterm"))
    for packet in packets:
        line.feed(packet)
        for press in keys.read_keys():
            assert press.key not in (Keys.ControlX, Keys.ControlZ, Keys.ControlC, Keys.BracketedPaste, Keys.CPRResponse)
            assert isinstance(press.key, Keys) or not is_control(press.data)


def test_a_key_may_be_split_between_packets():
    keys, pressed = GuestKeys(line := line_with("xterm")), []
    for packet in (b"a\x1b[", b"A\xc3", b"\xab\x1b[<0;3", b";4m\x1b"):
        line.feed(packet)
        pressed += [press.key for press in keys.read_keys()]
    assert pressed == ["a", Keys.Up, "ë", Keys.Vt100MouseEvent, Keys.Escape]


@given(
    st.lists(st.text(st.characters(categories=["L", "N", "Zs"]))), st.integers(1, 9), st.sampled_from([None, "dumb"])
)
def test_lines_read_the_same_however_they_are_cut(wanted, size, terminal):
    lines, read = GuestLines(line := line_with(terminal)), []
    data = b"\xef\xbb\xbf" + "".join(each + ("\r" if terminal else "\r\n") for each in wanted).encode()
    for start in range(0, len(data), size):
        line.feed(data[start : start + size])
        while lines.is_ready():
            read.append(lines.read())
    line.end_input()
    assert (read, lines.is_ready(), lines.read()) == (wanted, True, None)


@pytest.mark.parametrize("terminal", [None, "dumb"])
def test_an_endless_line_is_cut_to_just_past_the_limit(terminal):
    lines = GuestLines(line := line_with(terminal))
    for packet in [b"x" * 30_000] * 5 + [b"\n"]:
        line.feed(packet)
        is_ready = lines.is_ready()
    assert is_ready
    assert MAX_ANSWER < len(lines.read()) <= MAX_ANSWER + 2


@pytest.mark.parametrize(("asked", "size"), [((0, 0), (80, 24)), ((1, 1), (20, 5)), ((2**32 - 1,) * 2, (300, 100))])
def test_a_window_is_held_within_limits(asked, size):
    (line := line_with("xterm")).resize(*asked)
    assert line.size == size
