"""`config.toml`: a player's defaults, which options override."""

import os.path
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from cardcli import games
from cardcli.core import presets
from cardcli.core.declaration import Declaration
from cardcli.core.names import normal
from cardcli.core.options import check_number
from cardcli.drawing.words import quoted, unknown
from cardcli.errors import BadInput
from cardcli.limits import MAX_DELAY
from cardcli.system.files import names_a_file, user_path
from cardcli.system.folders import config_file
from cardcli.system.toml_files import read_toml

_SWITCHES = ("plain", "ascii", "sort", "mouse")


@dataclass(frozen=True)
class Defaults:
    names: tuple[str, ...] = ()
    delay: float | None = None
    plain: bool = False
    ascii: bool = False
    sort: bool = False
    mouse: bool = True
    rules: str = presets.DEFAULT
    options: Mapping[str, int] = field(default_factory=dict)  # the game's own


def _names(value: object) -> tuple[str, ...]:
    names = [value] if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise BadInput('It must be a list of names, such as ["Ann", "Bo"].')
    return tuple(normal(name.strip()) for name in names)


def _delay(value: object) -> float:
    if not isinstance(value, int | float) or isinstance(value, bool) or not 0 <= value <= MAX_DELAY:
        raise BadInput(f"It must be a number of seconds from 0 to {MAX_DELAY}, not {quoted(value)}.")
    return float(value)


def _switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise BadInput(f"It must be true or false, not {quoted(value)}.")
    return value


def _rules(game: Declaration, value: object) -> str:
    """A preset's name, or a path that counts from the folder of the config file."""
    if not isinstance(value, str):
        raise BadInput(f"It must be the name of a rule set or file, not {quoted(value)}.")
    path = str(config_file().parent / user_path(value))
    if presets.is_preset(game, value):
        return value
    if not names_a_file(value) and not os.path.isfile(path):
        raise BadInput(unknown(f"{game.name} rule set", value, presets.preset_names(game)))
    return path


def _own_keys(game: Declaration) -> list[str]:
    return ["rules", *(option.name for option in game.in_config)]


def _with_key(defaults: Defaults, key: str, value: object, game: Declaration | None) -> Defaults:
    if key == "names":
        return replace(defaults, names=_names(value))
    if key == "delay":
        return replace(defaults, delay=_delay(value))
    if key in _SWITCHES:
        return replace(defaults, **{key: _switch(value)})  # type: ignore[arg-type]
    assert game
    if key == "rules":
        return replace(defaults, rules=_rules(game, value))
    most = next(option.most for option in game.in_config if option.name == key)
    return replace(defaults, options={**defaults.options, key: check_number("It", value, 1, most)})


def _apply(defaults: Defaults, section: Mapping[str, object], game: Declaration | None) -> Defaults:
    heading, keys = (
        f"[{game.name}] " if game else "",
        ["names", "delay", *_SWITCHES, *(_own_keys(game) if game else ())],
    )
    for key, value in section.items():
        if not game and any(key in _own_keys(each) for each in games.all_declared()):
            raise BadInput(f"{key} belongs under a game's heading, such as [yahtzee].")
        if key not in keys:
            raise BadInput(unknown(f"{heading}key", key, [*keys, *([] if game else games.GAMES)]))
        try:
            defaults = _with_key(defaults, key, value, game)
        except BadInput as error:
            raise BadInput(f"{heading}{key}: {error}") from None
    return defaults


def _section(name: str, section: object) -> Mapping[str, object]:
    if not isinstance(section, dict):
        raise BadInput(f"{name} must be a heading, [{name}], with its keys below it.")
    return section


def defaults_for(game: Declaration | None) -> Defaults:
    """With no game, those that stand under no heading."""
    path = config_file()
    if not os.path.exists(path):
        return Defaults()
    values = read_toml(path)
    try:
        sections = {name: _section(name, values.pop(name, {})) for name in games.GAMES}
        shared = _apply(Defaults(), values, None)
        own = {name: _apply(shared, section, games.declared(name)) for name, section in sections.items()}
        return own[game.name] if game else shared
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
