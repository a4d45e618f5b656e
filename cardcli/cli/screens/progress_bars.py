"""Progress bars, and the table cache that shows one while it builds."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

from cardcli.cli.deferring import deferred
from cardcli.cli.screens import display_settings
from cardcli.cli.screens.output import can_redraw, is_tty, note
from cardcli.system.cache import Cache, Progress
from cardcli.system.folders import tables_folder

with deferred():
    from rich import console
    from rich import progress as rich_progress

_SLOW = 0.5  # seconds


class Stopped(KeyboardInterrupt):
    """Ctrl-C at a progress bar, which a game survives."""


@contextlib.contextmanager
def progress(label: str, plain: bool = False) -> Iterator[Callable[[float], None]]:
    """A bar on standard error, if that is a terminal. Plain mode and ASCII get one line instead."""
    try:
        if plain or not can_redraw(sys.stderr) or display_settings.is_plain() or display_settings.is_ascii():
            if is_tty(sys.stderr):
                note(f"{label}...")
            yield lambda share: None
            return
        with rich_progress.Progress(
            console=console.Console(stderr=True), transient=True, redirect_stdout=False
        ) as bars:
            task = bars.add_task(label, total=1)
            yield lambda share: bars.update(task, completed=share)
    except KeyboardInterrupt:
        raise Stopped from None


@contextlib.contextmanager
def progress_if_slow(label: str, opening_bar: Progress = progress) -> Iterator[Callable[[float], None]]:
    """A bar that opens only once the work has lasted a while."""
    opening, bar = time.monotonic() + _SLOW, None
    with contextlib.ExitStack() as stack:

        def report(share: float) -> None:
            nonlocal bar
            if time.monotonic() > opening:
                bar = bar or stack.enter_context(opening_bar(label))
                bar(share)

        yield report


def table_cache() -> Cache:
    return Cache(tables_folder(), progress=progress, warn=note, parallel=True)
