"""This module reads a given deal of War, which has a pile for each seat, top card first.

A person may part the piles in any of these ways, which docs/rules.md shows: by slashes, by giving each a line, by
brackets, by empty lines, or by beginning each with a line that counts its cards. A `#` starts a comment.
"""

import re
from collections import deque
from itertools import groupby

from cardcli.core import lists
from cardcli.core.cards import MAX_CARDS, Card, Pile, is_card, read_card, read_cards
from cardcli.drawing.words import counted, quoted
from cardcli.errors import BadInput
from cardcli.limits import MAX_FILE

# A spreadsheet's error begins with # too. If it were taken for a comment, it would silently cut its pile short.
_SPREADSHEET_ERROR = re.compile(
    r"""
    # A well-known error stands alone as a word or a cell.
    (?<![^\s,;"/]) \#(N/[ABD] | NV | NAME\? | (REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!) (?![^\s,;"])
    # Any other cell with no small letter is an error in another language, or a column too narrow for its value.
    | (?<=[,;\t]) \#[^\s,;a-z]{1,20} ((?<=[!?]) | (?=[,;\t]))
    """,
    re.VERBOSE,
)
_OWNER_LABEL = re.compile(r"\s*(?P<first_word>[^\W\d]+)[\w ']{0,30}:(?!\S)")  # This matches "Player 1:".
_BETWEEN_BRACKETS = re.compile(r"[])}][\s,]*[\[({]")  # This matches the "], [" between two piles.


def parse_deal(text: str, seat_counts: range) -> tuple[Pile, ...]:
    """Read a deal as a person wrote it, or raise BadInput. The number of piles must be one of `seat_counts`."""
    if len(text) > MAX_FILE:
        raise BadInput(f"A deal is limited to {MAX_FILE // 1024} KiB and {MAX_CARDS:,} cards.")
    text = _without_comments(text)
    has_slashes = "/" in text
    if has_slashes:
        pile_texts = [_without_owner(part) for part in text.split("/")]
    else:
        pile_texts = _split_without_slashes(text)

    # The cards are read before the piles are counted, because a stray word is the more useful thing to report.
    piles = tuple(read_cards(pile_text) for pile_text in pile_texts)
    if len(piles) not in seat_counts:
        raise BadInput(
            f"A deal is two piles, or up to {seat_counts[-1]}, with a slash or a line break between them,"
            f' as in "A 10 3 / KS 2H 9". This has {counted(len(piles), "pile")}.'
        )
    if len(piles) > 2 and not has_slashes and all(len(pile) == 1 for pile in piles):
        raise BadInput(f"This has {len(piles)} piles of one card. If that is meant, put a slash between the piles.")
    _check_sizes(piles, seat_counts)
    return piles


def read_recorded_deal(value: object, seat_counts: range) -> tuple[Pile, ...]:
    """Read a deal as a record holds it, with a list of card names for each pile, or raise BadInput."""
    if not isinstance(value, list) or not all(isinstance(names, list) and len(names) <= MAX_CARDS for names in value):
        raise BadInput(f"A pile is a list of at most {MAX_CARDS:,} cards.")
    piles = tuple(_read_recorded_pile(names) for names in value)
    _check_sizes(piles, seat_counts)
    return piles


def _read_recorded_pile(names: list[object]) -> Pile:
    """Read one pile of a record. An item that isn't text is read as it would be shown, so 10 is still a card."""
    texts = [name if isinstance(name, str) else quoted(name) for name in names]
    return tuple(read_card(text) for text in texts)


def _check_sizes(piles: tuple[Pile, ...], seat_counts: range) -> None:
    sizes = [len(pile) for pile in piles]
    if len(piles) not in seat_counts or 0 in sizes:
        raise BadInput(f"A deal is two piles, or up to {seat_counts[-1]}, each of at least one card.")
    if sum(sizes) > MAX_CARDS:
        raise BadInput(f"That is more than the limit of {MAX_CARDS:,} cards.")


def _without_comments(text: str) -> str:
    """Remove the comments. A line that is all comment goes entirely, because an empty line would part two piles."""
    lines = []
    for line in text.split("\n"):
        cards, comment_mark, _ = line.partition("#")
        if error := _SPREADSHEET_ERROR.match(line, len(cards)):
            raise BadInput(f"{quoted(error[0])} is not a card: it looks like a spreadsheet's error.")
        if cards.strip() or not comment_mark:
            lines.append(cards)
    return "\n".join(lines)


def _without_owner(text: str) -> str:
    """Remove a leading label such as `Player 1:`, unless it begins with a card."""
    label = _OWNER_LABEL.match(text)
    if label and not is_card(label["first_word"]):
        return text[label.end() :]
    return text


def _split_without_slashes(text: str) -> list[str]:
    """Work out how the piles are parted, and return the text of each."""
    all_lines = [_without_owner(line) for line in text.splitlines()]
    lines = [line for line in all_lines if _has_words(line)]
    if len(lines) == 1:
        return _BETWEEN_BRACKETS.split(lines[0])

    paragraphs = [list(run) for has_words, run in groupby(all_lines, _has_words) if has_words]
    if 2 <= len(paragraphs) < len(lines) and not all(map(_begins_with_count, paragraphs)):
        return [" ".join(paragraph) for paragraph in paragraphs]
    if len(lines) > 2 and _lone_number(lines[0]) is not None:
        return _split_by_counts(lines)
    return lines


def _has_words(line: str) -> bool:
    """Tell whether the line holds more than spaces and punctuation. A spreadsheet writes an empty row as commas."""
    return len(lists.split_list(line)) > 0


def _lone_number(line: str) -> int | None:
    """Return the number that the line holds, or None if it holds anything else."""
    words = " ".join(lists.split_list(line))
    if re.fullmatch("[0-9]{1,9}", words):
        return int(words)
    return None


def _begins_with_count(paragraph: list[str]) -> bool:
    """Tell whether a paragraph's first line counts cards, and is not a card itself.

    A number is taken for a count if it counts the rest correctly, or if every card after it has a suit.
    """
    number = _lone_number(paragraph[0])
    if number is None:
        return False
    cards = read_cards(" ".join(paragraph[1:]))
    if number == len(cards):
        return True
    return len(cards) > 0 and all(card.suit for card in cards)


def _split_by_counts(lines: list[str]) -> list[str]:
    """Return the text of each pile, where each is a line that counts its cards and then the lines that hold them."""
    piles: list[str] = []
    unread = deque(lines)
    while unread:
        count_line = unread.popleft()
        size = _lone_number(count_line)
        if size is None:
            raise BadInput(
                f"{quoted(count_line.strip())} stands where a count should be. Is the count before it right?"
            )
        cards: list[Card] = []
        while unread and len(cards) < size:
            cards += read_cards(unread.popleft())
        if len(cards) != size:
            raise BadInput(
                f"Pile {len(piles) + 1} begins with a count of {size:,}, but has {counted(len(cards), 'card')}."
                " If that is no count, put an empty line between the piles."
            )
        piles.append(" ".join(map(str, cards)))
    return piles
