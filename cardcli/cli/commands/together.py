"""The commands by which people in different places play the same game."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

import click

from cardcli import games
from cardcli.cli.commands import options, tab_completion
from cardcli.cli.commands.options import examples
from cardcli.cli.deferring import deferred
from cardcli.drawing.words import quoted
from cardcli.errors import BadInput

with deferred():
    from cardcli import config
    from cardcli.analysis import first_tries, share_text
    from cardcli.cli.commands import play
    from cardcli.cli.menu import lineup
    from cardcli.cli.playing import daily as dailies
    from cardcli.cli.playing import pipe, play_loop
    from cardcli.cli.screens import choices, display_settings, output, progress_bars, screen
    from cardcli.match import match, new
    from cardcli.saves import codes, ids, record, store

if TYPE_CHECKING:
    from cardcli.core.declaration import Declaration
    from cardcli.core.setup import Seat
    from cardcli.match.match import Match

_player = click.option("--player", metavar="NAME", shell_complete=tab_completion.players(None), help="Who is playing.")


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise click.BadParameter(f"{quoted(text)} is no date such as 2026-12-25.") from None


def _seats(declared: Declaration, defaults: config.Defaults, player: str | None, asks: bool = True) -> list[Seat]:
    """A terminal asks for the name that friends will see, unless it knows just one."""
    if player is None and asks and output.is_tty(sys.stdin) and output.is_tty(sys.stdout):
        player = lineup.own_name(declared, defaults, screen.open_menus())
    return play.seats_for(declared, [] if player is None else [player], defaults.names, 1, (), None)


def _sitting(declared: Declaration, defaults: config.Defaults) -> play_loop.PlayLoop:
    return play_loop.PlayLoop(screen.open_screen(declared, defaults, None, watching=False), in_order=defaults.sort)


@click.command(epilog=examples("cardcli daily", "cardcli daily --player Ann --date 2026-12-25"))
@click.option("--date", "day", type=_day, metavar="YYYY-MM-DD", help="Another day's game.")
@_player
@options.display_options
def daily(day: date | None, player: str | None) -> None:
    """Play the day's game: everybody gets the same dice."""
    declared = next(game for game in games.all_declared() if game.daily_rules)
    display_settings.use_defaults(defaults := config.defaults_for(declared))
    rules, seed = new.load_rules(declared.name, declared.daily_rules), first_tries.seed_of(day or date.today())
    setup = replace(new.new_setup(rules, seed, _seats(declared, defaults, player), {}), is_daily=True)
    first, begun = dailies.tries_of(setup).get(seed), match.Match(setup)
    if first and first.status.result is None:
        _sitting(declared, defaults).resume(record.read(ids.path_of(first.game_id)))
    elif first:
        begun.mark_assisted()
        _sitting(declared, defaults).begin(begun, [f"This is practice. The first try counts: {first.status.outcome}."])
    else:
        _sitting(declared, defaults).begin(begun, ["Everybody gets these dice for the day. Your first try counts."])


@click.command(epilog=examples("cardcli share", "cardcli share acey"))
@click.argument("which", required=False, shell_complete=tab_completion.saved_games(finished=True))
@options.display_options
@options.as_json()
def share(which: str | None, as_json: bool) -> None:
    """Print a challenge to paste into a chat.

    WHICH is a finished game for one: an id or its start, a record's path, or a game's name. By default, the latest.
    """
    found = store.find(which, output.note, finished=True, suits=codes.can_be_shared, kind="for one to share")
    report = share_text.share_message(found.match, progress_bars.table_cache())
    if as_json:
        output.say_json(report.data)
    else:
        output.say(*report.lines, wrap=False)


@click.command(epilog=examples("cardcli duel", "cardcli duel CODE --player Bo"))
@click.argument("code", nargs=-1)
@_player
@options.display_options
@options.as_json("Print the record, and read a move a line.")
def duel(code: Sequence[str], player: str | None, as_json: bool) -> None:
    """Play the same dice or cards as a friend did.

    CODE is from their cardcli share. Left out, it is asked for.
    """
    if not code and as_json:
        raise BadInput("Give the code.")
    pasted = codes.found_in(" ".join(code) or screen.open_menus().text("Paste your friend's code:", ""))
    rival = codes.decode(pasted)
    declared = rival.setup.declared
    display_settings.use_defaults(defaults := config.defaults_for(declared))
    seats = _seats(declared, defaults, player, asks=not as_json)
    begun = match.Match(replace(rival.setup, seats=tuple(seats), duel=pasted))
    if as_json:
        pipe.play_over_pipe(begun, 0, writable=True)
        return
    if first := dailies.tries_of(begun.setup).get(begun.setup.seed):
        found = record.read(ids.path_of(first.game_id))
        if output.is_terminal() and _goes_back_to(found, begun, defaults):
            return
        output.note(f"You have played this seed before, as {first.game_id}, so this game counts as assisted.")
        begun.mark_assisted()
    _sitting(declared, defaults).begin(
        begun, [f"A duel with {rival.setup.name(1)}. You see each of their turns after your own."]
    )


def _goes_back_to(first: record.Record, begun: Match, defaults: config.Defaults) -> bool:
    """To an earlier try at the same game. A pipe never does, as its output may not depend on what is saved."""
    earlier, setup = first.match, begun.setup
    if earlier.result is None and earlier.setup.duel == setup.duel:
        _sitting(setup.declared, defaults).resume(first)
        return True
    if earlier.result is None or earlier.setup.options != setup.options:
        return False
    ways = [
        choices.Choice(True, "Compare", "your first try, beside theirs"),
        choices.Choice(False, "Play", "as practice"),
    ]
    if not screen.open_menus().select("You have played this game.", ways):
        return False
    for move in earlier.moves:
        begun.play(move)
    _sitting(setup.declared, defaults).watch(begun)
    return True
