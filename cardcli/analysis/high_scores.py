"""Totals and high scores over finished games."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from cardcli.analysis.lessons import Teacher, is_coached
from cardcli.core.figures import Json
from cardcli.core.names import identity
from cardcli.saves.summary import GameStatus, Summary

RECENT = 20
HIGH_SCORES = 3


class _Played(NamedTuple):
    game_id: str
    assisted: bool
    player: str
    score: int | None
    won: bool | None
    merit: int | None
    wallet: int | None


def summarise(finished: Iterable[Summary], teacher: Teacher, player: str | None = None) -> list[tuple[str, Json]]:
    """A group for each game and set of terms, since only scores within one compare, each with its rules' title.

    It takes the latest game first, and a `player`'s identity.
    """
    groups: dict[tuple[str, ...], list[_Played]] = defaultdict(list)
    for game_id, heading, status in finished:
        group = (heading.game, heading.rules, status.terms, status.metric, heading.rules_title)
        for standing in status.standings or ():
            if player is None or player == identity(standing[0]):
                groups[group].append(_Played(game_id, status.assisted, *standing))
    keys = ("game", "rules", "terms", "metric")
    return [
        (group[-1], dict(zip(keys, group, strict=False)) | _group(each, teacher if is_coached(group[0]) else None))
        for group, each in sorted(groups.items())
    ]


def beaten(now: GameStatus, earlier: Iterable[Summary]) -> list[tuple[str, int | None, int | None]]:
    """Each person who has just bettered an unassisted best of their own, with the new score and the old."""
    alike = [
        _Played(game_id, status.assisted, *standing)
        for game_id, _, status in earlier
        if status.terms == now.terms
        for standing in status.standings or ()
    ]
    found = []
    for new in (_Played("", now.assisted, *standing) for standing in now.standings or ()):
        own = [each for each in alike if identity(each.player) == identity(new.player)]
        if (old := _best(own, 1)) and _best([new, *old], 1)[0] is new:
            found.append((new.player, new.score, old[0].score))
    return found


def _best(played: list[_Played], how_many: int) -> list[_Played]:
    """Of the unassisted games. The earlier of two equal scores ranks higher."""
    fair = [each for each in reversed(played) if not each.assisted and each.merit is not None]
    return heapq.nlargest(how_many, fair, key=attrgetter("merit"))


def _group(played: list[_Played], teacher: Teacher | None) -> Json:
    by_player = defaultdict(list)
    for each in played:
        by_player[identity(each.player)].append(each)
    # Of several spellings, the commonest, and then the first.
    names = {who: Counter(each.player for each in games[::-1]).most_common(1)[0][0] for who, games in by_player.items()}
    best = _best(played, HIGH_SCORES)
    return {
        "games": len({each.game_id for each in played}),
        "players": [
            _player(names[who], by_player[who]) | _given_away(by_player[who][:RECENT], teacher)
            for who in sorted(names, key=names.__getitem__)
        ],
        "high_scores": [
            {"player": names[identity(each.player)], "score": each.score, "id": each.game_id} for each in best
        ],
    }


def _player(name: str, played: list[_Played]) -> Json:
    scores = [each.score for each in played if each.score is not None]
    contests = [each.won for each in played if each.won is not None]
    wallets = [each.wallet for each in played if each.wallet is not None and not each.assisted]
    return {
        "name": name,
        "games": len(played),
        "wins": sum(contests) if contests else None,
        "assisted": sum(each.assisted for each in played),
        "average": _mean(scores),
        "best": next((each.score for each in _best(played, 1)), None),
        "best_wallet": max(wallets, default=None),
        "recent": scores[:RECENT][::-1],
    }


def _given_away(recent: list[_Played], teacher: Teacher | None) -> Json:
    if teacher is None:
        return {}
    lessons = teacher.lessons([each.game_id for each in recent], recent[0].player)
    points = {game_id: round(lesson.given_away, 1) for game_id, lesson in lessons.items()}
    return {
        "given_away": round(sum(points.values()) / len(points), 1) if points else None,
        "recent_given_away": [points.get(each.game_id) for each in reversed(recent)],
    }


def _mean(scores: list[int]) -> float | None:
    if not scores:
        return None
    # A wallet can outgrow a float.
    return round(sum(scores) / len(scores), 1) if sum(scores) < 2**53 else sum(scores) // len(scores)
