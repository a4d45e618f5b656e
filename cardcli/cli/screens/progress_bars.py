"""This module shows progress bars on standard error.

Each bar is a context manager. It yields a function that takes the share of the work that is done, from 0 to 1.
"""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from cardcli.cli.screens import display_settings, output
from cardcli.system.cache import Cache, Progress
from cardcli.system.folders import tables_folder

_SLOW_SECONDS = 0.5  # Work that lasts longer than this counts as slow.


class Stopped(KeyboardInterrupt):
    """The player pressed Ctrl-C at a progress bar. That stops the work, but a game may catch this and go on."""


@contextlib.contextmanager
def progress(label: str, plain: bool = False) -> Iterator[Callable[[float], None]]:
    """Show a bar for as long as the block lasts, and raise Stopped at Ctrl-C.

    If `plain` is true or no bar can be drawn, a terminal gets one line instead, and a pipe or file gets nothing.
    """
    try:
        if plain or not _can_draw_a_bar():
            if output.is_tty(sys.stderr):
                output.note(f"{label}...")
            yield lambda share: None
        else:
            with _drawn_bar(label) as report:
                yield report
    except KeyboardInterrupt:
        raise Stopped from None


def _can_draw_a_bar() -> bool:
    return output.can_redraw(sys.stderr) and not display_settings.is_plain() and not display_settings.is_ascii()


@contextlib.contextmanager
def _drawn_bar(label: str) -> Iterator[Callable[[float], None]]:
    # rich is slow to load, and the first prompt of a game must not wait for it.
    import rich.console
    import rich.progress

    console = rich.console.Console(stderr=True)
    with rich.progress.Progress(console=console, transient=True, redirect_stdout=False) as bars:
        task = bars.add_task(label, total=1)
        yield lambda share: bars.update(task, completed=share)


@contextlib.contextmanager
def progress_if_slow(label: str, opening_bar: Progress = progress) -> Iterator[Callable[[float], None]]:
    """Show a bar only once the work has turned out to be slow. `opening_bar` is then called to open it."""
    opens_at = time.monotonic() + _SLOW_SECONDS
    report_to_bar: Callable[[float], None] | None = None

    with contextlib.ExitStack() as stack:

        def report(share: float) -> None:
            nonlocal report_to_bar
            if time.monotonic() <= opens_at:
                return
            if report_to_bar is None:
                report_to_bar = stack.enter_context(opening_bar(label))
            report_to_bar(share)

        yield report


def table_cache() -> Cache:
    """Return the cache of the Yahtzee solver's lookup tables, set up to show a bar while it builds one."""
    return Cache(tables_folder(), progress=progress, warn=output.note, parallel=True)


def sharing_bar(cache: Cache, report_progress: Callable[[float], None]) -> Cache:
    """Return a cache that reports the building of a table to this progress bar, and opens none of its own."""
    return replace(cache, progress=lambda label: contextlib.nullcontext(report_progress))
