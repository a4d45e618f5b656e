"""Statistics in lines, for the command and for a sitting."""

from collections.abc import Sequence

from cardcli import games
from cardcli.cli.deferring import deferred
from cardcli.core.figures import Json
from cardcli.drawing.charts import sparkline
from cardcli.drawing.words import count

with deferred():
    from cardcli.cli.screens import columns

_TOLD = 5  # of the recent scores, where there is no chart


def stats(groups: Sequence[tuple[str, Json]], charts: bool) -> list[str]:
    return [line for rules, group in groups for line in ("", *_group(rules, group, charts))][1:]


def _group(rules: str, group: Json, charts: bool) -> list[str]:
    terms = ", ".join(filter(None, [rules, group["terms"]]))
    headings = {"games": "Games", "wins": "Wins", "average": f"Mean {group['metric']}", "best": "Best"}
    if group["metric"] != "wallet" and any(player["best_wallet"] is not None for player in group["players"]):
        headings["best_wallet"] = "Best wallet"
    rows = [
        (
            player["name"],
            *("-" if player[key] is None else f"{player[key]:,}" for key in headings),
            sparkline(player["recent"]) if charts else " ".join(map(str, player["recent"][-_TOLD:])),
        )
        for player in group["players"]
    ]
    best = [f"{each['score']:,} by {each['player']} ({each['id']})" for each in group["high_scores"]]
    return [
        f"{games.declared(group['game']).title} ({terms}): {count(group['games'], 'game')}",
        *columns.lines(("Player", *headings.values(), "Recent"), rows, numbers=list(headings.values())),
        *([f"Best unassisted: {', '.join(best)}"] if best else []),
    ]
