"""This module lays games out as rows of CSV, both the games of a simulation and saved ones."""

import csv
import functools
import io
from collections.abc import Iterable, Sequence

from cardcli.analysis.simulator import Plan, name_of
from cardcli.core.figures import Columns, Row
from cardcli.match.match import Match

_FORMULA_STARTS = ("=", "+", "-", "@")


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


def batch_as_csv(plan: Plan, seeds: Sequence[int], rows: list[Columns]) -> str:
    """Return one batch of a simulation as CSV. The first batch begins with the headings."""
    columns = batch_as_columns(plan, seeds, rows)
    escape = functools.cache(_escape_formula)  # The same few names fill the whole column.
    columns["strategy"] = list(map(escape, columns["strategy"]))
    text = io.StringIO()
    writer = csv.writer(text)
    is_first_batch = seeds[0] == plan.setup.seed
    if is_first_batch:
        writer.writerow(columns.keys())
    writer.writerows(zip(*columns.values(), strict=True))
    return text.getvalue()


def seat_rows(match: Match) -> list[Row]:
    """Return a row for each seat of a game, which says who sat there, and how they stand or how they finished."""
    rows: list[dict[str, float | str | None]] = [
        {"seat": number, "player": seat.name, "strategy": seat.strategy, "score": None, "won": None, "wallet": None}
        for number, seat in enumerate(match.setup.seats, start=1)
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


def rows_as_csv(rows: Sequence[Row], first: Iterable[str]) -> str:
    """Return rows as CSV. The `first` columns come first, and then every other column that any row has."""
    headings = dict.fromkeys(first)  # A dict serves as a set that keeps its order.
    for row in rows:
        headings.update(dict.fromkeys(row))
    text = io.StringIO()
    writer = csv.DictWriter(text, list(headings))
    writer.writeheader()
    for row in rows:
        writer.writerow({name: _escape_formula(cell) for name, cell in row.items()})
    return text.getvalue()


def _escape_formula(cell: float | str | None) -> float | str | None:
    """Put an apostrophe before text that begins like a formula, because a spreadsheet would otherwise run it."""
    if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS):
        return "'" + cell
    return cell
