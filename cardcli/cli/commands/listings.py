"""What `history` and `stats` print."""

import contextlib
from collections.abc import Generator, Iterator, Sequence
from itertools import islice
from typing import Any

from cardcli import games
from cardcli.analysis import high_scores as stats
from cardcli.cli.screens import output, waiting
from cardcli.core import rules
from cardcli.core.game import Setup
from cardcli.drawing import charts
from cardcli.drawing.words import count
from cardcli.errors import BadInput
from cardcli.match.match import Table
from cardcli.match.new import load_rules
from cardcli.saves import autosave, ids, store
from cardcli.system.cache import silent

_MANY = 300  # games that take long enough to read to deserve a progress bar


class Filter:
    def __init__(self, game: str | None, rules: str | None, player: str | None) -> None:
        self.game, self.player = game and game.lower(), player
        if self.game is not None:
            games.find(self.game)
        self.rule_sets = None if rules is None else self._rule_sets(rules)

    def _rule_sets(self, source: str) -> list[rules.Rules]:
        """What the name stands for in each game that has it."""
        found, errors = [], []
        for game in [self.game] if self.game else games.GAMES:
            try:
                found.append(load_rules(game, source))
            except BadInput as error:
                errors.append(error)
        if not found:
            raise errors[-1]
        return found

    def accepts(self, setup: Setup) -> bool:
        return (
            self.game in (None, setup.game)
            and (self.rule_sets is None or setup.rules in self.rule_sets)
            and (self.player is None or any(seat.goes_by(self.player) for seat in setup.seats))
        )

    @property
    def narrows(self) -> bool:
        return any(each is not None for each in (self.game, self.rule_sets, self.player))

    def tables(self, finished: bool | None, among: Iterator[str] | None = None) -> Iterator[tuple[str, Table]]:
        return store.tables(output.note, finished, self.accepts if self.narrows else None, among)


def _entry(game_id: str, table: Table) -> dict[str, Any]:
    setup, started = table.setup, ids.started(game_id)
    return {
        "id": game_id,
        "started": started and started.isoformat(timespec="seconds"),
        "game": setup.game,
        "rules": rules.label(setup.rules),
        "seed": setup.seed,
        "players": [seat.name for seat in setup.seats],
        "moves": len(table.moves),
        "assisted": table.assisted,
        "result": table.result,
        "path": str(ids.path_of(game_id)),
    }


def _row(game_id: str, table: Table) -> tuple[str, ...]:
    entry = _entry(game_id, table)
    unfinished = f"unfinished, {count(len(table.moves), 'move')}"
    outcome = table.game.view.outcome(table.setup, table.result) if table.result else unfinished
    started = (entry["started"] or "")[:16].replace("T", " ")
    return (
        game_id,
        started,
        entry["game"],
        entry["rules"],
        outcome + (" (assisted)" if table.assisted else ""),
    )


def show_history(chosen: Filter, finished: bool | None, limit: int, as_json: bool) -> None:
    fitting = chosen.tables(finished)
    if as_json:
        output.say_json({"games": [_entry(*each) for each in islice(fitting, limit)]})
    elif rows := [_row(*each) for each in islice(fitting, limit)]:
        output.say_table(("Id", "Started", "Game", "Rules", "Result"), rows)
    else:
        output.say("No saved game fits." if chosen.narrows or finished is not None else "No saved games yet.")


def delete(starts: Sequence[str], as_json: bool) -> None:
    deleted = list(dict.fromkeys(map(store.full_id, starts)))
    for game_id in deleted:
        autosave.delete(ids.path_of(game_id))
        if not as_json:
            output.say(f"Deleted {game_id}.")
    if as_json:
        output.say_json({"deleted": deleted})


def _with_progress(saved: list[str]) -> Generator[str, None, None]:
    progress = waiting.progress if len(saved) > _MANY else silent
    with progress("Reading") as report:
        for done, game_id in enumerate(saved):
            report(done / len(saved))
            yield game_id


def show_stats(chosen: Filter, as_json: bool) -> None:
    with contextlib.closing(_with_progress(ids.saved_ids())) as saved:
        groups = stats.summarise(chosen.tables(True, saved), chosen.player)
    if as_json:
        output.say_json({"groups": groups})
    elif not groups:
        output.say("No finished game fits." if chosen.narrows else "No finished games yet.")
    for group in () if as_json else groups:
        output.say(*([] if group is groups[0] else [""]))
        _show_group(group)


def _show_group(group: dict[str, Any]) -> None:
    terms = ", ".join(filter(None, [group["rules"], group["terms"]]))
    output.say(f"{games.GAMES[group['game']].title} ({terms}): {count(group['games'], 'game')}")
    columns = {"games": "Games", "wins": "Wins", "average": f"Mean {group['metric']}", "best": "Best"}
    if group["metric"] != "wallet" and any(player["best_wallet"] is not None for player in group["players"]):
        columns["best_wallet"] = "Best wallet"
    rows = [
        (
            player["name"],
            *("-" if player[key] is None else f"{player[key]:,}" for key in columns),
            charts.sparkline(player["recent"]),
        )
        for player in group["players"]
    ]
    output.say_table(("Player", *columns.values(), "Recent"), rows, numbers=list(columns.values()))
    if best := [f"{each['score']:,} by {each['player']} ({each['id']})" for each in group["high_scores"]]:
        output.say(f"Best unassisted: {', '.join(best)}")
