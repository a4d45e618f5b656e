"""This module declares the commands that open saved games: `resume`, `replay`, `review` and `drill`."""

from typing import Any

import click

from cardcli.cli.commands import options, tab_completion
from cardcli.cli.commands.coach import complete_habits
from cardcli.limits import MAX_GAMES


@click.command(epilog=options.examples("cardcli resume", "cardcli resume yahtzee", "cardcli resume --vs bot.py:move"))
@click.argument("which", required=False, shell_complete=tab_completion.saved_games(finished=False))
@click.option(
    "--vs",
    "bots",
    metavar="FILE:FUNCTION",
    multiple=True,
    type=click.Path(),
    help="Each bot that the game was against.",
)
@options.delay
@options.display_options
def resume(which: str | None, bots: tuple[str, ...], delay: float | None) -> None:
    """Go on with an unfinished game.

    WHICH is an id from history or its start, a record's path, or a game's name. By default, the latest.
    """
    from cardcli.cli.actions.resume import resume_game

    resume_game(which, bots, delay)


@click.command(epilog=options.examples("cardcli replay", "cardcli replay war --delay 0", "cardcli replay friend.jsonl"))
@click.argument("which", required=False, shell_complete=tab_completion.saved_games(finished=None))
@options.delay
@options.display_options
@options.as_json("Print the checked record, to pass on.")
def replay(which: str | None, delay: float | None, as_json: bool) -> None:
    """Check a game's record, and show the game again.

    WHICH is an id from history or its start, a record's path, or a game's name. By default, the latest.
    """
    from cardcli.cli.actions.replay import replay_game

    replay_game(which, delay, as_json)


@click.command(
    epilog=options.examples(
        "cardcli review",
        "cardcli review acey",
        "cardcli review --step",
        "cardcli review --last 20",
    )
)
@click.argument("which", required=False, shell_complete=tab_completion.saved_games(finished=True))
@click.option("--step", is_flag=True, help="On a terminal, show each mistake on the board.")
@options.number("--last", "In place of one game, the mistakes that recur over this many games.", most=MAX_GAMES)
@options.player("Whose games (the latest player's).")
@options.display_options
@options.as_json()
def review(**values: Any) -> None:
    """Find a finished game's costliest moves, and its luck.

    WHICH is an id from history or its start, a record's path, or a game's name. By default, the latest.
    """
    from cardcli.cli.actions.review import ReviewOptions, show_review

    show_review(ReviewOptions(**values))


@click.command(
    epilog=options.examples(
        "cardcli drill", "cardcli drill --habit early-chance", "cardcli drill --player Ann --last 50"
    )
)
@options.number("--last", "Take the positions from this many games (20).", most=MAX_GAMES)
@options.player("Whose games (the latest player's).")
@click.option(
    "--habit",
    metavar="NAME",
    shell_complete=complete_habits,
    help="Only this kind of mistake, as review --last names it.",
)
@options.display_options
def drill(last: int | None, player: str | None, habit: str | None) -> None:
    """Play your costliest positions again."""
    from cardcli.cli.actions.drill import run_drill

    run_drill(last, player, habit)
