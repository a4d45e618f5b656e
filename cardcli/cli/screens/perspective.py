"""A match as the people at a screen see it, which may be with its dice in order."""

from collections.abc import Sequence
from typing import NamedTuple

from cardcli.core.game import Event, Position, Result, Sorting
from cardcli.core.rules import Rules
from cardcli.core.setup import PublicSetup
from cardcli.core.view import Highlight
from cardcli.match.match import Match

GAME_OVER = "*** GAME OVER ***"


class Ending(NamedTuple):
    verdict: Sequence[str]
    tally: Sequence[str] = ()
    # These depend on what is on the disk, so they stay off a pipe's standard output.
    remarks: Sequence[str] = ()
    bests: Sequence[Highlight] = ()
    asks_again: bool = False
    cheers: bool = True  # not when it is shown again


class Perspective:
    def __init__(self, match: Match, in_order: bool = False) -> None:
        self.match, self.in_order = match, in_order
        self.view, self.setup = match.game.view, match.public

    @property
    def _sorting(self) -> Sorting[Position, Event] | None:
        return self.match.game.sorting if self.in_order else None

    @property
    def position(self) -> Position:
        return self._sorting.position(self.match.position) if self._sorting else self.match.position

    @property
    def shown(self) -> tuple[PublicSetup[Rules], Position, Result | None]:
        """What a board, or the end, tells of."""
        return self.setup, self.position, self.match.result

    def asides(self, event: Event) -> list[str]:
        """What is said after an event, and is no part of the game."""
        return []

    @property
    def events(self) -> list[Event]:
        events = self.match.events
        return list(map(self._sorting.event, events)) if self._sorting else events

    @property
    def seed(self) -> int | None:
        """None while it is kept from guests, and where it deals nothing, as all who play have real pieces."""
        is_idle = self.setup.scorepad and not any(seat.strategy for seat in self.setup.seats)
        return None if is_idle or (self.match.setup.hosted and self.match.result is None) else self.match.setup.seed

    @property
    def has_people(self) -> bool:
        return bool(self.match.setup.people)

    @property
    def has_begun(self) -> bool:
        return bool(self.match.moves)

    @property
    def is_persons_turn(self) -> bool:
        return self.match.persons_turn

    @property
    def short_mode_title(self) -> str:
        return self.mode_title.partition(":")[0]

    @property
    def mode_title(self) -> str:
        """In a few words, if there is one."""
        setup = self.match.setup
        if series := setup.series:
            so_far = f": {series.tally(seat.name for seat in setup.seats)}" if series.winners else ""
            return f"game {len(series.winners) + 1}, best of {series.best_of}{so_far}"
        return "the daily game" if setup.is_daily else "a duel" if setup.duel else ""

    def true_move(self, move: str) -> str:
        """Raises IllegalMove."""
        return self._sorting.true_move(self.match.position, move) if self._sorting else move

    def shown_move(self, move: str) -> str:
        return self._sorting.shown_move(self.match.position, move) if self._sorting else move

    def highlight(self, event: Event) -> Highlight | None:
        return self.match.game.highlight(self.setup, event) if self.match.game.highlight else None
