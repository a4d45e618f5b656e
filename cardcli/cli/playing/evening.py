"""This module adds up an evening of keeping score: each player's wins and points over the games played in a row."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardcli.core.names import name_key
from cardcli.drawing.picture import align_left, text_width
from cardcli.match.match import Match

_TITLE = "This evening"


@dataclass
class PlayerEvening:
    """A PlayerEvening counts only the games that the player finished."""

    name: str
    games: int = 0
    wins: int = 0
    total: int = 0


def evening_of(finished: Sequence[Match]) -> list[PlayerEvening]:
    """Return each player's evening, with the most wins first, and of those the highest total."""
    players: dict[str, PlayerEvening] = {}
    for match in finished:
        assert match.game.figures
        assert match.result is not None
        _follow_renames(players, match)
        standings = match.game.figures.standings(match.setup, match.result)
        for seat, standing in zip(match.public.seats, standings, strict=True):
            if standing.score is None:  # This player left the game.
                continue
            player = players.setdefault(name_key(seat.name), PlayerEvening(seat.name))
            player.name = seat.name
            player.games += 1
            player.total += standing.score
            if standing.won:
                player.wins += 1
    return sorted(players.values(), key=lambda player: (-player.wins, -player.total))


def _follow_renames(players: dict[str, PlayerEvening], match: Match) -> None:
    """Let a player who was renamed in this game keep their earlier games, unless the new name has some of its own."""
    for first, last in zip(match.setup.seats, match.public.seats, strict=False):
        if name_key(first.name) in players and name_key(last.name) not in players:
            players[name_key(last.name)] = players.pop(name_key(first.name))


def evening_lines(finished: Sequence[Match]) -> list[str]:
    """Return the table of the evening."""
    players = evening_of(finished)
    name_width = max(len(_TITLE), *(text_width(player.name) for player in players))
    lines = [f"{align_left(_TITLE, name_width)}  Wins  Total  Games"]
    for player in players:
        lines.append(f"{align_left(player.name, name_width)}  {player.wins:>4}  {player.total:>5}  {player.games:>5}")
    return lines
