"""Pictures of playing cards. None stands for a card that lies face down."""

from typing import Protocol

from cardcli.drawing.picture import Line, Picture, faces, framed


class Drawable(Protocol):
    """A card. Its `str` names its face."""

    @property
    def suit(self) -> str: ...

    @property
    def label(self) -> str: ...


def _ink(card: Drawable | None) -> str:
    return "back" if card is None else "red" if card.suit in ("H", "D") else "strong"


def card_face(card: Drawable | None) -> Picture:
    if card is None:
        rows = faces("cards.txt")["back"]
    elif card.suit:
        rows = faces("cards.txt")[str(card)]
    else:
        rows = [row.replace("♠", "•") for row in faces("cards.txt")[f"{card}S"]]
    return framed(rows, _ink(card))


def card_tag(card: Drawable | None) -> Line:
    """A card on one line, for small windows."""
    return [("", "["), (_ink(card), card.label if card else "??"), ("", "]")]
