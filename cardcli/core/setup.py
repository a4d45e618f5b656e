"""Everything but the moves that decides a game."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Generic, TypeVar, cast

from cardcli.core import names
from cardcli.core.declaration import Declaration
from cardcli.core.hosted import Hosted
from cardcli.core.options import Option, Scorepad, check_number, whole
from cardcli.core.rules import Rules
from cardcli.core.series import Series
from cardcli.drawing.words import count, quoted
from cardcli.errors import BadInput
from cardcli.limits import MAX_SEED

R_co = TypeVar("R_co", bound=Rules, covariant=True)
Value = TypeVar("Value")


class SeatKind(Enum):
    """Where a seat's moves come from."""

    PERSON = auto()
    COMPUTER = auto()
    RECORDED = auto()
    REMOTE = auto()  # a person, as any screen but their own has them


@dataclass(frozen=True)
class Seat:
    name: str
    kind: SeatKind = SeatKind.PERSON
    strategy: str = ""  # a computer's

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", names.normal(self.name))


def seat_for(name: str, strategy: str | None) -> Seat:
    """A computer's seat, or with no strategy a person's."""
    return Seat(name) if strategy is None else Seat(name, SeatKind.COMPUTER, strategy)


@dataclass(frozen=True)
class PublicSetup(Generic[R_co]):
    """The part of a setup that tells nothing of what is to come. It is all that a view gets."""

    rules: R_co
    seats: tuple[Seat, ...]
    options: tuple[tuple[str, object], ...] = ()  # by name, those that are set; pairs, so that a state has a hash

    @property
    def declared(self) -> Declaration:
        return self.rules.declared

    @property
    def scorepad(self) -> Scorepad | None:
        """The option by which people play with real pieces, if they do."""
        option = self.declared.scorepad
        return option if option and self.get(option) else None

    @property
    def people(self) -> list[int]:
        return [seat for seat, who in enumerate(self.seats, 1) if who.kind is SeatKind.PERSON]

    @property
    def reviewed(self) -> list[int]:
        """The people's seats, or all if there are none."""
        return self.people or list(range(1, len(self.seats) + 1))

    def name(self, seat: int) -> str:
        return self.seats[seat - 1].name

    def get(self, option: Option[Value]) -> Value | None:
        return cast("Value | None", dict(self.options).get(option.name))


@dataclass(frozen=True)
class Setup(PublicSetup[R_co]):
    seed: int = field(kw_only=True)
    # Of the options carried on from an earlier game, what the sitting's first game had.
    began_with: tuple[tuple[str, object], ...] = field(default=(), kw_only=True)
    # The occasion, which changes nothing in the game itself.
    series: Series | None = field(default=None, kw_only=True)
    is_daily: bool = field(default=False, kw_only=True)
    duel: str = field(default="", kw_only=True)  # the code of the rival's game
    hosted: Hosted | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        object.__setattr__(self, "seed", check_number("The seed", self.seed, 0, MAX_SEED))
        for name, seats in Counter(seat.name for seat in self.seats).items():
            if seats > 1:
                raise BadInput(f"Two players are called {quoted(name)}.")
        check_seats(self.declared, len(self.seats), self.declared.seats[0])
        if self.series and len(self.seats) < 2:
            raise BadInput("A match needs a rival. Seat one, or leave --best-of out.")
        if self.series and self.declared.has_decisions and self.is_staked:
            raise BadInput("The side bet is on seat 1, and a match passes that round. Leave out --wallet or --best-of.")

    @property
    def is_staked(self) -> bool:
        return any(option.is_staked and self.get(option) for option in self.declared.options)

    @property
    def is_one_off(self) -> bool:
        """Whether no game follows it."""
        return self.is_daily or bool(self.duel)

    @property
    def public(self) -> PublicSetup[R_co]:
        secrets = [option.name for option in self.declared.options if option.secret]
        return PublicSetup(self.rules, self.seats, tuple(each for each in self.options if each[0] not in secrets))


def check_seats(declared: Declaration, seats: object, fewest: int) -> None:
    if declared.seats[-1] > fewest:
        check_number("The number of players", seats, fewest, declared.seats[-1])
    elif whole(seats) != fewest:
        raise BadInput(f"{declared.title} takes {count(fewest, 'player')}, not {quoted(seats)}.")
