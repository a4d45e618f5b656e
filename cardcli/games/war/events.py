"""What happens in War and how it ends, as records and the API give it."""

from typing import Literal, NotRequired, TypedDict

from cardcli.core.betting import StakeEvent

Outcome = Literal["win", "draw", "cycle"]


class Deal(TypedDict):
    type: Literal["deal"]
    piles: list[int]
    aside: NotRequired[int]  # cards that are left over, if any


class Round(TypedDict):
    type: Literal["round"]
    round: int
    laid: list[list[str | None]]  # by seat, and None where a card lies face down
    wars: int
    short: bool
    too_few: NotRequired[list[int]]  # the seats that ran short, where there are more than two
    winner: int | None
    pot: int
    piles: list[int]


Event = Deal | Round | StakeEvent


class Result(TypedDict):
    outcome: Outcome
    winner: int | None
    rounds: int | None
    piles: NotRequired[list[int]]  # with a limit of rounds, or more than two seats
    wallet: NotRequired[int]
