"""This module works out what is said when a game is over: the verdict, the tally, the luck and any personal best."""

import time
from collections.abc import Sequence

from cardcli.analysis.high_scores import new_personal_bests
from cardcli.analysis.review import review
from cardcli.cli.modes.mode import Mode
from cardcli.cli.playing.evening import evening_lines
from cardcli.cli.screens.perspective import Ending, Perspective
from cardcli.core.series import tally
from cardcli.core.view import Highlight
from cardcli.drawing.words import counted
from cardcli.match.match import Match
from cardcli.match.next_game import winner_of
from cardcli.saves import ids, store
from cardcli.saves.summary import status_of
from cardcli.system.cache import Cache, WouldWait

_SCORES_LISTED = 8
_SECONDS_TO_READ_OLD_GAMES = 1.0  # If reading the saved games takes longer, no best is announced.


def watched_ending(mode: Mode, perspective: Perspective, cache: Cache) -> Ending:
    """Return the ending of a game that was only watched. It depends on no other game that is saved here."""
    setup, position, result = perspective.shown
    assert result is not None
    return Ending(perspective.view.verdict(setup, position, result), mode.lines_after_verdict(cache))


def played_ending(mode: Mode, perspective: Perspective, earlier: Sequence[Match], cache: Cache) -> Ending:
    """Return the ending of a game that people played. `earlier` has the games that they finished just before it."""
    match = mode.match
    ending = watched_ending(mode, perspective, cache)
    if mode.counts_wins and match.game.figures:
        ending = ending._replace(tally=tally_after([*earlier, match]))
    if mode.tells_luck:
        ending = ending._replace(remarks=_luck(match, cache), mentions_review=True)
    return ending


def _lone_score(match: Match) -> int | None:
    assert match.game.figures
    assert match.result is not None
    return match.game.figures.standings(match.setup, match.result)[0].score


def tally_after(finished: Sequence[Match]) -> list[str]:
    """Return a lone player's scores in these games, or else everybody's wins. With real dice, add their totals."""
    last = finished[-1]
    had_rivals = any(len(match.public.seats) > 1 for match in finished)
    if had_rivals and last.setup.scorepad and len(finished) > 1:
        return evening_lines(finished)
    if had_rivals:
        names = [seat.name for seat in last.public.seats]
        return [f"Wins this sitting: {tally(names, [winner_of(match) for match in finished])}."]

    scores = [_lone_score(match) for match in finished]
    listed = [f"{score:,}" for score in scores if score is not None]
    if len(listed) > _SCORES_LISTED:
        listed = ["...", *listed[-_SCORES_LISTED:]]
    return [f"This sitting, {counted(len(finished), 'game')}: {', '.join(listed)}."]


def _luck(match: Match, cache: Cache) -> Sequence[str]:
    """Return the review in brief, unless that would mean waiting for a table."""
    if match.game.review is None or not match.setup.declaration.has_decisions:
        return ()
    try:
        return review(match, cache.without_waiting, width=0).brief
    except WouldWait:
        return ()


def personal_bests(match: Match, game_id: str) -> list[Highlight]:
    """Return a highlight for each person who did better in this saved game than in any other like it."""
    deadline = time.monotonic() + _SECONDS_TO_READ_OLD_GAMES

    def stop_if_slow(share_read: float) -> None:
        if time.monotonic() > deadline:
            raise WouldWait

    status = status_of(match)
    if match.assisted or not status.standings:
        return []
    other_ids = [other for other in ids.saved_ids() if other != game_id]
    others = store.summaries(store.Filter.for_rules(match.setup.rules), lambda fault: None, other_ids, stop_if_slow)
    try:
        records = new_personal_bests(status, others)
    except WouldWait:
        return []
    return [
        Highlight("PERSONAL BEST!", f"A new personal best for {name}: {status.metric} {new:,}, after {old:,}.")
        for name, new, old in records
    ]
