"""This module prints a command's help, for `cardcli help`."""

from collections.abc import Sequence

import click

from cardcli.drawing.words import unknown_name_message
from cardcli.errors import BadInput


def show_help(root: click.Context, names: Sequence[str]) -> None:
    """Print the help of the command that the names lead to, such as `advise acey`. With none, print the root's."""
    ctx = root
    for name in names:
        if not isinstance(ctx.command, click.Group):
            raise BadInput(f"{ctx.info_name} has no commands.")
        subcommands = ctx.command.commands
        if name not in subcommands:
            raise BadInput(unknown_name_message("command", name, subcommands))
        ctx = click.Context(subcommands[name], parent=ctx, info_name=name)
    click.echo(ctx.get_help())
