"""This module declares `cardcli help`."""

import click

from cardcli.cli.commands import options, tab_completion


@click.command(epilog=options.examples("cardcli help", "cardcli help yahtzee", "cardcli help advise acey"))
@click.argument("names", nargs=-1, metavar="[COMMAND]", shell_complete=tab_completion.command_names)
@click.pass_context
def help(ctx: click.Context, names: tuple[str, ...]) -> None:
    """Show the help for a command, or list them all."""
    from cardcli.cli.actions.help import show_help

    show_help(ctx.find_root(), names)
