"""This module sets rows of a report in aligned columns."""

import sys
from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from cardcli.cli.screens import output
from cardcli.drawing import picture

_GAP = 2  # This many spaces separate two columns.
_MIN_LAST_WIDTH = 16  # The last column wraps to fit the window, but it gets no narrower than this.


def say(headings: Sequence[str], rows: Sequence[Sequence[object]], numbers: Sequence[str] = ()) -> None:
    """Print the rows on standard output, laid out as by `lines`."""
    output.say(*lines(headings, rows, numbers), wrap=False)


def lines(headings: Sequence[str], rows: Sequence[Sequence[object]], numbers: Sequence[str] = ()) -> list[str]:
    """Return the rows as the lines of a table, or as a paragraph each if the window is too narrow for the table.

    The columns whose headings are in `numbers` are aligned to the right.
    """
    text_rows = []
    for row in rows:
        text_rows.append([_cell_text(cell) for cell in row])

    widths = [max(map(cell_len, column)) for column in zip(headings, *text_rows, strict=True)]
    last_width = widths[-1]
    last_start = sum(width + _GAP for width in widths[:-1])
    if output.is_tty(sys.stdout):
        available_width = output.width()
    else:
        available_width = last_start + last_width

    if available_width < last_start + min(last_width, _MIN_LAST_WIDTH):
        return _as_paragraphs(headings, text_rows)
    return _as_table(headings, text_rows, numbers, available_width)


def _cell_text(cell: object) -> str:
    """Return the cell as it will be printed, so that its width can be measured."""
    return picture.without_emoji_modifiers(output.encodable(str(cell)))


def _as_table(headings: Sequence[str], rows: list[list[str]], numbers: Sequence[str], width: int) -> list[str]:
    # Headings and cells are given to rich as Text, so that a player's name is never read as markup.
    columns = []
    for heading in headings:
        columns.append(Column(Text(heading), justify="right" if heading in numbers else "left", no_wrap=True))
    columns[-1].no_wrap = False
    columns[-1].overflow = "fold"

    table = Table(*columns, box=None, padding=(0, _GAP, 0, 0), pad_edge=False, show_header=any(headings))
    for row in rows:
        table.add_row(*map(Text, row))

    console = Console()
    table_lines = []
    for segments in console.render_lines(table, console.options.update_width(width), pad=False):
        line = "".join(segment.text for segment in segments)
        table_lines.append(line.rstrip())
    return table_lines


def _as_paragraphs(headings: Sequence[str], rows: list[list[str]]) -> list[str]:
    """Return each row as its first cell on one line, and its other cells in an indented list below."""
    paragraph_lines = []
    for first_cell, *other_cells in rows:
        details = ", ".join(_labelled_cells(headings[1:], other_cells))
        paragraph_lines += picture.wrap(first_cell, output.width())
        paragraph_lines += picture.wrap(f"  {details}", output.width())
    return paragraph_lines


def _labelled_cells(headings: Sequence[str], cells: list[str]) -> list[str]:
    """Return the cells that aren't empty, each after its heading if it has one."""
    labelled = []
    for heading, cell in zip(headings, cells, strict=True):
        if not cell:
            continue
        if heading:
            labelled.append(f"{heading}: {cell}")
        else:
            labelled.append(cell)
    return labelled
