"""This module asks at the keyboard for a text of many lines, which is pasted in answer.

Some terminals send a paste as if it were typed, so that its first line break answers the question. Nothing marks the
end of such a paste. It is over when the keys stop coming.
"""

from collections.abc import Callable

from cardcli.cli.screens import output, screen


def ask_for_paste(question: str, max_length: int, is_enough: Callable[[str], bool]) -> str:
    """Ask the question, and return the answer together with the rest of any paste, cut to about `max_length`.

    If the paste's last line has no end, Enter is awaited, unless `is_enough` says yes to the lines before it.
    """
    # This loads prompt_toolkit, which a command over a pipe must not wait for.
    from cardcli.cli.screens.terminal.paste import take_rest_of_paste

    menus = screen.open_menus()
    first_line = menus.text(question, "")
    text = f"{first_line}\n{take_rest_of_paste(max_length)}"

    whole_lines, _, unfinished_line = text.rpartition("\n")
    if unfinished_line and not screen.uses_terminal():
        output.say("")  # The cursor still stands in that line.
    if unfinished_line and not is_enough(whole_lines):
        # Whoever has pasted a line without its end is about to press Enter, which must not answer the next question.
        text += menus.text("Press Enter to go on.", "")
        text += "\n" + take_rest_of_paste(max_length)
    return text
