"""This module declares `cardcli simulate`, which has the computer play many games."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from cardcli.cli.commands import options, tab_completion
from cardcli.drawing.words import join_list
from cardcli.games import GAMES, all_declarations
from cardcli.limits import MAX_GAMES, MAX_JOBS

if TYPE_CHECKING:
    from cardcli.core.options import Number

_MOST_SEATS = max(game.most_seats for game in all_declarations())


def _game_options_by_name() -> dict[str, dict[str, Number]]:
    """Return the options that the games declare for their simulations, by name and then by the game's title."""
    by_name: dict[str, dict[str, Number]] = {}
    for game in all_declarations():
        for option in game.simulation_options:
            by_name.setdefault(option.name, {})[game.title] = option
    return by_name


_GAME_OPTIONS = _game_options_by_name()


def _game_options(command: options.Command) -> options.Command:
    """Add the games' own options. Games may share one, so it takes the highest limit and each game checks its own."""
    # The help lists the last decorator first.
    for by_title in reversed(_GAME_OPTIONS.values()):
        namesakes = list(by_title.values())
        help_text = " ".join(f"{title}: {option.simulate_help}" for title, option in by_title.items())
        most = max(option.maximum_in_simulation for option in namesakes)
        command = options.number(namesakes[0].flag, help_text, most=most)(command)
    return command


@click.command(
    help=f"Play many games of {join_list(GAMES, 'or')}, and report.",
    epilog=options.examples(
        "cardcli simulate war --games 100000",
        "cardcli simulate war --compare-rules classic --compare-rules three-down",
        "cardcli simulate acey --strategy kelly --strategy flat --hands 50",
        "cardcli simulate yahtzee --rules official --strategy bot.py:move",
        "cardcli simulate yahtzee --strategy champion --vs perfect --games 200",
    ),
)
@click.argument("game", shell_complete=tab_completion.game_names)
@options.number("--games", "How many to play (10,000).", most=MAX_GAMES, default=10_000)
@options.seed("The first game's seed. Each next game adds 1.")
@options.rules(game=None)
@click.option(
    "--compare-rules",
    "other_rules",
    metavar="NAME|FILE",
    multiple=True,
    shell_complete=tab_completion.presets(game=None),
    help="Play these rules too, and show them side by side. Repeat for more.",
)
@click.option(
    "--strategy",
    "strategies",
    metavar="NAME",
    multiple=True,
    shell_complete=tab_completion.strategies(game=None),
    help="A built-in, or file.py:function. Repeat to compare.",
)
@click.option(
    "--vs",
    "rivals",
    metavar="NAME",
    multiple=True,
    shell_complete=tab_completion.strategies(game=None),
    help="Seat a rival strategy, and count the wins. Repeat for more.",
)
@options.number("--players", "Seats in all, with the default in the rest.", most=_MOST_SEATS)
@_game_options
@options.number("--jobs", "Processes to use (one for each core).", most=MAX_JOBS)
@options.exports("Write a spreadsheet, with a row for each game.")
@options.display_options
@options.as_json()
def simulate(**values: Any) -> None:
    """Run the simulation. The help is given above, because it lists the games."""
    from cardcli.cli.actions.simulate import SimulateOptions, run_simulation

    game_options = {name: value for name, value in values.items() if name in _GAME_OPTIONS}
    common_options = {name: value for name, value in values.items() if name not in _GAME_OPTIONS}
    run_simulation(SimulateOptions(game_options=game_options, **common_options))
