"""The keys of an Acey Ducey rule set."""

from dataclasses import dataclass

from cardcli.core import rules
from cardcli.core.rules import key
from cardcli.games.acey import DECLARED

_MANNER = (
    "ACEY DUCEY IS PLAYED IN THE FOLLOWING MANNER: THE DEALER (COMPUTER) DEALS TWO CARDS FACE UP YOU HAVE THE"
    " OPTION TO BET OR NOT BET DEPENDING ON WHETHER OR NOT YOU FEEL THE NEXT CARD WILL HAVE A VALUE BETWEEN"
    " THE FIRST TWO. IF YOU DO NOT WANT TO BET, INPUT A 0 (ZERO)."
)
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

    @property
    def least_bet(self) -> int:
        """The smallest bet that keeps the game going."""
        return 1 if self.zero == "ends" else 0

    def explain(self) -> list[str]:
        zero = "A BET OF 0 ENDS THE GAME." if self.zero == "ends" else "A BET OF 0 PASSES THE HAND."
        details = ["ACES ARE HIGH, AND A WIN PAYS EVEN MONEY.", _DECKS[self.deck], zero]
        if self.deck != "distinct":
            loss = "THE BET" if self.post == 1 else f"{self.post} TIMES THE BET, UP TO THE WHOLE WALLET"
            details.append(f"A THIRD CARD EQUAL TO A SHOWN ONE LOSES {loss}.")
        return [_MANNER, " ".join(details)]
