"""This module mends click's Tab completion for each shell.

With it, `--option=value` and words with spaces are completed properly, and the scripts are safe in any profile.
"""

import glob
import os
import re

from click.shell_completion import (
    BashComplete,
    CompletionItem,
    FishComplete,
    PowerShellComplete,
    ShellComplete,
    ZshComplete,
    add_completion_class,
)

_IF_BASH_IS_RECENT = "if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)); then  # cardcli's Tab needs bash 4.4\n"
_START_ZSH_COMPLETION = "(( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i; }\n    "

# These patterns match one character that the shell would not take literally.
_SPECIAL_TO_BASH = r"[^\w,./:=+@%-]"
_SPECIAL_TO_BASH_IN_DOUBLE_QUOTES = r'[$`"\\]'
_SPECIAL_TO_POWERSHELL = r"[^\w./\\:=-]"


class _WholeWordShell(ShellComplete):
    """This kind of shell replaces the whole of a word such as `--rules=cl`, so each offer must repeat the option."""

    def get_completions(self, args: list[str], incomplete: str) -> list[CompletionItem[str]]:
        items = super().get_completions(args, incomplete)
        option = re.match("--[a-z-]+=", incomplete)
        if not option:
            return items

        if items and items[0].type == "file":
            # The shell would look for files whose names begin with the option, so they are listed here.
            paths = glob.glob(glob.escape(items[0].value) + "*")
            items = [CompletionItem(path) for path in sorted(paths)]
        return [CompletionItem(option[0] + item.value, help=item.help) for item in items]


class _Bash(BashComplete):
    """This class escapes the words that it offers to bash, and its script does nothing in a bash that is too old."""

    source_template = f"{_IF_BASH_IS_RECENT}{BashComplete.source_template.strip()}\nfi"

    def get_completion_args(self) -> tuple[list[str], str]:
        """Return the words that are typed, without the "=" that bash splits out of `--rules=cl`."""
        args, incomplete = super().get_completion_args()
        return [word for word in args if word != "="], incomplete

    def format_completion(self, item: CompletionItem[str]) -> str:
        """Return the line that offers an item. It is escaped here, because bash inserts a word just as it is."""
        word_being_typed = os.environ["COMP_WORDS"].rpartition("\n")[2]
        if word_being_typed.startswith("'"):
            escaped = item.value.replace("'", "'\\''")
        elif word_being_typed.startswith('"'):
            escaped = _put_backslash_before(_SPECIAL_TO_BASH_IN_DOUBLE_QUOTES, item.value)
        else:
            escaped = _put_backslash_before(_SPECIAL_TO_BASH, item.value)

        # The script takes one layer of backslashes off as it reads the line.
        escaped = escaped.replace("\\", "\\\\")
        return f"{item.type},{escaped}"


def _put_backslash_before(pattern: str, text: str) -> str:
    return re.sub(pattern, r"\\\g<0>", text)


class _Zsh(_WholeWordShell, ZshComplete):
    """This class's script starts zsh's completion system, if the profile has not done so."""

    source_template = ZshComplete.source_template.replace(" compdef %", f" {_START_ZSH_COMPLETION}compdef %")


class _Fish(_WholeWordShell, FishComplete):
    """This class's script splits an offer only at its first comma, so that the rest may hold commas."""

    source_template = FishComplete.source_template.replace("string split", "string split -m 1")


class _PowerShell(_WholeWordShell, PowerShellComplete):
    """This class quotes the words that PowerShell would not take literally."""

    def format_completion(self, item: CompletionItem[str]) -> str:
        if item.type == "plain" and re.search(_SPECIAL_TO_POWERSHELL, item.value):
            # A quote inside quotes is doubled, and PowerShell counts curly quotes too.
            escaped = re.sub("['‘’]", r"\g<0>\g<0>", item.value)
            item = CompletionItem(f"'{escaped}'", help=item.help)
        return super().format_completion(item)


BY_NAME = {shell.name: shell for shell in (_Bash, _Zsh, _Fish, _PowerShell)}


def register() -> None:
    """Make click use these classes in place of its own."""
    for shell in BY_NAME.values():
        add_completion_class(shell)
