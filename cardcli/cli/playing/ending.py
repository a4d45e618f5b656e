"""What is said when people finish a game: the verdict, the sitting's tally, their luck, and any new best."""

import contextlib
import time
from collections.abc import Sequence

from cardcli.analysis.high_scores import beaten
from cardcli.analysis.review import review
from cardcli.cli.playing.duel_perspective import DuelPerspective
from cardcli.cli.screens.perspective import Ending, Perspective
from cardcli.core.figures import Standing
from cardcli.core.rules import Rules
from cardcli.core.series import Series, tally
from cardcli.core.setup import PublicSetup
from cardcli.core.view import Highlight
from cardcli.drawing.words import count
from cardcli.match.match import Match
from cardcli.match.new import series_after
from cardcli.saves import ids, store
from cardcli.saves.summary import status_of
from cardcli.system.cache import Cache, WouldWait

_SCORES_TOLD = 8
_PATIENCE = 1.0  # seconds for reading games that the index doesn't have yet

Standings = list[Standing]


def standings(match: Match) -> Standings:
    assert match.result is not None
    return match.game.figures.standings(match.setup, match.result) if match.game.figures else []


def of(perspective: Perspective, finished: Sequence[Standings], game_id: str | None, cache: Cache) -> Ending:
    match, bare = perspective.match, watched(perspective, cache)
    bests = _bests(match, game_id) if game_id else ()
    if match.setup.duel:
        return bare._replace(bests=bests)
    has_tally = match.game.figures and not (match.setup.series or match.setup.is_one_off)
    told = [_tally([seat.name for seat in match.setup.seats], finished)] if has_tally else bare.tally
    return Ending(bare.verdict, told, _luck(match, cache), bests, asks_again=True)


def watched(perspective: Perspective, cache: Cache) -> Ending:
    """All that depends on nothing but the game."""
    setup, position, result = perspective.shown
    assert result is not None
    verdict = perspective.view.verdict(setup, position, result)
    if isinstance(perspective, DuelPerspective):
        return Ending(verdict, perspective.reviews(cache))
    return Ending(
        verdict, [_of_series(series, perspective.setup)] if (series := series_after(perspective.match)) else ()
    )


def _of_series(series: Series, setup: PublicSetup[Rules]) -> str:
    if not series.is_over:
        how = f"The match, best of {series.best_of}"
    else:
        how = f"{series.leader} wins the match" if series.leader else "The match is drawn"
    return f"{how}: {series.tally(seat.name for seat in setup.seats)}."


def _tally(names: Sequence[str], finished: Sequence[Standings]) -> str:
    if len(names) == 1:
        scores = [f"{each.score:,}" for (each,) in finished if each.score is not None]
        told = ", ".join(["..."] * (len(scores) > _SCORES_TOLD) + scores[-_SCORES_TOLD:])
        return f"This sitting, {count(len(finished), 'game')}: {told}."
    winners = [next((name for name, each in zip(names, game, strict=True) if each.won), None) for game in finished]
    return f"Wins this sitting: {tally(names, winners)}."


def _luck(match: Match, cache: Cache) -> Sequence[str]:
    if match.game.review and match.setup.declared.has_decisions:
        with contextlib.suppress(WouldWait):
            return review(match, cache.without_waiting, 0).brief
    return ()


def _bests(match: Match, game_id: str) -> list[Highlight]:
    deadline, status = time.monotonic() + _PATIENCE, status_of(match)

    def reading(share: float) -> None:
        if time.monotonic() > deadline:
            raise WouldWait

    if match.assisted or not status.standings:
        return []
    others = [each for each in ids.saved_ids() if each != game_id]
    try:
        found = beaten(
            status, store.summaries(store.Filter.alike(match.setup.rules), lambda fault: None, others, reading)
        )
    except WouldWait:
        return []
    return [
        Highlight("PERSONAL BEST!", f"A new personal best for {name}: {status.metric} {new:,}, after {old:,}.")
        for name, new, old in found
    ]
