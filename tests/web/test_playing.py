"""Whole games in a real browser. What the taps did is read from the host's saved game."""

import re

import pytest

from tests.host.party import LISTEN, needs_ssh
from tests.support import report, saved
from tests.web.phones import expect

pytestmark = pytest.mark.usefixtures("shared_tables")

YAHTZEE = "yahtzee --rules official --seed 3 --delay 0"


def keep(*places):
    return [re.compile(f"^Keep die {place},") for place in places]


def box(label):
    return re.compile(f"^{label}: ")


def test_two_phones_play_a_whole_game_of_yahtzee_and_then_another(table):
    table.host(f"{YAHTZEE} --turns 2")
    ann = table.phone("Ann")
    ben = table.phone("Ben")
    ann.shows("At the table", "Ben").tap("Start the game").has_status("Your turn")
    ben.has_status("Ann's turn").shows("Dice: 6 1 1 2 5")
    expect(ben.page.locator("#board button")).to_have_count(0)

    ann.tap(*keep(1), "Roll again (2 left)")
    ben.shows("Ann keeps 6, and rerolls the rest. Dice: 6 4 4 3 3.")
    ann.tap("Chance: 20 points")
    ben.tap("Chance: 24 points")
    ann.tap("Fours: 8 points")
    ben.tap("Sixes: 12 points")

    for phone in (ann, ben):
        phone.has_status("Game over").shows("Ben wins with 36 points, to 28.", "Ann: 28 = ", "luck", "given away")
        assert phone.row("Total") == ["28", "36"]
    assert list(saved().moves) == ["reroll 2345", "score chance", "score chance", "score fours", "score sixes"]
    ben.tap("Play again")
    ann.has_status("Your turn")
    assert ann.row("Total") == ["0", "0"]


def test_each_open_box_shows_what_the_score_command_would_pay(table):
    table.host(f"{YAHTZEE} --guests 1")
    ann = table.phone("Ann").shows("Dice: 6 1 1 2 5")
    offers = [int(text) for text in ann.page.locator("button.box b").all_inner_texts()]
    assert offers == list(report("score 61125 --rules official")["boxes"].values())


def test_a_box_that_pays_nothing_asks_first_while_rerolls_are_left(table):
    table.host(f"{YAHTZEE} --guests 1")
    ann = table.phone("Ann").tap(box("Yahtzee")).shows("Take 0 in Yahtzee, with 2 rerolls left?").tap("Close")
    assert list(saved().moves) == []
    ann.tap(box("Yahtzee"), "Strike out Yahtzee")
    assert list(saved().moves) == ["score yahtzee"]


def test_under_house_rules_kept_dice_stay_kept_and_a_turn_can_be_skipped(table):
    table.host("yahtzee --seed 3 --guests 1 --delay 0")
    ann = table.phone("Ann").tap(*keep(2, 3), "Roll again (2 left)")
    expect(ann.button(keep(2)[0])).to_be_disabled()
    ann.tap("Roll again (1 left)", "Skip")
    assert list(saved().moves) == ["reroll 145", "reroll 145", "skip"]


def test_a_whole_game_of_acey_ducey(table):
    table.host("acey --seed 42 --guests 2 --hands 1 --delay 0")
    ann = table.phone("Ann")
    ben = table.phone("Ben")
    expect(ben.page.get_by_role("img", name="2 of diamonds")).to_be_visible()
    ann.tap("Bet $10")
    ben.type("Another amount", "5000").tap("Bet").shows("SORRY MY FRIEND, BUT YOU BET TOO MUCH.")
    ben.type("Another amount", "7").tap("Bet")
    ann.has_status("Game over").shows("$110")
    assert (list(saved().moves), saved().result["winners"]) == (["bet 10", "bet 7"], [1])


def test_the_third_card_stays_in_view_before_the_next_hand(table):
    table.host("acey --seed 42 --guests 1 --delay 1")
    ann = table.phone("Ann").tap("Bet $10").shows("THE CARDS ARE QUEEN AND 9")
    boards = [message for message in ann.received if '"board"' in message]
    assert ["face down" in board for board in boards[-3:]] == [True, False, True]


def test_a_match_of_war(table):
    table.host("war --seed 1 --guests 2 --best-of 3 --delay 0")
    ann = table.phone("Ann")
    ben = table.phone("Ben")
    ann.tap("Flip")
    ben.shows("Ben takes 2 cards.").tap("Flip 10")
    ann.shows("Round 11").has_status("Your turn").tap("Flip to the end")
    ben.shows("Ann wins the game!", "175 rounds").tap("Next game")
    ann.shows("game 2, best of 3: Ann 1, Ben 0", "26 cards")


@needs_ssh
def test_phones_play_beside_the_host_an_ssh_guest_and_a_computer(table):
    host = table.host(f"{YAHTZEE} --turns 1 --player Hal --guests 2 --vs easy {LISTEN}")
    host.shows("Table code")
    table.port = re.search(r"ssh -p (\d+)", host.text)[1]
    ann = table.phone("Ann")
    sam = table.guest("Sam")
    host.shows("Hal: ").answer("chance", "Hal scores")
    ann.shows("Hal scores").tap(box("Chance"))
    sam.shows("Ann scores", "Reroll").answer("chance", "GAME OVER")
    ann.has_status("Game over")
    assert ann.row("Total") == [str(total) for total in saved().result["totals"]]


def test_a_latecomer_watches_and_is_offered_no_move(table):
    table.host(f"{YAHTZEE} --guests 1 --turns 1 --hints --undo")
    ann = table.phone("Ann").tap(*keep(1), "Roll again (2 left)")
    wes = table.phone("Wes").shows("Wes, watching").has_status("Ann's turn")
    assert wes.page.get_by_role("button").all_inner_texts() == ["Table"]
    ann.tap(box("Chance"))
    wes.has_status("Game over")
    assert (wes.row("Chance"), wes.page.get_by_role("button").all_inner_texts()) == (["20"], ["Table"])


def test_hints_and_undo_are_there_only_when_the_host_allows_them(table):
    table.host(f"{YAHTZEE} --guests 1 --turns 2")
    strict = table.phone("Ann").tap("Roll again (2 left)")
    assert strict.page.locator("#tools button").all_inner_texts() == ["Table"]

    table.host(f"{YAHTZEE} --guests 1 --turns 2 --hints --undo")
    ann = table.phone("Ann").tap("Hint").shows("Best: keep 56, for an expected total of", "Keeping 56 ends in")
    assert saved().assisted
    ann.tap("Chance: 15 points", "Undo").shows("Ann took back the last move.")
    assert (ann.row("Total"), list(saved().moves)) == (["0"], [])


def test_a_name_stays_text(table):
    name = "<img src=x> {{7*7}} '\""
    table.host(f"{YAHTZEE} --turns 1")
    ann = table.phone(name).shows(name).tap("Start the game", box("Chance"), re.compile("^Table")).shows(f"{name}.")
    assert ann.page.locator("img").count() == 0
    assert saved().setup.name(1) == name


def test_a_bad_name_is_refused_and_asked_for_again(table):
    table.host("war --guests 2")
    table.phone("Ann")
    other = table.phone("ann").shows("Ann is connected already.")
    other.join("x" * 60).shows("A name has 1 to 24 characters").join("Ben").shows("26 cards")


def test_the_page_asks_nothing_of_another_host(table):
    table.host(f"{YAHTZEE} --guests 1")
    ann = table.phone("Ann").tap(box("Chance"))
    assert {re.match(r"\w+://([^/]+)", url)[1] for url in ann.requested} == {f"127.0.0.1:{table.web_port}"}
