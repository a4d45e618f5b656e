"""This module turns the options of a command into the seats and the setup of a new game.

A level is the strategy that a computer plays by, such as "easy". A series is the several games that `--best-of` asks
for.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from cardcli.cli.screens import output
from cardcli.config import Defaults
from cardcli.core.declaration import Declaration
from cardcli.core.names import check_new_name, name_key, visible_name
from cardcli.core.options import Option
from cardcli.core.rules import Rules
from cardcli.core.setup import Seat, Setup
from cardcli.drawing.words import counted, quoted, unknown_name_message
from cardcli.errors import BadInput
from cardcli.match import computers, new, seating
from cardcli.system import files, folders

_FEWEST_SEATS_IN_A_SERIES = 2


class NewGame(NamedTuple):
    """A NewGame holds everything that is chosen for a game, apart from who sits where."""

    rules: Rules
    defaults: Defaults
    seed: int | None
    option_values: Mapping[Option[object], object]  # These are the game's own options, such as `--wallet`.
    best_of: int | None

    def setup(self, seats: Sequence[Seat], fewest_seats: int) -> Setup[Rules]:
        """Return the game's setup, with these seats and computers added until there are at least `fewest_seats`."""
        if self.best_of:
            fewest_seats = max(fewest_seats, _FEWEST_SEATS_IN_A_SERIES)
        given_values = {option.name: value for option, value in self.option_values.items()}
        all_seats = seating.fill_with_computers(self.rules, given_values, seats, fewest_seats)
        values = self._configured_values(len(all_seats)) | given_values
        return new.new_setup(self.rules, self.seed, all_seats, values, self.best_of)

    def _configured_values(self, seat_count: int) -> dict[str, object]:
        """Return the values that `config.toml` gives to the game's options, where they suit this game."""
        values: dict[str, object] = {}
        for option in self.rules.declaration.options:
            # An option that puts money at stake is not taken from `config.toml` for a series.
            is_stake_in_series = self.best_of and option.is_staked
            if option.name in self.defaults.options and option.allows_seats(seat_count) and not is_stake_in_series:
                values[option.name] = self.defaults.options[option.name]
        return values


def load_rules_or_default(game: Declaration, defaults: Defaults, source: str | None) -> Rules:
    """Load the preset or file that `source` names, or with None, the default rules."""
    if source is None:
        source = defaults.rules
    return new.load_rules(game.name, source)


def read_game_options(game: Declaration, given: Mapping[str, int | str | None]) -> dict[Option[object], object]:
    """Check and convert those of the game's own options that were given. Text may name a file that holds the value."""
    values = {}
    for option in game.options:
        value = given[option.name]
        if isinstance(value, str):
            values[option] = files.read_text_or_file(value, option.read)
        elif value is not None:
            values[option] = option.read(value)
    return values


def make_seats(
    game: Declaration,
    typed_names: Sequence[str],
    *,
    people: int | None,
    default_names: Sequence[str],
    levels: Sequence[str] = (),
    auto_strategy: str | None = None,
) -> list[Seat]:
    """Return a seat for each person, and then one for a computer of each level.

    With `people` None, there is a person for each typed name, and at least one. People who have no typed name take
    the default names. If there is an `auto_strategy`, a computer plays by it in each person's seat.
    """
    names = [check_new_name(_decode_name(name)) for name in typed_names]
    people = people or max(1, len(names))
    if len(names) > people:
        raise BadInput(f"--players {people} seats too few for {counted(len(names), 'name')}.")
    levels = _read_levels(game, levels)
    names = _add_default_names(names, default_names, people)
    _warn_of_alike_names(names)
    return seating.seats_for(game, names, people, levels, auto_strategy)


def _decode_name(name: str) -> str:
    """Return a name as it was typed. Under an ASCII locale, Python leaves the UTF-8 of an argument undecoded."""
    try:
        return name.encode("utf-8", "surrogateescape").decode()
    except UnicodeError:
        raise BadInput(f"The name {quoted(name)} is not UTF-8.") from None


def _read_levels(game: Declaration, typed_levels: Sequence[str]) -> list[str]:
    """Check that each level is a built-in strategy, in any case, or a bot of the player's own."""
    levels = [level if computers.names_a_bot(level) else level.lower() for level in typed_levels]
    unknown_levels = [level for level in levels if level not in game.strategies and not computers.names_a_bot(level)]
    if unknown_levels:
        refusal = unknown_name_message("level", unknown_levels[0], game.strategy_names)
        raise BadInput(f"{refusal} Or give file.py:function.")
    return levels


def _add_default_names(names: Sequence[str], default_names: Sequence[str], people: int) -> list[str]:
    """Return the names, and after them unused default ones until all the people have one or the defaults run out."""
    all_names = list(names)
    for default_name in default_names:
        if len(all_names) >= people:
            break
        name = visible_name(default_name)
        if name != default_name:
            output.note(f"Warning: {folders.config_file()}: names: What can't be seen in {quoted(name)} is left out.")
        if name and name not in all_names:
            all_names.append(name)
    return all_names


def _warn_of_alike_names(names: Sequence[str]) -> None:
    for first, second in combinations(names, 2):
        if first != second and name_key(first) == name_key(second):
            output.note(f"Warning: {quoted(first)} and {quoted(second)} count as one player in stats.")
