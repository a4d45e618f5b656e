"""The command that prints a shell's completion script."""

import contextlib
import os
import stat
import sys

import click

from cardcli.cli.commands.options import examples
from cardcli.cli.deferring import deferred

with deferred():
    from cardcli.cli import shells
    from cardcli.cli.screens import output

SHELLS = ("bash", "zsh", "fish", "powershell")


@click.command(
    epilog=examples(
        "cardcli completion bash >> ~/.bashrc",
        "cardcli completion zsh >> ~/.zshrc",
    )
)
@click.argument("shell", type=click.Choice(SHELLS, case_sensitive=False))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the Tab completion script for a shell."""
    script = shells.BY_NAME[shell](ctx.find_root().command, {}, "cardcli", "_CARDCLI_COMPLETE").source().strip()
    # A profile may lack its last line break. But in a file of its own, zsh looks for #compdef on the first line.
    output.write(("" if script.startswith("#compdef") and not _is_appending() else "\n") + script + "\n")


def _is_appending() -> bool:
    with contextlib.suppress(OSError, AttributeError):
        facts = os.fstat(sys.stdout.fileno())
        return stat.S_ISREG(facts.st_mode) and facts.st_size > 0
    return False
