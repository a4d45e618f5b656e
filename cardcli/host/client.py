"""This module defines a client of a room: one screen, with a queue of the messages that it has yet to show."""

import threading
from collections import deque

from cardcli.host.limits import MAX_MOVES_BEHIND
from cardcli.host.updates import BY_A_COMPUTER, Message, Update
from cardcli.system.bell import Bell


class Client:
    """A Client is the host's screen, a guest's or a watcher's.

    The room posts messages to it and never waits. The screen takes them at its own pace, so a slow one holds up nobody.
    """

    def __init__(self, name: str, is_host: bool = False, has_seat: bool = False) -> None:
        self.name = name  # This is empty for the host, who may have several seats or none.
        self.is_host = is_host
        self.has_seat = has_seat  # This is true for a guest who plays.
        self.bell = Bell()  # This wakes the screen's thread at each new message, and on dismissal.
        self.is_dismissed = False
        self.is_asleep = False  # This is true while a guest's phone has no connection. The client stays in the room.
        self._lock = threading.Lock()
        self._messages: deque[Message] = deque()
        self._unseen_move_by_person: Update | None = None

    def seats_in(self, update: Update) -> list[int]:
        """Return the seats that this client moves for."""
        setup = update.snapshot.setup
        if self.is_host:
            return [seat for seat in setup.people_seats if setup.name(seat) not in update.guests]
        if self.has_seat:
            return [seat for seat in setup.people_seats if setup.name(seat) == self.name]
        return []

    def is_to_move(self, update: Update) -> bool:
        """Tell whether the game waits for this client."""
        return not update.is_over and update.mover in self.seats_in(update)

    def shares_the_pad(self, update: Update) -> bool:
        """Tell whether this client may write on any score card, whoever's turn it is."""
        return update.is_shared_pad and (self.is_host or self.has_seat)

    def may_move(self, update: Update) -> bool:
        """Tell whether this client may make the next move: their own or, on a shared pad, any person's."""
        return self.is_to_move(update) or (self.shares_the_pad(update) and update.snapshot.is_persons_turn)

    @property
    def is_behind(self) -> bool:
        """Tell whether the screen should skip its animations, as a person has moved on or the table has closed."""
        return self.is_dismissed or self._unseen_move_by_person is not None

    def post(self, message: Message, latest: Update | None) -> None:
        """Queue a message. If the queue is full, replace all of it with the `latest` state of the game."""
        with self._lock:
            if len(self._messages) >= MAX_MOVES_BEHIND:
                self._messages.clear()
                self._unseen_move_by_person = None
                if latest:
                    self._messages.append(latest.afresh())
            else:
                self._messages.append(message)
                if isinstance(message, Update) and message.change and message.change.by != BY_A_COMPUTER:
                    self._unseen_move_by_person = message
        self.bell.ring()

    def take(self) -> Message | None:
        """Return the oldest message, or None if there is none."""
        self.bell.clear()
        with self._lock:
            if not self._messages:
                return None
            message = self._messages.popleft()
            if message is self._unseen_move_by_person:
                self._unseen_move_by_person = None
            return message

    def dismiss(self) -> None:
        """Tell the screen to close once it has shown what is queued."""
        self.is_dismissed = True
        self.bell.ring()

    def drop_messages(self) -> None:
        """Empty the queue, as nobody is left to read it."""
        with self._lock:
            self._messages.clear()
