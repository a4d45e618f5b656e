"""The commands that open one saved game."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from cardcli.cli.commands import offers, options
from cardcli.cli.commands.options import examples
from cardcli.cli.deferring import deferred

with deferred():
    from cardcli import config
    from cardcli.analysis import review as reviewing
    from cardcli.cli.screens import output, screen, waiting
    from cardcli.cli.sitting import sitting
    from cardcli.core import rule_files
    from cardcli.saves import record, store

if TYPE_CHECKING:
    from cardcli.core.declaration import Declaration


def _which(finished: bool | None) -> options.Decorator:
    return click.argument("which", required=False, shell_complete=offers.saved_games(finished))


def _screen(declared: Declaration, plain: bool, delay: float | None, watching: bool) -> screen.Screen:
    return screen.open_screen(declared, config.defaults_for(declared), plain, delay, watching)


@click.command(epilog=examples("cardcli resume", "cardcli resume yahtzee"))
@_which(finished=False)
@options.delay
@options.plain
def resume(which: str | None, delay: float | None, plain: bool) -> None:
    """Go on with an unfinished game.

    WHICH is an id from history or its start, a record's path, or a game's name. By default, the latest.
    """
    found = store.find(which, output.note, finished=False)
    sitting.Sitting(_screen(found.match.setup.declared, plain, delay, watching=False)).resume(found)


@click.command(epilog=examples("cardcli replay", "cardcli replay war --delay 0", "cardcli replay friend.jsonl"))
@_which(finished=None)
@options.delay
@options.plain
@options.as_json("Print the checked record, to pass on.")
def replay(which: str | None, delay: float | None, plain: bool, as_json: bool) -> None:
    """Check a game's record, and show the game again.

    WHICH is an id from history or its start, a record's path, or a game's name. By default, the latest.
    """
    recorded = store.find(which, output.note).match
    if as_json:
        for text in record.rewrite(recorded):
            output.write(text)
    else:
        sitting.Sitting(_screen(recorded.setup.declared, plain, delay, watching=True), writable=False).replay(recorded)


@click.command(epilog=examples("cardcli review", "cardcli review acey"))
@_which(finished=True)
@options.as_json()
def review(which: str | None, as_json: bool) -> None:
    """Find a finished game's costliest moves, and its luck.

    WHICH is an id from history or its start, a record's path, or a game's name. By default, the latest.
    """
    match = store.find(which, output.note, finished=True).match
    setup, label = match.setup, rule_files.label(match.setup.rules)
    report = reviewing.review(match, waiting.table_cache(), output.width())
    if as_json:
        about = {"game": setup.rules.game, "rules": label, "seed": setup.seed, "assisted": match.assisted}
        output.say_json(about | report.data)
    else:
        rules, assisted = rule_files.title(setup.rules), ", assisted" if match.assisted else ""
        output.say(f"{setup.declared.title} ({rules}), seed {setup.seed}{assisted}", "", *report.lines)
