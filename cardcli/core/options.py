"""The kinds of option that a game can declare.

The command line, the API, `config.toml` and a record's header all follow from the declaration. An option that
is left out is None, and is in no setup and no record, so a game can gain one and still open its old records.
"""

import operator
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, SupportsIndex, TypeVar

from cardcli.drawing.words import quoted
from cardcli.errors import BadInput
from cardcli.limits import MAX_WALLET

Value = TypeVar("Value", covariant=True)

_MAX_CARRIED = 10**4200  # playing again may carry a wallet far past what a person may give, but no bet reaches this


def whole(value: object) -> int | None:
    """An int for any whole number, such as NumPy's. A bool is none."""
    if type(value) is int:
        return value
    try:
        return operator.index(value) if isinstance(value, SupportsIndex) and not isinstance(value, bool) else None
    except TypeError:  # an array
        return None


def check_number(what: str, value: object, low: int, high: int) -> int:
    if (number := whole(value)) is None or not low <= number <= high:
        raise BadInput(f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(value)}.")
    return number


class Option(ABC, Generic[Value]):
    """Unless it is a `Number` or a `Flag`, the command line takes it as text, or as a file that holds the text."""

    metavar = "TEXT|FILE"
    secret = False  # it tells what is to come, so no view gets it
    is_staked = False  # it is won and lost from game to game

    def __init__(self, name: str, help: str, field: str | None = None) -> None:
        self.name, self.help = name, help
        self.flag = "--" + name.replace("_", "-")
        self.field = field or name  # in a record's header

    @abstractmethod
    def given(self, value: object) -> Value | None:
        """The value for what a person or a program gave, or None if that is as good as nothing. Raises BadInput."""

    def from_json(self, value: object) -> Value | None:
        """The value for what a record holds. Raises BadInput."""
        return self.given(value)

    def to_json(self, value: object) -> object:
        return value

    def default(self, unattended: bool) -> Value | None:
        """`unattended`: only computers are playing."""
        return None

    def suits(self, seats: int) -> bool:
        return True

    def fewest_seats(self, value: object) -> int:
        return 1

    def carried(self, result: Mapping[str, object]) -> object:
        """What a game with this result hands on to the next. With None, that begins as the first game did."""
        return None


class Flag(Option[bool]):
    def given(self, value: object) -> bool | None:
        if not isinstance(value, bool):
            raise BadInput(f"{self.name} must be true or false, not {quoted(value)}.")
        return value or None


class Scorepad(Flag):
    """People play with real pieces, and type what falls. An undo then mends a slip, and is no help."""

    def __init__(self, name: str, help: str, about: str) -> None:
        super().__init__(name, help)
        self.title, self.about = name.replace("_", " "), about  # a few words, for the menu


class Number(Option[int]):
    """A count, from 1 to `most`."""

    metavar = "N"
    in_config = False  # whether `config.toml` may give a default

    def __init__(
        self,
        name: str,
        help: str,
        most: int,
        *,
        field: str | None = None,
        usual: int | None = None,
        unattended: int | None = None,  # the default when there is no person to end the game
        simulated: str | None = None,  # its help in `cardcli simulate`, if that takes it
        most_simulated: int | None = None,
        lengths: tuple[int, ...] = (),  # that the menu offers, if this shortens a game
    ) -> None:
        super().__init__(name, help, field)
        self.lengths = lengths
        self.most, self.simulated, self.most_simulated = most, simulated, most_simulated or most
        self._usual, self._unattended = usual, unattended or usual

    @property
    def what(self) -> str:
        return f"The number of {self.name}"

    def given(self, value: object) -> int:
        return check_number(self.what, value, 1, self.most)

    def default(self, unattended: bool) -> int | None:
        return self._unattended if unattended else self._usual


class Wallet(Number):
    what = "The wallet"
    in_config = True

    def __init__(self, help: str, usual: int | None = None, simulated: str | None = None) -> None:
        super().__init__("wallet", help, MAX_WALLET, usual=usual, simulated=simulated)

    def from_json(self, value: object) -> int:
        if type(value) is not int or not 0 < value < _MAX_CARRIED:
            raise BadInput(f"No game can begin with a wallet of {quoted(value)}.")
        return value


class _SideBet(Wallet):
    """It needs an opponent to bet against, and is carried from game to game while it lasts."""

    is_staked = True

    def suits(self, seats: int) -> bool:
        return seats > 1

    def carried(self, result: Mapping[str, object]) -> object:
        return result.get("wallet") or None


SIDE_BET = _SideBet("Dollars to bet with. Without it, no betting.")
COACH = Flag("coach", "Show the chances, and what each move cost. It counts as assisted.")
