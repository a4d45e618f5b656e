"""This module takes the README's picture from a real game. `scripts/generate` runs it to renew that picture."""

import re
import tempfile
from html import escape
from itertools import groupby

from tests.support import ROOT
from tests.terminal import Terminal

PATH = ROOT / "docs" / "screen.svg"

# These are in pixels.
_CELL_WIDTH = 9
_LINE_HEIGHT = 18
_BASELINE = 14
_MARGIN = 16

_SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<rect width="{width}" height="{height}" rx="8" fill="#14161a"/>
<g font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace" font-size="15" text-anchor="middle" fill="#e6e6e6">
{words}</g>
</svg>
"""


def _text_elements(screen):
    """Yield an SVG element for each word. It is centred on its own cells, so that the columns hold in any font."""
    for row in range(screen.lines):
        cells = [screen.buffer[row][column] for column in range(screen.columns)]
        for columns in _words(cells):
            word = "".join(cells[column].data for column in columns)
            style = _svg_style(cells[columns[0]])
            x = _MARGIN + _CELL_WIDTH * (columns[0] + len(columns) / 2)
            y = _MARGIN + _LINE_HEIGHT * row + _BASELINE
            yield f'<text x="{x:g}" y="{y}"{style}>{escape(word)}</text>\n'


def _words(cells):
    """Yield the columns of each word in a row. A word has one style, and a character beyond ASCII is a word alone."""

    def word_key(column):
        cell = cells[column]
        own_column = None if cell.data.isascii() else column
        return cell.data == " ", cell.fg, cell.bold, own_column

    for _, run in groupby(range(len(cells)), word_key):
        columns = list(run)
        if cells[columns[0]].data != " ":
            yield columns


def _svg_style(cell):
    attributes = ""
    if cell.fg != "default":
        attributes += f' fill="#{cell.fg}"'
    if cell.bold:
        attributes += ' font-weight="bold"'
    return attributes


def take(home):
    """Play into the second round of Yahtzee, with `home` as CARDCLI_HOME, and return the screen as SVG."""
    args = "yahtzee --rules official --player Ann --vs perfect --seed 7 --delay 0"
    with Terminal(args, CARDCLI_HOME=str(home)) as game:
        game.shows("Reroll").answer("chance", "Round 2", "Reroll").answer("hint", "Best:", "chance to win")
        places = re.search(r"Best: reroll (\d+)", game.text)[1]
        screen = game.type(places).shows(f"dice? {places}", f"{places[-1]} reroll").screen
    width = 2 * _MARGIN + _CELL_WIDTH * screen.columns
    height = 2 * _MARGIN + _LINE_HEIGHT * screen.lines
    return _SVG.format(width=width, height=height, words="".join(_text_elements(screen)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        PATH.write_text(take(scratch), "utf-8", newline="\n")
