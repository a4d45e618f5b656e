"""This module takes the rest of a paste from a terminal that sends pasted text as if it were typed.

A question ends at the first line break of such a paste. The other lines would answer the questions that follow, or
reach the shell.
"""

import contextlib

from prompt_toolkit.application import get_app_session
from prompt_toolkit.input.typeahead import get_typeahead

from cardcli.cli.screens.terminal.keyboard import Keyboard

# A paste is over once no key has come for this long. A slow connection may deliver it in several parts.
_PAUSE_SECONDS = 0.2


def take_rest_of_paste(max_length: int) -> str:
    """Take all the keys that come before the next pause, and return up to this many characters of their text."""
    source = get_app_session().input
    keyboard = Keyboard(source)
    text = ""
    with keyboard.captured(discard_unread=False, while_suspended=contextlib.nullcontext):
        while keyboard.wait_for_key(_PAUSE_SECONDS) and not source.closed:
            text += "".join(key.data for key in get_typeahead(source))
            text = text[:max_length]
    return text.replace("\r", "\n")
