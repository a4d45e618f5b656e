"""This module defines the keys of an Acey Ducey rule set, and explains a rule set in words."""

from dataclasses import dataclass

from cardcli.core import rules
from cardcli.core.rules import key
from cardcli.errors import BadInput
from cardcli.games.acey import DECLARATION

CARDS_IN_A_HAND = 3

_HOW_TO_PLAY = (
    "ACEY DUCEY IS PLAYED IN THE FOLLOWING MANNER: THE DEALER (COMPUTER) DEALS TWO CARDS FACE UP YOU HAVE THE"
    " OPTION TO BET OR NOT BET DEPENDING ON WHETHER OR NOT YOU FEEL THE NEXT CARD WILL HAVE A VALUE BETWEEN"
    " THE FIRST TWO. IF YOU DO NOT WANT TO BET, INPUT A 0 (ZERO)."
)

# Each of these tables has the values that a key may take, and the explanation of each value.
_DECK_CHOICES = {
    "distinct": "THE THREE CARDS ARE ALWAYS OF DIFFERENT RANKS.",
    "independent": "THE FIRST TWO CARDS DIFFER IN RANK; THE THIRD MAY BE ANY OF THE 13.",
    "standard": "THE CARDS COME FROM ONE DECK OF 52, RESHUFFLED WHEN FEWER THAN 3 ARE LEFT.",
}
_ZERO_CHOICES = {
    "ends": "A BET OF 0 ENDS THE GAME.",
    "passes": "A BET OF 0 PASSES THE HAND.",
}
_ACE_CHOICES = {
    "high": "ACES ARE HIGH, AND A WIN PAYS EVEN MONEY.",
    "choose": (
        "A WIN PAYS EVEN MONEY. IF YOUR FIRST CARD IS AN ACE, YOU CALL IT LOW OR HIGH BEFORE THE SECOND SHOWS."
        " A SECOND ACE IS HIGH, AND A THIRD CARD THAT IS AN ACE EQUALS EITHER."
    ),
}


@dataclass(frozen=True)
class Rules(rules.Rules):
    """A Rules is one rule set of Acey Ducey. Its fields are the keys of a rule file."""

    declaration = DECLARATION

    deck: str = key("Three different ranks, a third card of any rank, or 52 real cards.", *_DECK_CHOICES)
    zero: str = key("What a bet of 0 does: it ends the game, or passes the hand.", *_ZERO_CHOICES)
    post: int = key("Bets lost when the third card equals a shown one.", numbers=range(1, 11))
    ante: int = key(
        "What each seat pays into an empty pot. With 0, bets are against the bank.", numbers=range(1001), absent=0
    )
    ace: str = key("An ace that is dealt first is high, or the player's choice.", *_ACE_CHOICES, absent="high")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.ace == "choose" and self.deck != "standard":
            raise BadInput(f'ace = "choose" needs deck = "standard", not "{self.deck}".')

    @property
    def fewest_seats(self) -> int:
        """Return how many seats a game needs. Nobody can play for a pot alone."""
        return 2 if self.ante else 1

    @property
    def least_bet(self) -> int:
        """Return the smallest bet that keeps the game going."""
        return 1 if self.zero == "ends" else 0

    def explain(self) -> list[str]:
        """Explain these rules to a player, in paragraphs."""
        details = [_ACE_CHOICES[self.ace], _DECK_CHOICES[self.deck], _ZERO_CHOICES[self.zero]]
        if self.deck != "distinct":
            details.append(self._explain_post())
        paragraphs = [_HOW_TO_PLAY, " ".join(details)]
        if self.ante:
            paragraphs.append(self._explain_pot())
        return paragraphs

    def _explain_post(self) -> str:
        if self.post == 1:
            return "A THIRD CARD EQUAL TO A SHOWN ONE LOSES THE BET."
        return f"A THIRD CARD EQUAL TO A SHOWN ONE LOSES {self.post} TIMES THE BET, UP TO THE WHOLE WALLET."

    def _explain_pot(self) -> str:
        return (
            f"EVERY PLAYER PAYS {self.ante} INTO THE POT AT THE START, AND WHENEVER IT IS EMPTY. A BET IS AT MOST THE"
            " POT: WINS COME OUT OF IT, AND LOSSES GO IN. WHOEVER LEAVES OR IS BROKE IS OUT. THOSE WHO ARE IN AT THE"
            " END SHARE THE POT, AND THE RICHEST WINS."
        )
