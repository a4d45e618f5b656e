"""This module loads rule sets from TOML, gives them names, and writes them out again.

A rule set is a preset that ships with the game, or a player's own file. Either may name a preset as its `base`, and
then needs to set only the keys that differ from it. The base is the default preset unless another is named.
"""

import functools
import json
import os
import tomllib
from collections.abc import Mapping
from typing import TypeVar

from cardcli.core.declaration import Declaration
from cardcli.core.options import whole
from cardcli.core.presets import DEFAULT, is_preset, preset_names, preset_text, shipped_text
from cardcli.core.rules import Rules, Shipped, Values
from cardcli.drawing.words import quoted, unknown
from cardcli.errors import BadInput
from cardcli.system.files import names_a_file, user_path
from cardcli.system.toml_files import as_toml, read_toml

RulesT = TypeVar("RulesT", bound=Rules)

# Rules can be asked for by the name of a preset, by the path of a rule file, or by the keys of such a file.
RuleSource = str | os.PathLike[str] | Mapping[str, object]

_DIGEST_LENGTH = 8  # This many hexadecimal digits stand for a list or a table in the name of a rule set.

_parse_shipped_toml = functools.cache(tomllib.loads)


def load(rules_class: type[RulesT], source: RuleSource) -> RulesT:
    """Load one game's rules, or raise BadInput. A preset is preferred to a file of the same name."""
    if isinstance(source, Mapping):
        return _from_file_values(rules_class, source)
    if not isinstance(source, str | os.PathLike):
        raise BadInput(f"rules must be a preset's name, a path or a dict, not {quoted(source)}.")
    name_or_path = os.fsdecode(source)
    if is_preset(rules_class.declared, name_or_path) or not names_a_file(name_or_path):
        return _load_preset(rules_class, name_or_path.strip().lower())
    return _load_file(rules_class, name_or_path)


def from_keys(rules_class: type[RulesT], given: Values, inherited: Values, base: str = "") -> RulesT:
    """Build rules from the `given` values of rule keys, with those `inherited` from the preset `base` for the rest."""
    return rules_class.of(given, inherited, base, _shipped_file_reader(rules_class.declared.package))


def likeness(rules_class: type[Rules], values: Mapping[str, object]) -> tuple[bool, int]:
    """Return a sort key that is greater the more surely a rule file with these values is meant for this game.

    What counts most is that the file names the game. Next comes how many of its keys make sense in the game.
    """
    names_the_game = _normalise(values.get("game")) == rules_class.declared.name
    fitting_keys = len(values.keys() & rules_class.keys())
    if is_preset(rules_class.declared, str(values.get("base"))):
        fitting_keys += 1
    return names_the_game, fitting_keys


@functools.cache
def _shipped_file_reader(package: str) -> Shipped:
    """Return the function that reads a package's TOML files. It is always the same one, so a game can cache by it."""
    return lambda path: _parse_shipped_toml(shipped_text(package, path))


def _load_preset(rules_class: type[RulesT], name: str) -> RulesT:
    return from_keys(rules_class, given={}, inherited=_preset_values(rules_class.declared, name))


def _preset_values(declared: Declaration, name: str) -> dict[str, object]:
    """Return the values of a preset's rule keys, including those that it takes from its base."""
    if name not in preset_names(declared):
        raise BadInput(unknown(f"{declared.name} rule set", name, preset_names(declared)))
    values = dict(_parse_shipped_toml(preset_text(declared, name)))
    del values["game"]
    if name == DEFAULT:
        return values
    base = values.pop("base", DEFAULT)
    return _preset_values(declared, base) | values


def _load_file(rules_class: type[RulesT], path: str) -> RulesT:
    """Load a player's own rule file. Any refusal begins with the path."""
    values = read_toml(user_path(path))
    if not values:
        game = rules_class.declared.name
        raise BadInput(f"{path}: The file sets no key. For one to start from: cardcli rules {game} --toml")
    try:
        return _from_file_values(rules_class, values)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _from_file_values(rules_class: type[RulesT], file_values: Mapping[str, object]) -> RulesT:
    """Build rules from the keys of a rule file, which are `game`, `base`, and whatever differs from the base."""
    declared = rules_class.declared
    values = {name: _normalise(value) for name, value in file_values.items()}

    named_game = values.pop("game", declared.name)
    if not isinstance(named_game, str) or named_game != declared.name:
        raise BadInput(f'game must be "{declared.name}" here, not {quoted(named_game)}.')

    base = values.pop("base", DEFAULT)
    if not isinstance(base, str) or base not in preset_names(declared):
        refusal = unknown(f"{declared.name} rule set", _as_text(base), preset_names(declared))
        raise BadInput(f"base: {refusal}")

    rule_keys = rules_class.keys()
    for name in values:
        if name not in rule_keys:
            raise BadInput(unknown("key", _as_text(name), [*rule_keys, "game", "base"]))

    named_base = base if "base" in file_values else ""
    return from_keys(rules_class, given=values, inherited=_preset_values(declared, base), base=named_base)


def _normalise(value: object) -> object:
    """Return text trimmed and in lower case, any whole number as an int, and anything else as it is."""
    if isinstance(value, str):
        return value.strip().lower()
    number = whole(value)
    if number is not None:
        return number
    return value


def _as_text(value: object) -> str:
    """Return text for a value that should have been a name. Through the API, it can be of any type."""
    if isinstance(value, str):
        return value
    return quoted(value)


@functools.lru_cache(maxsize=256)
def label(rules: Rules) -> str:
    """Return the name of a rule set for JSON, such as `house` or `house down=5`.

    It depends only on the values, and different rules never share one.
    """
    if preset := _equal_preset(rules):
        return preset
    nearest = min(_presets_for_naming(rules), key=lambda name: len(_differences(rules, name)))
    return _name_after_preset(rules, nearest)


def title(rules: Rules) -> str:
    """Return the name of a rule set for people. It has the form of a label, but starts from a file's own base."""
    return _name_after_preset(rules, _base_preset(rules))


def heading(rules: Rules) -> str:
    """Return the names of the game and the rule set together, such as "Yahtzee (official)"."""
    return f"{rules.declared.title} ({title(rules)})"


@functools.lru_cache(maxsize=256)
def _differences(rules: Rules, preset: str) -> Values:
    """Return the rules' own value for each key in which they differ from a preset."""
    own_values = rules.values()
    preset_values = _load_preset(type(rules), preset).values()
    rule_keys = rules.keys()
    return {name: own_values.get(name) for name in rule_keys if own_values.get(name) != preset_values.get(name)}


def _name_after_preset(rules: Rules, preset: str) -> str:
    """Return the name of the preset, followed by `key=value` for each key in which the rules differ from it."""
    words = [preset]
    for name, value in _differences(rules, preset).items():
        words.append(f"{name}={_value_as_word(value)}")
    return " ".join(words)


def _value_as_word(value: object) -> str:
    """Write a value as one word. A list or a table is too long for that, so a digest stands for it."""
    if not isinstance(value, list | dict):
        return str(value).lower()
    import hashlib  # This is slow to load, and few rule sets need it.

    digest = hashlib.sha256(json.dumps(value).encode()).hexdigest()
    return "#" + digest[:_DIGEST_LENGTH]


def _presets_for_naming(rules: Rules) -> tuple[str, ...]:
    """Return the presets that the rules may be named after.

    These are the presets of the first release that accepted the rules, so that a later preset can't rename them.
    """
    recorded = rules.recorded()
    for release in rules.declared.releases:
        if release.knows(recorded):
            return release.presets
    return preset_names(rules.declared)


def _equal_preset(rules: Rules) -> str | None:
    """Return the preset that has exactly these rules, if any. It is usually the first, and then no other is read."""
    for name in _presets_for_naming(rules):
        if not _differences(rules, name):
            return name
    return None


def _base_preset(rules: Rules) -> str:
    """Return the base that the rule file named, or else the preset that is nearest to the rules."""
    if rules.base:
        return rules.base
    if preset := _equal_preset(rules):
        return preset

    def distance(name: str) -> tuple[int, bool]:
        # Of two presets that are equally near, the one that the other is built on should win.
        its_base = _parse_shipped_toml(preset_text(rules.declared, name)).get("base", DEFAULT)
        is_built_on_another = its_base != DEFAULT
        return len(_differences(rules, name)), is_built_on_another

    return min(_presets_for_naming(rules), key=distance)


def to_toml(rules: Rules) -> str:
    """Return the text of a rule file that loads as these rules, with a comment on each key."""
    base = _base_preset(rules)
    values = rules.spelled_out(_load_preset(type(rules), base))
    lines = [
        f"# Save this as my.toml, change what you like, then: cardcli {rules.game} --rules my.toml",
        f'game = "{rules.game}"',
        "",
        "# The preset that supplies any key left out below.",
        f'base = "{base}"',
    ]
    for name, rule_key in rules.keys().items():
        lines.append("")
        lines.extend(f"# {line}" for line in rule_key.about.split("\n"))
        lines.append(f"# Allowed: {rule_key.allowed}.")
        lines.extend(as_toml(name, values[name]))
    return "\n".join(lines)
