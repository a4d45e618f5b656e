"""This module defines the events of War and its result, as records and the API give them."""

from typing import Literal, NotRequired, TypedDict

from cardcli.core.betting import StakeEvent

# A game is a cycle when an earlier position comes round again, so that it could never end.
Outcome = Literal["win", "draw", "cycle"]


class Deal(TypedDict):
    """A Deal event says how many cards each seat begins with."""

    type: Literal["deal"]
    piles: list[int]
    aside: NotRequired[int]  # This counts the cards that are left over, if the deck doesn't divide evenly.


class Round(TypedDict):
    """A Round event says which cards were laid in one round, with any wars in it, and who took them."""

    type: Literal["round"]
    round: int
    laid: list[list[str | None]]  # These are the cards of each seat, with None for a card that lies face down.
    wars: int
    short: bool  # This is true if a seat had too few cards for a war.
    too_few: NotRequired[list[int]]  # These seats had too few cards. A game with two seats leaves this out.
    winner: int | None  # This is None if the round ends the game in a draw.
    pot: int  # This counts the cards that the winner took.
    piles: list[int]  # These are the sizes of the piles after the round.


Event = Deal | Round | StakeEvent


class Result(TypedDict):
    """A Result says how a game ended."""

    outcome: Outcome
    winner: int | None
    rounds: int | None  # This is None for a cycle.
    piles: NotRequired[list[int]]  # This is present if there is a limit of rounds, or more than two seats.
    wallet: NotRequired[int]  # This is present if there was a side bet.
