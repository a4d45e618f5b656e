"""The menu opens a table for phones, and goes on with one that was left unfinished."""

import sys

from tests.host.test_playing import ON_LOOPBACK
from tests.support import saved
from tests.terminal import Terminal


def menu_of_friends(table):
    menu = table.enter_context(Terminal("", program=[sys.executable, "-c", ON_LOOPBACK]))
    return menu.shows("What shall").type("f").shows("5  Play on phones", "6  Keep score on phones")


def test_play_on_phones_and_continue(bare_table):
    menu = menu_of_friends(bare_table).type("5").shows("Which game?").type("1")
    menu.shows("Which rules?").answer("", "name?").answer("Hal", "How long?").answer("", "With hints").answer("")
    bare_table.invited_by(menu)
    bare_table.socket("Ann").ask("start")
    menu.shows("Hal: WHAT IS YOUR BET?").answer("quit", "► c  Continue with guests").answer("", "Ann (away)")
    bare_table.invited_by(menu)
    assert bare_table.socket("Ann").state["seats"] == [2]


def test_keep_score_on_phones(bare_table):
    bare_table.invited_by(menu_of_friends(bare_table).type("6").shows("Which").answer(""))
    bare_table.socket("Ann").ask("start").at_turn().move("score chance 20")
    assert (list(saved().moves), saved().setup.hosted.undo) == (["score chance 20"], True)
