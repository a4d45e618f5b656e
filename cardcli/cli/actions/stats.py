"""This module shows the totals and high scores of finished games, for `cardcli stats`."""

from cardcli.cli.screens import display_settings, output, progress_bars
from cardcli.cli.study import saved_games, stats_report
from cardcli.saves import store


def show_stats(game_filter: store.Filter, as_json: bool) -> None:
    """Print the statistics of the finished games that the filter picks."""
    totals = saved_games.read_totals(game_filter, output.note, progress_bars.table_cache())
    if as_json:
        output.say_json({"groups": [group for _rules_title, group in totals.groups], "pairs": totals.pairs})
    elif totals.groups or totals.pairs:
        output.say(*stats_report.stats_lines(totals, charts=not display_settings.is_plain()))
    elif game_filter.is_narrowed:
        output.say("No finished game fits.")
    else:
        output.say("No finished games yet.")
