"""Every state of the page fits its window, and has no serious finding from axe."""

import re

import pytest

from tests.web.phones import PHONE, expect
from tests.web.test_scorepad import write

SCREENS = {
    "phone": {"viewport": PHONE, "color_scheme": "light"},
    "dark phone": {"viewport": PHONE, "color_scheme": "dark"},
    "tablet": {"viewport": {"width": 820, "height": 1100}, "color_scheme": "light"},
}
LONG_NAME = "Wolfgang" + "W" * 16


@pytest.mark.parametrize("screen", SCREENS)
def test_yahtzee_from_the_first_question_to_the_ending(table, screen, shared_tables):
    table.host("yahtzee --rules official --seed 3 --turns 1 --hints --undo --vs easy --delay 0")
    phone = table.phone(**SCREENS[screen]).shows("Your name")
    assert phone.faults_of_layout() == []
    assert phone.join(LONG_NAME).faults_of_layout() == []
    phone.tap("Start the game", re.compile("^Keep die 1"), "Roll again (2 left)", "Hint").shows("Best:")
    assert phone.faults_of_layout() == []
    assert phone.tap(re.compile("^Table")).faults_of_layout() == []
    assert phone.tap("Close", re.compile("^Chance")).shows("given away").faults_of_layout() == []


@pytest.mark.parametrize("screen", SCREENS)
def test_a_scorepad_for_eight_seats_of_maxi(table, screen):
    others = " ".join(f"--player {LONG_NAME[:-1]}{number}" for number in range(7))
    table.host(f"yahtzee --rules maxi --real-dice --guests 1 {others}")
    phone = write(table.phone("Ann", **SCREENS[screen]), "Ann", "Maxi yatzy", 100)
    assert len(phone.row("Total")) == 8
    assert phone.faults_of_layout() == []
    assert phone.tap("Ann, Chance: enter a score").faults_of_layout() == []


@pytest.mark.parametrize("screen", ["phone", "dark phone"])
def test_the_card_games(table, screen):
    table.host("acey --seed 42 --guests 1 --vs kelly --wallet 1000000000 --delay 0")
    assert table.phone(LONG_NAME, **SCREENS[screen]).shows("WHAT IS YOUR BET?").faults_of_layout() == []
    table.host("war --rules classic --seed 1 --guests 1 --players 4 --delay 0")
    phone = table.phone(LONG_NAME, **SCREENS[screen]).tap("Flip")
    while "War!" not in phone.text:
        phone.tap("Flip")
    assert phone.faults_of_layout() == []


def test_moves_and_turns_are_announced_to_a_screen_reader(table):
    table.host("yahtzee --rules official --seed 3 --guests 2 --delay 0")
    ann = table.phone("Ann")
    ben = table.phone("Ben")
    ann.tap("Chance: 15 points")
    expect(ben.page.get_by_role("log")).to_contain_text("Ann scores 15 in chance")
    expect(ben.page.locator("[aria-live]")).to_have_text("Your turn")
