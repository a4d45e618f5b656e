"""Playing cards, and reading them as people write them."""

import re
from typing import NamedTuple

from cardcli.drawing.words import quoted
from cardcli.errors import BadInput

RANKS = range(2, 15)
ACE = 14
SUITS = "SHDC"
MAX_CARDS = 1000

_RANK_NAMES = {11: "JACK", 12: "QUEEN", 13: "KING", 14: "ACE"}
_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))


def rank_name(rank: int) -> str:
    return _RANK_NAMES.get(rank) or str(rank)


def rank_letter(rank: int) -> str:
    return _RANK_NAMES[rank][0] if rank > 10 else str(rank)


class Card(NamedTuple):
    rank: int
    suit: str = ""  # a given deal may leave suits out

    def __str__(self) -> str:
        return rank_letter(self.rank) + self.suit

    @property
    def label(self) -> str:
        return rank_letter(self.rank) + _SYMBOLS.get(self.suit, "")


Pile = tuple[Card, ...]

DECK: Pile = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)

_NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RANK_SPELLINGS = {
    **{spell(rank).lower(): rank for rank in RANKS for spell in (str, rank_name, rank_letter)},
    **dict(zip(_NUMBER_WORDS, RANKS, strict=False)),
    "t": 10,
    "deuce": 2,
}
_SUIT_SPELLINGS = {
    spelling: suit
    for suit, word, hollow in zip(SUITS, ("spade", "heart", "diamond", "club"), "♤♡♢♧", strict=True)
    for spelling in (word[0], word, word + "s", _SYMBOLS[suit], hollow)
}


def read_card(text: str) -> Card:
    """One card: `10`, `T`, `q`, `QS`, `Q♠`, `♠Q`, `queen` or `queen of spades`."""
    word = re.sub(r"\bof\b|[\s\ufe0e\ufe0f]", "", text[:40].lower())
    if word in _RANK_SPELLINGS:
        return Card(_RANK_SPELLINGS[word])
    for cut in range(1, len(word)):
        for rank, suit in ((word[:cut], word[cut:]), (word[cut:], word[:cut])):
            if rank in _RANK_SPELLINGS and suit in _SUIT_SPELLINGS:
                return Card(_RANK_SPELLINGS[rank], _SUIT_SPELLINGS[suit])
    raise BadInput(f"{quoted(text)} is not a card. Write 2 to 10, J, Q, K or A, with or without a suit: QS.")


def read_cards(text: str) -> Pile:
    """Cards with spaces or commas between them."""
    words = re.findall(r"[^\s,;]+(?:\s+of\s+[^\s,;]+)?", text, re.IGNORECASE)
    if len(words) > MAX_CARDS:
        raise BadInput(f"That is more than the limit of {MAX_CARDS:,} cards.")
    return tuple(map(read_card, words))
