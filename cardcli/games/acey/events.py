"""What happens in Acey Ducey and how it ends, as records and the API give it."""

from typing import Literal, TypedDict


class Deal(TypedDict):
    type: Literal["deal"]
    cards: list[str]
    ranks: list[int]
    wallet: int


class Hand(TypedDict):
    type: Literal["hand"]
    cards: list[str]
    bet: int
    won: int
    wallet: int


class Pass(TypedDict):
    type: Literal["pass"]
    cards: list[str]


class Leave(TypedDict):
    type: Literal["leave"]
    cards: list[str]


class Shuffle(TypedDict):
    type: Literal["shuffle"]


Event = Deal | Hand | Pass | Leave | Shuffle


class Result(TypedDict):
    wallet: int
    hands: int
