"""The commands that list saved games."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

import click

from cardcli import games
from cardcli.cli.commands import offers, options
from cardcli.cli.commands.options import examples, number
from cardcli.cli.deferring import deferred
from cardcli.drawing.words import count
from cardcli.errors import BadInput
from cardcli.limits import MAX_GAMES

with deferred():
    from cardcli.analysis import high_scores
    from cardcli.cli.screens import columns, output, waiting
    from cardcli.drawing import charts
    from cardcli.saves import autosave, ids, store

if TYPE_CHECKING:
    from cardcli.core.figures import Json
    from cardcli.saves.summary import Summary


def _filters(command: options.Command) -> options.Command:
    game = click.argument("game", required=False, shell_complete=offers.game_names)
    rules = options.rules(None, help="Only games under this rule set.")
    player = click.option("--player", metavar="NAME", shell_complete=offers.players(None), help="Only their games.")
    return game(rules(player(command)))


@click.command(
    epilog=examples("cardcli history", "cardcli history yahtzee --player Ann --limit 5", "cardcli history --delete ID")
)
@_filters
@click.option("--finished/--unfinished", default=None, help="Only games that are over, or are not.")
@number("--limit", 1, MAX_GAMES, "How many to list (20).", default=20)
@click.option(
    "--delete", metavar="ID", multiple=True, shell_complete=offers.saved_games(by_name=False), help="Delete this game."
)
@options.as_json()
def history(finished: bool | None, limit: int, delete: tuple[str, ...], as_json: bool, **filters: str | None) -> None:
    """List past games, latest first."""
    if not delete:
        _show_history(store.Filter(**filters, finished=finished), limit, as_json)
    elif finished is not None or any(filters.values()):
        raise BadInput("--delete takes ids, and no filter.")
    else:
        _delete(delete, as_json)


@click.command(epilog=examples("cardcli stats", "cardcli stats yahtzee --rules official --player Ann"))
@_filters
@options.as_json()
def stats(as_json: bool, **filters: str | None) -> None:
    """Show totals and high scores."""
    _show_stats(store.Filter(**filters, finished=True), as_json)


@contextlib.contextmanager
def _fitting(chosen: store.Filter) -> Iterator[Iterator[Summary]]:
    with (
        waiting.progress_if_slow("Reading") as report,
        contextlib.closing(store.summaries(chosen, output.note, ids.saved_ids(), report)) as fitting,
    ):
        yield fitting


def _entry(summary: Summary) -> Json:
    (game_id, heading, course), started = summary, ids.started(summary.game_id)
    return {
        "id": game_id,
        "started": started and started.isoformat(timespec="seconds"),
        "game": heading.game,
        "rules": heading.rules,
        "seed": heading.seed,
        "players": heading.players,
        "moves": course.moves,
        "assisted": course.assisted,
        "result": course.result,
        "path": str(ids.path_of(game_id)),
    }


def _row(summary: Summary) -> tuple[str, ...]:
    (game_id, heading, course), started = summary, ids.started(summary.game_id)
    outcome = course.outcome if course.result is not None else f"unfinished, {count(course.moves, 'move')}"
    when = f"{started:%Y-%m-%d %H:%M}" if started else ""
    return game_id, when, heading.game, heading.rules_title, outcome + (" (assisted)" if course.assisted else "")


def _show_history(chosen: store.Filter, limit: int, as_json: bool) -> None:
    with _fitting(chosen) as fitting:
        listed = list(islice(fitting, limit))
    if as_json:
        output.say_json({"games": list(map(_entry, listed))})
    elif listed:
        columns.say(("Id", "Started", "Game", "Rules", "Result"), list(map(_row, listed)))
    else:
        output.say("No saved game fits." if chosen.narrows or chosen.finished is not None else "No saved games yet.")


def _delete(starts: Sequence[str], as_json: bool) -> None:
    deleted = list(dict.fromkeys(map(store.full_id, starts)))
    for game_id in deleted:
        autosave.delete(ids.path_of(game_id))
        if not as_json:
            output.say(f"Deleted {game_id}.")
    store.forget_deleted()
    if as_json:
        output.say_json({"deleted": deleted})


def _show_stats(chosen: store.Filter, as_json: bool) -> None:
    with _fitting(chosen) as fitting:
        groups = high_scores.summarise(fitting, chosen.player)
    if as_json:
        output.say_json({"groups": [group for _, group in groups]})
    elif not groups:
        output.say("No finished game fits." if chosen.narrows else "No finished games yet.")
    for place, (rules, group) in enumerate(() if as_json else groups):
        output.say(*([""] if place else []))
        _show_group(rules, group)


def _show_group(rules: str, group: Json) -> None:
    terms = ", ".join(filter(None, [rules, group["terms"]]))
    output.say(f"{games.declared(group['game']).title} ({terms}): {count(group['games'], 'game')}")
    headings = {"games": "Games", "wins": "Wins", "average": f"Mean {group['metric']}", "best": "Best"}
    if group["metric"] != "wallet" and any(player["best_wallet"] is not None for player in group["players"]):
        headings["best_wallet"] = "Best wallet"
    rows = [
        (
            player["name"],
            *("-" if player[key] is None else f"{player[key]:,}" for key in headings),
            charts.sparkline(player["recent"]),
        )
        for player in group["players"]
    ]
    columns.say(("Player", *headings.values(), "Recent"), rows, numbers=list(headings.values()))
    if best := [f"{each['score']:,} by {each['player']} ({each['id']})" for each in group["high_scores"]]:
        output.say(f"Best unassisted: {', '.join(best)}")
