"""This module gives each style of a picture its colour, and turns pictures into prompt_toolkit's formatted text.

A picture is a list of lines, and a line is a list of spans. A span is a tag and a piece of text. The tag names a style,
and may go on with @ and a target, which is the answer that a click on the span points at: "mark@chance".
"""

import functools
from collections.abc import Callable

from prompt_toolkit.formatted_text import FormattedText, StyleAndTextTuples
from prompt_toolkit.mouse_events import MouseEvent
from prompt_toolkit.styles import Attrs, Style

from cardcli.cli.screens.output import encodable
from cardcli.drawing.picture import Picture, without_emoji_modifiers

# These are middle tones, with a contrast of at least 3.5 to 1 on both white and black.
_RED = "#d70000"
_GREEN = "#008700"
_BLUE = "#0087d7"
_AMBER = "#d75f00"
_GREY = "#767676"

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
        "qr": "#000000 bg:#ffffff",  # Cameras want a QR code dark on light, whatever the terminal's own colours are.
        # The rest are the names that questionary uses.
        "qmark": f"{_BLUE} bold",
        "question": "bold",
        "answer": f"{_BLUE} bold",
        "pointer": f"{_BLUE} bold",
        "highlighted": f"{_BLUE} bold",
        "instruction": _GREY,
    }
)


def formatted(lines: Picture, on_mouse: Callable[[str, MouseEvent], None] | None = None) -> FormattedText:
    """Return the picture as formatted text. `on_mouse` is called with the target at each mouse event over one."""
    fragments: StyleAndTextTuples = []
    for row, line in enumerate(lines):
        if row > 0:
            fragments.append(("", "\n"))
        for tag, text in line:
            style_class, target = _class_and_target(tag)
            shown_text = encodable(without_emoji_modifiers(text))
            if on_mouse and target:
                fragments.append((style_class, shown_text, functools.partial(on_mouse, target)))
            else:
                fragments.append((style_class, shown_text))
    return FormattedText(fragments)


@functools.lru_cache(maxsize=256)
def attributes_of(tag: str) -> Attrs:
    """Return the colour and weight in which a span with this tag is written."""
    style_class, _ = _class_and_target(tag)
    return STYLE.get_attrs_for_style_str(style_class)


def _class_and_target(tag: str) -> tuple[str, str]:
    """Split a span's tag into a prompt_toolkit style class and a target, either of which may be empty."""
    style_name, _, target = tag.partition("@")
    if not style_name:
        return "", target
    return f"class:{style_name}", target
