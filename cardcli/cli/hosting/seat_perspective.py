"""This module shows a hosted game from one client's seats, so that only their own people are addressed as "you"."""

import functools
from collections.abc import Collection
from dataclasses import replace

from cardcli.cli.modes.series import series_title
from cardcli.cli.screens.perspective import NO_TITLE, Perspective
from cardcli.core.rules import Rules
from cardcli.core.setup import PublicSetup, Seat, SeatKind
from cardcli.host.updates import Update


class SeatPerspective(Perspective):
    """A SeatPerspective marks the people at other screens as remote. It shows no seed."""

    def __init__(self, update: Update, own_seats: Collection[int], sorts_dice: bool) -> None:
        setup = update.snapshot.setup
        title = series_title(update.series, setup) if update.series else NO_TITLE
        super().__init__(update.snapshot, sorts_dice, title)
        self._own_seats = own_seats

    @property
    def setup(self) -> PublicSetup[Rules]:
        return seen_from(self._own_seats, self.snapshot.setup)


def seen_from(own_seats: Collection[int], setup: PublicSetup[Rules]) -> PublicSetup[Rules]:
    """Return the setup with the people in all other seats marked as remote, so that sentences give their names."""
    seats = []
    for number, seat in enumerate(setup.seats, 1):
        if seat.kind is SeatKind.PERSON and number not in own_seats:
            seats.append(_remote_seat(seat.name))
        else:
            seats.append(seat)
    return replace(setup, seats=tuple(seats))


@functools.lru_cache(maxsize=64)
def _remote_seat(name: str) -> Seat:
    """Return a remote seat. It is cached because a new seat checks its name, and every move would make several."""
    return Seat(name, SeatKind.REMOTE)
