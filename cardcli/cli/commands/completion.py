"""The command that prints a shell's completion script."""

import click

from cardcli.cli.commands.options import examples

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
    from click.shell_completion import ShellComplete, get_completion_class

    kind = get_completion_class(shell)
    assert kind
    # The base class's method, since bash's own first insists on finding a bash on this machine.
    click.echo(ShellComplete.source(kind(ctx.find_root().command, {}, "cardcli", "_CARDCLI_COMPLETE")).strip())
