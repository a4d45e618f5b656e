"""The commands that list saved games."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

import click

from cardcli.cli.commands import options, tab_completion
from cardcli.cli.commands.options import examples, number
from cardcli.cli.deferring import deferred
from cardcli.drawing.words import count
from cardcli.errors import BadInput
from cardcli.limits import MAX_GAMES

with deferred():
    from cardcli.analysis import rows
    from cardcli.cli.commands import export
    from cardcli.cli.screens import columns, display_settings, output, progress_bars
    from cardcli.cli.study import reports, saved_games
    from cardcli.saves import autosave, ids, record, store

if TYPE_CHECKING:
    from cardcli.core.figures import Json
    from cardcli.saves.summary import Summary

_ABOUT = ("id", "started", "game", "rules", "seed")


def _filters(command: options.Command) -> options.Command:
    game = click.argument("game", required=False, shell_complete=tab_completion.game_names)
    rules = options.rules(None, help="Only games under this rule set.")
    player = click.option(
        "--player", metavar="NAME", shell_complete=tab_completion.players(None), help="Only their games."
    )
    return game(rules(player(command)))


@click.command(
    epilog=examples(
        "cardcli history",
        "cardcli history yahtzee --player Ann --limit 5",
        "cardcli history --csv games.csv",
        "cardcli history --delete ID",
    )
)
@_filters
@click.option("--finished/--unfinished", default=None, help="Only games that are over, or are not.")
@number("--limit", 1, MAX_GAMES, "How many to list (20, or all for --csv).")
@click.option(
    "--delete",
    metavar="ID",
    multiple=True,
    shell_complete=tab_completion.saved_games(by_name=False),
    help="Delete this game.",
)
@options.csv("Write a row for each seat of each game. - is standard output.")
@options.display_options
@options.as_json()
def history(
    finished: bool | None,
    limit: int | None,
    delete: tuple[str, ...],
    target: str | None,
    as_json: bool,
    **filters: str | None,
) -> None:
    """List past games, latest first."""
    if target is not None and (delete or as_json):
        raise BadInput("--csv goes with neither --delete nor --json.")
    if target is not None:
        _export(store.Filter(**filters, finished=finished), limit, target, filters["rules"])
    elif not delete:
        _show_history(store.Filter(**filters, finished=finished), limit or 20, as_json)
    elif finished is not None or any(filters.values()):
        raise BadInput("--delete takes ids, and no filter.")
    else:
        _delete(delete, as_json)


@click.command(epilog=examples("cardcli stats", "cardcli stats yahtzee --rules official --player Ann"))
@_filters
@options.display_options
@options.as_json()
def stats(as_json: bool, **filters: str | None) -> None:
    """Show totals and high scores."""
    _show_stats(store.Filter(**filters, finished=True), as_json)


@contextlib.contextmanager
def _fitting(chosen: store.Filter) -> Iterator[Iterator[Summary]]:
    with (
        progress_bars.progress_if_slow("Reading") as report,
        contextlib.closing(store.summaries(chosen, output.note, ids.saved_ids(), report)) as fitting,
    ):
        yield fitting


def _entry(summary: Summary) -> Json:
    (game_id, heading, status), started = summary, ids.started(summary.game_id)
    return {
        "id": game_id,
        "started": started and started.isoformat(timespec="seconds"),
        "game": heading.game,
        "rules": heading.rules,
        "seed": None if heading.is_hosted and status.result is None else heading.seed,
        "players": heading.players,
        "moves": status.moves,
        "assisted": status.assisted,
        "result": status.result,
        "path": str(ids.path_of(game_id)),
    }


def _row(summary: Summary) -> tuple[str, ...]:
    (game_id, heading, status), started = summary, ids.started(summary.game_id)
    outcome = status.outcome if status.result is not None else f"unfinished, {count(status.moves, 'move')}"
    when = f"{started:%Y-%m-%d %H:%M}" if started else ""
    return game_id, when, heading.game, heading.rules_title, outcome + (" (assisted)" if status.assisted else "")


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
    totals = saved_games.totals(chosen, output.note, progress_bars.table_cache())
    if as_json:
        output.say_json({"groups": [group for _, group in totals.groups], "pairs": totals.pairs})
    elif not totals.groups:
        output.say("No finished game fits." if chosen.narrows else "No finished games yet.")
    else:
        output.say(*reports.stats(totals, not display_settings.is_plain()))


def _export(chosen: store.Filter, limit: int | None, target: str, rules: str | None) -> None:
    sheet = export.Export(target, rules)
    with sheet, _fitting(chosen) as fitting, progress_bars.progress_if_slow("Writing") as report:
        listed, seats = list(islice(fitting, limit)), []
        for place, summary in enumerate(listed):
            report(place / len(listed))
            entry, over = _entry(summary), summary.status.result is not None
            about = {key: entry[key] for key in _ABOUT} | {"finished": int(over), "assisted": int(entry["assisted"])}
            seats += [about | dict(row) for row in rows.seat_rows(record.read(ids.path_of(summary.game_id)).match)]
        sheet.write(rows.rows_as_csv(seats, _ABOUT))
    if sheet.failure:
        raise sheet.failure
    output.note(f"Wrote {count(len(seats), 'row')} for {count(len(listed), 'game')}.")
