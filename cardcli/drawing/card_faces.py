"""Pictures of playing cards. None stands for a card that lies face down."""

from cardcli.core.cards import Card
from cardcli.drawing.picture import Line, Picture, faces, framed


def _ink(card: Card | None) -> str:
    return "back" if card is None else "red" if card.suit in ("H", "D") else "strong"


def card_face(card: Card | None) -> Picture:
    if card is None:
        rows = faces("cards.txt")["back"]
    elif card.suit:
        rows = faces("cards.txt")[str(card)]
    else:
        rows = [row.replace("♠", "•") for row in faces("cards.txt")[f"{card}S"]]
    return framed(rows, _ink(card))


def card_tag(card: Card | None) -> Line:
    """A card on one line, for small windows."""
    return [("", "["), (_ink(card), card.label if card else "??"), ("", "]")]
