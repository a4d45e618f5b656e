"""This module declares the commands that list and sum up saved games: `history` and `stats`."""

from __future__ import annotations

from datetime import date
from typing import Any

import click

from cardcli.cli.commands import options, tab_completion
from cardcli.limits import MAX_GAMES


def _filter_options(command: options.Command) -> options.Command:
    """Add the argument and the options that pick some of the saved games."""
    game = click.argument("game", required=False, shell_complete=tab_completion.game_names)
    rules = options.rules(game=None, help="Only games under this rule set.")
    player = options.player("Only their games.")
    since = options.day("--since", help="Only from this day on: 2026-12-25, today or yesterday.")
    until = options.day("--until", help="Only up to this day, which is included.")
    return game(rules(player(since(until(command)))))


@click.command(
    epilog=options.examples(
        "cardcli history",
        "cardcli history yahtzee --player Ann --limit 5",
        "cardcli history --since yesterday",
        "cardcli history --xlsx games.xlsx",
        "cardcli history --delete ID",
    )
)
@_filter_options
@click.option("--finished/--unfinished", default=None, help="Only games that are over, or are not.")
@options.number("--limit", "How many to list (20, or all in a file).", most=MAX_GAMES)
@click.option(
    "--delete",
    "ids_to_delete",
    metavar="ID",
    multiple=True,
    shell_complete=tab_completion.saved_game_ids,
    help="Delete this game.",
)
@options.exports("Write a spreadsheet, with a row for each seat of each game.")
@options.display_options
@options.as_json()
def history(**values: Any) -> None:
    """List past games, latest first."""
    from cardcli.cli.actions.history import HistoryOptions, run_history

    run_history(HistoryOptions(**values))


@click.command(
    epilog=options.examples(
        "cardcli stats", "cardcli stats --since today", "cardcli stats yahtzee --rules official --player Ann"
    )
)
@_filter_options
@options.display_options
@options.as_json()
def stats(
    game: str | None, rules: str | None, player: str | None, since: date | None, until: date | None, as_json: bool
) -> None:
    """Show totals and high scores."""
    from cardcli.cli.actions.stats import show_stats
    from cardcli.saves.store import Filter

    show_stats(Filter(game, rules, player, finished=True, since=since, until=until, includes_rivals=True), as_json)
