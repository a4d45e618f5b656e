"""This module lays games out in rows, both the games of a simulation and saved ones, and writes rows as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from cardcli.analysis.simulator import Plan, name_of
from cardcli.core.figures import Columns, Row
from cardcli.match.match import Match

# This matches each place in a text where a spreadsheet could find a formula. One that parts cells at semicolons or tabs
# begins a new cell after each of those and after each line break, even between the quotation marks that CSV adds.
_BEFORE_A_FORMULA = re.compile(
    r"""
    ^ (?= \s* [=+\-@] )
    | (?<= [;\t\r\n] ) (?= [\s"]* [=+\-@] )
    """,
    re.VERBOSE,
)


def batch_as_columns(plan: Plan, seeds: Sequence[int], rows: list[Columns]) -> Columns:
    """Return one batch of a simulation as a single table: all the games of one strategy, and then those of the next.

    `rows` has a table for each of the plan's strategies, with a row in it for each seed.
    """
    joined: Columns = {"seed": [], "strategy": []}
    for strategy, columns in zip(plan.strategies, rows, strict=True):
        joined["seed"].extend(seeds)
        joined["strategy"].extend([name_of(strategy)] * len(seeds))
        for name, cells in columns.items():
            joined.setdefault(name, []).extend(cells)
    return joined


def seat_rows(match: Match) -> list[Row]:
    """Return a row for each seat of a game, which says who sat there, and how they stand or how they finished."""
    rows: list[dict[str, float | str | None]] = [
        {"seat": number, "player": seat.name, "strategy": seat.strategy, "score": None, "won": None, "wallet": None}
        for number, seat in enumerate(match.public.seats, start=1)
    ]
    figures = match.game.figures
    if figures and match.result is not None:
        for row, standing in zip(rows, figures.standings(match.setup, match.result), strict=True):
            row["score"] = standing.score
            row["wallet"] = standing.wallet
            if standing.won is not None:
                row["won"] = 1 if standing.won else 0
    if figures and figures.seat_rows:
        for row, games_own_cells in zip(rows, figures.seat_rows(match.state), strict=True):
            row.update(games_own_cells)
    return list(rows)


def rows_as_columns(rows: Sequence[Row], first: Iterable[str]) -> Columns:
    """Return rows as columns. The `first` columns come first, and then every other column that any row has."""
    headings = dict.fromkeys(first)  # A dict serves as a set that keeps its order.
    for row in rows:
        headings.update(dict.fromkeys(row))
    return {heading: [row.get(heading) for row in rows] for heading in headings}


def as_csv(columns: Columns, with_headings: bool) -> str:
    """Return the rows as CSV."""
    text = io.StringIO()
    writer = csv.writer(text)
    if with_headings:
        writer.writerow(columns.keys())
    writer.writerows(zip(*map(_column_for_csv, columns.values()), strict=True))
    return text.getvalue()


def _column_for_csv(cells: list[Any]) -> list[Any]:
    """Return a column with its times written out, and with an apostrophe before whatever could be run as a formula."""
    if set(map(type, cells)).isdisjoint((str, datetime)):
        return cells
    # The same few names can fill a whole column, so each is looked at only once.
    written: dict[object, str] = {}
    for cell in set(cells):
        if isinstance(cell, str):
            written[cell] = _BEFORE_A_FORMULA.sub("'", cell)
        elif isinstance(cell, datetime):
            written[cell] = cell.isoformat(timespec="seconds")
    return [written.get(cell, cell) for cell in cells]
