"""A guest who logs in as the invitation says is asked their name."""

import pytest

from tests.host.party import needs_ssh
from tests.support import saved
from tests.terminal import CTRL_C, CTRL_D

pytestmark = needs_ssh

GAME = "yahtzee --rules official --turns 2 --delay 0"


@pytest.mark.parametrize("name", ["Zoë🃏", "נועה7", "D'Arcy $5", "join"])
def test_any_name_can_be_typed_and_leads_back_to_its_seat(party, name):
    host = party.host(f"{GAME} --guests 1")
    guest = party.at_terminal("join").shows("Your name?").answer(name, "Reroll").answer("12", "Last reroll")
    assert guest.type(CTRL_C).exit_status() == 0
    host.shows(f"{name} has gone.")
    again = party.guest("join").shows(f"{name} (away)", "To go back to your seat", "Your name?")
    again.answer(name.upper(), "Last reroll").answer("chance", "scores")
    assert (saved().setup.name(1), list(saved().moves)) == (name, ["reroll 12", "score chance"])


def test_a_refused_name_is_asked_for_again(party):
    party.host(f"{GAME} --guests 1 --player Ann")
    guest = party.at_terminal("join").shows("Playing: Ann.", "Your name?")
    guest.answer("").answer("?").answer("ann", "ann has a seat already.").answer("x" * 25, "A name has 1 to 24")
    guest.answer("Bo", "Waiting for Ann")
    party.guest("join").shows("The seats are full").answer("bo", "connected already").answer("Di", "Watching: Di.")


def test_a_script_sends_its_name_and_its_moves_together(party):
    party.host(f"{GAME} --guests 1")
    assert party.guest("join").answer("Bo\nchance\nones", "GAME OVER").status() == 0


@pytest.mark.parametrize("keys", [CTRL_C, CTRL_D, "quit\r"])
def test_a_guest_who_leaves_without_a_name_takes_no_seat(party, keys):
    host = party.host(f"{GAME} --guests 1")
    assert party.at_terminal("join").shows("Your name?").type(keys).exit_status() == 1
    party.guest("Bo").shows("Reroll")
    assert host.shows("Bo has arrived.").text.count("has arrived") == 1


def test_a_guest_who_is_still_typing_a_name_is_told_that_the_table_has_closed(party):
    host = party.host(f"{GAME} --guests 1")
    guest = party.at_terminal("join").shows("Your name?")
    assert host.answer("quit").status() == 0
    assert guest.shows("The host has closed the table.").exit_status() == 1
