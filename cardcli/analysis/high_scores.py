"""This module works out each player's totals, the high scores and new personal bests, from finished games.

A game is assisted if a player had help in it, such as a hint or an undo. Such a game counts in the totals, but sets no
high score. Every list of games here has the latest first.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from cardcli.analysis.lessons import LessonFinder, is_coached, mean_given_away
from cardcli.core.figures import Json
from cardcli.core.names import name_key
from cardcli.saves.ids import start_time
from cardcli.saves.summary import GameStatus, Summary

RECENT_GAMES = 20  # A player's recent games are this many of their latest.

_HIGH_SCORES_SHOWN = 3
_MAX_EXACT_FLOAT = 2**53


class _Performance(NamedTuple):
    """A _Performance is how one person did in one game. The fields after `player` are those of a `Standing`."""

    game_id: str
    assisted: bool
    player: str
    score: int | None
    won: bool | None  # This is None for a game that was played alone.
    ranking_score: int | None  # High scores are ranked by this. With None, the game stays out of them.
    wallet: int | None


class PersonalBest(NamedTuple):
    """A PersonalBest is a player's new best score, with the one that it beat."""

    player: str
    new_score: int | None
    old_score: int | None


def summarise(
    finished: Iterable[Summary], lesson_finder: LessonFinder, player: str | None = None
) -> list[tuple[str, Json]]:
    """Return the totals of each group of games whose scores can be compared, each with the title of its rules.

    The games of a group have the same rules and the same terms, such as the number of turns. `player` keeps the totals
    to one person, and must be a name as `name_key` returns it.
    """
    groups: dict[tuple[str, str, str, str, str], list[_Performance]] = defaultdict(list)
    for game_id, heading, status in finished:
        if not status.standings:
            continue
        group = (heading.game, heading.rules, status.terms, status.metric, heading.rules_title)
        for standing in status.standings:
            performance = _Performance(game_id, status.assisted, *standing)
            if player is None or player == name_key(performance.player):
                groups[group].append(performance)

    totals = []
    for (game, rules, terms, metric, rules_title), performances in sorted(groups.items()):
        about: Json = {"game": game, "rules": rules, "terms": terms, "metric": metric}
        figures = _group_totals(performances, lesson_finder if is_coached(game) else None)
        totals.append((rules_title, about | figures))
    return totals


def new_personal_bests(now: GameStatus, earlier: Iterable[Summary]) -> list[PersonalBest]:
    """Return the personal bests that a game has just set, given the earlier games under the same rules."""
    comparable = []
    for summary in earlier:
        if summary.status.terms == now.terms:
            comparable += _performances_in(summary.game_id, summary.status)

    bests = []
    for new in _performances_in(game_id="", status=now):
        own = [performance for performance in comparable if name_key(performance.player) == name_key(new.player)]
        old = _best(own)
        if old is not None and _best([new, old]) is new:
            bests.append(PersonalBest(new.player, new.score, old.score))
    return bests


def _performances_in(game_id: str, status: GameStatus) -> list[_Performance]:
    if not status.standings:
        return []
    return [_Performance(game_id, status.assisted, *standing) for standing in status.standings]


def _high_scores(performances: list[_Performance], how_many: int) -> list[_Performance]:
    """Return the best of the unassisted performances, in order. The earlier of two equal ones ranks higher."""
    ranked = [game for game in reversed(performances) if not game.assisted and game.ranking_score is not None]
    return heapq.nlargest(how_many, ranked, key=attrgetter("ranking_score"))


def _best(performances: list[_Performance]) -> _Performance | None:
    best = _high_scores(performances, how_many=1)
    return best[0] if best else None


def _group_totals(performances: list[_Performance], lesson_finder: LessonFinder | None) -> Json:
    """Return the totals of each player in a group, and its high scores.

    With a `lesson_finder`, the totals also say how many points each player's mistakes cost them.
    """
    by_person = defaultdict(list)
    for performance in performances:
        by_person[name_key(performance.player)].append(performance)
    names = {person: _usual_spelling(own) for person, own in by_person.items()}

    players = []
    for person in sorted(names, key=lambda person: names[person]):
        totals = _player_totals(names[person], by_person[person])
        if lesson_finder is not None:
            totals |= _points_given_away(by_person[person][:RECENT_GAMES], lesson_finder)
        players.append(totals)

    high_scores = []
    for best in _high_scores(performances, _HIGH_SCORES_SHOWN):
        name = names[name_key(best.player)]
        started = start_time(best.game_id)
        day = started.date().isoformat() if started else None
        high_scores.append({"player": name, "score": best.score, "id": best.game_id, "date": day})

    game_ids = {performance.game_id for performance in performances}
    return {"games": len(game_ids), "players": players, "high_scores": high_scores}


def _usual_spelling(games: list[_Performance]) -> str:
    """Return the commonest spelling of one person's name. Of two that are as common, return the one used first."""
    spellings = Counter(game.player for game in reversed(games))
    name, _ = spellings.most_common(1)[0]
    return name


def _player_totals(name: str, games: list[_Performance]) -> Json:
    scores = [game.score for game in games if game.score is not None]
    contests_won = [game.won for game in games if game.won is not None]
    assisted_games = [game for game in games if game.assisted]
    wallets = [game.wallet for game in games if game.wallet is not None and not game.assisted]
    best = _best(games)
    return {
        "name": name,
        "games": len(games),
        "wins": contests_won.count(True) if contests_won else None,
        "assisted": len(assisted_games),
        "average": _average(scores),
        "best": best.score if best else None,
        "best_wallet": max(wallets, default=None),
        "recent": list(reversed(scores[:RECENT_GAMES])),
    }


def _points_given_away(recent: list[_Performance], lesson_finder: LessonFinder) -> Json:
    """Return what one person's mistakes cost them: on average, and in each recent game from the earliest on."""
    lessons = lesson_finder.lessons([game.game_id for game in recent], recent[0].player)
    points = {game_id: round(lesson.given_away, 1) for game_id, lesson in lessons.items()}
    return {
        "given_away": round(mean_given_away(lessons.values()), 1) if lessons else None,
        "recent_given_away": [points.get(game.game_id) for game in reversed(recent)],
    }


def _average(scores: list[int]) -> float | None:
    if not scores:
        return None
    total = sum(scores)
    if total >= _MAX_EXACT_FLOAT:  # A wallet can outgrow a float.
        return total // len(scores)
    return round(total / len(scores), 1)
