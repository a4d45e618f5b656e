"""This module defines what a screen is given to show: a game as its players see it, and how that game ended."""

from collections.abc import Sequence
from typing import NamedTuple

from cardcli.core.game import Event, Position, Result, Sorting
from cardcli.core.rules import Rules
from cardcli.core.setup import PublicSetup
from cardcli.core.view import Highlight
from cardcli.match.snapshot import Snapshot

GAME_OVER = "*** GAME OVER ***"


class Ending(NamedTuple):
    """An Ending is all that a screen says when a game is over."""

    verdict: Sequence[str]  # These lines say who won.
    tally: Sequence[str] = ()  # These put the game beside others, as in a series or a duel.
    # The next two depend on what is saved on this machine, so a pipe gets them on standard error.
    remarks: Sequence[str] = ()  # These tell of luck, and of points given away.
    bests: Sequence[Highlight] = ()  # These are new personal bests.
    mentions_review: bool = False  # If true, plain mode points to the review and stats commands.
    animates_bests: bool = True  # This is false when the ending is shown a second time.


class ModeTitle(NamedTuple):
    """A ModeTitle names a mode of play in the title line, such as "the daily game". An ordinary game has none."""

    full: str
    short: str  # A narrow window shows this one.


NO_TITLE = ModeTitle("", "")


class Shown(NamedTuple):
    """A Shown is the game that a board or a verdict describes."""

    setup: PublicSetup[Rules]
    position: Position
    result: Result | None


class Perspective:
    """A Perspective is a game as the people at one screen see it, which may be with the dice sorted.

    Whoever runs the game sets `snapshot` after each move.
    """

    def __init__(
        self, snapshot: Snapshot, sorts_dice: bool, title: ModeTitle = NO_TITLE, seed: int | None = None
    ) -> None:
        self.snapshot = snapshot
        self.sorts_dice = sorts_dice  # If true, dice are shown sorted, and typed positions count as they are shown.
        self.mode_title = title.full
        self.short_mode_title = title.short
        self.seed = seed  # This is None if the screen is not to show one.
        self.game = snapshot.game
        self.view = self.game.view

    @property
    def setup(self) -> PublicSetup[Rules]:
        """Return the game's rules, options and seats."""
        return self.snapshot.setup

    @property
    def has_people(self) -> bool:
        """Tell whether any person has a seat, at this screen or another."""
        return len(self.snapshot.setup.people_seats) > 0

    @property
    def has_moves(self) -> bool:
        """Tell whether any move has been made."""
        return self.snapshot.moves_made > 0

    @property
    def is_over(self) -> bool:
        """Tell whether the game has a result."""
        return self.snapshot.result is not None

    @property
    def is_persons_turn(self) -> bool:
        """Tell whether the game waits for a person, at this screen or another."""
        return self.snapshot.is_persons_turn

    @property
    def position(self) -> Position:
        """Return the position as it is shown."""
        if self._sorting:
            return self._sorting.position(self.snapshot.position)
        return self.snapshot.position

    @property
    def events(self) -> list[Event]:
        """Return the events of the latest move as they are shown."""
        if self._sorting:
            return [self._sorting.event(event) for event in self.snapshot.events]
        return list(self.snapshot.events)

    @property
    def shown(self) -> Shown:
        """Return the game that the board shows. A duel adds the rival's seat to it."""
        return Shown(self.setup, self.position, self.snapshot.result)

    def asides(self, event: Event) -> list[str]:
        """Return any lines to say after an event that are no part of the game itself."""
        return []

    def highlight(self, event: Event) -> Highlight | None:
        """Return what there is to cheer in an event, if anything."""
        if self.game.highlight is None:
            return None
        return self.game.highlight(self.setup, event)

    def true_move(self, move: str) -> str:
        """Turn a move on the dice as they are shown into the move for the engine, or raise IllegalMove."""
        if self._sorting:
            return self._sorting.true_move(self.snapshot.position, move)
        return move

    def shown_move(self, move: str) -> str:
        """Turn one of the engine's moves into the move on the dice as they are shown."""
        if self._sorting:
            return self._sorting.shown_move(self.snapshot.position, move)
        return move

    @property
    def _sorting(self) -> Sorting[Position, Event] | None:
        return self.game.sorting if self.sorts_dice else None
