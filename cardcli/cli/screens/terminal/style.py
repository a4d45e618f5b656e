"""Colours, and pictures as prompt_toolkit draws them."""

import functools
from collections.abc import Callable
from itertools import groupby

from prompt_toolkit.formatted_text import FormattedText, StyleAndTextTuples
from prompt_toolkit.mouse_events import MouseEvent
from prompt_toolkit.output import Output
from prompt_toolkit.styles import Attrs, Style

from cardcli.cli.screens.output import encodable
from cardcli.drawing.picture import Line, Picture, unjoined

# Middle tones, with a contrast of at least 3.5 to 1 on both white and black.
_RED, _GREEN, _BLUE, _AMBER, _GREY = "#d70000", "#008700", "#0087d7", "#d75f00", "#767676"

STYLE = Style.from_dict(
    {
        "title": "bold",
        "strong": "bold",
        "faint": _GREY,
        "red": f"{_RED} bold",
        "bad": f"{_RED} bold",
        "good": f"{_GREEN} bold",
        "mark": f"{_BLUE} bold",
        "back": _BLUE,
        "first": f"{_BLUE} bold",
        "second": f"{_AMBER} bold",
        # questionary's own
        "qmark": f"{_BLUE} bold",
        "question": "bold",
        "answer": f"{_BLUE} bold",
        "pointer": f"{_BLUE} bold",
        "highlighted": f"{_BLUE} bold",
        "instruction": _GREY,
    }
)


def _class_and_target(styled: str) -> tuple[str, str]:
    style, _, target = styled.partition("@")
    return f"class:{style}" if style else "", target


def formatted(lines: Picture, clicked: Callable[[str, MouseEvent], None] | None = None) -> FormattedText:
    """`clicked` hears of the mouse over any target."""
    fragments: StyleAndTextTuples = []
    for line in lines:
        for styled, text in line:
            style, target = _class_and_target(styled)
            fragment = style, encodable(unjoined(text))
            fragments.append((*fragment, functools.partial(clicked, target)) if clicked and target else fragment)
        fragments.append(("", "\n"))
    return FormattedText(fragments[:-1])


@functools.lru_cache(maxsize=256)
def _looks(styled: str) -> Attrs:
    return STYLE.get_attrs_for_style_str(_class_and_target(styled)[0])


def write_line(output: Output, line: Line) -> None:
    """prompt_toolkit's own printing would look each style up afresh, and flush: for a guest, a packet to a line."""
    depth = output.get_default_color_depth()
    for looks, spans in groupby(line, lambda span: _looks(span[0])):
        output.set_attributes(looks, depth)
        output.write(encodable(unjoined("".join([text for _, text in spans]))))
    output.reset_attributes()
