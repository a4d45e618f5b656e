"""This module reads the text that holds a friend's code, when `cardcli duel` is given none as an argument.

The text may have many lines, and nothing marks its end. On a pipe it ends with the code, because the lines after that
are the player's moves. At a keyboard it ends when the keys stop coming, because the lines after the code are chat.
"""

import sys

from cardcli.cli.actions.pasting import ask_for_paste
from cardcli.cli.screens import output, screen, standard_input
from cardcli.errors import BadInput
from cardcli.limits import MAX_TEXT_WITH_CODE
from cardcli.saves.code_search import CodeSearch

_QUESTION = "Paste your friend's code:"
_MAX_KEPT = MAX_TEXT_WITH_CODE + 1  # This is enough to see that a text is too long, and to refuse it.


def ask_for_challenge() -> str:
    """Ask for the code, and return the text that is typed, pasted or piped in answer."""
    if output.is_tty(sys.stdin):
        return ask_for_paste(_QUESTION, _MAX_KEPT, is_enough=_has_code)
    with standard_input.allowing_long_lines(_MAX_KEPT):
        return _read_up_to_code(first_line=screen.open_menus().text(_QUESTION, ""))


def read_piped_challenge() -> str:
    """Return the text that is piped in, and print no question, as `--json` requires."""
    if not output.is_tty(sys.stdin):
        with standard_input.allowing_long_lines(_MAX_KEPT):
            if (first_line := standard_input.read_line()) is not None:
                return _read_up_to_code(first_line)
    raise BadInput("Give the code.")


def _has_code(text: str) -> bool:
    return bool(CodeSearch().add(text))


def _read_up_to_code(first_line: str) -> str:
    """Read on from the first line, until a line ends a code, or the input ends, or the text is too long."""
    search = CodeSearch()
    lines = [first_line]
    length = len(first_line)
    while length <= MAX_TEXT_WITH_CODE and not search.add(lines[-1]):
        line = standard_input.read_line()
        if line is None:
            break
        lines.append(line)
        length += len("\n") + len(line)
    return "\n".join(lines)
