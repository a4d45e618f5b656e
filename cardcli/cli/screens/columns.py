"""Rows in aligned columns."""

import sys
from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from cardcli.cli.screens import output
from cardcli.drawing import picture

_GAP = 2
_NARROWEST = 16  # the last column wraps, down to this width


def say(headings: Sequence[str], rows: Sequence[Sequence[object]], numbers: Sequence[str] = ()) -> None:
    output.say(*lines(headings, rows, numbers), wrap=False)


def lines(headings: Sequence[str], rows: Sequence[Sequence[object]], numbers: Sequence[str] = ()) -> list[str]:
    """The columns named in `numbers` are set to the right. A window too narrow for them gets a paragraph to a row."""
    cells = [[picture.unjoined(output.encodable(str(cell))) for cell in row] for row in rows]
    *front, last = (max(map(cell_len, column)) for column in zip(headings, *cells, strict=True))
    start = sum(front) + _GAP * len(front)
    room = output.width() - start if output.is_tty(sys.stdout) else last
    if room < min(last, _NARROWEST):
        told = []
        for first, *rest in cells:
            facts = [f"{name}: {cell}" if name else cell for name, cell in zip(headings[1:], rest, strict=True) if cell]
            told += [part for line in (first, "  " + ", ".join(facts)) for part in picture.wrap(line, output.width())]
        return told
    columns = [Column(Text(name), justify="right" if name in numbers else "left", no_wrap=True) for name in headings]
    columns[-1].no_wrap, columns[-1].overflow = False, "fold"
    table = Table(*columns, box=None, padding=(0, _GAP, 0, 0), pad_edge=False, show_header=any(headings))
    for row in cells:
        table.add_row(*map(Text, row))  # as Text, a name is never markup
    console = Console()
    drawn = console.render_lines(table, console.options.update_width(start + room), pad=False)
    return ["".join(segment.text for segment in line).rstrip() for line in drawn]
