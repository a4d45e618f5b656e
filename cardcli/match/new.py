"""A new game's setup, from what a caller chose and what the game declares."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

from cardcli import games
from cardcli.core import rule_files
from cardcli.core.chance import seed_after
from cardcli.core.declaration import Declaration
from cardcli.core.hosted import Hosted
from cardcli.core.presets import preset_names
from cardcli.core.rules import Rules
from cardcli.core.series import Series
from cardcli.core.setup import Seat, SeatKind, Setup
from cardcli.drawing.words import unknown
from cardcli.errors import BadInput
from cardcli.limits import MAX_SEED
from cardcli.match.match import Match
from cardcli.match.seating import filled
from cardcli.system.files import names_a_file, user_path
from cardcli.system.toml_files import read_toml


def load_rules(game: str, source: rule_files.RuleSource) -> Rules:
    return rule_files.load(games.parts(games.declared(game)).rules, source)


def rule_sets_named(source: str, among: Sequence[str]) -> list[Rules]:
    """What a preset's name or a file stands for, in each of these games that has it."""
    found, faults = [], {}
    for game in among:
        try:
            found.append(load_rules(game, source))
        except BadInput as error:
            faults[game] = error
    if found:
        return found
    if len(among) == 1:
        raise faults[among[0]]
    if not names_a_file(source):
        known = (name for game in among for name in preset_names(games.declared(game)))
        raise BadInput(unknown("rule set", source, dict.fromkeys(known)))
    values = read_toml(user_path(source))
    raise faults[max(among, key=lambda game: rule_files.likeness(games.parts(games.declared(game)).rules, values))]


def read_options(declared: Declaration, given: Mapping[str, object]) -> dict[str, object]:
    """The values of a game's own options, for what a caller gave. None is as good as leaving one out."""
    options = {option.name: option for option in declared.options}
    if stray := next((name for name, value in given.items() if value is not None and name not in options), None):
        raise BadInput(f"{declared.name} has no {stray} to set.")
    return dict(_those_set({name: options[name].given(value) for name, value in _those_set(given)}))


def new_setup(
    rules: Rules, seed: int | None, seats: Sequence[Seat], options: Mapping[str, object], best_of: int | None = None
) -> Setup[Rules]:
    """`options` holds values that have been read. The game's defaults fill in for the rest, and for missing seats."""
    unattended = all(seat.kind is SeatKind.COMPUTER for seat in seats)
    values = {each.name: options.get(each.name, each.default(unattended)) for each in rules.declared.options}
    if seed is None:
        seed = random.SystemRandom().randrange(1_000_000)  # short enough to pass to a friend
    return Setup(
        rules, filled(rules, values, seats), _those_set(values), seed=seed, series=Series(best_of) if best_of else None
    )


def sealed(setup: Setup[Rules], hosted: Hosted, seed: int | None = None) -> Setup[Rules]:
    """For guests: with a fresh salt, and unless the host chose one, a seed that nobody could guess."""
    drawn = random.SystemRandom()
    hosted = hosted._replace(salt=drawn.randbytes(16).hex(), chosen_seed=seed is not None)
    return replace(setup, seed=drawn.randrange(MAX_SEED + 1) if seed is None else seed, hosted=hosted)


def series_after(finished: Match) -> Series | None:
    setup, figures = finished.setup, finished.game.figures
    if not setup.series or finished.result is None:
        return setup.series
    standings = figures.standings(setup, finished.result) if figures else []
    return setup.series.after(next((setup.name(seat) for seat, each in enumerate(standings, 1) if each.won), None))


def next_of_series(last: Match) -> Match | None:
    series = series_after(last)
    return next_game(last) if series and last.result is not None and not series.is_over else None


def next_game(last: Match) -> Match:
    """The next game of a sitting. What is not carried on is as its first game had it.

    It is assisted if its stake was won with help, or if leaving the last game unfinished has saved a bet or a series.
    """
    setup, options = replace(last.setup, seed=seed_after(last.setup.seed)), last.setup.declared.options
    if setup.hosted:  # everybody has seen the last seed
        setup = sealed(setup, setup.hosted)
    if last.result is None:
        assisted = bool(setup.is_staked or setup.series) and (last.assisted or bool(last.moves))
    else:
        if series := series_after(last):
            turn = int(setup.declared.has_decisions)  # without them, nobody moves first
            seats = setup.seats[turn:] + setup.seats[:turn]
            setup = replace(setup, seats=seats, series=Series(series.best_of) if series.is_over else series)
        carried = dict(_those_set({option.name: option.carried(last.result) for option in options}))
        first = dict(setup.options) | dict(setup.began_with)
        began_with = tuple((name, value) for name, value in first.items() if carried.get(name, value) != value)
        setup = replace(setup, options=tuple((first | carried).items()), began_with=began_with)
        assisted = last.assisted and bool(carried)
    match = Match(setup)
    if assisted:
        match.mark_assisted()
    return match


def _those_set(values: Mapping[str, object]) -> tuple[tuple[str, object], ...]:
    return tuple((name, value) for name, value in values.items() if value is not None)
