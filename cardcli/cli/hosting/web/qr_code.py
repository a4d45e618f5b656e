"""This module draws the table's address as a QR code, for the host's terminal to show while guests arrive."""

from collections.abc import Iterator, Sequence

import segno

from cardcli.drawing.picture import Picture, beside, wrap_span

# A QR code needs a light margin, which is measured in its little squares. The standard asks for the first of these.
# Phones manage with the second, which a low window gets.
_MARGINS = (4, 2)
_LEAST_WIDTH_FOR_TEXT = 24
_GAP = 2

# A character is about twice as high as it is wide, so each holds two squares. The key tells which of them are dark.
_CHARACTERS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


def draw_code(url: str, margin: int) -> Picture:
    """Draw a QR code in the style "qr", which is black on white whatever the terminal's own colours are."""
    code = segno.make_qr(url, error="L", boost_error=False)
    squares = [[bool(square) for square in row] for row in code.matrix_iter(border=margin)]
    squares.append([False] * len(squares[0]))  # The rows are odd in number, and are drawn in pairs.
    lines: Picture = []
    for upper_row, lower_row in zip(squares[0::2], squares[1::2], strict=True):
        lines.append([("qr", "".join(_CHARACTERS[pair] for pair in zip(upper_row, lower_row, strict=True)))])
    return lines


def draw_posters(url: str, lines: Sequence[str], width: int) -> Iterator[Picture]:
    """Yield the code with its address below it, largest first. These lines go beside it if the window has room."""
    address = wrap_span(("strong", f"Open: {url}"), width)
    for margin in _MARGINS:
        code = draw_code(url, margin)
        (_, first_row), *_ = code[0]
        room_for_text = width - len(first_row) - _GAP
        if room_for_text >= _LEAST_WIDTH_FOR_TEXT:
            text: Picture = [[]]
            for line in lines:
                text += wrap_span(("", line), room_for_text)
            code = beside([code, text[: len(code)]], gap=_GAP)
        yield [*code, *address]
