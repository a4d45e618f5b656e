"""This module declares `cardcli odds`, which gives the plain odds of Yahtzee and of Acey Ducey."""

from typing import Any

import click

from cardcli.cli.commands import options
from cardcli.cli.commands.coach import complete_boxes, held_option, rolls_left_option


@click.group(epilog=options.examples("cardcli odds yahtzee 23346", "cardcli odds acey"))
def odds() -> None:
    """Show the chance of each box, or of each bet."""


@odds.command(
    "acey",
    help="The chance, the gain and the best bet, by the ranks between the cards.",
    epilog=options.examples("cardcli odds acey", "cardcli odds acey --rules in-between"),
)
@options.rules("acey")
@options.display_options
@options.as_json()
def odds_acey(rules: str | None, as_json: bool) -> None:
    """Show the odds of Acey Ducey."""
    from cardcli.cli.actions.coach.odds_acey import show_odds

    show_odds(rules, as_json)


@odds.command(
    "yahtzee",
    help="The best chance to fit each box: over a whole turn, or from these dice.",
    epilog=options.examples(
        "cardcli odds yahtzee",
        "cardcli odds yahtzee 23346 --rules official",
        "cardcli odds yahtzee 23346 --rolls-left 1 --box large-straight",
        "cardcli odds yahtzee --openings --rules yatzy",
    ),
)
@click.argument("dice", nargs=-1, metavar="[DICE]")
@options.rules("yahtzee")
@rolls_left_option
@held_option
@click.option(
    "--box", "boxes", metavar="BOXES", multiple=True, shell_complete=complete_boxes, help="Show only these boxes."
)
@click.option("--openings", is_flag=True, help="Print a page with the best move for every first roll of a game.")
@options.display_options
@options.as_json()
def odds_yahtzee(**values: Any) -> None:
    """Show the odds of Yahtzee."""
    from cardcli.cli.actions.coach.odds_yahtzee import OddsOptions, show_odds

    show_odds(OddsOptions(**values))
