"""This module defines what an Acey Ducey player can see, and what a bet wins or loses for each third card.

A third card that has the rank of one of the two face-up cards "hits the post", which may cost several times the bet.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from cardcli.core.cards import ACE, RANKS
from cardcli.games.acey.rules import Rules

LOW_ACE = 1  # This is the rank of an ace that was called low.


@dataclass(frozen=True, slots=True)
class Position:
    """A Position is what the player to move may see. It holds no seed and no hidden card."""

    rules: Rules
    wallet: int
    hands: int  # This counts the hands that the player to move has played.
    cards: tuple[int, ...]  # These are two ranks, or a single ace that waits to be called low or high.
    unseen: tuple[int, ...]  # These are the ranks that the next card may have, each as likely as the others.
    seat: int = 1
    over: bool = False
    pot: int | None = None  # This is None unless the rules have an ante.
    wallets: tuple[int, ...] = ()
    seats_in: tuple[int, ...] = (1,)  # These seats have neither left nor gone broke.

    @property
    def win_chance(self) -> float:
        """Return the chance that the third card falls between the two."""
        if not self.cards or not self.unseen:  # An ante can end the game before any card is dealt.
            return 0.0
        return count_wins(self) / len(self.unseen)

    @property
    def calls_ace(self) -> bool:
        """Tell whether the player must call an ace low or high before the second card is shown."""
        return len(self.cards) == 1

    @property
    def most_bet(self) -> int:
        """Return the greatest bet that the wallet and the pot allow."""
        if self.pot is None:
            return self.wallet
        return min(self.wallet, self.pot)


def hits_post(shown: tuple[int, ...], third: int) -> bool:
    """Tell whether the third card has the rank of a face-up card. A third ace equals a low ace as well as a high."""
    return third in shown or (third == ACE and LOW_ACE in shown)


def gain(rules: Rules, shown: tuple[int, ...], third: int) -> int:
    """Return what each dollar of a bet wins on these ranks. A loss is negative."""
    if min(shown) < third < max(shown):
        return 1
    if hits_post(shown, third):
        return -rules.post
    return -1


def possible_gains(position: Position) -> list[int]:
    """Return what a dollar wins for each third card that may come."""
    return [gain(position.rules, position.cards, third) for third in position.unseen]


def count_wins(position: Position) -> int:
    """Count the third cards that would win a bet."""
    return possible_gains(position).count(1)


def payout(position: Position, bet: int, third: int) -> int:
    """Return what a bet wins if this third card comes. A loss is negative, and is at most the whole wallet."""
    return max(bet * gain(position.rules, position.cards, third), -position.wallet)


def total_payout(position: Position, bet: int) -> int:
    """Add up what a bet would win over all the third cards that may come."""
    return sum(payout(position, bet, third) for third in position.unseen)


def unseen_ranks(rules: Rules, shown: Iterable[int], stock: Iterable[int]) -> tuple[int, ...]:
    """Return the ranks that the next card may have, in order. The stock is what is left of a standard deck."""
    if rules.deck == "standard":
        return tuple(sorted(stock))
    if rules.deck == "independent":
        return tuple(RANKS)
    return tuple(sorted(set(RANKS).difference(shown)))
