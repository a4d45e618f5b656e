"""A new game's setup, from what a caller chose and what the game declares."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

from cardcli import games
from cardcli.core import rule_files
from cardcli.core.chance import seed_after
from cardcli.core.declaration import Declaration
from cardcli.core.game import Result
from cardcli.core.rules import Rules
from cardcli.core.setup import Kind, Seat, Setup
from cardcli.errors import BadInput
from cardcli.match.seating import filled


def load_rules(game: str, source: rule_files.RuleSource) -> Rules:
    return rule_files.load(games.parts(games.declared(game)).rules, source)


def read_options(declared: Declaration, given: Mapping[str, object]) -> dict[str, object]:
    """The values of a game's own options, for what a caller gave. None is as good as leaving one out."""
    options = {option.name: option for option in declared.options}
    if stray := next((name for name, value in given.items() if value is not None and name not in options), None):
        raise BadInput(f"{declared.name} has no {stray} to set.")
    return {name: options[name].given(value) for name, value in given.items() if value is not None}


def new_setup(rules: Rules, seed: int | None, seats: Sequence[Seat], options: Mapping[str, object]) -> Setup[Rules]:
    """`options` holds values that have been read. The game's defaults fill in for the rest, and for missing seats."""
    unattended = all(seat.kind is Kind.COMPUTER for seat in seats)
    values = {each.name: options.get(each.name, each.default(unattended)) for each in rules.declared.options}
    if seed is None:
        seed = random.SystemRandom().randrange(1_000_000)  # short enough to pass to a friend
    return Setup(rules, filled(rules.declared, seats), _those_set(values), seed=seed)


def next_setup(first: Setup[Rules], last: Setup[Rules], result: Result) -> Setup[Rules]:
    """The game after `last`, in a sitting that began with `first`."""
    values = {option.name: option.carried(result) or first.get(option) for option in first.declared.options}
    return replace(last, seed=seed_after(last.seed), options=_those_set(values))


def _those_set(values: Mapping[str, object]) -> tuple[tuple[str, object], ...]:
    return tuple((name, value) for name, value in values.items() if value is not None)
