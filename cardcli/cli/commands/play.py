"""This module builds the command that plays a game, such as `cardcli war`, from what the game declares."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from cardcli.cli.commands import options, tab_completion
from cardcli.core.options import Flag, Number
from cardcli.drawing.words import join_list
from cardcli.limits import MAX_BEST_OF

if TYPE_CHECKING:
    from cardcli.core.declaration import Declaration
    from cardcli.core.options import Option

# `--rules` holds this when it is given with no value. No file can have this name.
_NO_VALUE = "\0"


def command_for(game: Declaration) -> click.Command:
    """Return the command that plays this game."""

    def callback(rules: str | None, **values: Any) -> None:
        from cardcli.cli.actions import play

        if rules == _NO_VALUE:
            play.explain_default_rules(game)
            return
        raw_game_options = pop_game_options(game, values)
        play.play_game(game, play.PlayOptions(rules=rules, raw_game_options=raw_game_options, **values))

    epilog = options.examples(*(f"cardcli {game.name} {example}".strip() for example in game.examples))
    command = click.Command(game.name, callback=callback, help=game.summary, epilog=epilog)
    for add_option in _options_of(game):
        add_option(command)
    return command


def _options_of(game: Declaration) -> list[options.Decorator]:
    """Return all the options of the game's command, in the order of its help."""
    decorators = [options.seed("The same seed deals the same game.")]
    decorators += [game_option(option) for option in game.config_options]
    decorators += [
        options.rules(
            game.name,
            help="The rule set. With no value, print the rules.",
            metavar="[NAME|FILE]",
            is_flag=False,
            flag_value=_NO_VALUE,
        ),
        click.option("--auto", is_flag=True, help="Watch the computer play one game."),
        options.delay,
        options.display_options,
        options.as_json("Print the record, and read a move a line."),
        click.option("--no-save", is_flag=True, help="Write nothing to disk."),
    ]
    if game.has_choice_of_seats:
        decorators += seat_options(game, "Seat this many people, or computers under --auto.", fewest_people=1)
    decorators += [game_option(option) for option in game.options if option not in game.config_options]
    if game.has_decisions:  # War has none, so it has no strategies to choose from.
        decorators.append(_strategy_option(game))
    return decorators


def _strategy_option(game: Declaration) -> options.Decorator:
    names = [f"{name} (the default)" if name == game.default_strategy else name for name in game.strategies]
    choices = join_list([*names, "file.py:function"], "or")
    return click.option(
        "--strategy",
        metavar="NAME",
        shell_complete=tab_completion.strategies(game.name),
        help=f"Who plays under --auto: {choices}.",
    )


def _vs_option(game: Declaration) -> options.Decorator:
    choices = join_list([*game.strategies, "file.py:function"], "or")
    return click.option(
        "--vs",
        "levels",
        metavar="LEVEL",
        multiple=True,
        shell_complete=tab_completion.strategies(game.name),
        help=f"Seat a computer: {choices}.",
    )


def seat_options(game: Declaration, people_help: str, *, fewest_people: int) -> list[options.Decorator]:
    """Return the options that say who plays, and for how many games.

    Usually `--players` counts the people, and `people_help` is its help. In War nobody decides anything, so all
    computers are alike. There is then no `--vs`, and `--players` counts all the seats.
    """
    player = click.option(
        "--player",
        "names",
        metavar="NAME",
        multiple=True,
        shell_complete=tab_completion.player_names(game.name),
        help="Seat a person. Repeat for more.",
    )
    best_of = options.number("--best-of", "Play a match of up to this many games.", most=MAX_BEST_OF)
    most_seats = game.most_seats
    if game.has_decisions:
        people = options.number("--players", people_help, least=fewest_people, most=most_seats)
        return [player, _vs_option(game), people, best_of]
    seats = options.number(
        "--players", "Seats in all. Computers fill the rest.", least=game.fewest_seats, most=most_seats
    )
    return [player, seats, best_of]


def game_option(option: Option[object]) -> options.Decorator:
    """Return the click option for one that a game declares for itself, such as `--wallet`."""
    if isinstance(option, Number):
        return options.number(option.flag, option.help, most=option.maximum)
    if isinstance(option, Flag):
        return click.option(option.flag, is_flag=True, default=None, help=option.help)
    return click.option(option.flag, metavar=option.metavar, shell_complete=tab_completion.file_names, help=option.help)


def pop_game_options(game: Declaration, values: dict[str, Any]) -> dict[str, Any]:
    """Remove the game's own options from the values that click has parsed, and return them."""
    return {option.name: values.pop(option.name) for option in game.options}
