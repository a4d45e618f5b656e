"""The command that prints the help."""

import click

from cardcli.cli.commands import tab_completion
from cardcli.cli.commands.options import examples
from cardcli.drawing.words import unknown
from cardcli.errors import BadInput


@click.command(epilog=examples("cardcli help", "cardcli help yahtzee", "cardcli help advise acey"))
@click.argument("names", nargs=-1, metavar="[COMMAND]", shell_complete=tab_completion.commands)
@click.pass_context
def help(ctx: click.Context, names: tuple[str, ...]) -> None:
    """Show the help for a command, or list them all."""
    ctx = ctx.find_root()
    for name in names:
        known = ctx.command.commands if isinstance(ctx.command, click.Group) else {}
        if name not in known:
            raise BadInput(unknown("command", name, known) if known else f"{ctx.info_name} has no commands.")
        ctx = click.Context(known[name], ctx, name)
    click.echo(ctx.get_help())
