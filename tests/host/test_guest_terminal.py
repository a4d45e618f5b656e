"""A guest's terminal behaves as one at home does."""

import pytest

from tests.host.party import needs_ssh
from tests.support import saved
from tests.terminal import CTRL_C, ESCAPE

pytestmark = needs_ssh

GAME = "yahtzee --rules official --turns 2 --delay 0 --seed 1 --guests 1"


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def test_a_pasted_chat_plays_no_move_and_is_drawn_once(party):
    party.host(GAME)
    bo = party.at_terminal("Bo").shows("Reroll")
    drawn_before = len(bo.raw)
    bo.type(pasted("12:31 Ann: are you in?\r" * 500 + "the end")).shows("the end")
    assert len(bo.raw) - drawn_before < 20_000
    assert not saved().moves
    assert bo.type(CTRL_C).shows("Your seat is kept.").exit_status() == 0


def test_each_line_of_a_paste_answers_one_question(party):
    party.host(GAME)
    party.at_terminal("Bo").shows("Reroll").type(pasted("12\rchance\r")).shows("Round 2")
    assert list(saved().moves) == ["reroll 12", "score chance"]


def test_ctrl_c_is_heeded_behind_a_long_paste_without_markers(party):
    party.host(GAME)
    bo = party.at_terminal("Bo").shows("Reroll").type("hello there\r" * 2000, CTRL_C)
    assert bo.shows("Your seat is kept.").exit_status() == 0
    assert bo.raw.count("Reroll which") < 1000


@pytest.mark.parametrize("form", ["X10", "urxvt"])
def test_the_older_mouse_reports_click_a_die(party, form):
    party.host(GAME)
    bo = party.at_terminal("Bo").shows("Reroll")
    row, line = next((row, line) for row, line in enumerate(bo.text.splitlines(), 1) if "╭───────╮" in line)
    column = line.index("╭") + 3
    for button in (67, 32, 35):  # The mouse moves, and its button goes down and up.
        if form == "X10":
            bo.type(f"\x1b[M{button:c}{32 + column:c}{33 + row:c}")
        else:
            bo.type(f"\x1b[{button};{column};{row + 1}M")
    bo.shows("1 reroll").answer("", "Last reroll")
    assert list(saved().moves) == ["reroll 1"]


def test_escape_alone_clears_the_line(party):
    party.host(GAME)
    bo = party.at_terminal("Bo").shows("Reroll").type("mistake").shows("mistake")
    bo.type(ESCAPE).until(lambda: "mistake" not in bo.text)


@pytest.mark.parametrize("set_by", ["nobody", "host", "guest"])
def test_no_color_is_heeded_from_either_side(party, monkeypatch, set_by):
    if set_by == "host":
        monkeypatch.setenv("NO_COLOR", "1")
    party.host(GAME)
    options = "-tt -o SetEnv=NO_COLOR=1" if set_by == "guest" else "-tt"
    bo = party.guest("Bo", options, TERM="xterm-256color").shows("Reroll")
    assert ("38;5;" in bo.text) == (set_by == "nobody")
