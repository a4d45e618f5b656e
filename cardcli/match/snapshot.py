"""This module defines what everybody may see of a game at one moment."""

from typing import NamedTuple

from cardcli import games
from cardcli.core.game import AnyGame, Event, Position, Result
from cardcli.core.rules import Rules
from cardcli.core.setup import PublicSetup, SeatKind


class Snapshot(NamedTuple):
    """A Snapshot is a game as it stood at one moment. It holds no seed and no hidden card, and it never changes."""

    setup: PublicSetup[Rules]
    position: Position
    events: tuple[Event, ...]  # These came of the latest move, or of the deal.
    result: Result | None
    moves_made: int

    @property
    def game(self) -> AnyGame:
        """Return the engine, view and other parts of the game that is being played."""
        return games.load_game(self.setup.declaration)

    @property
    def is_persons_turn(self) -> bool:
        """Tell whether the game waits for a person, and not for a computer."""
        if self.result is not None:
            return False
        return self.setup.seats[self.position.seat - 1].kind is SeatKind.PERSON
