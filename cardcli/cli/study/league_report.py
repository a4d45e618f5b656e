"""This module puts a league into lines, for `cardcli league`. The lines name no die and no card.

An entry is one player's result in one game. A strip is a row of marks that show how well each turn was played.
"""

from collections.abc import Sequence

from cardcli import games
from cardcli.analysis.league import League, PlayerTotals, unit_of, winner_of
from cardcli.analysis.league_entries import Entry
from cardcli.analysis.strip import strip_of
from cardcli.cli.screens import columns
from cardcli.cli.screens.marks import marks_for_output
from cardcli.drawing.words import counted

_LONGEST_STRIP = 30


def game_lines(game: Sequence[Entry]) -> list[str]:
    """Return the title of one game, and the table of its entries, which must be in order from the best."""
    winner = winner_of(game)
    places = _places([-entry.score for entry in game])
    rows = []
    for place, entry in zip(places, game, strict=True):
        row = [f"{place}. {entry.name}", f"{entry.score:,}", _amount(entry.given_away)]
        rows.append([*row, _remark(entry, winner), _short_strip(entry)])
    score_heading = unit_of(game[0]).capitalize()
    headings = ["Player", score_heading, "Given away", "", ""]
    return [_title(game[0]), *columns.lines(headings, rows, numbers=[score_heading, "Given away"])]


def standings_lines(league: League) -> list[str]:
    """Return the standings by wins, with each player's place by the points that they give away."""
    by_wins = _places([-player.wins for player in league.standings])
    weighed = [player.given_away for player in league.standings if player.given_away is not None]
    headings = ["Player", "Played", "Wins"]
    if weighed:
        headings += ["Given away", "Place by skill"]

    rows = []
    for place, player in zip(by_wins, league.standings, strict=True):
        row = [f"{place}. {player.name}", f"{player.played:,}", f"{player.wins:,}"]
        if weighed:
            row += [_amount(player.given_away), _place_by_given_away(player, weighed)]
        rows.append(row)

    lines = [f"Standings after {counted(len(league.games), 'game')}"]
    lines += columns.lines(headings, rows, numbers=headings[1:])
    if weighed:
        lines.append("Skill is giving away few points a game against the best moves. Luck has no part.")
    return lines


def _title(entry: Entry) -> str:
    game_title = games.declaration_of(entry.game).title
    if entry.daily_date:
        return f"{game_title} ({entry.rules_title}), the daily game of {entry.daily_date}"
    return f"{game_title} ({entry.rules_title}, {entry.terms}), seed {entry.seed}"


def _remark(entry: Entry, winner: Entry | None) -> str:
    if entry.assisted:
        return "assisted"
    if entry is winner:
        return "wins"
    return ""


def _short_strip(entry: Entry) -> str:
    """Return the entry's strip, or "" if it is too long to go beside the scores."""
    if len(entry.costs_by_turn) > _LONGEST_STRIP:
        return ""
    return strip_of(entry.costs_by_turn, marks_for_output())


def _amount(given_away: float | None) -> str:
    return "-" if given_away is None else f"{given_away:,.1f}"


def _places(rising: Sequence[float]) -> list[int]:
    """Return the place of each of these sorted numbers, counted from 1. Equal numbers share a place."""
    first_places: dict[float, int] = {}
    for place, number in enumerate(rising, start=1):
        first_places.setdefault(number, place)
    return [first_places[number] for number in rising]


def _place_by_given_away(player: PlayerTotals, everybody: Sequence[float]) -> str:
    if player.given_away is None:
        return "-"
    better = [amount for amount in everybody if amount < player.given_away]
    return str(len(better) + 1)
