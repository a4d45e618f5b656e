"""This module remembers each guest who came in a browser, so that a phone which was locked finds its seat again.

A guest's page keeps a token, a long random text that nobody else is given. Whoever sends it back is that guest.
"""

import asyncio
import secrets
from collections import deque

from cardcli.host.client import Client
from cardcli.host.room import Room
from cardcli.host.updates import Update

_LOG_LINES_KEPT = 40
_TOKEN_BYTES = 24


class Guest:
    """A Guest is one person's place at the table. It outlasts each connection of their phone."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.token = secrets.token_urlsafe(_TOKEN_BYTES)
        self.update: Update | None = None  # This is the latest update that was taken from the client's queue.
        self.log: deque[str] = deque(maxlen=_LOG_LINES_KEPT)
        # While a page is connected, setting this makes it give way to a newer one, as when a second tab is opened.
        self.replaced: asyncio.Event | None = None


class Guests:
    """Guests holds the guests who have seats or are connected, by their tokens. Only the server's thread may use it."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._by_token: dict[str, Guest] = {}

    def with_token(self, token: object) -> Guest | None:
        """Return the guest who was given this token, unless they have left the room since."""
        guest = self._by_token.get(str(token))
        if guest is None or guest.client.is_dismissed:
            return None
        return guest

    def enter(self, name: str) -> Guest:
        """Let somebody into the room under this name, or raise BadInput."""
        guest = Guest(self._room.enter(name))
        self._by_token = {token: other for token, other in self._by_token.items() if not other.client.is_dismissed}
        self._by_token[guest.token] = guest
        return guest

    def note_connection(self, guest: Guest) -> asyncio.Event:
        """Note that a page now shows this guest's place, and return the event that is set if another takes over."""
        if guest.replaced is not None:
            guest.replaced.set()
        guest.replaced = asyncio.Event()
        self._room.wake(guest.client)
        return guest.replaced

    def note_disconnection(self, guest: Guest) -> None:
        """Keep a player's seat and tell nobody, as phones hang up whenever they are locked. Let a watcher go."""
        guest.replaced = None
        if guest.client.has_seat:
            guest.client.is_asleep = True
        else:
            self._room.leave(guest.client)
