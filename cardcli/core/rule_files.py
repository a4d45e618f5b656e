"""This module loads rule sets from TOML.

A rule set is a preset that ships with the game, or a player's own file. Either may name a preset as its `base`, and
then needs to set only the keys that differ from it. The base is the default preset unless another is named.
"""

import functools
import os
import tomllib
from collections.abc import Mapping
from typing import TypeVar

from cardcli.core.declaration import Declaration
from cardcli.core.options import as_int
from cardcli.core.presets import DEFAULT_PRESET, is_preset, preset_names, preset_text, shipped_text
from cardcli.core.rules import Rules, RuleValues, ShippedFileReader
from cardcli.drawing.words import quoted, unknown_name_message
from cardcli.errors import BadInput
from cardcli.system.files import looks_like_path, user_path
from cardcli.system.toml_files import read_toml

RulesT = TypeVar("RulesT", bound=Rules)

# Rules can be asked for by the name of a preset, by the path of a rule file, or by the keys of such a file.
RuleSource = str | os.PathLike[str] | Mapping[str, object]

_parse_shipped_toml = functools.cache(tomllib.loads)


def load(rules_class: type[RulesT], source: RuleSource) -> RulesT:
    """Load one game's rules, or raise BadInput. A preset is preferred to a file of the same name."""
    if isinstance(source, Mapping):
        return _from_file_values(rules_class, source)
    if not isinstance(source, str | os.PathLike):
        raise BadInput(f"rules must be a preset's name, a path or a dict, not {quoted(source)}.")
    name_or_path = os.fsdecode(source)
    if is_preset(rules_class.declaration, name_or_path) or not looks_like_path(name_or_path):
        return load_preset(rules_class, name_or_path.strip().lower())
    return _load_file(rules_class, name_or_path)


def from_keys(rules_class: type[RulesT], given: RuleValues, inherited: RuleValues, base: str = "") -> RulesT:
    """Build rules from the `given` values of rule keys, with those `inherited` from the preset `base` for the rest."""
    return rules_class.from_values(given, inherited, base, _shipped_file_reader(rules_class.declaration.package))


def fit_to_game(rules_class: type[Rules], values: Mapping[str, object]) -> tuple[bool, int]:
    """Return a sort key that is greater the more surely a rule file with these values is meant for this game.

    What counts most is that the file names the game. Next comes how many of its keys make sense in the game.
    """
    names_the_game = _normalise(values.get("game")) == rules_class.declaration.name
    fitting_keys = len(values.keys() & rules_class.keys())
    if is_preset(rules_class.declaration, str(values.get("base"))):
        fitting_keys += 1
    return names_the_game, fitting_keys


@functools.cache
def _shipped_file_reader(package: str) -> ShippedFileReader:
    """Return the function that reads a package's TOML files. It is always the same one, so a game can cache by it."""
    return lambda path: _parse_shipped_toml(shipped_text(package, path))


def load_preset(rules_class: type[RulesT], name: str) -> RulesT:
    """Load the preset of exactly this name, or raise BadInput."""
    return from_keys(rules_class, given={}, inherited=_preset_values(rules_class.declaration, name))


def base_of_preset(declaration: Declaration, name: str) -> str:
    """Return the preset that another one takes its missing keys from."""
    base: str = _parse_shipped_toml(preset_text(declaration, name)).get("base", DEFAULT_PRESET)
    return base


def _preset_values(declaration: Declaration, name: str) -> dict[str, object]:
    """Return the values of a preset's rule keys, including those that it takes from its base."""
    if name not in preset_names(declaration):
        raise BadInput(unknown_name_message(f"{declaration.name} rule set", name, preset_names(declaration)))
    values = dict(_parse_shipped_toml(preset_text(declaration, name)))
    del values["game"]
    if name == DEFAULT_PRESET:
        return values
    base = values.pop("base", DEFAULT_PRESET)
    return _preset_values(declaration, base) | values


def _load_file(rules_class: type[RulesT], path: str) -> RulesT:
    """Load a player's own rule file. Any refusal begins with the path."""
    values = read_toml(user_path(path))
    if not values:
        game = rules_class.declaration.name
        raise BadInput(f"{path}: The file sets no key. For one to start from: cardcli rules {game} --toml")
    try:
        return _from_file_values(rules_class, values)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _from_file_values(rules_class: type[RulesT], file_values: Mapping[str, object]) -> RulesT:
    """Build rules from the keys of a rule file, which are `game`, `base`, and whatever differs from the base."""
    declaration = rules_class.declaration
    values = {name: _normalise(value) for name, value in file_values.items()}

    named_game = values.pop("game", declaration.name)
    if not isinstance(named_game, str) or named_game != declaration.name:
        raise BadInput(f'game must be "{declaration.name}" here, not {quoted(named_game)}.')

    base = values.pop("base", DEFAULT_PRESET)
    if not isinstance(base, str) or base not in preset_names(declaration):
        refusal = unknown_name_message(f"{declaration.name} rule set", _as_text(base), preset_names(declaration))
        raise BadInput(f"base: {refusal}")

    rule_keys = rules_class.keys()
    for name in values:
        if name not in rule_keys:
            raise BadInput(unknown_name_message("key", _as_text(name), [*rule_keys, "game", "base"]))

    named_base = base if "base" in file_values else ""
    return from_keys(rules_class, given=values, inherited=_preset_values(declaration, base), base=named_base)


def _normalise(value: object) -> object:
    """Return text trimmed and in lower case, any whole number as an int, and anything else as it is."""
    if isinstance(value, str):
        return value.strip().lower()
    number = as_int(value)
    if number is not None:
        return number
    return value


def _as_text(value: object) -> str:
    """Return text for a value that should have been a name. Through the API, it can be of any type."""
    if isinstance(value, str):
        return value
    return quoted(value)
