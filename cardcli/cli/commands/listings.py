"""The commands that list saved games."""

from __future__ import annotations

import contextlib
from collections.abc import Generator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

import click

from cardcli import games
from cardcli.cli.commands import options
from cardcli.cli.commands.options import examples, number
from cardcli.cli.deferring import deferred
from cardcli.drawing.words import count
from cardcli.errors import BadInput
from cardcli.limits import MAX_GAMES

with deferred():
    from cardcli.analysis import high_scores
    from cardcli.cli.screens import columns, output, waiting
    from cardcli.core import rule_files
    from cardcli.drawing import charts
    from cardcli.saves import autosave, ids, store
    from cardcli.system import cache

if TYPE_CHECKING:
    from cardcli.core.figures import Json
    from cardcli.match.match import Match

_MANY = 300  # games that take long enough to read to deserve a progress bar


def _filters(command: options.Command) -> options.Command:
    game = click.argument("game", required=False, shell_complete=options.complete_games)
    rules = options.rules(None, help="Only games under this rule set.")
    return game(rules(click.option("--player", metavar="NAME", help="Only this player's games.")(command)))


@click.command(
    epilog=examples("cardcli history", "cardcli history yahtzee --player Ann --limit 5", "cardcli history --delete ID")
)
@_filters
@click.option("--finished/--unfinished", default=None, help="Only games that are over, or are not.")
@number("--limit", 1, MAX_GAMES, "How many to list (20).", default=20)
@click.option("--delete", metavar="ID", multiple=True, shell_complete=options.complete_ids, help="Delete this game.")
@options.as_json()
def history(finished: bool | None, limit: int, delete: tuple[str, ...], as_json: bool, **filters: str | None) -> None:
    """List past games, latest first."""
    if not delete:
        _show_history(store.Filter(**filters), finished, limit, as_json)
    elif finished is not None or any(filters.values()):
        raise BadInput("--delete takes ids, and no filter.")
    else:
        _delete(delete, as_json)


@click.command(epilog=examples("cardcli stats", "cardcli stats yahtzee --rules official --player Ann"))
@_filters
@options.as_json()
def stats(as_json: bool, **filters: str | None) -> None:
    """Show totals and high scores."""
    _show_stats(store.Filter(**filters), as_json)


def _entry(game_id: str, match: Match) -> Json:
    setup, started = match.setup, ids.started(game_id)
    return {
        "id": game_id,
        "started": started and started.isoformat(timespec="seconds"),
        "game": setup.rules.game,
        "rules": rule_files.label(setup.rules),
        "seed": setup.seed,
        "players": [seat.name for seat in setup.seats],
        "moves": len(match.moves),
        "assisted": match.assisted,
        "result": match.result,
        "path": str(ids.path_of(game_id)),
    }


def _row(game_id: str, match: Match) -> tuple[str, ...]:
    entry = _entry(game_id, match)
    unfinished = f"unfinished, {count(len(match.moves), 'move')}"
    outcome = match.game.view.outcome(match.public, match.result) if match.result is not None else unfinished
    started = (entry["started"] or "")[:16].replace("T", " ")
    return (
        game_id,
        started,
        entry["game"],
        entry["rules"],
        outcome + (" (assisted)" if match.assisted else ""),
    )


def _show_history(chosen: store.Filter, finished: bool | None, limit: int, as_json: bool) -> None:
    fitting = store.matches(output.note, finished, chosen)
    if as_json:
        output.say_json({"games": [_entry(*each) for each in islice(fitting, limit)]})
    elif rows := [_row(*each) for each in islice(fitting, limit)]:
        columns.say(("Id", "Started", "Game", "Rules", "Result"), rows)
    else:
        output.say("No saved game fits." if chosen.narrows or finished is not None else "No saved games yet.")


def _delete(starts: Sequence[str], as_json: bool) -> None:
    deleted = list(dict.fromkeys(map(store.full_id, starts)))
    for game_id in deleted:
        autosave.delete(ids.path_of(game_id))
        if not as_json:
            output.say(f"Deleted {game_id}.")
    if as_json:
        output.say_json({"deleted": deleted})


def _with_progress(saved: list[str]) -> Generator[str, None, None]:
    progress = waiting.progress if len(saved) > _MANY else cache.silent
    with progress("Reading") as report:
        for done, game_id in enumerate(saved):
            report(done / len(saved))
            yield game_id


def _show_stats(chosen: store.Filter, as_json: bool) -> None:
    with contextlib.closing(_with_progress(ids.saved_ids())) as saved:
        groups = high_scores.summarise(store.matches(output.note, True, chosen, saved), chosen.player)
    if as_json:
        output.say_json({"groups": groups})
    elif not groups:
        output.say("No finished game fits." if chosen.narrows else "No finished games yet.")
    for group in () if as_json else groups:
        output.say(*([] if group is groups[0] else [""]))
        _show_group(group)


def _show_group(group: Json) -> None:
    terms = ", ".join(filter(None, [group["rules"], group["terms"]]))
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
