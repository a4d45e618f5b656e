"""Playing cards, and reading them as people write them."""

import re
import unicodedata
from typing import NamedTuple

from cardcli.core import lists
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

_GLYPH = "PLAYING CARD "  # how the Unicode name of each begins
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


def _spelled(text: str) -> Card | None:
    name = unicodedata.name(text, "") if len(text) == 1 else ""
    text = name.removeprefix(_GLYPH) if name.startswith(_GLYPH) else text
    word = re.sub(r"\bof\b|[\s\ufe0e\ufe0f]", "", text[:40].lower().removesuffix(".0"))  # as pandas writes 10
    if word in _RANK_SPELLINGS:
        return Card(_RANK_SPELLINGS[word])
    for cut in range(1, len(word)):
        for rank, suit in ((word[:cut], word[cut:]), (word[cut:], word[:cut])):
            if rank in _RANK_SPELLINGS and suit in _SUIT_SPELLINGS:
                return Card(_RANK_SPELLINGS[rank], _SUIT_SPELLINGS[suit])
    return None


def is_card(text: str) -> bool:
    return _spelled(text) is not None


def read_card(text: str) -> Card:
    """One card: `10`, `T`, `q`, `QS`, `Q♠`, `♠Q`, `🂭`, `queen` or `queen of spades`."""
    if card := _spelled(text):
        return card
    if re.fullmatch(r"0?1\D?", text):
        raise BadInput(f"{quoted(text)} is not a card. Aces are high: write A or 14.")
    raise BadInput(f"{quoted(text)} is not a card. Write 2 to 10, J, Q, K or A, with or without a suit: QS.")


def _has_between(low: str, high: str) -> bool:
    return _RANK_SPELLINGS.get(low.lower(), ACE) + 1 < _RANK_SPELLINGS.get(high.lower(), 0)


def read_cards(text: str, pair: bool = False) -> Pile:
    """A list of cards. Where a `pair` is wanted, `4-K` can't be a range."""
    words = lists.items(text) if pair else lists.items(text, _has_between)
    cards: list[Card] = []
    for word in re.findall(r"\S+(?: of \S+)?", " ".join(words), re.IGNORECASE):
        if word.lower() in _SUIT_SPELLINGS and cards and not cards[-1].suit:
            cards[-1] = Card(cards[-1].rank, _SUIT_SPELLINGS[word.lower()])
        elif len(cards) < MAX_CARDS:
            cards.append(read_card(word))
        else:
            raise BadInput(f"That is more than the limit of {MAX_CARDS:,} cards.")
    return tuple(cards)
