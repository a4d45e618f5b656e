"""This module makes the setup of a new game, from what a caller chose and what the game declares."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

from cardcli import games
from cardcli.core import rule_files
from cardcli.core.declaration import Declaration
from cardcli.core.hosted import Hosted
from cardcli.core.presets import preset_names
from cardcli.core.rules import Rules
from cardcli.core.series import Series
from cardcli.core.setup import Seat, SeatKind, Setup
from cardcli.drawing.words import unknown_name_message
from cardcli.errors import BadInput
from cardcli.limits import MAX_SEED
from cardcli.match.seating import fill_with_computers
from cardcli.system.files import looks_like_path, user_path
from cardcli.system.toml_files import read_toml

_SHORT_SEEDS = 1_000_000  # A seed below this is short enough to pass to a friend.
_SALT_BYTES = 16


def _rules_class(game: str) -> type[Rules]:
    return games.load_game(games.declaration_of(game)).rules


def load_rules(game: str, source: rule_files.RuleSource) -> Rules:
    """Return a game's rules for a preset's name, the path of a rule file, or the keys of such a file."""
    return rule_files.load(_rules_class(game), source)


def rule_sets_named(source: str, among: Sequence[str]) -> list[Rules]:
    """Return the rules that a preset's name or a file stands for, in each of these games that accepts it.

    If none does, raise the BadInput that is most likely to help.
    """
    found = []
    errors = {}
    for game in among:
        try:
            found.append(load_rules(game, source))
        except BadInput as error:
            errors[game] = error
    if found:
        return found
    if len(among) == 1:
        raise errors[among[0]]
    if not looks_like_path(source):
        known: list[str] = []
        for game in among:
            known += [name for name in preset_names(games.declaration_of(game)) if name not in known]
        raise BadInput(unknown_name_message("rule set", source, known))
    values = read_toml(user_path(source))
    likeliest_game = max(among, key=lambda game: rule_files.fit_to_game(_rules_class(game), values))
    raise errors[likeliest_game]


def read_options(declaration: Declaration, given: Mapping[str, object]) -> dict[str, object]:
    """Check what a caller gave for a game's own options, and return their values. None counts as left out."""
    options = {option.name: option for option in declaration.options}
    given = _without_none(given)
    for name in given:
        if name not in options:
            raise BadInput(f"{declaration.name} has no {name} to set.")
    return _without_none({name: options[name].read(value) for name, value in given.items()})


def new_setup(
    rules: Rules, seed: int | None, seats: Sequence[Seat], options: Mapping[str, object], best_of: int | None = None
) -> Setup[Rules]:
    """Return a setup, with the game's defaults for missing options and with computers in missing seats.

    The values in `options` must have been checked already, as `read_options` does.
    """
    unattended = all(seat.kind is SeatKind.COMPUTER for seat in seats)
    values = {}
    for option in rules.declaration.options:
        values[option.name] = options.get(option.name, option.default(unattended))
    if seed is None:
        seed = random.SystemRandom().randrange(_SHORT_SEEDS)
    series = Series(best_of) if best_of else None
    return Setup(
        rules, fill_with_computers(rules, values, seats), tuple(_without_none(values).items()), seed=seed, series=series
    )


def with_hidden_seed(setup: Setup[Rules], hosted: Hosted, seed: int | None = None) -> Setup[Rules]:
    """Return the setup made ready for guests, who see only a salted hash of its seed until the game ends.

    Unless the host chose the `seed`, a new one is drawn from the whole range, so that nobody can guess it.
    """
    generator = random.SystemRandom()
    hosted = hosted._replace(salt=generator.randbytes(_SALT_BYTES).hex(), chosen_seed=seed is not None)
    if seed is None:
        seed = generator.randrange(MAX_SEED + 1)
    return replace(setup, seed=seed, hosted=hosted)


def _without_none(values: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in values.items() if value is not None}
