"""Statistics and leaks in lines, for the command and for a sitting."""

from collections.abc import Sequence
from typing import NamedTuple

from cardcli import games
from cardcli.analysis.high_scores import RECENT
from cardcli.cli.deferring import deferred
from cardcli.core.figures import Json
from cardcli.drawing.charts import sparkline
from cardcli.drawing.picture import cells
from cardcli.drawing.words import count

with deferred():
    from cardcli.cli.screens import columns, output

_TOLD = 5  # of the recent scores, where there is no chart
_LEAKS = 5  # that get an example
_PAIRS = 28  # as many as eight players make


class Totals(NamedTuple):
    groups: Sequence[tuple[str, Json]]
    pairs: Sequence[Json]
    lacks_table: bool  # for the points given away


def stats(totals: Totals, charts: bool) -> list[str]:
    lines = [line for rules, group in totals.groups for line in ("", *_group(rules, group, charts))][1:]
    lines += ["", "Head to head", *map(_pair, totals.pairs[:_PAIRS])] if totals.pairs else []
    lines += [f"  And {count(len(totals.pairs) - _PAIRS, 'more pair')}: try --player NAME."] * (
        len(totals.pairs) > _PAIRS
    )
    pointer = f"To add the points given away, have their table built: cardcli review --last {RECENT}"
    return lines + ["", pointer] * totals.lacks_table


def _pair(pair: Json) -> str:
    (one, other), (ahead, behind), level = pair["players"], pair["wins"], pair["level"]
    title = games.declared(pair["game"]).title
    return f"  {title}: {one} against {other}, {ahead:,} to {behind:,}" + f", and {level:,} level" * bool(level)


def _given_away(player: Json, length: int) -> str:
    """The mean, and a chart of so many games."""
    if player["given_away"] is None:
        return "-"
    tenths = [None if each is None else round(10 * each) for each in player["recent_given_away"]]
    return f"{player['given_away']:4.1f}" + (f" {sparkline(tenths[-length:], from_zero=True)}" if length else "")


def _group(rules: str, group: Json, charts: bool) -> list[str]:
    terms = ", ".join(filter(None, [rules, group["terms"]]))
    headings = {"games": "Games", "wins": "Wins", "average": f"Mean {group['metric']}", "best": "Best"}
    if group["metric"] != "wallet" and any(player["best_wallet"] is not None for player in group["players"]):
        headings["best_wallet"] = "Best wallet"
    players, numbers = group["players"], list(headings.values())
    rows = [[each["name"], *("-" if each[key] is None else f"{each[key]:,}" for key in headings)] for each in players]
    weighed = any(each.get("given_away") is not None for each in players)
    # Two charts share what the figures leave of the line.
    taken = max(len("Player"), *(cells(each["name"]) for each in players)) + len("  ".join(["", *numbers, "", "00.0 "]))
    length = max(_TOLD, (output.width() - taken - 2) // 2) if weighed else RECENT
    for row, player in zip(rows, players, strict=True):
        recent = player["recent"][-length:]
        row.append(sparkline(recent) if charts else " ".join(map(str, recent[-_TOLD:])))
        row += [_given_away(player, length * charts)] if weighed else []
    best = [f"{each['score']:,} by {each['player']} ({each['id']})" for each in group["high_scores"]]
    return [
        f"{games.declared(group['game']).title} ({terms}): {count(group['games'], 'game')}",
        *columns.lines(("Player", *numbers, "Recent", *["Given away"] * weighed), rows, numbers),
        *([f"Best unassisted: {', '.join(best)}"] if best else []),
    ]


def leaks(found: Json) -> list[str]:
    over, left_out = f"{count(found['games'], 'game')} of {games.declared(found['game']).title}", found["left_out"]
    lines = [f"{found['player']} gave away {found['given_away']:.1f} points a game, over {over}."]
    lines += [f"Left out, with no moves that can be weighed exactly: {count(left_out, 'game')}."] * bool(left_out)
    for leak in found["leaks"][:_LEAKS]:
        lines += ["", f"{leak['title']}: {leak['cost']:.1f} a game, {count(leak['times'], 'time')}"]
        lines.append(f"  {leak['example']['text']}")
    if rest := found["leaks"][_LEAKS:]:
        lines += ["", "The rest: " + ", ".join(f"{leak['title'].lower()} {leak['cost']:.1f}" for leak in rest) + "."]
    return [*lines, "", "To practise these: cardcli drill" if found["leaks"] else "There is no leak to mend."]
