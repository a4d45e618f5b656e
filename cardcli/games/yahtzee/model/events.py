"""This module gives the shapes of Yahtzee's events and of its result, as records and the API hold them.

Seats, and the positions of dice, are counted from 1.

`table_turns_left` counts the turns of all the players together. With real dice, people roll dice of their own and
type the faces.
"""

from typing import Literal, NotRequired, TypedDict

from cardcli.core.betting import StakeEvent


class Roll(TypedDict):
    """A Roll tells that dice have fallen, be they dealt from the seed or real."""

    type: Literal["roll"]
    seat: int
    dice: list[int]
    rolled: list[int]  # These are the positions of the dice that have just fallen.
    rolls_left: int
    locked: list[int]  # These are the positions that may not be rerolled.
    table_turns_left: int
    pays: dict[str, int]
    banked: NotRequired[int]  # This is present only if the rules bank rolls.
    round: NotRequired[int]  # This is the number of the seat's turn. It is present once the seating has been changed.


class Turn(TypedDict):
    """A Turn tells that a player with real dice is to begin a turn."""

    type: Literal["turn"]
    seat: int
    table_turns_left: int
    round: NotRequired[int]  # This is as in a Roll.


class Keep(TypedDict):
    """A Keep tells which faces a player with real dice keeps for a reroll."""

    type: Literal["keep"]
    seat: int
    kept: list[int]


class Score(TypedDict):
    """A Score tells that a player has filled a box."""

    type: Literal["score"]
    seat: int
    dice: list[int]
    box: str
    points: int
    bonus: int  # This and `extra_bonus` are what this one move earned.
    extra_bonus: int
    total: int
    wins: NotRequired[bool]  # This is present only if the dice came on the first roll, and so won the game at once.


class Skip(TypedDict):
    """A Skip tells that a player has given up the dice without filling a box."""

    type: Literal["skip"]
    seat: int
    dice: list[int]


class PassedOver(TypedDict):
    """A PassedOver tells that a player gets no turn, because their card is full."""

    type: Literal["passed-over"]
    seat: int


class Fix(TypedDict):
    """A Fix tells that an entry on a card was corrected, and perhaps moved to another box."""

    type: Literal["fix"]
    seat: int
    old_box: str
    old_points: int
    box: str
    points: int
    bonus: int  # This and `extra_bonus` are what the card gained by the fix, and are negative for a loss.
    extra_bonus: int
    total: int


class Join(TypedDict):
    """A Join tells that a player has taken a new seat, or has come back to their own."""

    type: Literal["join"]
    seat: int
    name: str


class Leave(TypedDict):
    """A Leave tells that a player has left the game."""

    type: Literal["leave"]
    seat: int


class Rename(TypedDict):
    """A Rename tells that a player goes by another name."""

    type: Literal["rename"]
    seat: int
    old_name: str
    name: str


class Order(TypedDict):
    """An Order tells in which order the seats play from now on."""

    type: Literal["order"]
    seats: list[int]


class Called(TypedDict):
    """A Called tells that a player takes the next turn, whatever the order."""

    type: Literal["called"]
    seat: int


Event = Roll | Turn | Keep | Score | Skip | PassedOver | StakeEvent | Fix | Join | Leave | Rename | Order | Called


class Result(TypedDict):
    """A Result tells how a game ended."""

    totals: list[int]
    winners: list[int]  # A tie has several winners.
    wallet: NotRequired[int]  # This is present only in a game with a wallet.
    left: NotRequired[list[int]]  # These seats left the game, and so can't win. It is present only if any did.
    served: NotRequired[bool]  # This is present only if a first roll won the game at once, whatever the totals.
