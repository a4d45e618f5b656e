"""Totals and high scores over finished games."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from cardcli.core import rule_files
from cardcli.core.figures import Json, Standing
from cardcli.core.setup import Kind
from cardcli.match.match import Match

RECENT = 20
HIGH_SCORES = 3


class _Played(NamedTuple):
    game_id: str
    player: str
    standing: Standing
    assisted: bool


def summarise(finished: Iterable[tuple[str, Match]], player: str | None = None) -> list[Json]:
    """A group for each game and set of terms, since only scores within one compare. Takes the latest first."""
    groups: dict[tuple[str, str, str, str], list[_Played]] = defaultdict(list)
    for game_id, match in finished:
        assert match.result is not None
        setup, figures = match.setup, match.game.figures
        if figures is None:
            continue
        group = (setup.rules.game, rule_files.label(setup.rules), figures.terms(setup), figures.metrics[0])
        for seat, standing in zip(setup.seats, figures.standings(setup, match.result), strict=True):
            if seat.kind is Kind.PERSON and (player is None or seat.goes_by(player)):
                groups[group].append(_Played(game_id, seat.name, standing, match.assisted))
    keys = ("game", "rules", "terms", "metric")
    return [dict(zip(keys, group, strict=True)) | _group(played) for group, played in sorted(groups.items())]


def _ranked(played: list[_Played]) -> list[_Played]:
    """The unassisted games, best first. The earlier of two equal scores ranks higher."""
    fair = [each for each in reversed(played) if not each.assisted and each.standing.merit is not None]
    return sorted(fair, key=lambda each: -(each.standing.merit or 0))


def _group(played: list[_Played]) -> Json:
    by_player = defaultdict(list)
    for each in played:
        by_player[each.player].append(each)
    best = [{"player": each.player, "score": each.standing.score, "id": each.game_id} for each in _ranked(played)]
    return {
        "games": len({each.game_id for each in played}),
        "players": [_player(name, games) for name, games in sorted(by_player.items())],
        "high_scores": best[:HIGH_SCORES],
    }


def _player(name: str, played: list[_Played]) -> Json:
    scores = [each.standing.score for each in played if each.standing.score is not None]
    contests = [each.standing.won for each in played if each.standing.won is not None]
    wallets = [each.standing.wallet for each in played if each.standing.wallet is not None and not each.assisted]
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
