"""Run this to take the README's picture of three phones. It needs `chromium`."""

import io
import os
import re
import shutil
import tempfile

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support import ROOT
from tests.web.phones import CHROMIUM_ARGUMENTS, WebParty

WINDOW = {"width": 360, "height": 640}
GAP = 16


def phones_to_show(table):
    table.host("yahtzee --rules official --seed 3 --guests 2 --hints --delay 0")
    ann = table.phone("Ann", viewport=WINDOW)
    bo = table.phone("Bo")
    ann.tap(re.compile("^Sixes"))
    bo.tap(re.compile("^Small straight"))
    yield ann.has_status("Your turn").tap(re.compile("^Keep die 4"), re.compile("^Keep die 5"))

    table.host("acey --seed 42 --guests 2 --delay 0")
    ann = table.phone("Ann", viewport=WINDOW, color_scheme="dark")
    table.phone("Bo")
    yield ann.has_status("Your turn")

    table.host("yahtzee --rules official --real-dice --guests 1 --player Gran --player Bo")
    ann = table.phone("Ann", viewport=WINDOW)
    for name, box, points in (("Gran", "Fives", 15), ("Bo", "Twos", 6), ("Ann", "Sixes", 24)):
        ann.tap(f"{name}, {box}: enter a score", f"{points} points")
    yield ann.tap("Gran, Fours: enter a score")


def main():
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["CARDCLI_HOME"] = home
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_ARGUMENTS)
        with WebParty(browser) as table:
            shots = [phone.page.screenshot(animations="disabled") for phone in phones_to_show(table)]
    step = WINDOW["width"] + GAP
    picture = Image.new("RGBA", (len(shots) * step - GAP, WINDOW["height"]))
    for place, shot in enumerate(shots):
        picture.paste(Image.open(io.BytesIO(shot)), (place * step, 0))
    picture.save(ROOT / "docs" / "phones.png", optimize=True)


if __name__ == "__main__":
    main()
