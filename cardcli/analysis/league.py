"""This module ranks the players of a league: in each game that they have shared, and over all of those games.

An entry is one player's result in one game. It is assisted if they had help, such as a hint or an undo. The points that
a player gives away are those that their moves lose against the best moves, so luck plays no part in them.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from cardcli import games
from cardcli.analysis.league_entries import Entry
from cardcli.core.names import name_key


class PlayerTotals(NamedTuple):
    """PlayerTotals says how one player has done over all the games of a league."""

    name: str
    played: int
    wins: int
    given_away: float | None  # This is the mean of the points, over the unassisted games for which they are known.


class League(NamedTuple):
    """A League is the ranking of all the entries in a chat."""

    games: list[list[Entry]]  # The games are in the order first met. Each has one entry for each player, best first.
    standings: list[PlayerTotals]  # The most wins come first, and then the fewest points given away.
    later_tries: int  # This many entries were left out, because their player already had one for the same game.


def rank(entries: Sequence[Entry]) -> League:
    """Rank the players of these entries, which are in the order of the chat."""
    entries_by_game: dict[tuple[str, str, str, int], dict[str, Entry]] = defaultdict(dict)
    for entry in entries:
        by_player = entries_by_game[entry.game, entry.rules, entry.terms, entry.seed]
        by_player.setdefault(name_key(entry.name), entry)

    ranked_games = [sorted(by_player.values(), key=_order_in_a_game) for by_player in entries_by_game.values()]
    entries_counted = sum(len(game) for game in ranked_games)
    return League(ranked_games, _standings(ranked_games), later_tries=len(entries) - entries_counted)


def winner_of(game: Sequence[Entry]) -> Entry | None:
    """Return the best unassisted entry of a ranked game. Return None if that is tied, or if it is the only entry."""
    unassisted = [entry for entry in game if not entry.assisted]
    if len(game) < 2 or not unassisted:
        return None
    best, *others = unassisted
    if others and others[0].score == best.score:
        return None
    return best


def _order_in_a_game(entry: Entry) -> tuple[float, float]:
    return -entry.score, _unknown_last(entry.given_away)


def _order_in_standings(player: PlayerTotals) -> tuple[int, float, int]:
    return -player.wins, _unknown_last(player.given_away), -player.played


def _unknown_last(given_away: float | None) -> float:
    return math.inf if given_away is None else given_away


def _standings(ranked_games: list[list[Entry]]) -> list[PlayerTotals]:
    entries_by_player = defaultdict(list)
    wins_by_player: dict[str, int] = defaultdict(int)
    for game in ranked_games:
        for entry in game:
            entries_by_player[name_key(entry.name)].append(entry)
        if winner := winner_of(game):
            wins_by_player[name_key(winner.name)] += 1

    standings = []
    for player, own in entries_by_player.items():
        name = own[-1].name  # A player's entries may differ in upper and lower case. Any of them will do.
        standings.append(PlayerTotals(name, len(own), wins_by_player[player], _mean_points_given_away(own)))
    return sorted(standings, key=_order_in_standings)


def _mean_points_given_away(entries: Iterable[Entry]) -> float | None:
    """Return the mean over the unassisted games that are scored in points. Dollars can't be added to those."""
    amounts = []
    for entry in entries:
        if entry.given_away is not None and not entry.assisted and unit_of(entry) == "points":
            amounts.append(entry.given_away)
    return round(fmean(amounts), 4) if amounts else None


def unit_of(entry: Entry) -> str:
    """Return what the entry's score counts, such as "points" or "dollars"."""
    duelling = games.load_game(games.declaration_of(entry.game)).duelling
    assert duelling
    return duelling.unit
