"""A position that a player with real cards describes, checked to be possible."""

import re

from cardcli.core.cards import ACE, DECK, rank_name, read_cards
from cardcli.errors import BadInput
from cardcli.games.acey.engine import LOW_ACE, Position, unseen_ranks
from cardcli.games.acey.rules import Rules

_ONE = re.compile(r"(?<![\d.])0?1(?![\d.])")


def _shown(rules: Rules, text: str, ranks: list[int]) -> tuple[int, ...]:
    """Where an ace is called, a 1 is a low one, and an ace alone waits for its call."""
    if rules.ace == "choose" and ranks == [ACE] and not _ONE.search(text):
        return (ACE,)
    if len(ranks) != 2:
        raise BadInput(f"Give the two cards that are face up, such as 4 K, not {len(ranks)}.")
    if len(ones := _ONE.findall(text)) > 1:
        raise BadInput("A second ace is high, so only one can be 1.")
    if ones:
        ranks[ranks.index(ACE)] = LOW_ACE
    return tuple(ranks)


def position(rules: Rules, wallet: int, pot: int | None, face_up: str, turned: str) -> Position:
    """`turned` is what was seen since the last shuffle."""
    if pot and not rules.ante:
        raise BadInput("--pot needs rules with an ante, such as pot.")
    if rules.ace == "choose":
        cards, seen = read_cards(_ONE.sub("A", face_up), pair=True), read_cards(_ONE.sub("A", turned))
    else:
        cards, seen = read_cards(face_up, pair=True), read_cards(turned)
    shown = _shown(rules, face_up, [card.rank for card in cards])
    if rules.deck != "standard" and shown[0] == shown[1]:
        raise BadInput(f"The {rules.deck} deck never shows two cards of one rank.")
    if rules.deck != "standard" and seen:
        raise BadInput(f"Seen cards only count with a standard deck, and this one is {rules.deck}.")
    stock = [card.rank for card in DECK]
    for card in cards + seen:
        if card.rank not in stock:
            raise BadInput(f"A deck has only four cards of rank {rank_name(card.rank)}.")
        if card.suit and (cards + seen).count(card) > 1:
            raise BadInput(f"A deck has only one {card}.")
        stock.remove(card.rank)
    if len(stock) + len(shown) < 3:
        raise BadInput(f"{'All 52' if not stock else 'Too many'} cards are seen, which leaves no third card.")
    return Position(rules, wallet, 0, shown, unseen_ranks(rules, shown, stock), pot=pot)
