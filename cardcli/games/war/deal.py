"""Reading a given deal: two piles, top card first."""

import re

from cardcli.core.cards import MAX_CARDS, Pile, read_card, read_cards
from cardcli.drawing.words import count, quoted
from cardcli.errors import BadInput
from cardcli.limits import MAX_FILE


def parse_deal(text: str) -> tuple[Pile, ...]:
    """Piles with a slash between them, or else one to a line. `#` starts a comment."""
    if len(text) > MAX_FILE:
        raise BadInput(f"A deal is limited to {MAX_FILE // 1024} KiB and {MAX_CARDS:,} cards.")
    text = re.sub(r"#.*", "", text)
    parts = text.split("/") if "/" in text else [line for line in text.splitlines() if line.strip(" \t\xa0,;")]
    if len(parts) != 2:
        raise BadInput(
            f'A deal is two piles with a slash or a line break between them, as in "A 10 3 / KS 2H 9".'
            f" This has {count(len(parts), 'pile')}."
        )
    return _checked(tuple(map(read_cards, parts)))


def recorded_deal(piles: object) -> tuple[Pile, ...]:
    """From a record's lists of cards."""
    if not isinstance(piles, list) or not all(isinstance(pile, list) and len(pile) <= MAX_CARDS for pile in piles):
        raise BadInput(f"A pile is a list of at most {MAX_CARDS:,} cards.")
    return _checked(
        tuple(tuple(read_card(name if isinstance(name, str) else quoted(name)) for name in pile) for pile in piles)
    )


def _checked(piles: tuple[Pile, ...]) -> tuple[Pile, ...]:
    if len(piles) != 2 or not all(piles):
        raise BadInput("A deal is two piles, each of at least one card.")
    if sum(map(len, piles)) > MAX_CARDS:
        raise BadInput(f"That is more than the limit of {MAX_CARDS:,} cards.")
    return piles
