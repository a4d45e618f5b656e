"""This module puts a table's updates into sentences, which a phone lists and a screen reader says aloud."""

from cardcli.cli.hosting.news import who_entered_it
from cardcli.cli.hosting.web.pages import seen_by_all
from cardcli.cli.modes.series import series_title
from cardcli.host.client import Client
from cardcli.host.room import Room
from cardcli.host.updates import Undone, Update


def describe_update(update: Update) -> list[str]:
    """Tell what a move did, or what was taken back."""
    snapshot = update.snapshot
    if isinstance(update.change, Undone):
        return [f"{update.change.by} took back the last move."]
    setup = seen_by_all(snapshot.setup)
    lines = []
    for event in snapshot.events:
        lines += snapshot.game.view.describe_event(setup, event)
        highlight = snapshot.game.highlight(setup, event) if snapshot.game.highlight else None
        if highlight:
            lines.append(highlight.sentence)
    lines = [line for line in lines if line]
    # The first sentence tells of the move itself, so that is where it matters who made it.
    lines[1:1] = who_entered_it(update)
    if snapshot.result is not None:
        lines += snapshot.game.view.verdict(setup, snapshot.position, snapshot.result)
    return lines


def status_line(room: Room, client: Client, update: Update | None) -> str:
    """Say in a few words whose turn it is, or what else the table waits for."""
    if update is None:
        return "Start when everybody is in" if room.permissions.early_start else _waiting_for_guests(room)
    if update.is_over:
        return "Game over"
    if client.is_to_move(update):
        return "Your turn"
    name = update.seat_to_move.name
    if not update.is_shared_pad and room.is_away(name):
        return f"Waiting for {name}, who is away"
    return f"{name}'s turn"


def _waiting_for_guests(room: Room) -> str:
    return f"Waiting for {room.attendance().free_seats} more"


def title_line(heading: str, client: Client, update: Update | None) -> str:
    """Say who is looking at which game."""
    parts = [client.name if client.has_seat else f"{client.name}, watching", heading]
    if update is not None and update.series:
        parts.append(series_title(update.series, update.snapshot.setup).full)
    return " · ".join(parts)
