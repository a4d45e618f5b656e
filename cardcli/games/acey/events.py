"""What happens in Acey Ducey and how it ends, as records and the API give it."""

from typing import Literal, TypedDict


class Whose(TypedDict, total=False):
    seat: int  # with several
    pot: int  # with an ante


class Ace(Whose):
    """It waits to be called low or high."""

    type: Literal["ace"]
    cards: list[str]
    wallet: int


class Deal(Whose):
    type: Literal["deal"]
    cards: list[str]
    ranks: list[int]
    wallet: int


class Hand(Whose):
    type: Literal["hand"]
    cards: list[str]
    bet: int
    won: int
    wallet: int


class Pass(Whose):
    type: Literal["pass"]
    cards: list[str]


class Leave(Whose):
    type: Literal["leave"]
    cards: list[str]


class Shuffle(TypedDict):
    type: Literal["shuffle"]


class Ante(TypedDict):
    type: Literal["ante"]
    paid: list[int]
    wallets: list[int]
    pot: int


class Split(TypedDict):
    """The pot, at the end."""

    type: Literal["split"]
    shares: list[int]
    wallets: list[int]


Event = Ace | Deal | Hand | Pass | Leave | Shuffle | Ante | Split


class Result(TypedDict, total=False):
    wallet: int  # alone
    wallets: list[int]  # with several
    winners: list[int]
    hands: int  # that all the seats played


def wallets_of(result: Result) -> list[int]:
    return result.get("wallets") or [result["wallet"]]
