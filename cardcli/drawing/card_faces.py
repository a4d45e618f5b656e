"""This module draws playing cards. Wherever it takes a card, None stands for one that lies face down."""

from typing import Protocol

from cardcli.drawing.picture import Line, Picture, framed, load_faces

_RED_SUITS = ("H", "D")


class DrawableCard(Protocol):
    """A DrawableCard is what this module needs of a card. Its `str`, such as "QS", names its face in cards.txt."""

    @property
    def suit(self) -> str:
        """Return the letter of the suit, or "" if the card has none."""

    @property
    def label(self) -> str:
        """Return the card as it is shown on one line, such as "Q♠"."""


def _style_of(card: DrawableCard | None) -> str:
    if card is None:
        return "back"
    if card.suit in _RED_SUITS:
        return "red"
    return "strong"


def card_face(card: DrawableCard | None) -> Picture:
    """Draw a card at full size."""
    drawings = load_faces("cards.txt")
    if card is None:
        rows = drawings["back"]
    elif card.suit:
        rows = drawings[str(card)]
    else:
        # A card with no suit is drawn as the spade of its rank, with dots for the pips.
        rows = [row.replace("♠", "•") for row in drawings[f"{card}S"]]
    return framed(rows, _style_of(card))


def card_tag(card: DrawableCard | None) -> Line:
    """Draw a card on one line, such as [Q♠], for a small window."""
    label = "??" if card is None else card.label
    return [("", "["), (_style_of(card), label), ("", "]")]
