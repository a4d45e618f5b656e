"""This module puts saved games' statistics into lines, for `cardcli stats` and for typing `stats` after a game.

A group is the games that can be ranked together, because they had the same rules and terms, such as their length.
The points that a player has given away are those that their moves lost against perfect play.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cardcli import games
from cardcli.analysis.high_scores import RECENT_GAMES
from cardcli.cli.screens import output
from cardcli.core.figures import Json
from cardcli.drawing.charts import sparkline
from cardcli.drawing.picture import text_width
from cardcli.drawing.words import counted
from cardcli.saves import own_rules

_RECENT_SCORES_WITHOUT_CHART = 5
_SHORTEST_CHART = 5
_MOST_PAIRS = 28  # Eight players make this many pairs.
_COLUMN_GAP = 2


class Totals(NamedTuple):
    """Totals holds the statistics of some finished games."""

    groups: Sequence[tuple[str, Json]]  # Each is the title of a group's rules, and that group's figures.
    pairs: Sequence[Json]  # Each is the record of two players against each other.
    lacks_table: bool  # The points given away are missing, because the solver's lookup table isn't built.


def stats_lines(totals: Totals, charts: bool) -> list[str]:
    """Return a table for each group, and then the head-to-head records. With `charts`, recent scores are drawn."""
    lines: list[str] = []
    for rules_title, group in totals.groups:
        if lines:
            lines.append("")
        lines += _group_lines(rules_title, group, charts)

    if totals.pairs:
        if lines:
            lines.append("")
        lines.append("Head to head")
        lines += [_pair_line(pair) for pair in totals.pairs[:_MOST_PAIRS]]
    if pairs_left_out := totals.pairs[_MOST_PAIRS:]:
        lines.append(f"  And {counted(len(pairs_left_out), 'more pair')}: try --player NAME.")

    if totals.lacks_table:
        lines += ["", f"To add the points given away, have their table built: cardcli review --last {RECENT_GAMES}"]
    return lines


def _pair_line(pair: Json) -> str:
    title = games.declaration_of(pair["game"]).title
    player, rival = pair["players"]
    wins, losses = pair["wins"]
    ties = pair["level"]
    if ties:
        return f"  {title}: {player} against {rival}, {wins:,} to {losses:,}, and {ties:,} level"
    return f"  {title}: {player} against {rival}, {wins:,} to {losses:,}"


def _group_lines(rules_title: str, group: Json, charts: bool) -> list[str]:
    """Return a group's heading, the table of its players and its high scores."""
    title = games.declaration_of(group["game"]).title
    conditions = [own_rules.title_by_label(group["game"], group["rules"], rules_title)]
    if group["terms"]:
        conditions.append(group["terms"])
    lines = [f"{title} ({', '.join(conditions)}): {counted(group['games'], 'game')}"]
    lines += _player_table(group, charts)

    if group["high_scores"]:
        lines.append("Best unassisted:")
        lines += [_high_score_line(best) for best in group["high_scores"]]
    return lines


def _high_score_line(best: Json) -> str:
    when = f" on {best['date']}" if best["date"] else ""
    return f"  {best['score']:,} by {best['player']}{when} ({best['id']})"


def _player_table(group: Json, charts: bool) -> list[str]:
    from cardcli.cli.screens import columns  # This loads rich, which reviews and JSON do without.

    players = group["players"]
    headings_by_key = _number_headings(group)
    number_headings = list(headings_by_key.values())
    headings = ["Player", *number_headings, "Recent"]
    chart_length = RECENT_GAMES
    shows_given_away = any(player.get("given_away") is not None for player in players)
    if shows_given_away:
        headings.append("Given away")
        chart_length = _length_of_two_charts(players, number_headings)

    rows = []
    for player in players:
        row = [player["name"]]
        row += [_number_cell(player[key]) for key in headings_by_key]
        row.append(_recent_scores_cell(player, charts, chart_length))
        if shows_given_away:
            row.append(_given_away_cell(player, charts, chart_length))
        rows.append(row)
    return columns.lines(headings, rows, number_headings)


def _number_headings(group: Json) -> dict[str, str]:
    """Return the heading of each column of numbers, by its key in a player's figures."""
    headings = {"games": "Games", "wins": "Wins", "average": f"Mean {group['metric']}", "best": "Best"}
    anybody_bet = any(player["best_wallet"] is not None for player in group["players"])
    if anybody_bet and group["metric"] != "wallet":
        headings["best_wallet"] = "Best wallet"
    return headings


def _length_of_two_charts(players: Sequence[Json], number_headings: Sequence[str]) -> int:
    """Return how many games a chart shows, when two charts share what the other columns leave of the line."""
    name_width = max(len("Player"), *(text_width(player["name"]) for player in players))
    numbers_width = sum(_COLUMN_GAP + len(heading) for heading in number_headings)
    # There is a gap before each chart's column and another at the end. The second chart follows a mean.
    other_width = 3 * _COLUMN_GAP + len("00.0 ")
    free_width = output.width() - name_width - numbers_width - other_width
    return max(_SHORTEST_CHART, free_width // 2)


def _number_cell(number: float | None) -> str:
    return "-" if number is None else f"{number:,}"


def _recent_scores_cell(player: Json, charts: bool, chart_length: int) -> str:
    if charts:
        return sparkline(player["recent"][-chart_length:])
    return " ".join(str(score) for score in player["recent"][-_RECENT_SCORES_WITHOUT_CHART:])


def _given_away_cell(player: Json, charts: bool, chart_length: int) -> str:
    """Return the mean of the points that the player gave away, and with `charts`, a chart of their latest games."""
    if player["given_away"] is None:
        return "-"
    mean = f"{player['given_away']:4.1f}"
    if not charts:
        return mean
    # A chart takes whole numbers.
    tenths = [None if points is None else round(10 * points) for points in player["recent_given_away"]]
    return f"{mean} {sparkline(tenths[-chart_length:], from_zero=True)}"
