"""A simulation's games as rows of CSV."""

import contextlib
import csv
from collections.abc import Callable, Iterator, Sequence

from cardcli.analysis.simulator import Plan, name_of
from cardcli.core.figures import Columns
from cardcli.errors import BadInput


@contextlib.contextmanager
def csv_writer(plan: Plan, path: str | None) -> Iterator[Callable[[Sequence[int], list[Columns]], None]]:
    """Yields a function to call with each batch. With no path, it writes nothing."""
    if path is None:
        yield lambda seeds, rows: None
        return
    try:
        file = open(path, "w", newline="", encoding="utf-8", errors="replace")  # noqa: SIM115 - closed below
    except (OSError, ValueError) as error:
        raise BadInput(f"{path}: {getattr(error, 'strerror', error)}.") from None
    writer = csv.writer(file)

    def write(seeds: Sequence[int], rows: list[Columns]) -> None:
        if seeds[0] == plan.setup.seed:
            writer.writerow(["seed", "strategy", *rows[0]])
        for strategy, columns in zip(plan.strategies, rows, strict=True):
            writer.writerows(zip(seeds, [name_of(strategy)] * len(seeds), *columns.values(), strict=True))

    with file:
        yield write
