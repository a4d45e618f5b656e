"""Totals and high scores over finished games."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from cardcli.core import rules
from cardcli.core.game import Standing
from cardcli.match.match import Table

RECENT = 20
HIGH_SCORES = 3


class _Played(NamedTuple):
    game_id: str
    player: str
    standing: Standing
    wallet: int | None
    assisted: bool


def summarise(tables: Iterable[tuple[str, Table]], player: str | None = None) -> list[dict[str, Any]]:
    """A group for each game and set of terms, since only scores within one compare. Takes the latest first."""
    groups: dict[tuple[str, str, str, str], list[_Played]] = defaultdict(list)
    for game_id, table in tables:
        assert table.result
        setup, study = table.setup, table.game.study
        group = (setup.game, rules.label(setup.rules), study.terms(setup), study.METRICS[0])
        standings = zip(setup.seats, study.standings(setup, table.result), strict=True)
        for number, (seat, standing) in enumerate(standings, 1):
            if seat.strategy is None and (player is None or seat.goes_by(player)):
                wallet = table.result.get("wallet") if number == 1 else None
                groups[group].append(_Played(game_id, seat.name, standing, wallet, table.assisted))
    keys = ("game", "rules", "terms", "metric")
    return [dict(zip(keys, group, strict=True)) | _group(played) for group, played in sorted(groups.items())]


def _ranked(played: list[_Played]) -> list[_Played]:
    """The unassisted games, best first. The earlier of two equal scores ranks higher."""
    fair = [each for each in reversed(played) if not each.assisted and each.standing.merit is not None]
    return sorted(fair, key=lambda each: -(each.standing.merit or 0))


def _group(played: list[_Played]) -> dict[str, Any]:
    by_player = defaultdict(list)
    for each in played:
        by_player[each.player].append(each)
    best = [{"player": each.player, "score": each.standing.score, "id": each.game_id} for each in _ranked(played)]
    return {
        "games": len({each.game_id for each in played}),
        "players": [_player(name, games) for name, games in sorted(by_player.items())],
        "high_scores": best[:HIGH_SCORES],
    }


def _player(name: str, played: list[_Played]) -> dict[str, Any]:
    scores = [each.standing.score for each in played if each.standing.score is not None]
    contests = [each.standing.won for each in played if each.standing.won is not None]
    wallets = [each.wallet for each in played if each.wallet is not None and not each.assisted]
    return {
        "name": name,
        "games": len(played),
        "wins": sum(contests) if contests else None,
        "assisted": sum(each.assisted for each in played),
        "average": _mean(scores),
        "best": next((each.standing.score for each in _ranked(played)), None),
        "best_wallet": max(wallets, default=None),
        "recent": scores[:RECENT][::-1],
    }


def _mean(scores: list[int]) -> float | None:
    if not scores:
        return None
    # A wallet can outgrow a float.
    return round(sum(scores) / len(scores), 1) if sum(scores) < 2**53 else sum(scores) // len(scores)
