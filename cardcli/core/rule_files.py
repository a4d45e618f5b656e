"""Rule sets as TOML: reading a preset or a user's own file, naming a set, and writing one out."""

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


@functools.cache
def _shipped(package: str) -> Shipped:
    """Always the same function, so that a game can keep what it has read through it."""
    return lambda path: _parsed(shipped_text(package, path))


def from_keys(kind: type[R], given: Values, inherited: Values, base: str = "") -> R:
    return kind.of(given, inherited, base, _shipped(kind.declared.package))


def _preset_rules(kind: type[R], name: str) -> R:
    return from_keys(kind, {}, _preset(kind.declared, name))


def _plain(value: object) -> object:
    if isinstance(value, str):
        return value.strip().lower()
    return value if (number := whole(value)) is None else number


def _from_values(kind: type[R], given: Mapping[str, object]) -> R:
    """Rules from the keys of a rule file: `game`, `base`, and whatever differs from the base."""
    values = {name: _plain(each) for name, each in given.items()}
    game, names = kind.declared.name, preset_names(kind.declared)
    if not isinstance(named := values.pop("game", game), str) or named != game:
        raise BadInput(f'game must be "{game}" here, not {quoted(named)}.')
    base = values.pop("base", DEFAULT)
    if not isinstance(base, str) or base not in names:
        raise BadInput(f"base: {unknown(f'{game} rule set', base if isinstance(base, str) else quoted(base), names)}")
    for name in values:
        if name not in kind.keys():  # noqa: SIM118 - not a dict
            raise BadInput(
                unknown("key", name if isinstance(name, str) else quoted(name), [*kind.keys(), "game", "base"])
            )
    return from_keys(kind, values, _preset(kind.declared, base), base if "base" in given else "")


def load(kind: type[R], source: RuleSource) -> R:
    """The preset of that name, or else the rule file at that path, or the keys of such a file."""
    if isinstance(source, Mapping):
        return _from_values(kind, source)
    if not isinstance(source, str | os.PathLike):
        raise BadInput(f"rules must be a preset's name, a path or a dict, not {quoted(source)}.")
    source = os.fsdecode(source)
    if is_preset(kind.declared, source) or not names_a_file(source):
        return _preset_rules(kind, source.strip().lower())
    values = read_toml(user_path(source))
    try:
        if not values:
            raise BadInput(f"The file sets no key. For one to start from: cardcli rules {kind.declared.name} --toml")
        return _from_values(kind, values)
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None


def likeness(kind: type[Rules], values: Mapping[str, object]) -> tuple[bool, int]:
    """How surely a file is meant for this game: it says so, or so many of its keys are the game's."""
    keys = len(values.keys() & kind.keys()) + is_preset(kind.declared, str(values.get("base")))
    return _plain(values.get("game")) == kind.declared.name, keys


@functools.lru_cache(maxsize=256)
def _changes(rules: Rules, preset: str) -> Values:
    ours, theirs = rules.values(), _preset_rules(type(rules), preset).values()
    return {each: ours.get(each) for each in rules.keys() if ours.get(each) != theirs.get(each)}  # noqa: SIM118


def _in_a_word(value: object) -> str:
    """A list or a table goes by a digest."""
    if not isinstance(value, list | dict):
        return str(value).lower()
    import hashlib

    return "#" + hashlib.sha256(json.dumps(value).encode()).hexdigest()[:8]


def _named_after(rules: Rules, preset: str) -> str:
    return " ".join([preset, *(f"{each}={_in_a_word(value)}" for each, value in _changes(rules, preset).items())])


def _namesakes(rules: Rules) -> tuple[str, ...]:
    """The presets of the first release that knew these rules, so that no later preset renames them."""
    released = (each.presets for each in rules.declared.releases if each.knows(rules.recorded()))
    return next(released, preset_names(rules.declared))


def _same_as(rules: Rules) -> str | None:
    """The preset that they are, if any. Mostly that is the first, and the others need not be read."""
    return next((name for name in _namesakes(rules) if not _changes(rules, name)), None)


@functools.lru_cache(maxsize=256)
def label(rules: Rules) -> str:
    """For JSON: a name made from the values, such as `house` or `house down=5`. Different rules never share one."""
    return _same_as(rules) or _named_after(rules, min(_namesakes(rules), key=lambda name: len(_changes(rules, name))))


def _starting_point(rules: Rules) -> str:
    """A file's own base. Or else the nearest preset, and of two as near, one that the other is built on."""

    def distance(name: str) -> tuple[int, bool]:
        return len(_changes(rules, name)), _parsed(preset_text(rules.declared, name)).get("base", DEFAULT) != DEFAULT

    return rules.base or _same_as(rules) or min(_namesakes(rules), key=distance)


def heading(rules: Rules) -> str:
    """Such as "Yahtzee (official)"."""
    return f"{rules.declared.title} ({title(rules)})"


def title(rules: Rules) -> str:
    """The name for people, in the form of a label."""
    return _named_after(rules, _starting_point(rules))


def to_toml(rules: Rules) -> str:
    """A commented rule file that loads as these rules."""
    base = _starting_point(rules)
    values = rules.spelled_out(_preset_rules(type(rules), base))
    lines = [
        f"# Save this as my.toml, change what you like, then: cardcli {rules.game} --rules my.toml",
        f'game = "{rules.game}"',
        "",
        "# The preset that supplies any key left out below.",
        f'base = "{base}"',
    ]
    for name, spec in rules.keys().items():
        comment = [*spec.about.split("\n"), f"Allowed: {spec.allowed}."]
        lines += ["", *(f"# {line}" for line in comment), *as_toml(name, values[name])]
    return "\n".join(lines)
