"""The QR code is decoded from a picture of the host's terminal, as a phone's camera would see it."""

import numpy as np
import pytest
import zxingcpp

from cardcli.cli.hosting.web.qr_code import draw_posters
from cardcli.host.code_check import WORDS

TERMINALS = {"dark": {"fg": 220, "bg": 20}, "light": {"fg": 20, "bg": 250}}
# Each character is as wide as one of the code's squares, and as high as two. This tells which of the two it inks.
INK = {" ": (False, False), "▀": (True, False), "▄": (False, True)}
PIXELS_IN_A_SQUARE = 6


def decode(terminal, colours):
    """Return the text of each code on the screen that is dark on light."""

    def brightness(cell, side):
        colour = getattr(cell, side)
        return colours[side] if colour == "default" else sum(bytes.fromhex(colour)) // 3

    screen = terminal.screen
    picture = np.zeros((2 * screen.lines, screen.columns), np.uint8)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            for half, is_inked in enumerate(INK.get(cell.data, (True, True))):
                picture[2 * row + half, column] = brightness(cell, "fg" if is_inked else "bg")
    picture = np.pad(picture, 4, constant_values=colours["bg"])
    enlarged = picture.repeat(PIXELS_IN_A_SQUARE, axis=0).repeat(PIXELS_IN_A_SQUARE, axis=1)
    return [code.text for code in zxingcpp.read_barcodes(enlarged, try_invert=False)]


@pytest.mark.parametrize("colours", TERMINALS.values(), ids=TERMINALS)
def test_the_code_at_80_by_24_holds_the_address(bare_table, colours):
    host = bare_table.host("yahtzee", terminal=True)
    assert decode(host, colours) == [bare_table.url]


def test_the_code_stays_while_guests_come_and_can_be_shown_again_in_the_game(bare_table):
    host = bare_table.host("yahtzee --player Hal", terminal=True)
    bare_table.socket("Ann")
    assert decode(host.shows("Hal and Ann"), TERMINALS["dark"]) == [bare_table.url]
    assert decode(host.answer("start", "Reroll", "Sixes"), TERMINALS["dark"]) == []
    assert decode(host.answer("qr", "Open: "), TERMINALS["dark"]) == [bare_table.url]


def test_a_resumed_game_shows_the_code_until_the_guests_are_back(bare_table):
    host = bare_table.host("war --guests 1")
    bare_table.socket("Ann").at_turn().move("flip")
    host.kill()
    host.wait()
    again = bare_table.host("--resume", terminal=True).shows("Ann (away)")
    assert decode(again, TERMINALS["dark"]) == [bare_table.url]
    bare_table.socket("Ann")
    assert decode(again.shows("Ann has arrived.", "*** "), TERMINALS["dark"]) == []


def test_a_window_too_small_for_the_code_still_shows_the_address(bare_table):
    host = bare_table.host("war", terminal=True, size=(80, 12))
    assert ("█" in host.text, bare_table.url in host.text) == (False, True)


def test_the_longest_ipv4_address_fits_above_the_prompt_at_80_by_24():
    url = "http://255.255.255.255:65535/#" + "-".join([max(WORDS, key=len)] * 5)
    assert min(len(poster) for poster in draw_posters(url, [], 80)) <= 24 - 3
