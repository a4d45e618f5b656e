"""This module lists, exports and deletes saved games, for `cardcli history`."""

import contextlib
import sys
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from typing import NamedTuple

from cardcli.cli.screens import output, progress_bars
from cardcli.core.figures import Json
from cardcli.drawing.words import counted
from cardcli.errors import BadInput
from cardcli.saves import ids, own_rules, record, store
from cardcli.saves.summary import FIRST_PLACE, Summary

_USUAL_LIMIT = 20

# Each exported row begins with these keys of its game's JSON.
_GAME_COLUMNS = ("id", "started", "game", "rules", "seed")


class HistoryOptions(NamedTuple):
    """HistoryOptions holds the argument and the options of `cardcli history`."""

    game: str | None
    rules: str | None
    player: str | None
    since: date | None
    until: date | None
    finished: bool | None
    limit: int | None
    ids_to_delete: Sequence[str]
    csv_path: str | None
    xlsx_path: str | None
    as_json: bool

    def game_filter(self) -> store.Filter:
        """Return the filter that picks the games that these options ask for."""
        return store.Filter(
            self.game, self.rules, self.player, self.finished, self.since, self.until, includes_rivals=True
        )


def run_history(options: HistoryOptions) -> None:
    """Export saved games, delete them or list them, as the options say."""
    if options.csv_path is not None or options.xlsx_path is not None:
        if options.ids_to_delete or options.as_json:
            raise BadInput("--csv and --xlsx go with neither --delete nor --json.")
        _export_games(options)
    elif options.ids_to_delete:
        choices = (options.game, options.rules, options.player, options.since, options.until, options.finished)
        if any(choice is not None for choice in choices):
            raise BadInput("--delete takes ids, and no filter.")
        _delete_games(options.ids_to_delete, options.as_json)
    else:
        _list_games(options)


@contextlib.contextmanager
def _reading_summaries(game_filter: store.Filter) -> Iterator[Iterator[Summary]]:
    """Give the block the games that the filter picks, latest first, with a progress bar if reading them is slow."""
    with progress_bars.progress_if_slow("Reading") as report_progress:
        summaries = store.summaries(game_filter, output.note, ids.saved_ids(), report_progress)
        with contextlib.closing(summaries):
            yield summaries


def _list_games(options: HistoryOptions) -> None:
    game_filter = options.game_filter()
    with _reading_summaries(game_filter) as summaries:
        listed = list(islice(summaries, options.limit or _USUAL_LIMIT))

    if options.as_json:
        output.say_json({"games": [_game_as_json(summary) for summary in listed]})
    elif listed:
        from cardcli.cli.screens import columns  # This loads rich, which JSON does without.

        columns.say(("Id", "Started", "Game", "Rules", "Result"), [_table_row(summary) for summary in listed])
    elif game_filter.is_narrowed or game_filter.finished is not None:
        output.say("No saved game fits.")
    else:
        output.say("No saved games yet.")


def _game_as_json(summary: Summary) -> Json:
    game_id, heading, status = summary
    started = ids.start_time(game_id)
    # The seed would tell the host what the guests are yet to be dealt.
    hides_seed = heading.is_hosted and status.result is None
    return {
        "id": game_id,
        "started": started.isoformat(timespec="seconds") if started else None,
        "game": heading.game,
        "rules": heading.rules,
        "seed": None if hides_seed else heading.seed,
        "players": heading.players,
        "moves": status.moves,
        "assisted": status.assisted,
        "result": status.result,
        "duel": _duel_as_json(summary) if heading.rival else None,
        "path": str(ids.path_of(game_id)),
    }


def _duel_as_json(summary: Summary) -> Json:
    _, heading, status = summary
    winners = None
    if status.result is not None:
        names = [heading.players[0], heading.rival]
        winners = [name for name, place in zip(names, status.places, strict=True) if place == FIRST_PLACE]
    return {"rival": heading.rival, "rival_score": status.rival_score, "winners": winners}


def _table_row(summary: Summary) -> list[str]:
    game_id, heading, status = summary
    started = ids.start_time(game_id)
    start_time = f"{started:%Y-%m-%d %H:%M}" if started else ""
    if status.result is None and heading.rival:
        outcome = f"unfinished duel with {heading.rival}, {counted(status.moves, 'move')}"
    elif status.result is None:
        outcome = f"unfinished, {counted(status.moves, 'move')}"
    else:
        outcome = status.outcome
    if status.assisted:
        outcome = f"{outcome} (assisted)"
    rules = own_rules.title_by_label(heading.game, heading.rules, heading.rules_title)
    return [game_id, start_time, heading.game, rules, outcome]


def _delete_games(id_starts: Sequence[str], as_json: bool) -> None:
    from cardcli.saves import autosave  # Only deleting needs this, so a listing needn't load it.

    # Every id is checked before any game is deleted, and a game that is named twice is deleted once.
    game_ids = list(dict.fromkeys(store.full_id(start) for start in id_starts))
    for game_id in game_ids:
        autosave.delete(ids.path_of(game_id))
        if not as_json:
            output.say(f"Deleted {game_id}.")
    store.forget_deleted()
    if as_json:
        output.say_json({"deleted": game_ids})


def _export_games(options: HistoryOptions) -> None:
    """Write a row for each seat of each game that the options pick."""
    # Only exporting needs these, so a listing needn't load them.
    from cardcli.analysis.rows import rows_as_columns, seat_rows
    from cardcli.cli.actions.export import STANDARD_OUTPUT, Export, choose_target

    game_filter = options.game_filter()
    target = choose_target(options.csv_path, options.xlsx_path)
    assert target is not None
    export = Export(target, options.rules)
    with (
        export,
        _reading_summaries(game_filter) as summaries,
        progress_bars.progress_if_slow("Writing") as report_progress,
    ):
        listed = list(islice(summaries, options.limit))
        rows = []
        for games_done, summary in enumerate(listed):
            report_progress(games_done / len(listed))
            game_cells = _game_cells(summary)
            match = record.read(ids.path_of(summary.game_id)).match
            rows += [game_cells | dict(seat_cells) for seat_cells in seat_rows(match)]
        export.write(rows_as_columns(rows, _GAME_COLUMNS))

    if export.failure:
        raise export.failure
    output.note(f"Wrote {counted(len(rows), 'row')} for {counted(len(listed), 'game')}.")
    if not target.is_workbook and target.name != STANDARD_OUTPUT and output.is_tty(sys.stderr):
        output.note("A spreadsheet can misread a CSV. For one, use --xlsx games.xlsx.")


def _game_cells(summary: Summary) -> Json:
    """Return the cells that every row of one game has in common."""
    game = _game_as_json(summary)
    cells = {column: game[column] for column in _GAME_COLUMNS}
    cells["started"] = ids.start_time(summary.game_id)  # A workbook holds this as a time, and not as text.
    cells["finished"] = 0 if summary.status.result is None else 1
    cells["assisted"] = 1 if summary.status.assisted else 0
    return cells
