"""The screen in the README, taken from the product. `scripts/generate` runs this to renew it."""

import re
import tempfile

from tests.support import ROOT
from tests.terminal import Terminal

_PLACE = re.compile(r"(?<=<!-- screen -->\n```text\n).*?(?=```\n)", re.DOTALL)


def take(home):
    args = "yahtzee --rules official --player Ann --vs perfect --seed 7 --delay 0"
    with Terminal(args, CARDCLI_HOME=str(home)) as game:
        game.shows("Reroll").answer("chance", "24 turns left", "Reroll").answer("hint", "Best:")
        places = re.search(r"Best: reroll (\d+)", game.text)[1]
        return game.type(places).shows(f"dice? {places}", f"{places[-1]} reroll").text + "\n"


def in_readme():
    return _PLACE.search((ROOT / "README.md").read_text("utf-8"))[0]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        readme, screen = ROOT / "README.md", take(scratch)
    readme.write_text(_PLACE.sub(lambda match: screen, readme.read_text("utf-8"), count=1), "utf-8")
