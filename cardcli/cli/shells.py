"""click's completion for each shell, mended: `--option=value`, words with spaces, and scripts safe in any profile."""

import glob
import os
import re

from click import shell_completion
from click.shell_completion import CompletionItem

_BASH_GUARD = "if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)); then  # cardcli's Tab needs bash 4.4\n"
_ZSH_GUARD = "(( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i; }\n    "


class _WholeWords(shell_completion.ShellComplete):
    """A shell that replaces all of `--rules=cl`."""

    def get_completions(self, args: list[str], incomplete: str) -> list[CompletionItem[str]]:
        items = super().get_completions(args, incomplete)
        if not (option := re.match("--[a-z-]+=", incomplete)):
            return items
        if items and items[0].type == "file":
            items = [CompletionItem(path) for path in sorted(glob.glob(glob.escape(items[0].value) + "*"))]
        return [CompletionItem(option[0] + item.value, help=item.help) for item in items]


class _Bash(shell_completion.BashComplete):
    source_template = f"{_BASH_GUARD}{shell_completion.BashComplete.source_template.strip()}\nfi"

    def get_completion_args(self) -> tuple[list[str], str]:
        args, incomplete = super().get_completion_args()
        return [word for word in args if word != "="], incomplete  # bash makes three words of --rules=cl

    def format_completion(self, item: CompletionItem[str]) -> str:
        """bash inserts a word as it is, after its script has taken one layer of backslashes off."""
        quote = os.environ["COMP_WORDS"].rpartition("\n")[2][:1]
        if quote == "'":
            value = item.value.replace("'", "'\\''")
        else:
            value = re.sub(r'[$`"\\]' if quote == '"' else r"[^\w,./:=+@%-]", r"\\\g<0>", item.value)
        return f"{item.type}," + value.replace("\\", "\\\\")


class _Zsh(_WholeWords, shell_completion.ZshComplete):
    source_template = shell_completion.ZshComplete.source_template.replace(" compdef %", f" {_ZSH_GUARD}compdef %")


class _Fish(_WholeWords, shell_completion.FishComplete):
    source_template = shell_completion.FishComplete.source_template.replace("string split", "string split -m 1")


class _PowerShell(_WholeWords, shell_completion.PowerShellComplete):
    def format_completion(self, item: CompletionItem[str]) -> str:
        if item.type == "plain" and re.search(r"[^\w./\\:=-]", item.value):
            item = CompletionItem("'" + re.sub("['‘’]", r"\g<0>\g<0>", item.value) + "'", help=item.help)
        return super().format_completion(item)


BY_NAME = {shell.name: shell for shell in (_Bash, _Zsh, _Fish, _PowerShell)}


def register() -> None:
    for shell in BY_NAME.values():
        shell_completion.add_completion_class(shell)
