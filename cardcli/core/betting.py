"""Money: reading and checking a bet, and a side bet on seat 1."""

import re
from typing import Literal, NamedTuple, TypedDict

from cardcli.errors import IllegalMove, MalformedMove

BET_QUESTION = "WHAT IS YOUR BET?"
WON = "YOU WIN!!!"
LOST = "SORRY, YOU LOSE."
BROKE = "SORRY FRIEND, YOU ARE BROKE."

_AMOUNT = re.compile(r"(?:bet\s*)?(?:([+-]?)\$?|\$([+-]))\s*([0-9]+|[0-9]{1,3}(?:,[0-9]{3})+)")
_MAX_DIGITS = 4000  # more than any wallet, and fewer than `int` refuses


def holding(wallet: int) -> str:
    return f"YOU NOW HAVE {wallet} DOLLARS."


def read_bet(text: str, wallet: int) -> int:
    """The amount in `bet 25`, `25`, `$25`, `+25` or `1,000`, if the wallet can cover it."""
    match = _AMOUNT.fullmatch(text.strip().lower())
    if not match:
        raise MalformedMove("YOU DID NOT ENTER AN INTEGER.")
    digits = match[3].replace(",", "").lstrip("0")
    if digits and "-" in (match[1], match[2]):
        raise IllegalMove("PLEASE BET A NON-NEGATIVE AMOUNT.")
    if len(digits) > _MAX_DIGITS or int(digits or 0) > wallet:
        raise IllegalMove(f"SORRY MY FRIEND, BUT YOU BET TOO MUCH.\nYOU HAVE ONLY {wallet} DOLLARS TO BET")
    return int(digits or 0)


def spell_bet(text: str, wallet: int) -> str:
    return f"bet {read_bet(text, wallet)}"


def bet_a_tenth(wallet: int) -> str:
    return f"bet {max(1, wallet // 10)}"


def least_and_greatest_bets(wallet: int, least: int = 0) -> list[str]:
    return [f"bet {amount}" for amount in sorted({least, wallet})]


class Offer(TypedDict):
    type: Literal["wallet"]
    wallet: int


class Bet(TypedDict):
    type: Literal["bet"]
    bet: int


StakeEvent = Offer | Bet


class Stake(NamedTuple):
    """A wallet, if the game has one, and the even-money bet on seat 1 once it is placed."""

    wallet: int | None
    bet: int | None = None

    @property
    def due(self) -> int | None:
        """The wallet, while the game still waits for the bet."""
        return self.wallet if self.bet is None else None

    def offer(self) -> Offer:
        return {"type": "wallet", "wallet": self.wallet or 0}

    def place(self, move: str) -> tuple["Stake", Bet]:
        bet = read_bet(move, self.wallet or 0)
        return Stake(self.wallet, bet), {"type": "bet", "bet": bet}

    def settled(self, winners: list[int]) -> int | None:
        """The wallet at the end. The bet comes back when seat 1 shares first place or nobody wins."""
        if self.wallet is None:
            return None
        gain = 1 if winners == [1] else 0 if not winners or 1 in winners else -1
        return self.wallet + gain * (self.bet or 0)


def tell_stake(event: StakeEvent) -> list[str]:
    if event["type"] == "wallet":
        return [holding(event["wallet"])]
    return [f"YOU BET {event['bet']} DOLLARS." if event["bet"] else "YOU PLAY FOR NOTHING."]


def tell_settlement(before: int | None, after: int | None) -> list[str]:
    if before is None or after is None:
        return []
    outcome = WON if after > before else LOST if after < before else "NO MONEY CHANGES HANDS."
    return [f"{outcome} {holding(after) if after else BROKE}"]
