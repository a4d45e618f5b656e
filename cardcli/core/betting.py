"""This module handles money: it reads and checks bets, and runs the side bet that a game may have on seat 1.

A wallet is the whole number of dollars that a player has.
"""

import re
from typing import Literal, NamedTuple, TypedDict

from cardcli.errors import IllegalMove, MalformedMove

BET_QUESTION = "WHAT IS YOUR BET?"
WON = "YOU WIN!!!"
LOST = "SORRY, YOU LOSE."
BROKE = "SORRY FRIEND, YOU ARE BROKE."

_BET_PATTERN = re.compile(
    r"(?:bet\s*)?"
    r"(?P<prefix>[+-]?\$?|\$[+-])\s*"  # A sign may come before or after the dollar sign.
    r"(?P<amount>[0-9]+|[0-9]{1,3}(?:,[0-9]{3})+)"  # Commas may group the digits in threes.
)
_ALL_IN_PATTERN = re.compile(r"(?:bet\s+)?all(?:[\s-]*in)?")

# No wallet has this many digits, and `int` refuses a number that has a few hundred more.
_MAX_DIGITS = 4000


def describe_wallet(wallet: int) -> str:
    """Return the sentence that tells a player how much money they have."""
    return f"YOU NOW HAVE {wallet} DOLLARS."


def read_bet(text: str, wallet: int) -> int:
    """Return the amount of a bet that is written as `bet 25`, `25`, `$25`, `+25` or `1,000`.

    Raise IllegalMove if the text is not a bet, or if the bet is negative or more than the wallet holds.
    """
    match = _BET_PATTERN.fullmatch(text.strip().lower())
    if not match:
        raise MalformedMove("YOU DID NOT ENTER AN INTEGER.")
    digits = match["amount"].replace(",", "").lstrip("0")
    if not digits:
        return 0
    if "-" in match["prefix"]:
        raise IllegalMove("PLEASE BET A NON-NEGATIVE AMOUNT.")
    if len(digits) > _MAX_DIGITS or int(digits) > wallet:
        raise IllegalMove(f"SORRY MY FRIEND, BUT YOU BET TOO MUCH.\nYOU HAVE ONLY {wallet} DOLLARS TO BET")
    return int(digits)


def canonical_bet(text: str, wallet: int, most: int | None = None) -> str:
    """Return a typed bet as a move in its canonical spelling, such as "bet 25".

    `all` bets the whole wallet, or `most` if the rules set such a limit.
    """
    if not _ALL_IN_PATTERN.fullmatch(text.strip().lower()):
        return f"bet {read_bet(text, wallet)}"
    if most is None:
        return f"bet {wallet}"
    return f"bet {most}"


def bet_a_tenth(wallet: int) -> str:
    """Return the move that bets a tenth of the wallet, and at least a dollar."""
    return f"bet {max(1, wallet // 10)}"


def least_and_greatest_bets(wallet: int, least: int = 0) -> list[str]:
    """Return the moves that bet the least and the whole wallet, or one move if those are the same."""
    return [f"bet {amount}" for amount in sorted({least, wallet})]


class WalletEvent(TypedDict):
    """A WalletEvent says that the side bet is due, and how much there is to bet with."""

    type: Literal["wallet"]
    wallet: int


class BetEvent(TypedDict):
    """A BetEvent says that the side bet has been placed."""

    type: Literal["bet"]
    bet: int


StakeEvent = WalletEvent | BetEvent


class Stake(NamedTuple):
    """A Stake is the state of the side bet, which pays even money if seat 1 wins."""

    wallet: int | None  # This is the wallet before the game, or None if the game has no side bet.
    bet: int | None = None  # This is None until the bet has been placed.

    @property
    def wallet_if_bet_due(self) -> int | None:
        """Return the wallet while the game is waiting for the bet, and otherwise None."""
        if self.bet is None:
            return self.wallet
        return None

    def wallet_event(self) -> WalletEvent:
        """Return the event that opens the betting."""
        return {"type": "wallet", "wallet": self.wallet or 0}

    def place(self, move: str) -> tuple["Stake", BetEvent]:
        """Return the stake with this bet placed, and the event for it. Raise IllegalMove if the bet is refused."""
        bet = read_bet(move, self.wallet or 0)
        return Stake(self.wallet, bet), {"type": "bet", "bet": bet}

    def final_wallet(self, winners: list[int]) -> int | None:
        """Return the wallet after a game that these seats won, or None if there was no side bet.

        The bet comes back unchanged if seat 1 shares first place, or if nobody wins.
        """
        if self.wallet is None:
            return None
        bet = self.bet or 0
        if winners == [1]:
            return self.wallet + bet
        if not winners or 1 in winners:
            return self.wallet
        return self.wallet - bet


def describe_stake_event(event: StakeEvent) -> list[str]:
    """Describe an event of the side bet."""
    if event["type"] == "wallet":
        return [describe_wallet(event["wallet"])]
    if event["bet"]:
        return [f"YOU BET {event['bet']} DOLLARS."]
    return ["YOU PLAY FOR NOTHING."]


def describe_settlement(before: int | None, after: int | None) -> list[str]:
    """Say how the side bet went, given the wallet before and after the game. With no wallet, say nothing."""
    if before is None or after is None:
        return []
    if after > before:
        outcome = WON
    elif after < before:
        outcome = LOST
    else:
        outcome = "NO MONEY CHANGES HANDS."
    balance = describe_wallet(after) if after else BROKE
    return [f"{outcome} {balance}"]
