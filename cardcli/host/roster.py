"""This module keeps track of who is in a room: the host, the guests who have seats, and the watchers."""

from collections.abc import Sequence

from cardcli.core.names import check_new_name, name_key
from cardcli.core.rules import Rules
from cardcli.core.setup import Setup
from cardcli.errors import BadInput
from cardcli.host.client import Client
from cardcli.host.limits import MAX_WATCHERS
from cardcli.host.updates import Attendance


class Roster:
    """A Roster gives out the guests' seats by name. This class is not safe for threads, so the room locks it."""

    def __init__(self, hosts_people: Sequence[str], free_seats: int) -> None:
        self.host = Client("", is_host=True)
        self.free_seats = free_seats
        self.stand_ins: dict[str, str] = {}  # This gives the level of the computer that plays for a guest who is away.
        self._seats_are_kept = False
        self._other_players = list(hosts_people)  # These have seats that are not for guests.
        self._guests: dict[str, Client | None] = {}  # A guest who is away has None.
        self._watchers: list[Client] = []

    def fix_seats(self, setup: Setup[Rules]) -> None:
        """Take the seats from a game that has been dealt. From now on, a guest who goes keeps their seat."""
        assert setup.hosted
        self._guests = {name: self._guests.get(name) for name in setup.hosted.guests}
        self._other_players = [seat.name for seat in setup.seats if seat.name not in self._guests]
        self.free_seats = 0
        self._seats_are_kept = True

    @property
    def clients(self) -> list[Client]:
        """Return everybody who is connected."""
        guests = [client for client in self._guests.values() if client is not None]
        return [self.host, *guests, *self._watchers]

    @property
    def guest_names(self) -> list[str]:
        """Return the guests who have seats, in the order in which they came."""
        return list(self._guests)

    def attendance(self) -> Attendance:
        """Return who is here and who is away."""
        gone = [name for name, client in self._guests.items() if client is None]
        return Attendance(
            players=(*self._other_players, *self._guests),
            away=tuple(name for name in gone if name not in self.stand_ins),
            replaced=tuple(name for name in gone if name in self.stand_ins),
            watchers=tuple(watcher.name for watcher in self._watchers),
            free_seats=self.free_seats,
        )

    def guest_called(self, name: str) -> str | None:
        """Return the name of the seat that a name means, however it is cased, or None if no guest has that name."""
        for guest in self._guests:
            if name_key(guest) == name_key(name):
                return guest
        return None

    def admit(self, typed_name: str) -> Client:
        """Give somebody their old seat, or else a free one, or else let them watch. Raise BadInput to refuse them."""
        name = check_new_name(typed_name)
        if returning := self.guest_called(name):
            return self._give_seat_back(returning)
        if any(name_key(name) == name_key(other) for other in self._other_players):
            raise BadInput(f"{name} has a seat already. Join under another name.")
        if self.free_seats > 0:
            self.free_seats -= 1
            return self._seat(name)
        if len(self._watchers) >= MAX_WATCHERS:
            raise BadInput(f"The seats are full, and {MAX_WATCHERS} people are watching, which is the limit.")
        watcher = Client(name)
        self._watchers.append(watcher)
        return watcher

    def _give_seat_back(self, name: str) -> Client:
        if self._guests[name] is not None:
            raise BadInput(
                f"{name} is connected already. Join under another name, or if that was you, try again in 20 seconds."
            )
        self.stand_ins.pop(name, None)
        return self._seat(name)

    def _seat(self, name: str) -> Client:
        client = Client(name, has_seat=True)
        self._guests[name] = client
        return client

    def remove(self, client: Client) -> None:
        """Let a guest or a watcher go. Before the first game is dealt, their seat becomes free again."""
        if not client.has_seat:
            self._watchers.remove(client)
        elif self._seats_are_kept:
            self._guests[client.name] = None
        else:
            del self._guests[client.name]
            self.free_seats += 1
