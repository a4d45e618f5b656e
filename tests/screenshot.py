"""The picture in the README, taken from the product. `scripts/generate` runs this to renew it."""

import re
import tempfile
from html import escape
from itertools import groupby

from tests.support import ROOT
from tests.terminal import Terminal

PATH = ROOT / "docs" / "screen.svg"

_CELL, _LINE, _MARGIN = 9, 18, 16
_FRAME = """<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<rect width="{width}" height="{height}" rx="8" fill="#14161a"/>
<g font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace" font-size="15" text-anchor="middle" fill="#e6e6e6">
{words}</g>
</svg>
"""


def _words(screen):
    """Each is centred on its own cells, so that the columns hold in any font."""
    for row in range(screen.lines):
        cells = [(column, screen.buffer[row][column]) for column in range(screen.columns)]

        def kind(placed):
            column, cell = placed
            return cell.data == " ", cell.fg, cell.bold, cell.data.isascii() or -column - 1

        for (is_blank, colour, bold, _), run in groupby(cells, kind):
            columns, word = zip(*((column, cell.data) for column, cell in run), strict=True)
            if not is_blank:
                style = f' fill="#{colour}"' * (colour != "default") + ' font-weight="bold"' * bold
                x, y = _MARGIN + _CELL * (columns[0] + len(word) / 2), _MARGIN + _LINE * row + 14
                yield f'<text x="{x:g}" y="{y}"{style}>{escape("".join(word))}</text>\n'


def take(home):
    args = "yahtzee --rules official --player Ann --vs perfect --seed 7 --delay 0"
    with Terminal(args, CARDCLI_HOME=str(home)) as game:
        game.shows("Reroll").answer("chance", "Round 2", "Reroll").answer("hint", "Best:", "chance to win")
        places = re.search(r"Best: reroll (\d+)", game.text)[1]
        screen = game.type(places).shows(f"dice? {places}", f"{places[-1]} reroll").screen
    width, height = 2 * _MARGIN + _CELL * screen.columns, 2 * _MARGIN + _LINE * screen.lines
    return _FRAME.format(width=width, height=height, words="".join(_words(screen)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        PATH.write_text(take(scratch), "utf-8", newline="\n")
