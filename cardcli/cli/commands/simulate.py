"""The command that plays many games."""

from typing import Any

import click

from cardcli.cli.commands import options
from cardcli.cli.commands.options import examples, number
from cardcli.limits import MAX_GAMES, MAX_JOBS, MAX_SIMULATED_HANDS, MAX_TURNS


@click.command(
    epilog=examples(
        "cardcli simulate war --games 100000",
        "cardcli simulate acey --strategy kelly --strategy flat --hands 50",
        "cardcli simulate yahtzee --rules official --strategy bot.py:move",
    )
)
@click.argument("game", shell_complete=options.complete_games)
@number("--games", 1, MAX_GAMES, "How many to play (10,000).", default=10_000)
@options.seed("The first game's seed. Each next game adds 1.")
@options.rules(None)
@click.option(
    "--strategy",
    "strategies",
    metavar="NAME",
    multiple=True,
    shell_complete=options.complete_strategies(None),
    help="A built-in, or file.py:function. Repeat to compare.",
)
@options.wallet("Acey Ducey: dollars to start with (100).")
@number("--hands", 1, MAX_SIMULATED_HANDS, "Acey Ducey: hands in a game (20).")
@number("--turns", 1, MAX_TURNS, "Yahtzee: the one player's turns.")
@number("--jobs", 1, MAX_JOBS, "Processes to use (one for each core).")
@click.option("--csv", "csv_path", type=click.Path(dir_okay=False), help="Write a row for each game.")
@options.as_json()
def simulate(game: str, jobs: int | None, csv_path: str | None, as_json: bool, **given: Any) -> None:
    """Play many games of acey, war or yahtzee, and report."""
    from cardcli.analysis.simulator import plan_for
    from cardcli.cli.commands import simulation
    from cardcli.cli.screens import waiting
    from cardcli.match.new import limit_of, load_rules

    game = game.lower()
    limit = limit_of(game, hands=given["hands"], turns=given["turns"])
    source = options.chosen_rules(game, given["rules"])
    rules, cache = load_rules(game, source), waiting.table_cache()
    plan = plan_for(rules, given["seed"], given["wallet"], limit, given["strategies"], given["games"], cache)
    simulation.run(plan, source, jobs, csv_path, as_json)
