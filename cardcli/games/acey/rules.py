"""The keys of an Acey Ducey rule set."""

from dataclasses import dataclass

from cardcli.core import rules
from cardcli.core.rules import key
from cardcli.errors import BadInput
from cardcli.games.acey import DECLARED

_MANNER = (
    "ACEY DUCEY IS PLAYED IN THE FOLLOWING MANNER: THE DEALER (COMPUTER) DEALS TWO CARDS FACE UP YOU HAVE THE"
    " OPTION TO BET OR NOT BET DEPENDING ON WHETHER OR NOT YOU FEEL THE NEXT CARD WILL HAVE A VALUE BETWEEN"
    " THE FIRST TWO. IF YOU DO NOT WANT TO BET, INPUT A 0 (ZERO)."
)
_ACES = {
    "high": "ACES ARE HIGH, AND A WIN PAYS EVEN MONEY.",
    "choose": (
        "A WIN PAYS EVEN MONEY. IF YOUR FIRST CARD IS AN ACE, YOU CALL IT LOW OR HIGH BEFORE THE SECOND SHOWS."
        " A SECOND ACE IS HIGH, AND A THIRD CARD THAT IS AN ACE EQUALS EITHER."
    ),
}
_DECKS = {
    "distinct": "THE THREE CARDS ARE ALWAYS OF DIFFERENT RANKS.",
    "independent": "THE FIRST TWO CARDS DIFFER IN RANK; THE THIRD MAY BE ANY OF THE 13.",
    "standard": "THE CARDS COME FROM ONE DECK OF 52, RESHUFFLED WHEN FEWER THAN 3 ARE LEFT.",
}


@dataclass(frozen=True)
class Rules(rules.Rules):
    declared = DECLARED

    deck: str = key("Three different ranks, a third card of any rank, or 52 real cards.", *_DECKS)
    zero: str = key("What a bet of 0 does: it ends the game, or passes the hand.", "ends", "passes")
    post: int = key("Bets lost when the third card equals a shown one.", numbers=range(1, 11))
    ante: int = key(
        "What each seat pays into an empty pot. With 0, bets are against the bank.", numbers=range(1001), absent=0
    )
    ace: str = key("An ace that is dealt first is high, or the player's choice.", "high", "choose", absent="high")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.ace == "choose" and self.deck != "standard":
            raise BadInput(f'ace = "choose" needs deck = "standard", not "{self.deck}".')

    @property
    def fewest_seats(self) -> int:
        return 2 if self.ante else 1

    @property
    def least_bet(self) -> int:
        """The smallest bet that keeps the game going."""
        return 1 if self.zero == "ends" else 0

    def explain(self) -> list[str]:
        zero = "A BET OF 0 ENDS THE GAME." if self.zero == "ends" else "A BET OF 0 PASSES THE HAND."
        details = [_ACES[self.ace], _DECKS[self.deck], zero]
        if self.deck != "distinct":
            loss = "THE BET" if self.post == 1 else f"{self.post} TIMES THE BET, UP TO THE WHOLE WALLET"
            details.append(f"A THIRD CARD EQUAL TO A SHOWN ONE LOSES {loss}.")
        pot = (
            f"EVERY PLAYER PAYS {self.ante} INTO THE POT AT THE START, AND WHENEVER IT IS EMPTY. A BET IS AT MOST THE"
            " POT: WINS COME OUT OF IT, AND LOSSES GO IN. WHOEVER LEAVES OR IS BROKE IS OUT. THOSE WHO ARE IN AT THE"
            " END SHARE THE POT, AND THE RICHEST WINS."
        )
        return [_MANNER, " ".join(details), *[pot] * bool(self.ante)]
