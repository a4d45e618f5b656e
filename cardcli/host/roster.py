"""This module keeps track of who is in a room: the host, the guests who have seats, and the watchers.

A guest is away if they have gone from the room. A guest whose phone has lost its connection is only asleep: they stay
in the room, so nobody else can take their seat. A stand-in is a computer that plays for a guest who is either.

A shared pad is a game with real dice in which anybody who has a seat may write on any card. People may join it, leave
it or be renamed, and some of them may have no screen of their own.
"""

from collections.abc import Sequence

from cardcli.core.names import check_new_name, name_key
from cardcli.core.rules import Rules
from cardcli.core.setup import PublicSetup, Seat, Setup
from cardcli.errors import BadInput
from cardcli.host.client import Client
from cardcli.host.limits import MAX_WATCHERS
from cardcli.host.updates import Attendance


class Roster:
    """A Roster gives out the guests' seats by name. This class is not safe for threads, so the room locks it."""

    def __init__(self, hosts_people: Sequence[str], free_seats: int, *, is_shared_pad: bool = False) -> None:
        self.host = Client("", is_host=True)
        self.free_seats = free_seats
        self.stand_ins: dict[str, str] = {}  # This gives the level of the computer that plays for a guest.
        self.is_shared_pad = is_shared_pad
        self._seats: tuple[Seat, ...] = ()  # There are none until the first game is dealt.
        self._people = list(hosts_people)  # Before the deal these are only the host's, and after it everybody.
        self._computers: list[str] = []
        self._guests: dict[str, Client | None] = {}  # A guest who is away has None.
        self._watchers: list[Client] = []

    def fix_seats(self, setup: Setup[Rules]) -> None:
        """Take the seats from a game that has been dealt. From now on, a guest who goes keeps their seat."""
        assert setup.hosted
        self._guests = dict.fromkeys(setup.hosted.guests) | self._guests
        self.free_seats = 0
        self._take_seats_from(setup)

    def follow(self, setup: PublicSetup[Rules]) -> None:
        """Keep up with the seats of the game that is being played, as a move may have renamed one or added one."""
        if setup.seats == self._seats:
            return
        new_names = {old.name: new.name for old, new in zip(self._seats, setup.seats, strict=False)}
        self._guests = {new_names.get(name, name): client for name, client in self._guests.items()}
        self._take_seats_from(setup)

    def _take_seats_from(self, setup: PublicSetup[Rules]) -> None:
        """Let a guest who has no seat any more watch. On a shared pad, seat a watcher whose name is on a card."""
        self._seats = setup.seats
        self._people = [setup.name(seat) for seat in setup.people_seats]
        self._computers = [seat.name for seat in setup.seats if seat.strategy]
        for name, client in list(self._guests.items()):
            if client is not None:
                client.name = name
            if name not in self._people:
                del self._guests[name]
                self._make_watcher(client)
        for watcher in list(self._watchers):
            person = _spelling_among(self._people, watcher.name)
            if self.is_shared_pad and person is not None and person not in self._guests:
                self._watchers.remove(watcher)
                watcher.name = person
                watcher.has_seat = True
                self._guests[person] = watcher

    def _make_watcher(self, client: Client | None) -> None:
        if client is not None:
            client.has_seat = False
            self._watchers.append(client)

    @property
    def clients(self) -> list[Client]:
        """Return everybody who is in the room."""
        guests = [client for client in self._guests.values() if client is not None]
        return [self.host, *guests, *self._watchers]

    @property
    def new_guests(self) -> list[str]:
        """Return the guests for whom the first deal must add seats, in the order in which they came."""
        return [name for name in self._guests if name not in self._people]

    @property
    def absent_guests(self) -> list[str]:
        """Return the guests who are away or asleep, and for whom no computer plays yet."""
        absent = [name for name, client in self._guests.items() if client is None or client.is_asleep]
        return [name for name in absent if name not in self.stand_ins]

    def is_away(self, name: str) -> bool:
        """Tell whether this is the name of a guest who has gone, and for whom no computer plays."""
        return name in self._guests and self._guests[name] is None and name not in self.stand_ins

    def attendance(self) -> Attendance:
        """Return who is here and who is away. A guest who is asleep counts as here."""
        others = [name for name in self._people + self._computers if name not in self._guests]
        return Attendance(
            players=(*others, *self._guests),
            away=tuple(name for name in self._guests if self.is_away(name)),
            replaced=tuple(self.stand_ins),
            watchers=tuple(watcher.name for watcher in self._watchers),
            free_seats=self.free_seats,
        )

    def guest_called(self, name: str) -> str | None:
        """Return the name of the seat that a name means, however it is cased, or None if no guest has that name."""
        return _spelling_among(list(self._guests), name)

    def admit(self, typed_name: str) -> Client:
        """Give somebody their old seat, or else a free one, or else let them watch. Raise BadInput to refuse them."""
        name = check_new_name(typed_name)
        if returning := self.guest_called(name):
            return self._give_seat_back(returning)
        person = _spelling_among(self._people, name)
        if person is not None and self.is_shared_pad:
            return self._seat(person)
        if person is not None or _spelling_among(self._computers, name) is not None:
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
        holder = self._guests[name]
        if holder is not None and name in self.stand_ins:
            # The host has given up on the sleeping phone, so its owner may come back on another.
            holder.dismiss()
        elif holder is not None and holder.is_asleep:
            raise BadInput(f"{name} has a seat on another phone. Go back to that one, or join under another name.")
        elif holder is not None:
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
        elif self._seats:
            self._guests[client.name] = None
        else:
            del self._guests[client.name]
            if client.name not in self._people:
                self.free_seats += 1


def _spelling_among(names: Sequence[str], name: str) -> str | None:
    """Return the one of these names that is the same as `name` but for case or spacing, or None if there is none."""
    for candidate in names:
        if name_key(candidate) == name_key(name):
            return candidate
    return None
