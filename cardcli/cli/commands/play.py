"""The commands that play a game."""

from collections.abc import Callable
from typing import Any

import click

from cardcli.cli.commands import options
from cardcli.cli.commands.options import Command, examples, number
from cardcli.limits import MAX_HANDS, MAX_PLAYERS, MAX_TURNS


def game_options(game: str, wallet_help: str) -> Callable[[Command], Command]:
    """The options that every game takes."""
    shared = [
        options.seed("The same seed deals the same game."),
        options.wallet(wallet_help),
        options.rules(
            game,
            is_flag=False,
            flag_value=options.SHOW_RULES,
            metavar="[NAME|FILE]",
            help="The rule set. With no value, print the rules.",
        ),
        click.option("--auto", is_flag=True, help="Watch the computer play one game."),
        options.screen,
        options.as_json("Print the record, and read a move a line."),
        click.option("--no-save", is_flag=True, help="Write nothing to disk."),
    ]

    def decorate(command: Command) -> Command:
        for option in reversed(shared):
            command = option(command)
        return command

    return decorate


def _strategy_option(game: str, names: str) -> Callable[[Command], Command]:
    help = f"Who plays under --auto: {names} or file.py:function."
    return click.option("--strategy", metavar="NAME", shell_complete=options.complete_strategies(game), help=help)


@click.command(
    epilog=examples("cardcli acey --seed 42", "cardcli acey --rules in-between --wallet 500", "cardcli acey --auto")
)
@game_options("acey", "Dollars to start with (100).")
@number("--hands", 1, MAX_HANDS, "End after this many hands (20 under --auto).")
@_strategy_option("acey", "kelly (the default), flat, all-in")
def acey(hands: int | None, **shared: Any) -> None:
    """Acey Ducey: bet that the third card falls between two."""
    from cardcli.cli.sitting.launch import Launch

    Launch("acey", **shared).play(limit=hands)


@click.command(
    epilog=examples("cardcli war", "cardcli war --auto", 'cardcli war --rules bataille --deal "A 10 3 / KS 2H 9"')
)
@game_options("war", "Dollars to bet with. Without it, no betting.")
@click.option(
    "--deal",
    metavar="CARDS|FILE",
    shell_complete=lambda ctx, param, start: options.matching((), start),
    help="Both piles, top card first, with a slash between.",
)
def war(deal: str | None, **shared: Any) -> None:
    """War: the higher card takes both."""
    from cardcli.cli.sitting.launch import Launch
    from cardcli.games.war.deal import load_deal

    Launch("war", **shared).play(deal=None if deal is None else load_deal(deal))


@click.command(
    epilog=examples(
        "cardcli yahtzee --player Ann --player Bo",
        "cardcli yahtzee --rules official --vs perfect",
        "cardcli yahtzee --auto --players 4",
    )
)
@game_options("yahtzee", "Dollars to bet with. Without it, no betting.")
@click.option("--player", "names", metavar="NAME", multiple=True, help="Seat a person. Repeat for more.")
@click.option(
    "--vs",
    "levels",
    metavar="LEVEL",
    multiple=True,
    shell_complete=options.complete_strategies("yahtzee", files=False),
    help="Seat a computer: easy, medium or perfect.",
)
@number("--players", 1, MAX_PLAYERS, "Seat this many people, or computers under --auto.")
@number("--turns", 1, MAX_TURNS, "Turns for each player.")
@_strategy_option("yahtzee", "easy, medium (the default), perfect")
def yahtzee(
    names: tuple[str, ...], levels: tuple[str, ...], players: int | None, turns: int | None, **shared: Any
) -> None:
    """Yahtzee: five dice, three rolls, one to four players."""
    from cardcli.cli.sitting.launch import Launch

    launch = Launch("yahtzee", **shared)
    if not (names or levels or players):
        players = 2
        if launch.may_ask():
            from cardcli.cli.sitting.menu import who_is_playing

            players, levels = who_is_playing(alone=launch.wallet is None)
    launch.play(names, players, levels, limit=turns)


COMMANDS = (acey, war, yahtzee)
