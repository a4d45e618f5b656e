"""This module defines a game's setup: its rules, seats, options and seed.

A setup and a list of moves decide the whole game. Seats are numbered from 1.

A series is a contest of several games, as with `--best-of 3`. Messages to players call a series a "match".
"""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Generic, TypeVar, cast

from cardcli.core import names
from cardcli.core.declaration import Declaration
from cardcli.core.hosted import Hosted
from cardcli.core.options import Option, Scorepad, as_int, check_number
from cardcli.core.rules import Rules
from cardcli.core.series import Series
from cardcli.drawing.words import counted, quoted
from cardcli.errors import BadInput
from cardcli.limits import MAX_SEED

RulesT_co = TypeVar("RulesT_co", bound=Rules, covariant=True)
ValueT = TypeVar("ValueT")


class SeatKind(Enum):
    """A SeatKind says where a seat's moves come from."""

    PERSON = auto()  # A person types them.
    COMPUTER = auto()  # A strategy chooses them.
    RECORDED = auto()  # They are replayed from a saved game.
    REMOTE = auto()  # A person types them at another screen of a hosted game.


@dataclass(frozen=True)
class Seat:
    """A Seat is one player's place in a game. Creating one raises BadInput if the name can't be used."""

    name: str
    kind: SeatKind = SeatKind.PERSON
    strategy: str = ""  # Only a computer has one.

    def __post_init__(self) -> None:
        # A frozen dataclass can set its own field only in this way.
        object.__setattr__(self, "name", names.normalise_name(self.name))


def seat_for(name: str, strategy: str | None) -> Seat:
    """Return a seat for a computer that plays the strategy, or for a person if the strategy is None."""
    if strategy is None:
        return Seat(name)
    return Seat(name, SeatKind.COMPUTER, strategy)


@dataclass(frozen=True)
class PublicSetup(Generic[RulesT_co]):
    """A PublicSetup is the part of a setup that gives away nothing of what is to come. A view gets only this."""

    rules: RulesT_co
    seats: tuple[Seat, ...]
    # Each pair is the name and value of an option that is set. A dict would leave a game's state without a hash.
    options: tuple[tuple[str, object], ...] = ()

    @property
    def declaration(self) -> Declaration:
        """Return the declaration of the game that is being played."""
        return self.rules.declaration

    @property
    def scorepad(self) -> Scorepad | None:
        """Return Yahtzee's --real-dice option if it is switched on, and otherwise None.

        With it, people roll their own dice and type the faces, and cardcli only keeps the score.
        """
        option = self.declaration.scorepad
        if option and self.get(option):
            return option
        return None

    @property
    def people_seats(self) -> list[int]:
        """Return the numbers of the seats whose kind is PERSON. REMOTE seats are left out.

        In a hosted game's own setup, every person is a PERSON, guests too. Only the copy that is made for one screen
        marks the people at other screens as REMOTE, so there this gives the people at that screen.
        """
        return [number for number, seat in enumerate(self.seats, 1) if seat.kind is SeatKind.PERSON]

    @property
    def reviewed_seats(self) -> list[int]:
        """Return the seats that a review is about: those of the people, or all of them if only computers play."""
        if people := self.people_seats:
            return people
        return list(range(1, len(self.seats) + 1))

    def name(self, seat: int) -> str:
        """Return the name of the player in a seat."""
        return self.seats[seat - 1].name

    def get(self, option: Option[ValueT]) -> ValueT | None:
        """Return the value of an option, or None if it is not set."""
        return cast("ValueT | None", dict(self.options).get(option.name))


@dataclass(frozen=True)
class Setup(PublicSetup[RulesT_co]):
    """A Setup is everything that decides a game except its moves. Creating one that is unplayable raises BadInput."""

    seed: int = field(kw_only=True)
    # Playing again carries a wallet on: if the first game began with $100 and won $20, this one begins with $120. This
    # field then holds ("wallet", 100), so that a later game can start afresh with $100 once the money has run out.
    # It is empty if nothing that was carried on differs from the first game.
    first_game_options: tuple[tuple[str, object], ...] = field(default=(), kw_only=True)

    # The remaining fields are the modes. They change what happens around a game, and no engine reads them.
    series: Series | None = field(default=None, kw_only=True)  # The game is one of a best-of series.
    is_daily: bool = field(default=False, kw_only=True)  # It is the day's game, which everybody gets the same.
    duel: str = field(default="", kw_only=True)  # This is the code of the rival's game in a duel, or else "".
    hosted: Hosted | None = field(default=None, kw_only=True)  # Guests play it from other machines.

    def __post_init__(self) -> None:
        # The check turns NumPy's integers into Python's. A frozen dataclass can set its own field only in this way.
        object.__setattr__(self, "seed", check_number("The seed", self.seed, low=0, high=MAX_SEED))
        self._check_names_differ()
        check_seats(self.declaration, len(self.seats), fewest=self.declaration.fewest_seats)
        if self.series:
            self._check_fit_for_series()

    def _check_names_differ(self) -> None:
        for name, times in Counter(seat.name for seat in self.seats).items():
            if times > 1:
                raise BadInput(f"Two players are called {quoted(name)}.")

    def _check_fit_for_series(self) -> None:
        if len(self.seats) < 2:
            raise BadInput("A match needs a rival. Seat one, or leave --best-of out.")
        # A side bet (--wallet) is a bet that seat 1 wins. In a series the players change seats after each game, to take
        # turns at going first, so the wallet would pass from one player to another. War is the exception: it has no
        # decisions, so nobody changes seats.
        if self.declaration.has_decisions and self.is_staked:
            raise BadInput("The side bet is on seat 1, and a match passes that round. Leave out --wallet or --best-of.")

    @property
    def carries_winnings(self) -> bool:
        """Tell whether this game began with a wallet that an earlier game had changed."""
        return len(self.first_game_options) > 0

    @property
    def is_staked(self) -> bool:
        """Tell whether the game is played with a wallet, whose money is won and lost from game to game."""
        return any(option.is_staked and self.get(option) for option in self.declaration.options)

    @property
    def is_one_off(self) -> bool:
        """Tell whether this is a daily game or a duel, after which no next game is offered."""
        return self.is_daily or bool(self.duel)

    @property
    def public(self) -> PublicSetup[RulesT_co]:
        """Return the setup without its seed, its modes and its secret options, such as a given deal."""
        secret_names = [option.name for option in self.declaration.options if option.secret]
        public_options = tuple((name, value) for name, value in self.options if name not in secret_names)
        return PublicSetup(self.rules, self.seats, public_options)


def check_seats(declaration: Declaration, seat_count: object, fewest: int) -> None:
    """Raise BadInput unless `seat_count` is a whole number from `fewest` to the most players that the game takes."""
    most = declaration.most_seats
    if most > fewest:
        check_number("The number of players", seat_count, low=fewest, high=most)
    elif as_int(seat_count) != fewest:
        raise BadInput(f"{declaration.title} takes {counted(fewest, 'player')}, not {quoted(seat_count)}.")
