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


class Turn(TypedDict):
    """A Turn tells that a player with real dice is to begin a turn."""

    type: Literal["turn"]
    seat: int
    table_turns_left: int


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


class Skip(TypedDict):
    """A Skip tells that a player has given up the dice without filling a box."""

    type: Literal["skip"]
    seat: int
    dice: list[int]


class PassedOver(TypedDict):
    """A PassedOver tells that a player gets no turn, because their card is full."""

    type: Literal["passed-over"]
    seat: int


Event = Roll | Turn | Keep | Score | Skip | PassedOver | StakeEvent


class Result(TypedDict):
    """A Result tells how a game ended."""

    totals: list[int]
    winners: list[int]  # A tie has several winners.
    wallet: NotRequired[int]  # This is present only in a game with a wallet.
