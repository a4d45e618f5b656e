"""This module fits players' names over narrow columns of numbers, and cuts them so that they can be told apart.

Widths are in terminal cells. A column's width includes one blank cell that parts it from the column before.
"""

from collections.abc import Sequence

from cardcli.drawing.picture import Line, Picture, Span, align_right, clip_text, text_width

_MIN_COLUMN_WIDTH = 5
_USUAL_COLUMN_WIDTH = 6
_MOST_UNEVEN_COLUMNS = 4  # With more columns than this, they are all made equally wide once any name must be cut.
_SHORTEST_READABLE_CUT = 9  # A name that would be cut shorter than this is worth a second line of headings.
_ENDING_LENGTH = 2  # Names that start alike keep this many of their last characters.


def column_widths(names: Sequence[str], room: int) -> list[int]:
    """Return a width for each name's column. Each is wide enough for its name, as far as the total `room` allows."""
    needed = [text_width(name) + 1 for name in names]
    widths = [max(_USUAL_COLUMN_WIDTH, width) for width in needed]
    while sum(widths) > room and max(widths) > _MIN_COLUMN_WIDTH:
        widths[_column_to_narrow(widths, needed)] -= 1

    is_any_name_cut = any(width < need for width, need in zip(widths, needed, strict=True))
    if is_any_name_cut and len(names) > _MOST_UNEVEN_COLUMNS:
        # With this many names, they alternate between two lines anyway, and even columns are easier to follow.
        even_width = sum(widths) // len(names)
        return [even_width] * len(names)
    return widths


def _column_to_narrow(widths: list[int], needed: list[int]) -> int:
    """Return the index of the first column that has a cell to spare, or else of the widest column."""
    for index, width in enumerate(widths):
        if width > needed[index] and width > _MIN_COLUMN_WIDTH:
            return index
    return widths.index(max(widths))


def shorten_distinctly(names: Sequence[str], rooms: Sequence[int]) -> list[str]:
    """Shorten each name to its own room, so that no two look the same.

    A name keeps its start. If another starts in the same way, it keeps its ending too. If even that is not enough, the
    number of its seat stands for it, as in "#2".
    """
    short_names = [_shorten(name, room, names) for name, room in zip(names, rooms, strict=True)]
    distinct = []
    for seat, short_name in enumerate(short_names, 1):
        if short_names.count(short_name) == 1:
            distinct.append(short_name)
        else:
            distinct.append(f"#{seat}")
    return distinct


def _shorten(name: str, room: int, all_names: Sequence[str]) -> str:
    """Cut a name to its start, or to its start and its ending, as in "Grandm·ea", if others share that start."""
    start = clip_text(name, room).rstrip()
    if start == name:
        return name
    starting_alike = [other for other in all_names if other.startswith(start)]
    if len(starting_alike) <= 1:
        return start
    ending = name[-_ENDING_LENGTH:]
    room_for_start = room - text_width(ending) - 1  # The dot takes one cell.
    return f"{clip_text(name, room_for_start)}·{ending}"


def draw_headings(corner: Span, names: Sequence[str], styles: Sequence[str], widths: Sequence[int]) -> Picture:
    """Draw the names as headings over columns of these widths. `corner` is the heading of the column to their left.

    If the names would be cut too short on one line, they alternate between two. Each can then reach over the column
    before its own.
    """
    if len(names) == 1 or _are_readable_on_one_line(names, widths):
        return [[corner, *_right_aligned(names, styles, widths)]]

    _, corner_text = corner
    widths_before = [text_width(corner_text), *widths[:-1]]
    double_widths = [before + own for before, own in zip(widths_before, widths, strict=True)]
    headings = _right_aligned(names, styles, double_widths)
    upper_line = headings[::2]
    lower_line = [corner, *headings[1::2]]
    return [upper_line, lower_line]


def _are_readable_on_one_line(names: Sequence[str], widths: Sequence[int]) -> bool:
    for name, width in zip(names, widths, strict=True):
        if width - 1 < min(text_width(name), _SHORTEST_READABLE_CUT):
            return False
    return True


def _right_aligned(names: Sequence[str], styles: Sequence[str], widths: Sequence[int]) -> Line:
    """Return a span for each name, shortened and aligned to the right of its width."""
    short_names = shorten_distinctly(names, [width - 1 for width in widths])
    return [(style, align_right(name, width)) for style, name, width in zip(styles, short_names, widths, strict=True)]
