"""Reading a given deal: a pile for each seat, top card first."""

import re
from itertools import groupby

from cardcli.core import lists
from cardcli.core.cards import MAX_CARDS, Card, Pile, is_card, read_card, read_cards
from cardcli.drawing.words import count, quoted
from cardcli.errors import BadInput
from cardcli.games.war import SEATS
from cardcli.limits import MAX_FILE

# Taken for a comment, a spreadsheet's failed cell would cut its pile short in silence.
_FAILED_CELL = re.compile(
    r"""(?<![^\s,;"/]) \#(N/[ABD] | NV | NAME\? | (REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!) (?![^\s,;"])
    | (?<=[,;\t]) \#[^\s,;a-z]{1,20} ((?<=[!?]) | (?=[,;\t]))  # in another language, or too narrow to show""",
    re.VERBOSE,
)
_PILES = f"two piles, or up to {SEATS[-1]},"
_OWNER = re.compile(r"\s*([^\W\d]+)[\w ']{0,30}:(?!\S)")


def parse_deal(text: str) -> tuple[Pile, ...]:
    """In any of the layouts that docs/rules.md lists. `#` starts a comment."""
    if len(text) > MAX_FILE:
        raise BadInput(f"A deal is limited to {MAX_FILE // 1024} KiB and {MAX_CARDS:,} cards.")
    text = "\n".join(_uncommented(line) for line in text.split("\n") if _is_more_than_comment(line))
    parts = list(map(_unlabelled, text.split("/"))) if "/" in text else _by_lines(text)
    piles = tuple(map(read_cards, parts))  # first, since a stray word says more than the number of piles
    if len(piles) not in SEATS:
        raise BadInput(
            f'A deal is {_PILES} with a slash or a line break between them, as in "A 10 3 / KS 2H 9".'
            f" This has {count(len(piles), 'pile')}."
        )
    if len(piles) > 2 and "/" not in text and all(len(pile) == 1 for pile in piles):
        raise BadInput(f"This has {len(piles)} piles of one card. If that is meant, put a slash between the piles.")
    return _checked(piles)


def _is_more_than_comment(line: str) -> bool:
    return not line.strip() or bool(_uncommented(line).strip())


def _uncommented(line: str) -> str:
    cards = line.partition("#")[0]
    if failed := _FAILED_CELL.match(line, len(cards)):
        raise BadInput(f"{quoted(failed[0])} is not a card: it looks like a spreadsheet's error.")
    return cards


def _unlabelled(pile: str) -> str:
    """Without a leading `Player 1:`."""
    owner = _OWNER.match(pile)
    return pile[owner.end() :] if owner and not is_card(owner[1]) else pile


def _by_lines(text: str) -> list[str]:
    lines = map(_unlabelled, text.splitlines())
    blocks = [list(block) for filled, block in groupby(lines, lambda line: bool(lists.items(line))) if filled]
    filled = [line for block in blocks for line in block]
    if len(filled) == 1:
        return re.split(r"[])}][\s,]*[\[({]", filled[0])
    if 2 <= len(blocks) < len(filled) and not all(map(_begins_with_count, blocks)):
        return [" ".join(block) for block in blocks]
    return _counted(filled) if len(filled) > 2 and _number(filled[0]) is not None else filled


def _number(line: str) -> int | None:
    word = " ".join(lists.items(line))
    return int(word) if re.fullmatch("[0-9]{1,9}", word) else None


def _begins_with_count(block: list[str]) -> bool:
    """A number is no card if it counts the rest, or is alone in having no suit."""
    if (size := _number(block[0])) is None:
        return False
    cards = read_cards(" ".join(block[1:]))
    return size == len(cards) or (bool(cards) and all(card.suit for card in cards))


def _counted(lines: list[str]) -> list[str]:
    """Each pile as a line that counts its cards, and then the cards."""
    piles: list[str] = []
    rest = iter(lines)
    for first in rest:
        if (size := _number(first)) is None:
            raise BadInput(f"{quoted(first.strip())} stands where a count should be. Is the count before it right?")
        cards: list[Card] = []
        while len(cards) < size and (line := next(rest, None)):
            cards += read_cards(line)
        if len(cards) != size:
            raise BadInput(
                f"Pile {len(piles) + 1} begins with a count of {size:,}, but has {count(len(cards), 'card')}."
                " If that is no count, put an empty line between the piles."
            )
        piles.append(" ".join(map(str, cards)))
    return piles


def recorded_deal(piles: object) -> tuple[Pile, ...]:
    """From a record's lists of cards."""
    if not isinstance(piles, list) or not all(isinstance(pile, list) and len(pile) <= MAX_CARDS for pile in piles):
        raise BadInput(f"A pile is a list of at most {MAX_CARDS:,} cards.")
    return _checked(
        tuple(tuple(read_card(name if isinstance(name, str) else quoted(name)) for name in pile) for pile in piles)
    )


def _checked(piles: tuple[Pile, ...]) -> tuple[Pile, ...]:
    if len(piles) not in SEATS or not all(piles):
        raise BadInput(f"A deal is {_PILES} each of at least one card.")
    if sum(map(len, piles)) > MAX_CARDS:
        raise BadInput(f"That is more than the limit of {MAX_CARDS:,} cards.")
    return piles
