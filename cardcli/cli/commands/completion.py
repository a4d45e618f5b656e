"""This module declares `cardcli completion`."""

import click

from cardcli.cli.commands import options

_SHELLS = ("bash", "zsh", "fish", "powershell")


@click.command(epilog=options.examples("cardcli completion bash >> ~/.bashrc", "cardcli completion zsh >> ~/.zshrc"))
@click.argument("shell", type=click.Choice(_SHELLS, case_sensitive=False))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the Tab completion script for a shell."""
    from cardcli.cli.actions.completion import print_completion_script

    print_completion_script(ctx.find_root().command, shell)
