"""Nothing is lost when a phone is locked, a page is closed, a thumb slips or the host crashes."""

import re
import time

from tests.support import saved
from tests.web.phones import expect

GAME = "yahtzee --rules official --seed 3 --guests 2 --delay 0"
CHANCE = re.compile("^Chance: ")


def test_a_reload_or_a_closed_tab_comes_back_to_its_seat_and_nobody_is_told(table):
    host = table.host(GAME)
    ann = table.phone("Ann")
    ben = table.phone("Ben")
    ann.has_status("Your turn").page.reload()
    ann.has_status("Your turn").tap(CHANCE).page.close()

    table.phone("Ann").shows("Ann has a seat on another phone.")
    ben.tap(CHANCE)
    ann.open(table.url).has_status("Your turn").shows("Ben scores")
    assert "has gone" not in ben.text + host.text


def test_a_phone_that_was_locked_connects_again_and_catches_up(table):
    table.host(GAME)
    ann = table.phone("Ann")
    ben = table.phone("Ben")
    # A locked phone loses its connection without the page being told.
    ben.has_status("Ann's turn").page.evaluate("hangUp()")
    ann.tap(CHANCE)
    ben.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert ben.has_status("Your turn").row("Chance") == ["15", "·"]


def test_a_lost_connection_comes_back_by_itself_with_the_dice_still_marked(table):
    table.host(GAME)
    ann = table.phone("Ann")
    table.phone("Ben")
    ann.tap(re.compile("^Keep die 1")).page.evaluate("socket.close()")
    ann.tap("Roll again (2 left)")
    assert list(saved().moves) == ["reroll 2345"]


def test_a_second_tab_takes_over_and_the_first_can_take_the_seat_back(table):
    table.host(GAME)
    ann = table.phone("Ann")
    table.phone("Ben")
    first_tab = ann.page
    ann.open(table.url).has_status("Your turn")
    expect(first_tab.get_by_role("alert")).to_have_text("Your seat is open in another tab.")
    ann.page = first_tab
    ann.tap("Come back", CHANCE)
    assert list(saved().moves) == ["score chance"]


def test_a_double_tap_makes_one_move(table):
    table.host(GAME)
    ann = table.phone("Ann", is_hasty=False)
    table.phone("Ben")
    ann.button("Roll again (2 left)").dblclick(delay=60)
    ann.shows("Roll again (1 left)").tap(CHANCE)
    assert list(saved().moves) == ["reroll 12345", "score chance"]


def test_the_host_too_refuses_a_second_answer_to_the_same_position(bare_table):
    bare_table.host("war --seed 1 --guests 1 --delay 0")
    ann = bare_table.socket("Ann").at_turn()
    shown = ann.state["at"]
    ann.move("flip").ask("move", moves=["flip"], at=shown)
    assert (list(saved().moves), bool(ann.reply)) == (["flip"], True)


def test_after_a_crash_the_phones_scan_the_new_code_and_are_not_asked_their_names(table):
    host = table.host(GAME)
    ann = table.phone("Ann")
    ben = table.phone("Ben")
    ann.tap(CHANCE)
    host.kill()
    ben.shows("The host can't be reached.")

    table.host("--resume", web=f"--web 127.0.0.1:{table.web_port}")
    ben.shows("Scan the code on the host's screen.").open(table.url).tap(CHANCE)
    assert ann.open(table.url).has_status("Your turn").row("Chance") == ["15", "24"]


def test_closing_the_table_tells_the_phones_and_says_how_to_go_on(table):
    host = table.host(GAME)
    ann = table.phone("Ann")
    table.phone("Ben")
    ann.tap(CHANCE)
    host.answer("quit", "cardcli host --resume", "--web 127.0.0.1:0")
    ann.shows("The host has closed the table. The game is saved on the host's computer.")
    assert host.status() == 0


def test_a_tab_that_showed_another_table_shows_nothing_of_it_at_the_next(table):
    host = table.host(f"{GAME} --hints")
    ann = table.phone("Ann")
    table.phone("Ben")
    ann.has_status("Your turn")
    host.answer("quit").status()

    table.host("war", web=f"--web 127.0.0.1:{table.web_port}")
    ann.page.goto(table.url)
    assert ann.shows("Your name").text.split() == ["Welcome", "War", "(house)", "Your", "name", "Join"]
    expect(ann.page.get_by_label("Your name")).to_have_value("Ann")


def test_somebody_who_leaves_the_table_can_come_back_on_another_phone(table):
    table.host(GAME)
    ann = table.phone("Ann")
    ben = table.phone("Ben")
    ann.tap(re.compile("^Table")).button("Leave the table").click()
    ben.has_status("Waiting for Ann, who is away")
    table.phone("Ann").tap(CHANCE)
    ben.has_status("Your turn")


def test_a_computer_stands_in_for_a_phone_whose_battery_died(bare_table):
    host = bare_table.host(GAME)
    ann = bare_table.socket("Ann")
    ben = bare_table.socket("Ben")
    ann.at_turn().close()
    stranger = bare_table.socket().until("Your name")
    while "another phone" not in stranger.ask("join", value="Ann").reply:
        assert "connected already" in stranger.reply
    host.answer("computer easy", "A computer stands in for Ann")
    ben.at_turn()
    bare_table.socket("Ann")
    ben.move("score chance")
    assert saved().position.seat == 1


def test_a_frozen_phone_holds_up_nobody(bare_table):
    bare_table.host("war --seed 1 --guests 1 --delay 0")
    ann = bare_table.socket("Ann").at_turn()
    bare_table.socket("Frozen")  # Nothing more is read from this one.
    for game in range(4):
        ann.ask("repeat", move="flip", times=None).until("Play again").ask("again").at_turn()
        assert ann.state["at"][0] == game + 1


def test_a_run_of_flips_does_not_go_on_into_a_game_that_another_phone_deals(bare_table):
    bare_table.host("war --seed 1 --guests 2 --rounds 1 --delay 0.5")
    ann, ben = bare_table.socket("Ann"), bare_table.socket("Ben")
    ann.at_turn().ask("repeat", move="flip", times=None)
    ben.ask("again")
    time.sleep(1)  # A run that went on would have flipped by now.
    assert len(saved().moves) == 0
