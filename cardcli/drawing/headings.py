"""Names over narrow columns of numbers, cut so that they can still be told apart."""

from collections.abc import Sequence

from cardcli.drawing.picture import Picture, Span, cells, clip, right

_NARROWEST, _USUAL = 5, 6
_FEW = 4
_LEGIBLE = 9  # a name cut shorter than this is worth a second line


def column_widths(names: Sequence[str], room: int) -> list[int]:
    """Each as wide as its name, as far as the room allows."""
    widths = [max(_USUAL, cells(name) + 1) for name in names]
    while sum(widths) > room and max(widths) > _NARROWEST:
        roomy = [place for place, name in enumerate(names) if widths[place] > max(_NARROWEST, cells(name) + 1)]
        widths[roomy[0] if roomy else widths.index(max(widths))] -= 1
    # Many names take turns on two lines anyway, and then even columns are easier to follow.
    is_crowded = len(names) > _FEW and any(width <= cells(name) for name, width in zip(names, widths, strict=True))
    return [sum(widths) // len(names)] * len(names) if is_crowded else widths


def told_apart(names: Sequence[str], rooms: Sequence[int]) -> list[str]:
    """Their starts; or where those are alike, their starts and ends; or else seat numbers."""
    pairs = list(zip(names, rooms, strict=True))
    starts = [clip(name, room).rstrip() for name, room in pairs]
    cut = [
        f"{clip(name, room - cells(name[-2:]) - 1)}·{name[-2:]}"
        if start != name and sum(other.startswith(start) for other in names) > 1
        else start
        for (name, room), start in zip(pairs, starts, strict=True)
    ]
    return [name if cut.count(name) == 1 else f"#{seat}" for seat, name in enumerate(cut, 1)]


def over_columns(corner: Span, names: Sequence[str], styles: Sequence[str], widths: Sequence[int]) -> Picture:
    """One line, or two on which the names take turns, each reaching over the column before it."""
    if len(names) == 1 or all(width > min(cells(name), _LEGIBLE) for name, width in zip(names, widths, strict=True)):
        cut = told_apart(names, [width - 1 for width in widths])
        return [
            [corner, *((style, right(name, width)) for style, name, width in zip(styles, cut, widths, strict=True))]
        ]
    rooms = [before + width for before, width in zip([cells(corner[1]), *widths], widths, strict=False)]
    cut = told_apart(names, [room - 1 for room in rooms])
    spans = [(style, right(name, room)) for style, name, room in zip(styles, cut, rooms, strict=True)]
    return [spans[::2], [corner, *spans[1::2]]]
