"""Who is at a hosted game, and what each has yet to see."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from cardcli.core.game import Event, Position, Result, Step
from cardcli.core.names import identity, new_name
from cardcli.core.rules import Rules
from cardcli.core.setup import Setup
from cardcli.drawing.words import listing
from cardcli.errors import BadInput
from cardcli.host.limits import MAX_BEHIND, MAX_WATCHERS
from cardcli.match.match import Match, Undo
from cardcli.system.bell import Bell


class Moved(NamedTuple):
    """The game has changed."""

    match: Match  # a copy, as it then stood
    mover: int  # the seat that is asked next
    entry: Step[Event, Result] | Undo | None = None  # with None, it is shown afresh
    before: Position | None = None
    by: str = ""  # the person who did it


News = Moved | str


class Client:
    """One screen: the host's, a guest's or a watcher's."""

    def __init__(self, name: str, is_host: bool = False, has_seat: bool = False) -> None:
        self.name, self.is_host, self.has_seat = name, is_host, has_seat
        self.bell, self.is_dismissed = Bell(), False
        self._news: deque[News] = deque()
        self._urgent: Moved | None = None

    def seats_in(self, setup: Setup[Rules]) -> list[int]:
        guests = setup.hosted.guests if setup.hosted else ()
        if self.is_host:
            return [seat for seat in setup.people if setup.name(seat) not in guests]
        return [seat for seat in setup.people if self.has_seat and setup.name(seat) == self.name]

    @property
    def is_behind(self) -> bool:
        """Whether a person has moved since what it is showing, so that it must hurry."""
        return self.is_dismissed or self._urgent is not None

    def post(self, news: News, latest: Moved | None) -> None:
        if len(self._news) >= MAX_BEHIND:
            self._news.clear()
            self._news.extend([latest._replace(entry=None)] if latest else ())
            self._urgent = None
        else:
            self._urgent = news if isinstance(news, Moved) and news.by else self._urgent
            self._news.append(news)
        self.bell.ring()

    def take(self) -> News | None:
        self.bell.clear()
        try:
            news = self._news.popleft()
        except IndexError:
            self._urgent = None
            return None
        self._urgent = None if news is self._urgent else self._urgent
        return news

    def dismiss(self, at_once: bool = False) -> None:
        if at_once:
            self._news.clear()
        self.is_dismissed = True
        self.bell.ring()


class Roster:
    """The seats for guests and who has them, and the watchers."""

    def __init__(self, people: Sequence[str], free: int) -> None:
        self.host = Client("", is_host=True)
        self.others = list(people)  # the names of seats that are no guest's
        self.free, self.is_seated = free, False
        self.guests: dict[str, Client | None] = {}  # None while they are away
        self.watchers: list[Client] = []
        self.stand_ins: dict[str, str] = {}  # for a guest who is away, a level

    def settle(self, setup: Setup[Rules]) -> None:
        """From now on a seat is kept for a guest who goes."""
        assert setup.hosted
        self.guests = {name: self.guests.get(name) for name in setup.hosted.guests}
        self.others = [seat.name for seat in setup.seats if seat.name not in self.guests]
        self.free, self.is_seated = 0, True

    @property
    def everybody(self) -> list[Client]:
        return [self.host, *filter(None, self.guests.values()), *self.watchers]

    @property
    def away(self) -> list[str]:
        """Those whose seats are empty."""
        return [name for name, client in self.guests.items() if not client and name not in self.stand_ins]

    def guest_called(self, name: str) -> str | None:
        return next((each for each in self.guests if identity(each) == identity(name)), None)

    def admit(self, typed: str) -> Client:
        """Raises BadInput."""
        name = new_name(typed)
        known = self.guest_called(name)
        if known and self.guests[known]:
            raise BadInput(
                f"{known} is connected already. Join under another name, or if that was you, try again in 20 seconds."
            )
        if not known and identity(name) in map(identity, self.others):
            raise BadInput(f"{name} has a seat already. Join under another name.")
        if known or self.free:
            self.free -= not known
            self.stand_ins.pop(known or name, None)
            client = self.guests[known or name] = Client(known or name, has_seat=True)
            return client
        if len(self.watchers) >= MAX_WATCHERS:
            raise BadInput(f"The seats are full, and {MAX_WATCHERS} people are watching, which is the limit.")
        self.watchers.append(Client(name))
        return self.watchers[-1]

    def let_go(self, client: Client) -> bool:
        """Whether they were still here."""
        if client in self.watchers:
            self.watchers.remove(client)
        elif self.guests.get(client.name) is not client:
            return False
        elif self.is_seated:
            self.guests[client.name] = None
        else:
            del self.guests[client.name]
            self.free += 1
        return True

    def roll(self) -> list[str]:
        guests = [
            name if client else f"{name} (away{', and a computer stands in' * (name in self.stand_ins)})"
            for name, client in self.guests.items()
        ]
        groups = {"Playing": [*self.others, *guests], "Watching": [each.name for each in self.watchers]}
        return [f"{title}: {listing(names)}." for title, names in groups.items() if names]
