"""This module gives the plain odds of Acey Ducey, for `cardcli odds acey` and for `odds` at a prompt.

The Kelly bet is the one that makes a wallet grow fastest in the long run.
"""

from typing import NamedTuple

from cardcli.core.cards import ACE, DECK, RANKS
from cardcli.core.figures import Json
from cardcli.drawing.words import counted, quoted
from cardcli.errors import IllegalMove
from cardcli.games.acey import strategy
from cardcli.games.acey.position import LOW_ACE, Position, possible_gains, unseen_ranks
from cardcli.games.acey.rules import Rules

# The Kelly bet is a whole number of dollars. With a wallet this large, rounding it doesn't show in its share.
_LARGE_WALLET = 10**12
_JSON_DECIMALS = 6


class HandOdds(NamedTuple):
    """HandOdds holds the odds of a bet on two face-up cards."""

    between: int  # This many ranks lie strictly between the two cards.
    is_pair: bool
    chance: float
    gain: float  # A dollar gains this much on average. A loss is negative.
    share: float  # The Kelly bet is this share of the wallet.

    def as_data(self) -> Json:
        return {
            "between": self.between,
            "pair": self.is_pair,
            "chance": round(self.chance, _JSON_DECIMALS),
            "gain": round(self.gain, _JSON_DECIMALS),
            "share": round(self.share, _JSON_DECIMALS),
        }


def odds_by_gap(rules: Rules) -> list[HandOdds]:
    """Return the odds for each gap between two cards, from the narrowest. A real deck is taken to be fresh."""
    low_cards = [rank for rank in reversed(RANKS) if rank != ACE]
    if rules.deck == "standard":
        low_cards.insert(0, ACE)  # Only a real deck can deal a pair.
    if rules.ace == "choose":
        low_cards.append(LOW_ACE)

    all_odds = []
    # Only the gap matters, so the higher card is always an ace.
    for low_card in low_cards:
        stock = [card.rank for card in DECK]
        stock.remove(ACE)
        stock.remove(ACE if low_card == LOW_ACE else low_card)
        cards = (low_card, ACE)
        all_odds.append(_odds_of(rules, cards, unseen_ranks(rules, cards, stock)))
    return all_odds


def _odds_of(rules: Rules, cards: tuple[int, ...], unseen: tuple[int, ...]) -> HandOdds:
    position = Position(rules, _LARGE_WALLET, hands=0, cards=cards, unseen=unseen)
    gain = sum(possible_gains(position)) / len(unseen)
    share = strategy.kelly(position) / _LARGE_WALLET if gain > 0 else 0.0
    gap = max(cards) - min(cards)
    return HandOdds(max(0, gap - 1), gap == 0, position.win_chance, gain, share)


def odds_at_prompt(position: Position, subject: str) -> list[str]:
    """Give the odds of the hand on the table, and say from which gap on a bet gains. Nothing may follow the command."""
    if subject:
        raise IllegalMove(f"Type odds alone, without {quoted(subject)}.")
    lines = []
    if not position.calls_ace:
        odds = _odds_of(position.rules, position.cards, position.unseen)
        hand = f"With {counted(odds.between, 'rank')} between these cards, the chance is {odds.chance:.1%}."
        if odds.gain > 0:
            lines.append(f"{hand} A dollar gains {odds.gain:.2f}, so bet {odds.share:.0%} of your wallet.")
        elif odds.gain < 0:
            lines.append(f"{hand} A dollar loses {-odds.gain:.2f} on average.")
        else:
            lines.append(f"{hand} A dollar only breaks even.")

    good_gaps = [odds.between for odds in odds_by_gap(position.rules) if odds.gain > 0]
    if not good_gaps:
        return [*lines, "Under these rules, no hand from a fresh deck gains on average."]
    if position.rules.deck == "standard":
        return [*lines, f"From a fresh deck, a bet gains with {good_gaps[0]} or more ranks between."]
    return [*lines, f"A bet gains with {good_gaps[0]} or more ranks between."]
