"""This module declares `cardcli host`. It has a subcommand for each game, built from what the game declares.

A table is a hosted game together with the people who have joined it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from cardcli import games
from cardcli.cli.commands import options, tab_completion
from cardcli.cli.commands.play import game_option, pop_game_options, seat_options
from cardcli.errors import BadInput

if TYPE_CHECKING:
    from cardcli.core.declaration import Declaration


def _table_options(command: options.Command) -> options.Command:
    """Add the options that set up the table, whichever game is played at it."""
    for add_option in (
        options.display_options,
        options.delay,
        click.option("--undo", is_flag=True, help="Let each player take back their last decision."),
        click.option("--hints", is_flag=True, help="Allow hints."),
        click.option("--listen", metavar="[ADDRESS:]PORT", help="Where ssh guests come in (port 2222, every network)."),
        click.option(
            "--web",
            is_flag=False,
            flag_value="",
            metavar="[[ADDRESS:]PORT]",
            help="Guests join on their phones, by a QR code (port 8222). ssh then needs --listen.",
        ),
    ):
        command = add_option(command)
    return command


@click.group(
    invoke_without_command=True,
    subcommand_metavar="GAME [its options] --web | --guests N",
    epilog=options.examples("cardcli host yahtzee --web", "cardcli host war --guests 1", "cardcli host --resume"),
)
@click.option(
    "--resume",
    is_flag=False,
    flag_value="",
    metavar="[WHICH]",
    shell_complete=tab_completion.saved_games(finished=False),
    help="Open an unfinished game to its guests again. By default, the latest.",
)
@click.option("--vs", "bots", metavar="FILE:FUNCTION", multiple=True, help="With --resume: each bot that it had.")
@_table_options
@click.pass_context
def host(ctx: click.Context, /, resume: str | None, bots: tuple[str, ...], **table_values: Any) -> None:
    """Open a table that friends join on their phones, or with ssh."""
    if ctx.invoked_subcommand:
        if resume is not None or bots:
            raise BadInput("--resume takes no new game, and a new game's --vs goes after its name.")
        # The table's options may come before the game's name too, and then they are its subcommand's defaults.
        ctx.default_map = {ctx.invoked_subcommand: table_values}
        return
    if resume is None:
        raise click.UsageError("Name a game, as in: cardcli host yahtzee --web. Or add --resume.", ctx)

    from cardcli.cli.actions.host import TableOptions, host_saved_game

    # A bare `--resume` gives an empty string, which asks for the latest game.
    host_saved_game(resume or None, bots, TableOptions(**table_values))


def _subcommand_for(game: Declaration) -> click.Command:
    """Return the subcommand that hosts a new game of this kind."""

    def callback(
        listen: str | None, web: str | None, hints: bool, undo: bool, delay: float | None, **values: Any
    ) -> None:
        if values["guests"] is None and web is None:
            raise click.UsageError("Missing option '--guests'. Or add --web, for friends with phones.")

        from cardcli.cli.actions.host import HostOptions, TableOptions, host_new_game

        raw_game_options = pop_game_options(game, values)
        host_options = HostOptions(raw_game_options=raw_game_options, **values)
        host_new_game(game, host_options, TableOptions(listen, web, hints, undo, delay))

    epilog = options.examples(
        f"cardcli host {game.name} --web",
        f"cardcli host {game.name} --guests 1",
        f"cardcli host {game.name} --player Ann --guests 3 --listen 2200",
    )
    command = click.Command(game.name, callback=callback, help=game.summary, epilog=epilog)
    for add_option in (
        options.number("--guests", "Start once this many friends have joined.", most=game.most_seats),
        *seat_options(game, "Seat this many people at this keyboard; with 0, you only watch.", fewest_people=0),
        options.rules(game.name),
        *(game_option(option) for option in game.options),
        options.seed("Choose the seed. Guests are told that you did."),
        _table_options,
    ):
        add_option(command)
    return command


for _game in games.all_declarations():
    if _game.has_choice_of_seats:
        host.add_command(_subcommand_for(_game))
