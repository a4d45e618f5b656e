"""A guest's bytes are read as keys or as lines, however they arrive."""

import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.application import Application
from prompt_toolkit.application.current import set_app
from prompt_toolkit.input import DummyInput, vt100_parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, Layout, Window
from prompt_toolkit.output import DummyOutput

from cardcli.cli.screens.terminal import guest_keys
from cardcli.cli.screens.terminal.guest_keys import GuestKeys
from cardcli.cli.screens.terminal.remote import guest_terminal
from cardcli.cli.screens.typed_lines import GuestLines
from cardcli.drawing.words import is_control
from cardcli.host import limits
from cardcli.host.connection import Connection
from cardcli.limits import MAX_ANSWER
from cardcli.system.bell import Bell


def line_with(terminal):
    line = Connection("Bo", lambda: None)
    line.terminal = terminal
    return line


class Keyboard:
    """This gives a guest's packets to the reader of keys."""

    def __init__(self):
        self.line = line_with("xterm")
        self.keys = GuestKeys(self.line, Bell())

    def send(self, *packets):
        presses = []
        for packet in packets:
            self.line.feed(packet)
            while self.line.arrival.is_rung:
                presses += self.keys.read_keys()
        return presses


PIECES = st.sampled_from([b"\x1b", b"[", b"<0;", b"1;", b"M", b"A", b"200~", b"\r", b"\n", b"\x18", b"\xe2\x99"])
TYPED = st.lists(st.lists(PIECES | st.binary(max_size=4)).map(b"".join))


@given(TYPED)
def test_any_bytes_give_only_letters_and_the_games_keys(packets):
    for press in Keyboard().send(*packets):
        assert press.key not in (Keys.ControlX, Keys.ControlZ, Keys.ControlC, Keys.CPRResponse)
        assert isinstance(press.key, Keys) or not is_control(press.data)


KEYS = {
    "a": [KeyPress("a")],
    "ë": [KeyPress("ë")],
    "\x1b[A": [KeyPress(Keys.Up, "\x1b[A")],
    "\x1bOB": [KeyPress(Keys.Down, "\x1bOB")],
    "\x1b[<0;3;4m": [KeyPress(Keys.Vt100MouseEvent, "\x1b[<0;3;4m")],
    "\x1b[35;3;4M": [KeyPress(Keys.Vt100MouseEvent, "\x1b[35;3;4M")],
    "\x1b[M#34": [KeyPress(Keys.Vt100MouseEvent, "\x1b[M#34")],
    "\x1b[MC34": [],
    "\x1b[<35;120;40M": [],
    "\x1b[1;2;3;4M": [],
    "\x1b[15~": [],
    "\x1b[200~" + "12\r" * 30 + "\x1b[201~": [KeyPress(Keys.BracketedPaste, "12\r" * 30)],
}


@given(st.lists(st.sampled_from(list(KEYS))), st.integers(1, 200))
def test_keys_clicks_and_pastes_read_the_same_however_they_are_cut(typed, size):
    keyboard = Keyboard()
    data = "".join(typed).encode()
    presses = keyboard.send(*(data[start : start + size] for start in range(0, len(data), size)))
    assert presses == [press for each in typed for press in KEYS[each]]
    assert keyboard.keys.flush_keys() == []


def test_an_escape_is_a_key_of_its_own_only_if_nothing_follows(monkeypatch):
    keyboard = Keyboard()
    assert keyboard.send(b"\x1b") == []
    assert [press.key for press in keyboard.keys.flush_keys()] == [Keys.Escape]

    monkeypatch.setattr(guest_keys, "_SECONDS_FOR_THE_REST_OF_A_KEY", 30)
    keyboard.send(b"\x1b")
    threading.Timer(0.05, keyboard.line.feed, [b"[B"]).start()
    assert keyboard.keys.flush_keys() == []
    assert [press.key for press in keyboard.keys.read_keys()] == [Keys.Down]


def test_an_endless_escape_sequence_is_broken_off():
    presses = Keyboard().send(b"\x1b[", *[b"1"] * 500)
    assert [press.key for press in presses] == [Keys.Escape, "[", *"1" * 500]


def test_a_paste_with_no_end_drops_the_guest_at_the_limit():
    keyboard = Keyboard()
    keyboard.send(b"\x1b[200~", b"x" * (limits.MAX_UNREAD - 6))
    assert not keyboard.line.departure.is_rung
    keyboard.send(b"x")
    assert (keyboard.line.has_flooded, keyboard.line.departure.is_rung) == (True, True)


def test_input_that_piles_up_drops_the_guest_at_the_limit_and_is_not_kept():
    line = line_with(None)
    line.feed(b"y" * limits.MAX_UNREAD)
    assert not line.departure.is_rung
    line.feed(b"y")
    line.feed(b"chance\n")
    assert (line.has_flooded, line.departure.is_rung, line.take()) == (True, True, "")


def test_the_server_is_told_once_of_all_the_output_that_waits():
    calls = []
    line = Connection("Bo", lambda: calls.append("output"))
    for text in ("one ", "two"):
        line.write(text)
    assert (len(calls), line.take_output()) == (1, b"one two")
    line.write("three")
    assert (len(calls), line.take_output()) == (2, b"three")


def test_mouse_reports_that_all_differ_do_not_pile_up_in_the_parser(monkeypatch):
    monkeypatch.setattr(guest_keys, "_MAX_CACHED_SEQUENCES", 100)
    Keyboard().send(*(b"\x1b[<35;%d;1M" % column for column in range(300)))
    assert len(vt100_parser._IS_PREFIX_OF_LONGER_MATCH_CACHE) <= 100


def test_a_prompt_keeps_no_copies_of_a_guests_edits():
    prompt = Application(Layout(Window(BufferControl())), input=DummyInput(), output=DummyOutput())
    buffer = prompt.current_buffer
    buffer.save_to_undo_stack()
    buffer.insert_text("chance")
    with set_app(prompt):
        Keyboard().send(b"a")
    buffer.undo()
    assert (buffer.text, buffer.cursor_position) == ("chance", 6)


def test_all_that_was_typed_before_a_turn_is_dropped():
    line = line_with("xterm")
    with guest_terminal(line, Bell()) as keyboard:
        line.feed(b"chance\r" * 1000)
        keyboard.drop_all_keys()
        assert not keyboard.has_typed_ahead()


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
