"""The commands for saved games."""

from typing import Any

import click
from click.shell_completion import CompletionItem

from cardcli.cli.commands import options
from cardcli.cli.commands.options import Command, examples, number
from cardcli.errors import BadInput
from cardcli.limits import MAX_GAMES

_OFFERED_IDS = 20


def _complete_ids(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    from cardcli.games import GAMES
    from cardcli.saves.ids import saved_ids

    ids = [each for each in saved_ids() if each.startswith(start) and each.isalnum()][:_OFFERED_IDS]
    return options.matching([*(GAMES if param.name == "which" else ()), *ids], start, param.name == "which")


_which = click.argument("which", required=False, shell_complete=_complete_ids)


def _filters(command: Command) -> Command:
    game = click.argument("game", required=False, shell_complete=options.complete_games)
    rules = options.rules(None, help="Only games under this rule set.")
    return game(rules(click.option("--player", metavar="NAME", help="Only this player's games.")(command)))


@click.command(epilog=examples("cardcli resume", "cardcli resume yahtzee"))
@_which
@options.screen
def resume(which: str | None, delay: float | None, plain: bool) -> None:
    """Go on with an unfinished game.

    WHICH is an id from history or its start, a record's path, or a game's name. By default, the latest.
    """
    from cardcli.cli.screens import output
    from cardcli.cli.screens.screen import open_screen
    from cardcli.cli.sitting.sitting import Sitting
    from cardcli.saves import record, store

    path = store.find(which, output.note, finished=False)
    Sitting(open_screen(record.peek(path).game, plain, delay, watching=False)).resume(path)


@click.command(epilog=examples("cardcli replay", "cardcli replay war --delay 0", "cardcli replay friend.jsonl"))
@_which
@options.screen
@options.as_json("Print the checked record, to pass on.")
def replay(which: str | None, delay: float | None, plain: bool, as_json: bool) -> None:
    """Check a game's record, and show the game again.

    WHICH is an id from history or its start, a record's path, or a game's name. By default, the latest.
    """
    from cardcli.cli.screens import output
    from cardcli.cli.screens.screen import open_screen
    from cardcli.cli.sitting.sitting import Sitting
    from cardcli.saves import record, store

    recorded = record.load(store.find(which, output.note))
    if as_json:
        for text in record.rewrite(recorded):
            print(text, end="", flush=True)
    else:
        Sitting(open_screen(recorded.setup.game, plain, delay, watching=True), writable=False).replay(recorded)


@click.command(epilog=examples("cardcli review", "cardcli review acey"))
@_which
@options.as_json()
def review(which: str | None, as_json: bool) -> None:
    """Find a finished game's costliest moves, and its luck.

    WHICH is an id from history or its start, a record's path, or a game's name. By default, the latest.
    """
    from cardcli.analysis.review import review
    from cardcli.cli.screens import output, waiting
    from cardcli.core import rules
    from cardcli.games import GAMES
    from cardcli.saves import record, store

    table = record.load(store.find(which, output.note, finished=True))
    setup, label = table.setup, rules.label(table.setup.rules)
    report = review(table, waiting.table_cache(), output.width())
    if as_json:
        about = {"game": setup.game, "rules": label, "seed": setup.seed, "assisted": table.assisted}
        output.say_json(about | report.data)
    else:
        assisted = ", assisted" if table.assisted else ""
        output.say(f"{GAMES[setup.game].title} ({label}), seed {setup.seed}{assisted}", "", *report.lines)


@click.command(
    epilog=examples("cardcli history", "cardcli history yahtzee --player Ann --limit 5", "cardcli history --delete ID")
)
@_filters
@click.option("--finished/--unfinished", default=None, help="Only games that are over, or are not.")
@number("--limit", 1, MAX_GAMES, "How many to list (20).", default=20)
@click.option("--delete", metavar="ID", multiple=True, shell_complete=_complete_ids, help="Delete this game.")
@options.as_json()
def history(finished: bool | None, limit: int, delete: tuple[str, ...], as_json: bool, **filters: Any) -> None:
    """List past games, latest first."""
    from cardcli.cli.commands import listings

    if not delete:
        listings.show_history(listings.Filter(**filters), finished, limit, as_json)
    elif finished is not None or any(filters.values()):
        raise BadInput("--delete takes ids, and no filter.")
    else:
        listings.delete(delete, as_json)


@click.command(epilog=examples("cardcli stats", "cardcli stats yahtzee --rules official --player Ann"))
@_filters
@options.as_json()
def stats(as_json: bool, **filters: Any) -> None:
    """Show totals and high scores."""
    from cardcli.cli.commands import listings

    listings.show_stats(listings.Filter(**filters), as_json)


COMMANDS = (resume, replay, review, history, stats)
