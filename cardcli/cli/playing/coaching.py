"""Hints, and what `--coach` says. People at a terminal get an answer at once, and a pipe waits for the exact one."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from cardcli.cli.deferring import deferred
from cardcli.cli.screens import output
from cardcli.cli.screens.live_text import LAST_MOVE, STANDING, LiveText
from cardcli.cli.screens.screen import Screen
from cardcli.core.game import Position, SomeGame
from cardcli.core.options import COACH
from cardcli.core.setup import SeatKind
from cardcli.match.match import Match
from cardcli.system.cache import Cache

with deferred():
    from cardcli.system import background

if TYPE_CHECKING:
    from cardcli.system.background import Background, Job

_AFTER_THE_PROMPT = 0.2  # seconds; loading the solver any sooner would hold up the first question


class Coaching:
    def __init__(self, screen: Screen, cache: Cache) -> None:
        self._screen, self._cache = screen, cache
        self._is_open = False

    @functools.cached_property
    def _background(self) -> Background:
        return background.Background(self._cache)

    def open(self, always: bool = False) -> None:
        """From now on, nobody waits. Unless `always`, a pipe still does."""
        self._is_open = always or (output.is_tty(sys.stdin) and output.is_tty(sys.stdout))

    def close(self) -> None:
        if self._is_open:
            self._background.stop()
        self._is_open = False

    def prepare(self, match: Match) -> None:
        """Have tables built behind the first turn: the computers', and any for the review that ends a one-off."""
        game, levels = match.game, dict.fromkeys(seat.strategy for seat in match.setup.seats if seat.strategy)
        jobs: list[Job] = [functools.partial(_prepare, game, level, match.position) for level in levels if game.prepare]
        jobs += [functools.partial(game.strategy.hint, match.position)] * match.setup.is_one_off
        for job in jobs if self._is_open else ():
            self._background.submit(job, _AFTER_THE_PROMPT * (job is jobs[0]))

    def live_text(self, ask: Callable[[Cache], Sequence[str]]) -> LiveText:
        if not self._is_open:
            return LiveText(functools.partial(ask, self._cache), str)
        remark = LiveText(functools.partial(ask, self._cache.without_waiting), lambda: self._background.status)
        if remark.pending:
            self._background.submit(ask)
        return remark

    def on_move(self, match: Match, position: Position, move: str) -> None:
        if match.game.coach and _is_coached(match, position.seat):
            self._screen.show_live_text(
                self.live_text(functools.partial(match.game.coach.cost, position, move)), LAST_MOVE
            )

    def on_position(self, match: Match) -> None:
        """A screen that draws keeps up with every seat's moves. Plain mode would have too much to say."""
        seats = range(1, len(match.setup.seats) + 1) if self._screen.draws else [match.position.seat]
        if match.game.coach and match.result is None and any(_is_coached(match, seat) for seat in seats):
            chances = functools.partial(match.game.coach.chances, match.public, match.position)
            self._screen.show_live_text(self.live_text(chances), STANDING)


def _prepare(game: SomeGame, level: str, position: Position, cache: Cache) -> None:
    if game.prepare:
        game.prepare(level, position, cache, False)


def _is_coached(match: Match, seat: int) -> bool:
    """People are, and computers if they have the table to themselves. A replay is not."""
    kinds = [each.kind for each in match.setup.seats]
    return bool(match.setup.get(COACH)) and kinds[seat - 1] is (
        SeatKind.PERSON if SeatKind.PERSON in kinds else SeatKind.COMPUTER
    )
