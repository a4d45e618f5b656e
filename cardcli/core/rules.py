"""Rule sets: their keys, the presets that ship as TOML files, and users' own files."""

import functools
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeVar

from cardcli.core.presets import DEFAULT, is_preset, preset_file, preset_names
from cardcli.drawing.words import listing, quoted, unknown
from cardcli.errors import BadInput
from cardcli.system.files import names_a_file, read_toml, user_path


class Key(NamedTuple):
    about: str
    choices: tuple[str | bool, ...]
    numbers: range

    @property
    def allowed(self) -> str:
        span = [f"a whole number from {self.numbers[0]} to {self.numbers[-1]}"] if self.numbers else []
        return listing([*span, *map(quoted, self.choices)], "or")

    def accepts(self, value: object) -> bool:
        if type(value) is int:
            return value in self.numbers
        return isinstance(value, str | bool) and value in self.choices


def key(about: str, *choices: str | bool, numbers: range = range(0)) -> Any:
    """Declare a field of a game's `Rules` and the values that it may take."""
    return field(metadata={"key": Key(about, choices, numbers)})


@dataclass(frozen=True)
class Rules:
    """The base of each game's rules. A value that exists has been checked."""

    game: ClassVar[str]

    def __post_init__(self) -> None:
        for name, spec in self.keys().items():
            if not spec.accepts(value := getattr(self, name)):
                raise BadInput(f"{name} must be {spec.allowed}, not {quoted(value)}.")

    @classmethod
    def keys(cls) -> dict[str, Key]:
        return {each.name: each.metadata["key"] for each in fields(cls)}

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.keys()}

    def explain(self) -> list[str]:
        """The rules in words, a paragraph to an item."""
        raise NotImplementedError


R = TypeVar("R", bound=Rules)


@functools.cache
def _preset_values(game: str, name: str) -> dict[str, Any]:
    if name not in preset_names(game):
        raise BadInput(unknown(f"{game} rule set", name, preset_names(game)))
    values = read_toml(Path(preset_file(game, name)))
    del values["game"]
    base = {} if name == DEFAULT else _preset_values(game, values.pop("base", DEFAULT))
    return base | values


def from_values(kind: type[R], given: Mapping[str, Any]) -> R:
    """Rules from the keys of a rule file: `game`, `base`, and whatever differs from the base."""
    values = {name: each.strip().lower() if isinstance(each, str) else each for name, each in given.items()}
    if (game := values.pop("game", kind.game)) != kind.game:
        raise BadInput(f'game must be "{kind.game}" here, not {quoted(game)}.')
    base = values.pop("base", DEFAULT)
    if not isinstance(base, str) or base not in preset_names(kind.game):
        name = base if isinstance(base, str) else quoted(base)
        raise BadInput(f"base: {unknown(f'{kind.game} rule set', name, preset_names(kind.game))}")
    for name in values:
        if name not in kind.keys():  # noqa: SIM118 - not a dict
            raise BadInput(unknown("key", str(name), [*kind.keys(), "game", "base"]))
    return kind(**_preset_values(kind.game, base) | values)


def load(kind: type[R], source: str) -> R:
    """The preset of that name, or else the rule file at that path."""

    if is_preset(kind.game, source) or not names_a_file(source):
        return kind(**_preset_values(kind.game, source.strip().lower()))
    values = read_toml(user_path(source))
    try:
        if not values:
            raise BadInput(f"The file sets no key. For one to start from: cardcli rules {kind.game} --toml")
        return from_values(kind, values)
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None


def _nearest_preset(rules: Rules) -> tuple[str, dict[str, Any]]:
    def changes(name: str) -> dict[str, Any]:
        preset = _preset_values(rules.game, name)
        return {each: value for each, value in rules.values().items() if value != preset[each]}

    return min(((name, changes(name)) for name in preset_names(rules.game)), key=lambda pair: len(pair[1]))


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
