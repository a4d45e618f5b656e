"""Reading a given deal: two piles, top card first."""

import os.path
import re

from cardcli.core.cards import MAX_CARDS, Pile, read_cards
from cardcli.drawing.words import count
from cardcli.errors import BadInput
from cardcli.system.files import MAX_BYTES, read_text, user_path


def parse_deal(text: str) -> tuple[Pile, ...]:
    """Piles with a slash between them, or else one to a line. `#` starts a comment."""
    if len(text) > MAX_BYTES:
        raise BadInput(f"A deal is limited to {MAX_BYTES // 1024} KiB and {MAX_CARDS:,} cards.")
    text = re.sub(r"#.*", "", text)
    parts = text.split("/") if "/" in text else [line for line in text.splitlines() if line.strip(" \t\xa0,;")]
    if len(parts) != 2:
        raise BadInput(
            f'A deal is two piles with a slash or a line break between them, as in "A 10 3 / KS 2H 9".'
            f" This has {count(len(parts), 'pile')}."
        )
    piles = tuple(map(read_cards, parts))
    check_deal(piles)
    return piles


def check_deal(piles: tuple[Pile, ...]) -> None:
    if len(piles) != 2 or not all(piles):
        raise BadInput("A deal is two piles, each of at least one card.")
    if sum(map(len, piles)) > MAX_CARDS:
        raise BadInput(f"That is more than the limit of {MAX_CARDS:,} cards.")


def load_deal(source: str) -> tuple[Pile, ...]:
    """The deal in the file at `source`, or else in `source` itself."""
    path = user_path(source)
    if not os.path.exists(path) and not re.fullmatch(r"[^#\n]*\.\w+", source[-200:]):
        return parse_deal(source)
    text = read_text(path)
    try:
        return parse_deal(text)
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None
