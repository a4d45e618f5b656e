"""This module defines playing cards, and reads them in the many ways that people write them.

A rank is a number from 2 to 14, in which 11 is the jack and 14 is the ace. A suit is one of the letters in `SUITS`.
"""

import re
import unicodedata
from typing import NamedTuple

from cardcli.core import lists
from cardcli.drawing.words import quoted
from cardcli.errors import BadInput

RANKS = range(2, 15)
ACE = 14
SUITS = "SHDC"
MAX_CARDS = 1000  # A typed list may hold this many cards.

_RANK_NAMES = {11: "JACK", 12: "QUEEN", 13: "KING", 14: "ACE"}
_SUIT_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


def rank_name(rank: int) -> str:
    """Return a rank as it is written in a sentence, such as "7" or "QUEEN"."""
    if rank in _RANK_NAMES:
        return _RANK_NAMES[rank]
    return str(rank)


def rank_letter(rank: int) -> str:
    """Return a rank as it is printed in the corner of a card, such as "7" or "Q"."""
    if rank in _RANK_NAMES:
        return _RANK_NAMES[rank][0]
    return str(rank)


class Card(NamedTuple):
    """A Card is one playing card. Its `str` is the form that records use, such as "QS"."""

    rank: int
    suit: str = ""  # A deal that a person gives may leave the suits out.

    def __str__(self) -> str:
        return rank_letter(self.rank) + self.suit

    @property
    def label(self) -> str:
        """Return the card as it is shown to people, such as "Q♠"."""
        return rank_letter(self.rank) + _SUIT_SYMBOLS.get(self.suit, "")


Pile = tuple[Card, ...]

DECK: Pile = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)

# These two tables map each way to write a rank or a suit, in lower case, to what it means.
_RANK_SPELLINGS = {str(rank): rank for rank in RANKS}
_RANK_SPELLINGS |= {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10}
_RANK_SPELLINGS |= {"jack": 11, "queen": 12, "king": 13, "ace": 14, "deuce": 2}
_RANK_SPELLINGS |= {"t": 10, "j": 11, "q": 12, "k": 13, "a": 14}
_SUIT_SPELLINGS = {
    **dict.fromkeys(["s", "spade", "spades", "♠", "♤"], "S"),
    **dict.fromkeys(["h", "heart", "hearts", "♥", "♡"], "H"),
    **dict.fromkeys(["d", "diamond", "diamonds", "♦", "♢"], "D"),
    **dict.fromkeys(["c", "club", "clubs", "♣", "♧"], "C"),
}

# Unicode has a character for each card, with a name such as "PLAYING CARD QUEEN OF SPADES".
_UNICODE_NAME_PREFIX = "PLAYING CARD "

# Only this many characters of one card's text are looked at.
_MAX_CARD_TEXT = 40


def _as_one_word(text: str) -> str:
    """Reduce the text of a card to its rank and suit in lower case, so that "Queen of Spades" gives "queenspades"."""
    if len(text) == 1:
        unicode_name = unicodedata.name(text, "")
        if unicode_name.startswith(_UNICODE_NAME_PREFIX):
            text = unicode_name.removeprefix(_UNICODE_NAME_PREFIX)
    text = text[:_MAX_CARD_TEXT].lower()
    text = text.removesuffix(".0")  # pandas writes 10 as 10.0.
    # U+FE0E and U+FE0F may follow a suit's symbol, to have it drawn as text or as an emoji.
    return re.sub(r"\bof\b|[\s\ufe0e\ufe0f]", "", text)


def _parse_card(text: str) -> Card | None:
    """Return the card that the text spells, or None. The suit may come before or after the rank, or be left out."""
    word = _as_one_word(text)
    if word in _RANK_SPELLINGS:
        return Card(_RANK_SPELLINGS[word])
    for split_at in range(1, len(word)):
        start = word[:split_at]
        end = word[split_at:]
        if start in _RANK_SPELLINGS and end in _SUIT_SPELLINGS:
            return Card(_RANK_SPELLINGS[start], _SUIT_SPELLINGS[end])
        if start in _SUIT_SPELLINGS and end in _RANK_SPELLINGS:
            return Card(_RANK_SPELLINGS[end], _SUIT_SPELLINGS[start])
    return None


def is_card(text: str) -> bool:
    """Tell whether the text spells one card."""
    return _parse_card(text) is not None


def read_card(text: str) -> Card:
    """Read one card, such as `10`, `T`, `q`, `QS`, `Q♠`, `♠Q`, `🂭`, `queen` or `queen of spades`, or raise BadInput."""
    if card := _parse_card(text):
        return card
    has_rank_one = re.fullmatch(r"0?1\D?", text)
    if has_rank_one:
        raise BadInput(f"{quoted(text)} is not a card. Aces are high: write A or 14.")
    raise BadInput(f"{quoted(text)} is not a card. Write 2 to 10, J, Q, K or A, with or without a suit: QS.")


def _has_rank_between(low: str, high: str) -> bool:
    """Tell whether both words are ranks, with another rank above the first and below the second."""
    low_rank = _RANK_SPELLINGS.get(low.lower())
    high_rank = _RANK_SPELLINGS.get(high.lower())
    if low_rank is None or high_rank is None:
        return False
    return high_rank - low_rank > 1


def read_cards(text: str, pair: bool = False) -> Pile:
    """Read a list of cards, or raise BadInput.

    `4-K` is usually refused, because it might mean a range. If a `pair` is expected, it can only mean two cards.
    """
    if pair:
        words = lists.split_list(text)
    else:
        words = lists.split_list(text, has_between=_has_rank_between)
    # The three words of "queen of spades" belong together.
    phrases = re.findall(r"\S+(?: of \S+)?", " ".join(words), re.IGNORECASE)

    cards: list[Card] = []
    for phrase in phrases:
        lone_suit = _SUIT_SPELLINGS.get(phrase.lower())
        if lone_suit and cards and not cards[-1].suit:
            # A suit by itself completes the card before it, as in "Q ♠".
            cards[-1] = Card(cards[-1].rank, lone_suit)
        elif len(cards) < MAX_CARDS:
            cards.append(read_card(phrase))
        else:
            raise BadInput(f"That is more than the limit of {MAX_CARDS:,} cards.")
    return tuple(cards)
