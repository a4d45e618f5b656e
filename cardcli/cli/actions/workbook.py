"""This module writes rows as an .xlsx workbook, for `--xlsx`.

A workbook says what kind of value each cell holds. So a spreadsheet needn't guess, as it must in a CSV file, and it
shows a name such as 007 or =1+1 as it was typed.
"""

import contextlib
import io
import tempfile
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import BinaryIO

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from cardcli.core.figures import Columns
from cardcli.drawing.picture import text_width
from cardcli.errors import BadInput

_MAX_ROWS = 1_048_575  # A sheet holds this many rows below its headings.
_LARGEST_EXACT_NUMBER = 10**15 - 1  # A spreadsheet keeps 15 digits of a number.
_WIDEST_COLUMN = 40
_COLUMN_MARGIN = 2


def check_row_count(rows: int) -> None:
    """Raise BadInput if a sheet can't hold this many rows."""
    if rows > _MAX_ROWS:
        raise BadInput(f"A spreadsheet holds {_MAX_ROWS:,} rows, and this needs {rows:,}. Ask for fewer, or use --csv.")


@contextlib.contextmanager
def writing_workbook(file: BinaryIO) -> Iterator[Callable[[Columns], None]]:
    """Give the block a function that adds rows. If the block ends without an error, write the workbook to the file."""
    # The rows wait in a temporary folder, which keeps memory flat.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        zipped = io.BytesIO()
        workbook = xlsxwriter.Workbook(zipped, {"constant_memory": True, "tmpdir": folder, "remove_timezone": True})
        yield _Sheet(workbook).add_rows
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from None  # This is the OSError that the library met.
        file.write(zipped.getbuffer())


class _Sheet:
    """A _Sheet is the one sheet of a workbook. Its first row has the headings, and stays in view."""

    def __init__(self, workbook: xlsxwriter.Workbook) -> None:
        self._sheet = workbook.add_worksheet("Games")
        self._sheet.freeze_panes(1, 0)
        self._heading_format = workbook.add_format({"bold": True})
        self._time_format = workbook.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        self._whole_number_format = workbook.add_format({"num_format": "0"})  # Otherwise a long one shows as 1E+12.
        self._next_row = 0

    def add_rows(self, columns: Columns) -> None:
        """Add rows below those so far. The first rows also give the headings and the widths of the columns."""
        if self._next_row == 0:
            self._add_headings(columns)
        for cells in zip(*columns.values(), strict=True):
            check_row_count(self._next_row)
            for column, cell in enumerate(cells):
                self._write_cell(column, cell)
            self._next_row += 1

    def _add_headings(self, columns: Columns) -> None:
        for column, (heading, cells) in enumerate(columns.items()):
            widest = max(text_width(str(cell)) for cell in {heading, *cells})
            self._sheet.set_column(column, column, min(widest + _COLUMN_MARGIN, _WIDEST_COLUMN))
            self._sheet.write_string(0, column, heading, self._heading_format)
        self._next_row = 1

    def _write_cell(self, column: int, cell: str | float | datetime | None) -> None:
        row = self._next_row
        if isinstance(cell, str):
            # A file's name, as in an id or a bot, may hold bytes that are not text.
            self._sheet.write_string(row, column, cell.encode(errors="replace").decode())
        elif isinstance(cell, datetime):
            self._sheet.write_datetime(row, column, cell, self._time_format)
        elif isinstance(cell, float):
            self._sheet.write_number(row, column, cell)
        elif isinstance(cell, int) and abs(cell) > _LARGEST_EXACT_NUMBER:
            self._sheet.write_string(row, column, str(cell))
        elif isinstance(cell, int):
            self._sheet.write_number(row, column, cell, self._whole_number_format)
