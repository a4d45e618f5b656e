"""This module defines what a room sends to its clients. None of it holds a seed or a hidden card, or ever changes."""

from typing import NamedTuple

from cardcli.core.series import Series
from cardcli.core.setup import Seat
from cardcli.host.fairness import SeedPromise
from cardcli.match.snapshot import Snapshot

BY_A_COMPUTER = ""  # A move has this in place of a name if no person made it.


class Moved(NamedTuple):
    """A Moved says that a move was made."""

    move: str
    by: str  # This is the name of the person who made it, or BY_A_COMPUTER.
    is_on_behalf: bool = False  # On a shared pad, it was a correction or somebody else's entry.


class Undone(NamedTuple):
    """An Undone says that a person took a move back."""

    move: str
    by: str


class Update(NamedTuple):
    """An Update is the whole state of a hosted game, so a client that missed earlier ones needs only the latest."""

    game_number: int  # The room's games are counted from 0.
    version: int  # This counts the game's updates. A move names the version that it answers.
    snapshot: Snapshot
    mover: int  # This seat is asked next. In War, people take turns to flip, which the position doesn't show.
    guests: tuple[str, ...]  # The other people in the setup sit at the host's keyboard.
    series: Series | None
    seed_promise: SeedPromise
    change: Moved | Undone | None  # This led here from the update before. With None, the game is shown afresh.
    is_shared_pad: bool = False  # The dice are real, and anybody with a seat may write on any card.

    @property
    def is_over(self) -> bool:
        """Tell whether the game has a result."""
        return self.snapshot.result is not None

    @property
    def seat_to_move(self) -> Seat:
        """Return the player who is asked next."""
        return self.snapshot.setup.seats[self.mover - 1]

    def afresh(self) -> "Update":
        """Return this update for a client that has not seen the one before it."""
        return self._replace(change=None)


# A client is sent updates, and between them lines of text such as "Bo has arrived."
Message = Update | str


class Attendance(NamedTuple):
    """An Attendance says who is in a room."""

    players: tuple[str, ...]  # These are all who have a seat, whether or not they are here.
    away: tuple[str, ...]  # These guests have gone, and their seats are empty.
    replaced: tuple[str, ...]  # A computer plays for these guests, who have gone or whose phones sleep.
    watchers: tuple[str, ...]
    free_seats: int  # The game begins when there is none, or when somebody starts it.
