"""One scorepad on every phone, in a real browser."""

import re

import pytest

from tests.support import saved

PAD = "yahtzee --rules official --real-dice --players 0"


def write(phone, name, box, points):
    return phone.tap(f"{name}, {box}: enter a score", f"{points} points")


def correct(phone, name, box):
    return phone.tap(re.compile(f"^{name}, {box}: .*Correct it"))


def about(name):
    return re.compile(f"^{name}.*: rename")


@pytest.fixture
def pair(table):
    def open_table(options=""):
        table.host(f"{PAD} {options}")
        ann = table.phone("Ann")
        ben = table.phone("Ben")
        return ann.tap("Start the game"), ben.has_status("Ann's turn")

    return open_table


def test_anybody_enters_or_corrects_a_score_and_every_screen_says_who(pair):
    ann, ben = pair()
    write(ben, "Ann", "Fours", 12)
    assert ann.shows("Ann scores 12 in fours.", "Last entry by Ben.").row("Fours") == ["12", "·"]
    correct(ann, "Ann", "Fours").tap("16 points")
    assert ben.shows("Ann has 16 in fours, not 12.", "Last entry by Ann.").row("Total") == ["16", "0"]
    correct(ben, "Ann", "Fours").tap("It belongs in another box", "Chance", "17 points")
    assert (ann.shows("17 in chance").row("Fours"), ann.row("Chance")) == (["·", "·"], ["17", "·"])
    assert saved().position.cards[0].filled == {"chance": 17}


def test_only_points_that_a_box_can_hold_are_offered(pair):
    ann, _ = pair()
    ann.tap("Ann, Full house: enter a score")
    assert ann.page.locator("dialog button").all_inner_texts() == ["0", "25", "Close"]


def test_dice_can_be_entered_in_place_of_points(pair):
    ann, ben = pair()
    ann.type("five dice", "33397").tap("Enter the dice").shows("from 1 to 6")
    ann.type("five dice", "33356").tap("Enter the dice", "Threes: 9 points")
    assert ben.has_status("Your turn").row("Threes") == ["9", "·"]


def test_one_phone_keeps_score_for_people_who_have_none(table):
    table.host(f"{PAD} --turns 1")
    ann = table.phone("Ann").tap("Start the game")
    for name in ("Gran", "Tim"):
        ann.tap("Add a player").type("Their name", name).tap("Add")
    for name, points in (("Tim", 30), ("Ann", 20), ("Gran", 10)):
        write(ann, name, "Chance", points)
    ann.shows("Tim wins with 30 points")
    assert saved().result["totals"] == [20, 10, 30]


def test_a_latecomer_joins_and_somebody_is_renamed_and_leaves(table, pair):
    ann, ben = pair()
    cy = table.phone("Cy").shows("Cy, watching").tap("Join the game")
    write(cy, "Ann", "Ones", 3)
    cy.tap(about("Ben")).type("A new name", "Benjamin").tap("Rename")
    ben.shows("Benjamin · Yahtzee").has_status("Your turn").tap(about("Benjamin"), "Benjamin leaves the game")
    cy.has_status("Your turn")
    ann.tap(about("Benjamin"), "Benjamin is back")
    assert list(saved().moves) == ["join Cy", "score ones 3", "rename 2 Benjamin", "leave 2", "join Benjamin"]


def test_a_finished_game_can_be_corrected_and_the_evening_adds_up(pair):
    ann, ben = pair("--turns 1")
    write(write(ann, "Ann", "Chance", 20), "Ben", "Chance", 12).shows("Ann wins with 20 points, to 12.")
    correct(ben, "Ben", "Chance").tap("21 points")
    ann.shows("Ben wins with 21 points, to 20.")
    ann.tap("Add a player").type("Their name", "Cy").tap("Add to the next game", "Play again")
    for name, points in (("Ben", 25), ("Cy", 6), ("Ann", 9)):
        write(ben, name, "Chance", points)
    evening = ann.shows("This evening").page.locator("#ending tr").all_inner_texts()
    assert [row.split() for row in evening[1:]] == [
        ["Ben", "2", "46", "2"],
        ["Ann", "0", "29", "2"],
        ["Cy", "0", "6", "1"],
    ]


def test_the_hosts_terminal_is_one_more_screen_of_the_same_pad(table):
    host = table.host("yahtzee --rules official --real-dice --player Hal", terminal=True)
    ann = table.phone("Ann")
    host.shows("Hal and Ann").answer("start", "Which dice?")
    write(ann, "Hal", "Sixes", 18)
    host.shows("Hal scores 18", "Last entry by Ann.").answer("fives 15", "Ann scores 15")
    assert (ann.shows("Ann scores 15").row("Sixes"), ann.row("Fives")) == (["18", "·"], ["·", "15"])
