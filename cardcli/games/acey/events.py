"""This module defines the events of Acey Ducey and its result, as records and the API give them."""

from typing import Literal, TypedDict


class SeatAndPot(TypedDict, total=False):
    """A SeatAndPot holds the keys that every event of one player's hand may have."""

    seat: int  # This is present if there are several seats.
    pot: int  # This is present if the rules have an ante.


class Ace(SeatAndPot):
    """An Ace event says that the first card is an ace, which waits for the player to call it low or high."""

    type: Literal["ace"]
    cards: list[str]
    wallet: int


class Deal(SeatAndPot):
    """A Deal event says that two cards are face up, and that a bet is due."""

    type: Literal["deal"]
    cards: list[str]
    ranks: list[int]  # An ace that was called low has rank 1.
    wallet: int


class Hand(SeatAndPot):
    """A Hand event says that the player has bet, and that the third card has settled the bet."""

    type: Literal["hand"]
    cards: list[str]
    bet: int
    won: int  # A loss is negative.
    wallet: int


class Pass(SeatAndPot):
    """A Pass event says that the player let the hand go by without a bet."""

    type: Literal["pass"]
    cards: list[str]


class Leave(SeatAndPot):
    """A Leave event says that the player left the game."""

    type: Literal["leave"]
    cards: list[str]


class Shuffle(TypedDict):
    """A Shuffle event says that all 52 cards of the standard deck were shuffled."""

    type: Literal["shuffle"]


class Ante(TypedDict):
    """An Ante event says what each seat paid into the empty pot."""

    type: Literal["ante"]
    paid: list[int]
    wallets: list[int]
    pot: int


class Split(TypedDict):
    """A Split event says how the pot was shared out at the end of the game."""

    type: Literal["split"]
    shares: list[int]
    wallets: list[int]


Event = Ace | Deal | Hand | Pass | Leave | Shuffle | Ante | Split


class Result(TypedDict, total=False):
    """A Result says how a game ended. A game for one has `wallet`, and any other has `wallets` and `winners`."""

    wallet: int
    wallets: list[int]
    winners: list[int]
    hands: int  # This counts the hands of all the seats together.


def wallets_of(result: Result) -> list[int]:
    """Return the final wallet of every seat, whether there is one seat or several."""
    if "wallets" in result:
        return result["wallets"]
    return [result["wallet"]]
