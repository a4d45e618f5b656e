"""The commands that play a game. Each is built from what its game declares."""

from __future__ import annotations

import contextlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations
from typing import TYPE_CHECKING

import click

from cardcli import games
from cardcli.cli.commands import options, tab_completion
from cardcli.cli.deferring import deferred
from cardcli.core.options import Flag, Number
from cardcli.drawing.words import count, listing, quoted, unknown
from cardcli.errors import BadInput
from cardcli.limits import MAX_BEST_OF

with deferred():
    from cardcli import config
    from cardcli.cli.menu import lineup
    from cardcli.cli.playing import pipe, play_loop
    from cardcli.cli.screens import choices, display_settings, output, screen
    from cardcli.core import names as naming
    from cardcli.match import computers, match, new, seating
    from cardcli.system import files, folders

if TYPE_CHECKING:
    from cardcli.core.declaration import Declaration
    from cardcli.core.options import Option
    from cardcli.core.rules import Rules
    from cardcli.core.setup import Seat, Setup

# What `--rules` holds when it is given with no value. No file can have this name.
_SHOW_RULES = "\0"


def command_for(game: str) -> click.Command:
    declared = games.declared(game)
    epilog = options.examples(*(f"cardcli {game} {example}".strip() for example in declared.examples))
    command = click.Command(game, callback=_play, help=declared.summary, epilog=epilog)
    for option in _options(declared):
        option(command)
    return command


def _options(declared: Declaration) -> Iterator[options.Decorator]:
    game = declared.name
    yield options.seed("The same seed deals the same game.")
    yield from map(own_option, declared.in_config)
    yield options.rules(
        game,
        is_flag=False,
        flag_value=_SHOW_RULES,
        metavar="[NAME|FILE]",
        help="The rule set. With no value, print the rules.",
    )
    yield click.option("--auto", is_flag=True, help="Watch the computer play one game.")
    yield from (options.delay, options.display_options, options.as_json("Print the record, and read a move a line."))
    yield click.option("--no-save", is_flag=True, help="Write nothing to disk.")
    if declared.chooses_seats:
        yield from seat_options(declared, "Seat this many people, or computers under --auto.")
    yield from (own_option(option) for option in declared.options if option not in declared.in_config)
    if declared.has_decisions:
        names = [name + " (the default)" * (name == declared.default_strategy) for name in declared.strategies]
        yield click.option(
            "--strategy",
            metavar="NAME",
            shell_complete=tab_completion.strategies(game),
            help=f"Who plays under --auto: {listing([*names, 'file.py:function'], 'or')}.",
        )


def seat_options(declared: Declaration, people: str, fewest: int = 1) -> Iterator[options.Decorator]:
    """`people` is the help of `--players`, where that counts them and not the seats."""
    game = declared.name
    yield click.option(
        "--player",
        "names",
        metavar="NAME",
        multiple=True,
        shell_complete=tab_completion.players(game),
        help="Seat a person. Repeat for more.",
    )
    if declared.has_decisions:
        yield click.option(
            "--vs",
            "levels",
            metavar="LEVEL",
            multiple=True,
            shell_complete=tab_completion.strategies(game),
            help=f"Seat a computer: {listing([*declared.strategies, 'file.py:function'], 'or')}.",
        )
        yield options.number("--players", fewest, declared.seats[-1], people)
    else:
        yield options.number(
            "--players", declared.seats[0], declared.seats[-1], "Seats in all. Computers fill the rest."
        )
    yield options.number("--best-of", 1, MAX_BEST_OF, "Play a match of up to this many games.")


def own_option(option: Option[object]) -> options.Decorator:
    if isinstance(option, Number):
        return options.number(option.flag, 1, option.most, option.help)
    if isinstance(option, Flag):
        return click.option(option.flag, is_flag=True, default=None, help=option.help)
    return click.option(
        option.flag,
        metavar=option.metavar,
        shell_complete=lambda ctx, param, start: tab_completion.matching((), start),
        help=option.help,
    )


@click.pass_context
def _play(
    ctx: click.Context,
    /,
    seed: int | None,
    rules: str | None,
    auto: bool,
    delay: float | None,
    as_json: bool,
    no_save: bool,
    names: Sequence[str] = (),
    levels: Sequence[str] = (),
    players: int | None = None,
    strategy: str | None = None,
    best_of: int | None = None,
    **given: int | str | None,
) -> None:
    declared = games.declared(str(ctx.command.name))
    defaults = config.defaults_for(declared)
    display_settings.use_defaults(defaults)
    chosen = new.load_rules(declared.name, defaults.rules if rules is None or rules == _SHOW_RULES else rules)
    if rules == _SHOW_RULES:
        output.say_paragraphs(chosen.explain())
        return
    if strategy is not None and not auto:
        raise BadInput("--strategy says who plays under --auto. Add --auto, or leave it out.")
    own = own_values(declared, given)
    if not (declared.usually_solo or names or levels or players):
        players = declared.usual_people if all(each.suits(declared.usual_people) for each in own) else 1
        if players > 1 and screen.redraws() and not (auto or as_json):
            players, names, levels = _who_is_playing(declared, defaults, own, best_of)
    # Several computers go by their strategies, but one that stands in for the player takes that name.
    people = players if declared.has_decisions else min(players or len(names), len(names)) or 1
    spare = () if auto and (people not in (None, 1) or not declared.usually_solo) else defaults.names
    named = seats_for(declared, names, spare, people, levels, (strategy or declared.default_strategy) if auto else None)
    begun = match.Match(setup_for(chosen, defaults, seed, named, players or 0, own, best_of))
    if as_json:
        pipe.play_over_pipe(begun, delay or 0, writable=not no_save)
        return
    at_screen = play_loop.PlayLoop(screen.open_screen(declared, defaults, delay, auto), not no_save, defaults.sort)
    if auto:
        at_screen.watch(begun)
    else:
        at_screen.begin(begun)


def _who_is_playing(
    declared: Declaration, defaults: config.Defaults, own: Collection[Option[object]], best_of: int | None
) -> tuple[int, Sequence[str], Sequence[str]]:
    """How many people, their names if a scorepad needs them, and the computers' levels."""
    while True:
        with contextlib.suppress(choices.Back):
            if declared.scorepad not in own:
                people, levels = lineup.who_is_playing(
                    declared, screen.open_menus(), not best_of and all(each.suits(1) for each in own)
                )
                return people, (), levels
            names, levels = lineup.whose_score(declared, defaults, screen.open_menus())
            return len(names), names, levels


def setup_for(
    rules: Rules,
    defaults: config.Defaults,
    seed: int | None,
    named: Sequence[Seat],
    wanted: int,
    own: Mapping[Option[object], object],
    best_of: int | None,
) -> Setup[Rules]:
    """With computers up to `wanted` seats, and whatever defaults suit so many."""
    values = {each.name: own[each] for each in own}
    seats = seating.filled(rules, values, named, max(wanted, 2 * bool(best_of)))
    suited = [
        each.name for each in rules.declared.options if each.suits(len(seats)) and not (best_of and each.is_staked)
    ]
    values = {name: value for name, value in defaults.options.items() if name in suited} | values
    return new.new_setup(rules, seed, seats, values, best_of)


def own_values(declared: Declaration, given: Mapping[str, int | str | None]) -> dict[Option[object], object]:
    return {option: _read(option, value) for option in declared.options if (value := given[option.name]) is not None}


def _read(option: Option[object], value: int | str) -> object:
    return files.read_text_or_file(value, option.given) if isinstance(value, str) else option.given(value)


def seats_for(
    declared: Declaration,
    names: Sequence[str],
    spare: Sequence[str],
    people: int | None,
    levels: Sequence[str],
    strategy: str | None,
) -> list[Seat]:
    names = [naming.new_name(_as_typed(name)) for name in names]
    people = people or max(1, len(names))
    if len(names) > people:
        raise BadInput(f"--players {people} seats too few for {count(len(names), 'name')}.")
    levels = [level if computers.names_a_bot(level) else level.lower() for level in levels]
    if stray := next(
        (each for each in levels if not (each in declared.strategies or computers.names_a_bot(each))), None
    ):
        raise BadInput(unknown("level", stray, declared.strategy_names) + " Or give file.py:function.")
    for name in spare:
        if len(names) < people and (seen := _from_config(name)) and seen not in names:
            names.append(seen)
    for first, second in combinations(names, 2):
        if first != second and naming.identity(first) == naming.identity(second):
            output.note(f"Warning: {quoted(first)} and {quoted(second)} count as one player in stats.")
    return seating.seated(declared, names, people, levels, strategy)


def _from_config(name: str) -> str:
    if (seen := naming.legible(name)) != name:
        output.note(f"Warning: {folders.config_file()}: names: What can't be seen in {quoted(seen)} is left out.")
    return seen


def _as_typed(name: str) -> str:
    """Under an ASCII locale, Python leaves the UTF-8 of an argument undecoded."""
    try:
        return name.encode("utf-8", "surrogateescape").decode()
    except UnicodeError:
        raise BadInput(f"The name {quoted(name)} is not UTF-8.") from None
