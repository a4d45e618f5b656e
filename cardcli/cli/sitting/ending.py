"""What is said when people finish a game: the verdict, the sitting's tally, their luck, and any new best."""

import contextlib
import time
from collections import Counter
from collections.abc import Sequence

from cardcli.analysis.high_scores import beaten
from cardcli.analysis.review import review
from cardcli.cli.screens.sight import Ending
from cardcli.core.figures import Standing
from cardcli.core.view import Moment
from cardcli.drawing.words import count
from cardcli.match.match import Match
from cardcli.saves import ids, store
from cardcli.saves.summary import course_of
from cardcli.system.cache import Cache, WouldWait

_SCORES_TOLD = 8
_ALL_TOLD = 4  # of more seats, the tally names only those that have won, which keeps it to a line
_PATIENCE = 1.0  # seconds for reading games that the index doesn't have yet

Standings = list[Standing]


def standings(match: Match) -> Standings:
    assert match.result is not None
    return match.game.figures.standings(match.setup, match.result) if match.game.figures else []


def of(match: Match, finished: Sequence[Standings], game_id: str | None, cache: Cache) -> Ending:
    assert match.result is not None
    verdict = match.game.view.verdict(match.public, match.position, match.result)
    tally = [_tally([seat.name for seat in match.setup.seats], finished)] if match.game.figures else []
    return Ending(verdict, tally, _luck(match, cache), _bests(match, game_id) if game_id else (), asks_again=True)


def _tally(names: Sequence[str], finished: Sequence[Standings]) -> str:
    if len(names) == 1:
        scores = [f"{each.score:,}" for (each,) in finished if each.score is not None]
        told = ", ".join(["..."] * (len(scores) > _SCORES_TOLD) + scores[-_SCORES_TOLD:])
        return f"This sitting, {count(len(finished), 'game')}: {told}."
    wins = Counter(name for game in finished for name, each in zip(names, game, strict=True) if each.won)
    drawn = len(finished) - wins.total()
    counts = [f"{name} {wins[name]}" for name in names if wins[name] or len(names) <= _ALL_TOLD]
    return f"Wins this sitting: {', '.join(counts + [f'{drawn} drawn'] * bool(drawn))}."


def _luck(match: Match, cache: Cache) -> Sequence[str]:
    if match.game.review and match.setup.declared.has_decisions:
        with contextlib.suppress(WouldWait):
            return review(match, cache.hasty, 0).brief
    return ()


def _bests(match: Match, game_id: str) -> list[Moment]:
    deadline, course = time.monotonic() + _PATIENCE, course_of(match)

    def reading(share: float) -> None:
        if time.monotonic() > deadline:
            raise WouldWait

    if match.assisted or not course.standings:
        return []
    others = [each for each in ids.saved_ids() if each != game_id]
    try:
        found = beaten(
            course, store.summaries(store.Filter.alike(match.setup.rules), lambda fault: None, others, reading)
        )
    except WouldWait:
        return []
    return [
        Moment("PERSONAL BEST!", f"A new personal best for {name}: {course.metric} {new:,}, after {old:,}.")
        for name, new, old in found
    ]
