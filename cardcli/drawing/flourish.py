"""A headline that bursts out from the middle, in a few frames."""

from collections.abc import Iterator

from cardcli.drawing.picture import Line, Picture

_FRAMES = 10
_COLOURS = ("second", "good", "first", "red")
_SPARKS = "★ · ✦ · "


def frames(headline: str, width: int) -> Iterator[Picture]:
    width = min(width, 79)
    words = " ".join(headline) if 2 * len(headline) + 12 < width else headline

    def centred(line: Line, size: int) -> Line:
        return [("", " " * max(0, (width - size) // 2)), *line]

    def sparks(size: int, turn: int) -> Line:
        return [(_COLOURS[(at + turn) // 2 % 4], _SPARKS[(at + 2 * turn) % 8]) for at in range(size)]

    for turn in range(_FRAMES):
        reach = max(0, min((width - len(words)) // 2 - 2, 2 + 3 * turn, 17))
        size = len(words) + 2 * reach + 4
        middle = [*sparks(reach, turn), ("good", f"  {words}  "), *reversed(sparks(reach, turn))]
        yield [centred(line, size) for line in (sparks(size, turn + 1), middle, sparks(size, turn + 2))]
