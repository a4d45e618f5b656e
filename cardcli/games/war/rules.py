"""The keys of a War rule set."""

from dataclasses import dataclass

from cardcli.core import rules
from cardcli.core.rules import key
from cardcli.drawing.words import count
from cardcli.games.war import DECLARED

_PICKUPS = {
    "shuffled": "shuffled",
    "winner-first": "the winner's cards first, then the loser's, each as laid",
    "player-first": "the player's cards first, then the computer's, each as laid",
    "natural": "pair by pair, the last pair first and the winner's card first in each pair",
    "high-first": "in order of rank, highest first",
}
_SHORTS = {
    "lose": "the smaller pile loses, and equal piles draw",
    "draw": "the game is drawn",
    "last-card": "it lays what it has, its last card face up. With no card it loses; two empty piles draw",
}


@dataclass(frozen=True)
class Rules(rules.Rules):
    declared = DECLARED

    down: int = key("Cards that each side lays face down in a war.", numbers=range(11))
    pickup: str = key("The order in which a pot goes under the winner's pile.", *_PICKUPS)
    short: str = key("What happens when a side has too few cards for a war.", *_SHORTS)

    def explain(self) -> list[str]:
        lays = f"lays {count(self.down, 'card')} face down and turns the next" if self.down else "turns another"
        ending = "Whoever runs out of cards loses."
        if self.pickup == "shuffled":
            ending += (
                " With more than two, the highest card takes the pot, and only those tied for highest go to war."
                " Whoever has no cards, or too few for a war, is out, and the last one in wins."
            )
        else:
            ending += " If a position comes round again the game could never end, and it stops as a cycle."
        return [
            "Each side turns its top card, and the higher takes the pot. Aces are high; suits never count.",
            f"A tie is a war: each side {lays}, again and again while they tie."
            f" If a side has too few cards for that, {_SHORTS[self.short]}.",
            f"The pot goes under the winner's pile {_PICKUPS[self.pickup]}.",
            ending,
        ]
