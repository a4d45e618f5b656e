"""This module writes pictures straight to a terminal, for the moments when no prompt is running.

Games are shown on the terminal's alternate screen, as editors are. Afterwards the shell's screen comes back as it was.

A Picture is a list of lines, and each line is a list of (style, text) pairs.
"""

from itertools import groupby

from prompt_toolkit.output import Output
from prompt_toolkit.styles import Attrs

from cardcli.cli.screens.output import encodable
from cardcli.cli.screens.terminal.style import attributes_of
from cardcli.drawing.picture import Line, Picture, Span, line_width, without_emoji_modifiers


def never_ask_for_cursor(output: Output) -> None:
    """Stop prompt_toolkit from asking where the cursor is. Nothing needs to know, and some terminals never say."""
    if hasattr(output, "enable_cpr"):
        output.enable_cpr = False


def enter_alternate_screen(output: Output) -> None:
    """Switch to the alternate screen, and clear it."""
    output.enter_alternate_screen()
    clear_screen(output)


def leave_alternate_screen(output: Output) -> None:
    """Switch back to the shell's screen, and show the cursor."""
    output.quit_alternate_screen()
    output.show_cursor()


def clear_screen(output: Output) -> None:
    """Erase the screen, and put the cursor in its top left corner."""
    output.erase_screen()
    output.cursor_goto(0, 0)


def repaint_screen(output: Output, lines: Picture) -> None:
    """Replace all that is on the screen with the picture, and flush the output."""
    output.hide_cursor()
    output.cursor_goto(0, 0)
    write_picture(output, lines)
    output.erase_down()
    output.flush()


def write_picture(output: Output, lines: Picture) -> None:
    """Write the picture from the cursor down, and leave the cursor on its last line."""
    columns = output.get_size().columns
    for row, line in enumerate(lines):
        if row > 0:
            output.write_raw("\r\n")
        _write_line(output, line)
        # After a full line the cursor is still in the last column, where erasing would remove the last character.
        if line_width(line) < columns:
            output.erase_end_of_line()


def _write_line(output: Output, line: Line) -> None:
    """Write one line, and set the colour once for each run of spans that look alike.

    prompt_toolkit's own printing would look up each style afresh. It would also flush, and so send a guest a network
    packet for every line.
    """
    color_depth = output.get_default_color_depth()
    for attributes, spans in groupby(line, key=_attributes_of_span):
        run_text = "".join([text for _, text in spans])
        output.set_attributes(attributes, color_depth)
        output.write(encodable(without_emoji_modifiers(run_text)))
    output.reset_attributes()


def _attributes_of_span(span: Span) -> Attrs:
    tag, _ = span
    return attributes_of(tag)
