"""A simulation's games as rows of CSV."""

import csv
import io
from collections.abc import Sequence

from cardcli.analysis.simulator import Plan, name_of
from cardcli.core.figures import Columns


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def as_csv(plan: Plan, seeds: Sequence[int], rows: list[Columns]) -> str:
    """One batch. The first has the headings."""
    text = io.StringIO()
    writer = csv.writer(text)
    if seeds[0] == plan.setup.seed:
        writer.writerow(["seed", "strategy", *rows[0]])
    for strategy, columns in zip(plan.strategies, rows, strict=True):
        writer.writerows(zip(seeds, [_as_text(name_of(strategy))] * len(seeds), *columns.values(), strict=True))
    return text.getvalue()
