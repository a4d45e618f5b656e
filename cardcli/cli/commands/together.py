"""This module declares `daily`, `share`, `duel` and `league`, by which people far apart play the same game."""

import re
from datetime import date

import click

from cardcli.cli.commands import options, tab_completion

_SHAPE_OF_AN_OPTION = re.compile(r"--|-[A-Za-z]|--[A-Za-z][\w-]*(=.*)?", re.DOTALL)


@click.command(epilog=options.examples("cardcli daily", "cardcli daily --player Ann --date 2026-12-25"))
@options.day("--date", "day", help="Another day's game.")
@options.player("Who is playing.")
@options.display_options
def daily(day: date | None, player: str | None) -> None:
    """Play the day's game: everybody gets the same dice."""
    from cardcli.cli.actions.daily import play_daily_game

    play_daily_game(day, player)


@click.command(epilog=options.examples("cardcli share", "cardcli share acey"))
@click.argument("which", required=False, shell_complete=tab_completion.saved_games(finished=True))
@options.display_options
@options.as_json()
def share(which: str | None, as_json: bool) -> None:
    """Print a challenge to paste into a chat.

    WHICH is a finished game for one: an id or its start, a record's path, or a game's name. By default, the latest.
    """
    from cardcli.cli.actions.share import print_challenge

    print_challenge(which, as_json)


class _CommandWithFreeText(click.Command):
    """This command's arguments may be a chat's message, in which "- try this" or "->" is no option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Put a space before each piece of text that starts with a dash, so that click takes it for an argument."""
        safe_args = []
        for arg in args:
            if arg.startswith("-") and not _SHAPE_OF_AN_OPTION.fullmatch(arg):
                safe_args.append(f" {arg}")
            else:
                safe_args.append(arg)
        return super().parse_args(ctx, safe_args)


@click.command(cls=_CommandWithFreeText, epilog=options.examples("cardcli duel", "cardcli duel CODE --player Bo"))
@click.argument("code", nargs=-1)
@options.player("Who is playing.")
@options.display_options
@options.as_json("Print the record, and read a move a line.")
def duel(code: tuple[str, ...], player: str | None, as_json: bool) -> None:
    """Play the same dice or cards as a friend did.

    CODE is from their cardcli share, alone or in any text. Left out, it is asked for, or read from a pipe.
    """
    from cardcli.cli.actions.duel import play_duel

    play_duel(code, player, as_json)


@click.command(epilog=options.examples("cardcli league", "cardcli league chat.txt", "cardcli league export.zip --json"))
@click.argument("file", required=False, shell_complete=tab_completion.file_names)
@options.display_options
@options.as_json()
def league(file: str | None, as_json: bool) -> None:
    """Rank the players whose challenges are in a group chat.

    FILE is the chat as its app exports it: a file, a zip file or a folder. Left out, or as -, the chat is pasted in, or
    read from a pipe.
    """
    from cardcli.cli.actions.league import show_league

    show_league(file, as_json)
