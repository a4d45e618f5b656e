"""This module declares `score`, `advise` and `solve`. Unlike the other commands, they are about particular games."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from cardcli.cli.commands import options, tab_completion
from cardcli.games.acey import WALLET
from cardcli.games.yahtzee import LEVELS_WITH_TABLES, TARGET, TURNS

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# These limits hold under any rules. The chosen rules set tighter ones, which the action checks.
_MOST_ROLLS_LEFT = 999
_MOST_UPPER_POINTS = 126

# `odds yahtzee` has these two options as well.
rolls_left_option = options.number(
    "--rolls-left",
    "Rerolls left this turn, banked ones too (those after a first roll).",
    least=0,
    most=_MOST_ROLLS_LEFT,
)
held_option: options.Decorator = click.option(
    "--held", metavar="DICE", default="", help="Faces kept at the first reroll, if they lock."
)


@click.command(epilog=options.examples("cardcli score 33345", "cardcli score 2 3 4 5 6 --rules yatzy"))
@click.argument("dice", nargs=-1, required=True, metavar="DICE")
@options.rules("yahtzee")
@options.display_options
@options.as_json()
def score(dice: tuple[str, ...], rules: str | None, as_json: bool) -> None:
    """Show what the dice pay in each box."""
    from cardcli.cli.actions.coach.score import show_points

    show_points(dice, rules, as_json)


@click.group(epilog=options.examples("cardcli advise acey 4 K", "cardcli advise yahtzee 11666 --rules official"))
def advise() -> None:
    """Find the best move at a real table."""


@advise.command(
    "acey",
    help="The chance to win between two cards, and the Kelly bet.",
    epilog=options.examples(
        "cardcli advise acey 4 K --wallet 250",
        'cardcli advise acey 3 J --rules in-between --seen "7 8 Q"',
    ),
)
@click.argument("cards", nargs=-1, required=True, metavar="CARD CARD")
@options.rules("acey")
@options.number("--wallet", "Dollars in hand (100).", most=WALLET.maximum)
@options.number("--pot", "Dollars in the pot, where the rules have one.", most=WALLET.maximum)
@click.option("--seen", metavar="CARDS", default="", help="Cards turned since a real deck was shuffled.")
@options.display_options
@options.as_json()
def advise_acey(**values: Any) -> None:
    """Advise on a bet in Acey Ducey."""
    from cardcli.cli.actions.coach.advise_acey import AdviceOptions, show_advice

    show_advice(AdviceOptions(**values))


def complete_habits(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    """Offer the kinds of mistake that the Yahtzee coach knows, for `cardcli drill --habit`."""
    from cardcli.games.yahtzee.coach.habit_texts import HABITS

    return tab_completion.offer_words(HABITS, start)


def complete_boxes(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    """Offer the boxes of the chosen Yahtzee rules, for the end of a list with commas."""
    from cardcli.cli.actions.coach.box_lists import longer_box_lists

    return tab_completion.offer_words(longer_box_lists(start, ctx.params.get("rules")), start)


@advise.command(
    "yahtzee",
    help="The legal moves, best first: by their points, or by their chance.",
    epilog=options.examples(
        "cardcli advise yahtzee 11666 --rules official --used ones,chance --upper 3",
        "cardcli advise yahtzee 22652 --rolls-left 1 --held 226 --turns-left 8",
        "cardcli advise yahtzee 33456 --rules official --need 300",
        "cardcli advise yahtzee --from yahtzee",
    ),
)
@click.argument("dice", nargs=-1, metavar="DICE")
@options.rules("yahtzee")
@rolls_left_option
@click.option(
    "--used",
    metavar="BOXES",
    multiple=True,
    shell_complete=complete_boxes,
    help="The filled boxes, with commas between.",
)
@options.number("--upper", "The total in the upper boxes.", least=0, most=_MOST_UPPER_POINTS, default=0)
@click.option("--yahtzee-scored", is_flag=True, help="The Yahtzee box holds 50.")
@options.number("--turns-left", "This player's turns, this one included.", most=TURNS.maximum)
@held_option
@options.number("--need", "Rank the moves by their chance of this many more points.", most=TARGET.maximum)
@click.option(
    "--from",
    "saved_game",
    metavar="WHICH",
    shell_complete=tab_completion.saved_games(finished=False),
    help="An unfinished game, in place of DICE and the card.",
)
@click.option("--all", "lists_all", is_flag=True, help="List every move on a terminal too, not only the best few.")
@options.display_options
@options.as_json()
def advise_yahtzee(**values: Any) -> None:
    """Advise on a move in Yahtzee."""
    from cardcli.cli.actions.coach.advise_yahtzee import AdviceOptions, show_advice

    show_advice(AdviceOptions(**values))


@click.command(
    epilog=options.examples(
        "cardcli solve",
        "cardcli solve --rules official",
        "cardcli solve --turns 12 --strategy champion",
    )
)
@options.rules("yahtzee")
@options.number("--turns", "One player's turns (those of a table of two).", most=TURNS.maximum)
@click.option(
    "--strategy",
    type=click.Choice(LEVELS_WITH_TABLES, case_sensitive=False),
    help="champion adds the tables for chances.",
)
@options.display_options
@options.as_json()
def solve(rules: str | None, turns: int | None, strategy: str | None, as_json: bool) -> None:
    """Build a Yahtzee table now, and print perfect play's score."""
    from cardcli.cli.actions.coach.solve import build_tables

    build_tables(rules, turns, strategy, as_json)
