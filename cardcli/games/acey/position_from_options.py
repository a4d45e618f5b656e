"""This module builds an Acey Ducey position from the options of `cardcli advise`, and checks that it is possible.

The options come from somebody who plays with real cards, and who types in the cards that they see.
"""

import re

from cardcli.core.cards import ACE, DECK, Pile, rank_name, read_cards
from cardcli.errors import BadInput
from cardcli.games.acey.position import LOW_ACE, Position, unseen_ranks
from cardcli.games.acey.rules import CARDS_IN_A_HAND, Rules

# Where the rules let a player call an ace low or high, a low ace is typed as 1 or 01. The 1 of 10 or 1.5 is no ace.
_TYPED_LOW_ACE = re.compile(r"(?<![\d.])0?1(?![\d.])")


def read_position(rules: Rules, wallet: int, pot: int | None, face_up: str, turned: str) -> Position:
    """Return the position in which these cards are face up, or raise BadInput if there can be none.

    `turned` lists the other cards that were seen since the last shuffle.
    """
    if pot and not rules.ante:
        raise BadInput("--pot needs rules with an ante, such as pot.")
    face_up_cards = read_cards(_with_ones_as_aces(rules, face_up), pair=True)
    seen_cards = read_cards(_with_ones_as_aces(rules, turned))
    shown = _shown_ranks(rules, face_up, face_up_cards)
    if rules.deck != "standard":
        if shown[0] == shown[1]:
            raise BadInput(f"The {rules.deck} deck never shows two cards of one rank.")
        if seen_cards:
            raise BadInput(f"Seen cards only count with a standard deck, and this one is {rules.deck}.")

    stock = _ranks_left_without(face_up_cards + seen_cards)
    if not stock:
        raise BadInput("All 52 cards are seen, which leaves no third card.")
    if len(shown) + len(stock) < CARDS_IN_A_HAND:
        raise BadInput("Too many cards are seen, which leaves no third card.")
    return Position(rules, wallet, hands=0, cards=shown, unseen=unseen_ranks(rules, shown, stock), pot=pot)


def _with_ones_as_aces(rules: Rules, text: str) -> str:
    """Write each low ace as A, if the rules have low aces, because `read_cards` refuses a 1."""
    if rules.ace == "choose":
        return _TYPED_LOW_ACE.sub("A", text)
    return text


def _shown_ranks(rules: Rules, text: str, cards: Pile) -> tuple[int, ...]:
    """Return the ranks of the face-up cards as they count. The text that they were read from shows a low ace."""
    ranks = [card.rank for card in cards]
    low_aces = len(_TYPED_LOW_ACE.findall(text))
    if rules.ace == "choose" and ranks == [ACE] and low_aces == 0:
        return (ACE,)  # An ace that is alone waits to be called low or high.
    if len(ranks) != 2:
        raise BadInput(f"Give the two cards that are face up, such as 4 K, not {len(ranks)}.")
    if low_aces > 1:
        raise BadInput("A second ace is high, so only one can be 1.")
    if low_aces == 1:
        ranks[ranks.index(ACE)] = LOW_ACE
    return tuple(ranks)


def _ranks_left_without(cards: Pile) -> list[int]:
    """Return the ranks that a deck has left without these cards, or raise BadInput if one deck can't hold them."""
    ranks_left = [card.rank for card in DECK]
    for card in cards:
        if card.rank not in ranks_left:
            raise BadInput(f"A deck has only four cards of rank {rank_name(card.rank)}.")
        if card.suit and cards.count(card) > 1:
            raise BadInput(f"A deck has only one {card}.")
        ranks_left.remove(card.rank)
    return ranks_left
