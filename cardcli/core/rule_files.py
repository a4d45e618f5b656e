"""Rule sets as TOML: reading a preset or a user's own file, naming a set, and writing one out."""

import functools
import json
import os
import tomllib
from collections.abc import Mapping
from typing import TypeVar

from cardcli.core.declaration import Declaration
from cardcli.core.presets import DEFAULT, is_preset, preset_names, preset_text
from cardcli.core.rules import Rules
from cardcli.drawing.words import quoted, unknown
from cardcli.errors import BadInput
from cardcli.system.files import names_a_file, read_toml, user_path

R = TypeVar("R", bound=Rules)
RuleSource = str | os.PathLike[str] | Mapping[str, object]


_parsed = functools.cache(tomllib.loads)


def _preset(declared: Declaration, name: str) -> dict[str, object]:
    """The keys that it sets, or takes from its base."""
    if name not in preset_names(declared):
        raise BadInput(unknown(f"{declared.name} rule set", name, preset_names(declared)))
    values = dict(_parsed(preset_text(declared, name)))
    del values["game"]
    base = {} if name == DEFAULT else _preset(declared, values.pop("base", DEFAULT))
    return base | values


def _from_values(kind: type[R], given: Mapping[str, object]) -> R:
    """Rules from the keys of a rule file: `game`, `base`, and whatever differs from the base."""
    values = {name: each.strip().lower() if isinstance(each, str) else each for name, each in given.items()}
    game, names = kind.declared.name, preset_names(kind.declared)
    if (named := values.pop("game", game)) != game:
        raise BadInput(f'game must be "{game}" here, not {quoted(named)}.')
    base = values.pop("base", DEFAULT)
    if not isinstance(base, str) or base not in names:
        raise BadInput(f"base: {unknown(f'{game} rule set', base if isinstance(base, str) else quoted(base), names)}")
    for name in values:
        if name not in kind.keys():  # noqa: SIM118 - not a dict
            raise BadInput(unknown("key", str(name), [*kind.keys(), "game", "base"]))
    return kind(**_preset(kind.declared, base) | values)


def load(kind: type[R], source: RuleSource) -> R:
    """The preset of that name, or else the rule file at that path, or the keys of such a file."""
    if isinstance(source, Mapping):
        return _from_values(kind, source)
    source = os.fspath(source)
    if is_preset(kind.declared, source) or not names_a_file(source):
        return kind(**_preset(kind.declared, source.strip().lower()))
    values = read_toml(user_path(source))
    try:
        if not values:
            raise BadInput(f"The file sets no key. For one to start from: cardcli rules {kind.declared.name} --toml")
        return _from_values(kind, values)
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None


def _nearest_preset(rules: Rules) -> tuple[str, dict[str, object]]:
    """Among the presets of the first release that knew these rules, so that no later preset renames them."""

    def changes(name: str) -> dict[str, object]:
        preset = type(rules)(**_preset(rules.declared, name)).values()
        return {each: value for each, value in rules.values().items() if value != preset[each]}

    released = (each.presets for each in rules.declared.releases if each.knows(rules.recorded()))
    names = next(released, preset_names(rules.declared))
    return min(((name, changes(name)) for name in names), key=lambda pair: len(pair[1]))


@functools.lru_cache(maxsize=256)
def label(rules: Rules) -> str:
    """A name made from the values, such as `house` or `house down=5`. Different rules never share one."""
    name, changes = _nearest_preset(rules)
    return " ".join([name, *(f"{each}={str(value).lower()}" for each, value in changes.items())])


def to_toml(rules: Rules) -> str:
    """A commented rule file that loads as these rules."""
    lines = [
        f"# Save this as my.toml, change what you like, then: cardcli {rules.game} --rules my.toml",
        f'game = "{rules.game}"',
        "",
        "# The preset that supplies any key left out below.",
        f'base = "{_nearest_preset(rules)[0]}"',
    ]
    for name, spec in rules.keys().items():
        value = json.dumps(getattr(rules, name))
        lines += ["", f"# {spec.about}", f"# Allowed: {spec.allowed}.", f"{name} = {value}"]
    return "\n".join(lines)
