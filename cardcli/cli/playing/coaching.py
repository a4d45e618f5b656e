"""This module works out hints and what the coach says, without keeping people at a terminal waiting.

Exact advice may need a table that takes seconds to build. A terminal gets an estimate at once, while a thread builds
the table. A pipe waits for the exact answer, so that its output is always the same.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from cardcli.cli.screens import output
from cardcli.cli.screens.live_text import LAST_MOVE, STANDING, LiveText
from cardcli.cli.screens.screen import Screen
from cardcli.core.game import AnyGame, Position
from cardcli.core.options import COACH
from cardcli.core.rules import Rules
from cardcli.core.setup import PublicSetup, SeatKind
from cardcli.match.snapshot import Snapshot
from cardcli.system.cache import Cache

if TYPE_CHECKING:
    from cardcli.system.background import Background, Job

_SECONDS_BEFORE_PREPARING = 0.2  # Loading the solver any sooner would hold up the first prompt.


class Coaching:
    """A Coaching gives advice at one screen, and owns the thread that builds tables for it."""

    def __init__(self, screen: Screen, cache: Cache) -> None:
        self._screen = screen
        self._cache = cache
        self._uses_background = False
        self._is_switched_on: bool | None = None  # Until somebody types `coach`, the game's `--coach` option decides.

    @functools.cached_property
    def _background(self) -> Background:
        from cardcli.system.background import Background  # A game on a pipe never needs it.

        return Background(self._cache)

    def use_background(self) -> None:
        """Give estimates from now on, rather than wait for a table."""
        self._uses_background = True

    def use_background_if_terminal(self) -> None:
        """Give estimates from now on, unless the input or the output is a pipe."""
        if output.is_person_at_keyboard():
            self.use_background()

    def close(self) -> None:
        """Stop the thread, if there is one."""
        if self._uses_background:
            self._background.stop()
        self._uses_background = False

    def prepare(self, opening: Snapshot, for_review: bool = False) -> None:
        """Start on the tables that the computer players will need, and with `for_review` on the review's too."""
        if not self._uses_background:
            return
        game = opening.game
        jobs: list[Job] = []
        if game.prepare:
            for level in _computer_levels(opening.setup):
                jobs.append(functools.partial(_prepare_level, game, level, opening.position))
        if for_review:  # A hint builds the table that a review reads.
            jobs.append(functools.partial(game.strategy.hint, opening.position))
        delay = _SECONDS_BEFORE_PREPARING
        for job in jobs:
            self._background.submit(job, delay)
            delay = 0

    def live_text(self, work_out: Callable[[Cache], Sequence[str]]) -> LiveText:
        """Return the lines that `work_out` gives. They may begin as an estimate, and improve on the screen."""
        if not self._uses_background:
            return LiveText(functools.partial(work_out, self._cache), status=lambda: "")
        without_waiting = functools.partial(work_out, self._cache.without_waiting)
        text = LiveText(without_waiting, status=lambda: self._background.status)
        if text.pending:  # The thread fills the cache, and the text keeps calling `work_out` until it is exact.
            self._background.submit(work_out)
        return text

    def is_on(self, setup: PublicSetup[Rules]) -> bool:
        """Tell whether the coach comments on each move of this game."""
        if self._is_switched_on is None:
            return bool(setup.get(COACH))
        return self._is_switched_on

    def switch_on(self) -> None:
        """Comment on each move from now on."""
        self._is_switched_on = True

    def switch_off(self) -> None:
        """Stop commenting, and take the latest comments off the screen."""
        self._is_switched_on = False
        for slot in (LAST_MOVE, STANDING):
            self._screen.show_live_text(self.live_text(lambda cache: []), slot)

    def show_cost(self, before: Snapshot, move: str) -> None:
        """If the coach is on, say what a move cost."""
        coach = before.game.coach
        if coach and before.position.seat in self._coached_seats(before.setup):
            cost = functools.partial(coach.cost, before.position, move)
            self._screen.show_live_text(self.live_text(cost), LAST_MOVE)

    def show_chances(self, snapshot: Snapshot) -> None:
        """If the coach is on, say what the chances are."""
        coached = self._coached_seats(snapshot.setup)
        if not coached or snapshot.result is not None:
            return
        # A screen that draws pictures updates them after every seat's move. One that prints lines would say too much.
        if not self._screen.draws_pictures and snapshot.position.seat not in coached:
            return
        if coach := snapshot.game.coach:
            chances = functools.partial(coach.chances, snapshot.setup, snapshot.position)
            self._screen.show_live_text(self.live_text(chances), STANDING)

    def _coached_seats(self, setup: PublicSetup[Rules]) -> list[int]:
        """Return the people's seats, or the computers' if only they play. A replay has neither kind."""
        if not self.is_on(setup):
            return []
        if setup.people_seats:
            return setup.people_seats
        return [number for number, seat in enumerate(setup.seats, 1) if seat.kind is SeatKind.COMPUTER]


def _computer_levels(setup: PublicSetup[Rules]) -> list[str]:
    """Return the level of each computer player, with no level twice."""
    return list(dict.fromkeys(seat.strategy for seat in setup.seats if seat.strategy))


def _prepare_level(game: AnyGame, level: str, position: Position, cache: Cache) -> None:
    assert game.prepare
    includes_large_tables = False  # Those take minutes, so they are built only when somebody asks for them.
    game.prepare(level, position, cache, includes_large_tables)
