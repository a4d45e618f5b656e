"""This module shows a hosted game from one client's seats, so that only their own people are addressed as "you"."""

from collections.abc import Collection
from dataclasses import replace

from cardcli.cli.modes.series import series_title
from cardcli.cli.screens.perspective import NO_TITLE, Perspective
from cardcli.core.setup import SeatKind
from cardcli.host.updates import Update


def seat_perspective(update: Update, own_seats: Collection[int], sorts_dice: bool) -> Perspective:
    """Return a perspective in which the people at other screens are marked as remote. It shows no seed."""
    setup = update.snapshot.setup
    title = series_title(update.series, setup) if update.series else NO_TITLE
    seats = []
    for number, seat in enumerate(setup.seats, 1):
        if seat.kind is SeatKind.PERSON and number not in own_seats:
            seats.append(replace(seat, kind=SeatKind.REMOTE))
        else:
            seats.append(seat)
    perspective = Perspective(update.snapshot, sorts_dice, title)
    perspective.setup = replace(setup, seats=tuple(seats))
    return perspective
