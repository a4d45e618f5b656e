"""This module picks the characters for a strip, which is a row of marks that show how well each turn was played."""

from cardcli.analysis.strip import ASCII_MARKS, PICTURE_MARKS, Marks
from cardcli.cli.screens import display_settings, output


def marks_for_output() -> Marks:
    """Return the marks that are pictures, unless ASCII is asked for or standard output can't take them."""
    pictures = "".join(PICTURE_MARKS)
    if display_settings.is_ascii() or output.encodable(pictures) != pictures:
        return ASCII_MARKS
    return PICTURE_MARKS
