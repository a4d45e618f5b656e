"""This module gets the text of a chat for `cardcli league`: from a file, from a pipe, or pasted at the keyboard."""

import os
import sys
from pathlib import Path

from cardcli.cli.actions.pasting import ask_for_paste
from cardcli.cli.screens import output, standard_input
from cardcli.errors import BadInput
from cardcli.limits import MAX_CHAT
from cardcli.saves.code_search import CodeSearch
from cardcli.system import chat_files
from cardcli.system.files import user_path

_STANDARD_INPUT = "-"
_MAX_KEPT = MAX_CHAT + 1  # This is enough to see that a chat is too long, and to refuse it.


def read_chat_from(file: str | None, may_prompt: bool) -> str:
    """Return the chat in a file. With none, show a prompt if that is allowed, or else read standard input."""
    if file is not None and file != _STANDARD_INPUT:
        return chat_files.read_chat(user_path(file))
    if may_prompt and output.is_person_at_keyboard():
        return _ask_for_chat()
    if output.is_tty(sys.stdin):
        output.note("Paste the chat. Then press Ctrl-D on a new line, or on Windows Ctrl-Z and Enter.")
    chat = standard_input.read_to_end(_MAX_KEPT)
    chat_files.check_size("Standard input", len(chat))
    return chat


def _ask_for_chat() -> str:
    answer = ask_for_paste("Paste the chat, or drag its file here:", _MAX_KEPT, is_enough=lambda lines: False)
    chat_files.check_size("The paste", len(answer))
    line = answer.strip()
    if "\n" in line or not line:
        return answer
    if path := _existing_path(line):
        return chat_files.read_chat(path)
    codes_in_line = CodeSearch().add(line)
    if not codes_in_line:
        raise BadInput("That names no file, and has no whole code in it.")
    return answer


def _existing_path(line: str) -> Path | None:
    """Return the file or folder that a line names, or None if there is none.

    A terminal puts the name of a file that is dragged to it in quotes, or has a backslash before each space in it.
    """
    unquoted = line.strip("'\"").replace("'\\''", "'")  # Between single quotes, an apostrophe is written '\''.
    unescaped = line.replace("\\", "")
    for text in (line, unquoted, unescaped):
        if text and os.path.exists(user_path(text)):
            return user_path(text)
    return None
