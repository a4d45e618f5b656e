"""The command that prints a shell's completion script."""

import click

from cardcli.cli.commands.options import examples
from cardcli.cli.deferring import deferred

with deferred():
    from click import shell_completion

SHELLS = ("bash", "zsh", "fish", "powershell")


@click.command(
    epilog=examples(
        "cardcli completion bash >> ~/.bashrc",
        "cardcli completion fish > ~/.config/fish/completions/cardcli.fish",
    )
)
@click.argument("shell", type=click.Choice(SHELLS, case_sensitive=False))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the Tab completion script for a shell."""
    kind = shell_completion.get_completion_class(shell)
    assert kind
    # The base class's method, since bash's own first insists on finding a bash on this machine.
    completer = kind(ctx.find_root().command, {}, "cardcli", "_CARDCLI_COMPLETE")
    click.echo(shell_completion.ShellComplete.source(completer).strip())
