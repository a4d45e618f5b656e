"""What happens in Yahtzee and how it ends, as records and the API give it."""

from typing import Literal, NotRequired, TypedDict

from cardcli.core.betting import StakeEvent


class Roll(TypedDict):
    type: Literal["roll"]
    seat: int
    dice: list[int]
    rolled: list[int]
    rolls_left: int
    locked: list[int]
    table_turns_left: int
    pays: dict[str, int]
    banked: NotRequired[int]


class Turn(TypedDict):
    type: Literal["turn"]
    seat: int
    table_turns_left: int


class Keep(TypedDict):
    type: Literal["keep"]
    seat: int
    kept: list[int]


class Score(TypedDict):
    type: Literal["score"]
    seat: int
    dice: list[int]
    box: str
    points: int
    bonus: int
    extra_bonus: int
    total: int


class Skip(TypedDict):
    type: Literal["skip"]
    seat: int
    dice: list[int]


class PassedOver(TypedDict):
    type: Literal["passed-over"]
    seat: int


Event = Roll | Turn | Keep | Score | Skip | PassedOver | StakeEvent


class Result(TypedDict):
    totals: list[int]
    winners: list[int]
    wallet: NotRequired[int]
