"""Under any rules, whatever the page offers can be tapped, and there is always something to tap."""

import html
import json
import random
import re

import pytest

from tests.support import PRESETS, some

LENGTHS = {"yahtzee": "--turns 2", "acey": "--hands 3", "war": ""}
PADS = [f"--rules {name}" for name in ("house", "official", "generala", "yatzy-forced", "maxi-banked")]
PADS += ["--rules official --best-of 3", "--rules official --vs easy", "--rules official --wallet 20"]
# The page doesn't know who is sitting out the next game already, nor that a side bet fixes the seats.
FAIR_REFUSAL = re.compile("'change'.*(last person|has left the game|can't be changed for the next)")


def offered(phone):
    """Return the messages of the buttons in view, apart from those that leave the table or need typing."""
    state = phone.state
    buttons = re.findall("<button[^>]*>", state["sheet"] or state["ending"] + state["board"])
    messages = [
        json.loads(html.unescape(found[1])) for found in map(re.compile("data-send='(.*?)'").search, buttons) if found
    ]
    return [message for message in messages if "{}" not in str(message) and message["do"] != "repeat"]


def tap_at_random(table, options):
    """Tap on two phones, and return the refusals."""
    table.host(f"{options} --guests 2 --seed 1 --delay 0")
    phones = [table.socket("Ann"), table.socket("Ben")]
    chance = random.Random(1)
    refusals = []
    for _ in range(some(150)):
        for phone in phones:
            phone.ask("sheet", words=[])
        able = [phone for phone in phones if offered(phone)]
        assert able, phones[0].state
        phone = chance.choice(able)
        while True:
            message = chance.choice(offered(phone))
            if phone.ask(**message).reply:
                refusals.append(f"{message}: {phone.reply}")
            if phone.reply or not phone.state["sheet"]:
                break
    return refusals


@pytest.mark.parametrize(("game", "rules"), PRESETS)
def test_no_button_of_a_game_is_refused(bare_table, shared_tables, game, rules):
    assert tap_at_random(bare_table, f"{game} --rules {rules} {LENGTHS[game]}") == []


@pytest.mark.parametrize("options", PADS)
def test_no_button_of_a_shared_pad_is_refused_without_a_fair_reason(bare_table, shared_tables, options):
    refusals = tap_at_random(bare_table, f"yahtzee --real-dice --players 0 --turns 2 {options}")
    if "--vs" in options:  # The computer moves in its own time, so a tap may come too late.
        refusals = [refusal for refusal in refusals if "The game has moved on" not in refusal]
    assert [refusal for refusal in refusals if not FAIR_REFUSAL.search(refusal)] == []
