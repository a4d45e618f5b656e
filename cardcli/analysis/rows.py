"""Games as rows of CSV: a simulation's, and saved ones."""

import csv
import functools
import io
from collections.abc import Iterable, Sequence

from cardcli.analysis.simulator import Plan, name_of
from cardcli.core.figures import Columns, Row
from cardcli.match.match import Match


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def as_columns(plan: Plan, seeds: Sequence[int], rows: list[Columns]) -> Columns:
    """One batch, a strategy after another."""
    return {
        "seed": [*seeds] * len(rows),
        "strategy": [name for name in map(name_of, plan.strategies) for _ in seeds],
        **{name: [cell for columns in rows for cell in columns[name]] for name in rows[0]},
    }


def as_csv(plan: Plan, seeds: Sequence[int], rows: list[Columns]) -> str:
    """One batch. The first has the headings."""
    text, columns = io.StringIO(), as_columns(plan, seeds, rows)
    writer = csv.writer(text)
    if seeds[0] == plan.setup.seed:
        writer.writerow(columns)
    columns["strategy"] = list(map(functools.cache(_as_text), columns["strategy"]))
    writer.writerows(zip(*columns.values(), strict=True))
    return text.getvalue()


def seat_rows(match: Match) -> list[Row]:
    """Who sat in each seat, and how they stand or finished."""
    setup, figures = match.setup, match.game.figures
    rows: list[dict[str, float | str | None]] = [
        {"seat": seat, "player": who.name, "strategy": who.strategy, "score": None, "won": None, "wallet": None}
        for seat, who in enumerate(setup.seats, 1)
    ]
    if figures and match.result is not None:
        for row, (score, won, _, wallet) in zip(rows, figures.standings(setup, match.result), strict=True):
            row |= {"score": score, "won": None if won is None else int(won), "wallet": wallet}
    if figures and figures.seat_rows:
        for row, own in zip(rows, figures.seat_rows(match.state), strict=True):
            row |= own
    return list(rows)


def rows_as_csv(rows: Sequence[Row], first: Iterable[str]) -> str:
    """With a column for whatever any row has."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys([*first, *(name for row in rows for name in row)])))
    writer.writeheader()
    writer.writerows(
        {name: _as_text(each) if isinstance(each, str) else each for name, each in row.items()} for row in rows
    )
    return text.getvalue()
