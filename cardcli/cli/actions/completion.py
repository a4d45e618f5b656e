"""This module prints the script that gives a shell Tab completion, for `cardcli completion`."""

import os
import stat
import sys

import click

from cardcli.cli import shells
from cardcli.cli.screens import output


def print_completion_script(root_command: click.Command, shell_name: str) -> None:
    """Print the script for a shell, in a form that is safe to append to its profile."""
    shell = shells.BY_NAME[shell_name](root_command, {}, "cardcli", "_CARDCLI_COMPLETE")
    script = shell.source().strip()
    if script.startswith("#compdef") and not _is_appending_to_file():
        # In a file of its own, zsh looks for #compdef on the first line.
        output.write(f"{script}\n")
    else:
        # The profile may lack its last line break.
        output.write(f"\n{script}\n")


def _is_appending_to_file() -> bool:
    """Tell whether standard output is a file that holds something already."""
    try:
        status = os.fstat(sys.stdout.fileno())
    except (OSError, AttributeError):
        return False
    return stat.S_ISREG(status.st_mode) and status.st_size > 0
