"""This module defines the kinds of option that a game can declare, such as a wallet or a number of turns.

The command line, the API, `config.toml` and a record's header all follow from the declared options. An option that is
left out has the value None, and appears in no setup and no record. So a game can gain an option and still open its old
records.
"""

import operator
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, SupportsIndex, TypeVar

from cardcli.drawing.words import quoted
from cardcli.errors import BadInput
from cardcli.limits import MAX_WALLET

ValueT_co = TypeVar("ValueT_co", covariant=True)

# Playing again can carry a wallet far past the most that a person may start with, but no betting reaches this.
_MAX_CARRIED_WALLET = 10**4200


def as_int(value: object) -> int | None:
    """Return a whole number of any type, such as NumPy's, as an int. Return None for anything else, bools included."""
    if type(value) is int:  # This is the usual case, and the test against a protocol below is slow.
        return value
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        return None
    try:
        return operator.index(value)
    except TypeError:  # A NumPy array has the method for this, and yet refuses.
        return None


def check_number(what: str, value: object, low: int, high: int) -> int:
    """Return the value as an int, or raise BadInput if it is not a whole number from `low` to `high`.

    `what` names the value at the start of the message, as in "The seed".
    """
    number = as_int(value)
    if number is None or not low <= number <= high:
        raise BadInput(f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(value)}.")
    return number


class Option(ABC, Generic[ValueT_co]):
    """An Option is a setting of one game that is not part of its rules. It describes the setting and holds no value.

    Unless it is a `Number` or a `Flag`, the command line takes its value as text, or as a file that holds the text.
    """

    metavar = "TEXT|FILE"  # This stands for the value in `--help`.
    secret = False  # A secret option, such as a given deal, tells what is to come, so no view gets it.
    is_staked = False  # This is true of a wallet, whose money is won and lost from game to game.

    def __init__(self, name: str, help: str, field: str | None = None) -> None:
        """Declare an option. `field` is its key in a record's header, if that differs from its name."""
        self.name = name
        self.help = help
        self.flag = "--" + name.replace("_", "-")
        self.field = field or name

    @abstractmethod
    def read(self, value: object) -> ValueT_co | None:
        """Return the option's value for what a person or a program gave, or raise BadInput.

        Return None if what was given means the same as leaving the option out.
        """

    def from_json(self, value: object) -> ValueT_co | None:
        """Return the option's value for what a record holds, or raise BadInput."""
        return self.read(value)

    def to_json(self, value: object) -> object:
        """Return the option's value as a record holds it."""
        return value

    def default(self, unattended: bool) -> ValueT_co | None:
        """Return the value to use when none is given. A game is `unattended` if only computers play it."""
        return None

    def allows_seats(self, seats: int) -> bool:
        """Tell whether the option makes sense in a game with this many seats."""
        return True

    def fewest_seats(self, value: object) -> int:
        """Return how many seats a game needs when the option has this value."""
        return 1

    def carried_over(self, result: Mapping[str, object]) -> object:
        """Return the value that a game with this result hands on to the next game.

        None means that the next game begins with the value that the first game had.
        """
        return None


class Flag(Option[bool]):
    """A Flag is an option that is either switched on or left out."""

    def read(self, value: object) -> bool | None:
        """Return True for true and None for false, or raise BadInput for anything else."""
        if not isinstance(value, bool):
            raise BadInput(f"{self.name} must be true or false, not {quoted(value)}.")
        if value:
            return True
        return None


class Scorepad(Flag):
    """A Scorepad is a flag such as --real-dice: people roll real dice and type the faces, and cardcli keeps score.

    An undo then only corrects a typing slip, so it does not count as assistance.
    """

    def __init__(self, name: str, help: str, about: str) -> None:
        """Declare the flag. `about` describes it in a few words, for the menu."""
        super().__init__(name, help)
        self.title = name.replace("_", " ")
        self.about = about


class Number(Option[int]):
    """A Number is an option whose value is a whole number from 1 to `maximum`."""

    metavar = "N"
    in_config = False  # If this is true, `config.toml` may give a default for the option.

    def __init__(
        self,
        name: str,
        help: str,
        maximum: int,
        *,
        field: str | None = None,
        usual: int | None = None,
        unattended: int | None = None,
        simulate_help: str | None = None,
        maximum_in_simulation: int | None = None,
        menu_lengths: tuple[int, ...] = (),
    ) -> None:
        """Declare the number.

        - `usual` is its default.
        - `unattended` is its default when there is no person to end the game, if that differs.
        - `simulate_help` is its help in `cardcli simulate`, which takes only the numbers that have such help.
        - `maximum_in_simulation` is its limit in a simulation, if that differs from `maximum`.
        - `menu_lengths` are the values that the menu offers, if the number shortens a game.
        """
        super().__init__(name, help, field)
        self.maximum = maximum
        self.simulate_help = simulate_help
        self.maximum_in_simulation = maximum_in_simulation or maximum
        self.menu_lengths = menu_lengths
        self._usual_default = usual
        self._unattended_default = unattended or usual

    @property
    def subject(self) -> str:
        """Return the words that name the option at the start of a sentence."""
        return f"The number of {self.name}"

    def read(self, value: object) -> int:
        """Return the value as an int, or raise BadInput if it is not a whole number within the limits."""
        return check_number(self.subject, value, low=1, high=self.maximum)

    def default(self, unattended: bool) -> int | None:
        """Return the value to use when none is given. A game is `unattended` if only computers play it."""
        if unattended:
            return self._unattended_default
        return self._usual_default


class Wallet(Number):
    """A Wallet is the option for how many dollars a player starts with."""

    subject = "The wallet"
    in_config = True

    def __init__(self, help: str, usual: int | None = None, simulate_help: str | None = None) -> None:
        super().__init__("wallet", help, maximum=MAX_WALLET, usual=usual, simulate_help=simulate_help)

    def from_json(self, value: object) -> int:
        """Return the wallet that a record holds, or raise BadInput. Winnings may have taken it past `maximum`."""
        if type(value) is not int or not 0 < value < _MAX_CARRIED_WALLET:
            raise BadInput(f"No game can begin with a wallet of {quoted(value)}.")
        return value


class _SideBet(Wallet):
    """A _SideBet is the wallet for betting that seat 1 wins, in a game that otherwise has no money in it."""

    is_staked = True

    def allows_seats(self, seats: int) -> bool:
        """Tell whether there is an opponent to bet against."""
        return seats > 1

    def carried_over(self, result: Mapping[str, object]) -> object:
        """Hand the wallet on to the next game, unless it is empty."""
        return result.get("wallet") or None


SIDE_BET = _SideBet("Dollars to bet with. Without it, no betting.")
COACH = Flag("coach", "Show the chances, and what each move cost. It counts as assisted.")
