"""This module defines the keys of a War rule set, and explains a rule set in words."""

from dataclasses import dataclass

from cardcli.core import rules
from cardcli.core.rules import key
from cardcli.drawing.words import counted
from cardcli.games.war import DECLARATION

# Each of these tables has the values that a key may take, and the explanation of each value.
_PICKUP_CHOICES = {
    "shuffled": "The pot goes under the winner's pile shuffled.",
    "winner-first": "The pot goes under the winner's pile the winner's cards first, then the loser's, each as laid.",
    "player-first": "The pot goes under the winner's pile the player's cards first, then the computer's, each as laid.",
    "natural": (
        "The pot goes under the winner's pile pair by pair,"
        " the last pair first and the winner's card first in each pair."
    ),
    "high-first": "The pot goes under the winner's pile in order of rank, highest first.",
}
_SHORT_CHOICES = {
    "lose": "If a side has too few cards for that, the smaller pile loses, and equal piles draw.",
    "draw": "If a side has too few cards for that, the game is drawn.",
    "last-card": (
        "If a side has too few cards for that, it lays what it has, its last card face up."
        " With no card it loses; two empty piles draw."
    ),
}


@dataclass(frozen=True)
class Rules(rules.Rules):
    """A Rules is one rule set of War. Its fields are the keys of a rule file."""

    declaration = DECLARATION

    down: int = key("Cards that each side lays face down in a war.", numbers=range(11))
    pickup: str = key("The order in which a pot goes under the winner's pile.", *_PICKUP_CHOICES)
    short: str = key("What happens when a side has too few cards for a war.", *_SHORT_CHOICES)

    def explain(self) -> list[str]:
        """Explain these rules to a player, in paragraphs."""
        return [
            "Each side turns its top card, and the higher takes the pot. Aces are high; suits never count.",
            f"{self._explain_war()} {_SHORT_CHOICES[self.short]}",
            _PICKUP_CHOICES[self.pickup],
            self._explain_ending(),
        ]

    def _explain_war(self) -> str:
        if self.down == 0:
            return "A tie is a war: each side turns another, again and again while they tie."
        cards = counted(self.down, "card")
        return f"A tie is a war: each side lays {cards} face down and turns the next, again and again while they tie."

    def _explain_ending(self) -> str:
        """Explain how a game ends. Only shuffled pots allow more than two seats, and only the others can cycle."""
        if self.pickup == "shuffled":
            return (
                "Whoever runs out of cards loses."
                " With more than two, the highest card takes the pot, and only those tied for highest go to war."
                " Whoever has no cards, or too few for a war, is out, and the last one in wins."
            )
        return (
            "Whoever runs out of cards loses."
            " If a position comes round again the game could never end, and it stops as a cycle."
        )
