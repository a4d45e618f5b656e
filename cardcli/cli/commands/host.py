"""The command that opens a game to guests. It has a command for each game, built from what that declares."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from cardcli import games
from cardcli.cli.commands import options, play, tab_completion
from cardcli.cli.commands.options import examples
from cardcli.cli.deferring import deferred
from cardcli.drawing.words import count
from cardcli.errors import BadInput

with deferred():
    from cardcli import config
    from cardcli.cli.hosting import hosting
    from cardcli.cli.screens import display_settings, output, progress_bars
    from cardcli.core import hosted, setup
    from cardcli.host import addresses, extra
    from cardcli.match import computers, match, new, seating
    from cardcli.saves import store

if TYPE_CHECKING:
    from cardcli.core.declaration import Declaration
    from cardcli.match.match import Match


def _terms_options(command: options.Command) -> options.Command:
    for option in (
        options.display_options,
        options.delay,
        click.option("--undo", is_flag=True, help="Let each player take back their last decision."),
        click.option("--hints", is_flag=True, help="Allow hints."),
        click.option("--listen", metavar="[ADDRESS:]PORT", help="Where guests come in (port 2222, on every network)."),
    ):
        command = option(command)
    return command


def _terms(listen: str | None, hints: bool, undo: bool, delay: float | None) -> hosting.Terms:
    extra.require_libraries()
    return hosting.Terms(
        addresses.ListenAddress() if listen is None else addresses.read_address(listen), hints, undo, delay
    )


@click.group(
    invoke_without_command=True,
    subcommand_metavar="GAME [its options] --guests N",
    epilog=examples("cardcli host yahtzee --guests 2", "cardcli host war --guests 1", "cardcli host --resume"),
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
@_terms_options
@click.pass_context
def host(
    ctx: click.Context,
    resume: str | None,
    bots: Sequence[str],
    listen: str | None,
    hints: bool,
    undo: bool,
    delay: float | None,
) -> None:
    """Open a table that friends join with ssh."""
    if ctx.invoked_subcommand:
        if resume is not None or bots:
            raise BadInput("--resume takes no new game, and a new game's --vs goes after its name.")
        ctx.default_map = {ctx.invoked_subcommand: {"listen": listen, "hints": hints, "undo": undo, "delay": delay}}
        return
    if resume is None:
        raise click.UsageError("Name a game, as in: cardcli host yahtzee --guests 2. Or add --resume.", ctx)
    terms = _terms(listen, hints, undo, delay)
    found = store.find(
        resume or None, output.note, finished=False, suits=lambda it: bool(it.hosted), kind="with guests"
    )
    if not found.match.setup.hosted:
        raise BadInput(f"{found.path}: That game has no guests. cardcli resume goes on with it.")
    named = computers.stand_ins(found.match, bots, found.path, progress_bars.table_cache())
    hosting.Hosting(found.match, terms, config.defaults_for(found.match.setup.declared), named).resume(found)


def _command_for(declared: Declaration) -> click.Command:
    game, most = declared.name, declared.seats[-1]
    epilog = examples(f"cardcli host {game} --guests 1", f"cardcli host {game} --player Ann --guests 3 --listen 2200")
    command = click.Command(game, callback=_host_a_game, help=declared.summary, epilog=epilog)
    for option in (
        options.number("--guests", 1, most, "Seats for friends who join with ssh.", required=True),
        *play.seat_options(declared, "Seat this many people at this keyboard; with 0, you only watch.", fewest=0),
        options.rules(game),
        *map(play.own_option, declared.options),
        options.seed("Choose the seed. Guests are told that you did."),
        _terms_options,
    ):
        option(command)
    return command


def _own_people(declared: Declaration, names: Sequence[str], players: int | None, others: int) -> int:
    """Unless they say otherwise, whoever hosts from a terminal plays, if there is a seat."""
    if players is not None and declared.has_decisions:
        return players
    return len(names) or int(output.is_tty(sys.stdin) and others < (players or declared.seats[-1]))


@click.pass_context
def _host_a_game(
    ctx: click.Context,
    /,
    guests: int,
    seed: int | None,
    rules: str | None,
    listen: str | None,
    hints: bool,
    undo: bool,
    delay: float | None,
    names: Sequence[str] = (),
    levels: Sequence[str] = (),
    players: int | None = None,
    best_of: int | None = None,
    **given: int | str | None,
) -> None:
    terms, declared = _terms(listen, hints, undo, delay), games.declared(str(ctx.command.name))
    display_settings.use_defaults(defaults := config.defaults_for(declared))
    chosen = new.load_rules(declared.name, defaults.rules if rules is None else rules)
    own, people = play.own_values(declared, given), _own_people(declared, names, players, guests + len(levels))
    if names and not people:
        raise BadInput(f"--players 0 seats too few for {count(len(names), 'name')}.")
    named = play.seats_for(declared, names, [*defaults.names, "Host"], people or 1, levels, None)
    at_home = [seat.name for seat in named[:people]]
    levels = [seat.strategy for seat in named if seat.strategy]
    size = people + guests + len(levels)
    setup.check_seats(declared, size, 1)
    if players and not declared.has_decisions and players < size:
        raise BadInput(f"--players {players} seats too few for {size} people.")

    def deal(arrived: Sequence[str], more: Sequence[str]) -> Match:
        everybody = [*at_home, *arrived]
        seats = seating.seated(declared, everybody, len(everybody), [*levels, *more], None)
        made = play.setup_for(chosen, defaults, seed, seats, max(size, players or 0), own, best_of)
        return match.Match(new.sealed(made, hosted.Hosted(tuple(arrived), hints, undo), seed))

    anybody = [name for number in range(people + guests) if (name := f"Guest {number}") not in at_home]
    hosting.Hosting(deal(anybody[:guests], ()), terms, defaults).begin(deal)


for _declared in games.all_declared():
    if _declared.chooses_seats:
        host.add_command(_command_for(_declared))
