"""This module reads `config.toml`, which holds a player's defaults. Options on the command line override them.

Keys at the top of the file apply to every game. Keys in a game's section, such as `[yahtzee]`, apply to that game.
"""

import os.path
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from cardcli import games
from cardcli.core import presets
from cardcli.core.declaration import Declaration
from cardcli.core.names import normalise_name
from cardcli.core.options import check_number
from cardcli.drawing.words import quoted, unknown_name_message
from cardcli.errors import BadInput
from cardcli.limits import MAX_DELAY
from cardcli.system.files import looks_like_path, user_path
from cardcli.system.folders import config_file
from cardcli.system.toml_files import read_toml

# These keys are true or false.
_SWITCHES = ("plain", "ascii", "sort", "mouse")

# These keys may stand at the top of the file as well as in a game's section.
_GENERAL_KEYS = ("names", "delay", *_SWITCHES)


@dataclass(frozen=True)
class Defaults:
    """Defaults holds the settings that apply when the command line does not say otherwise."""

    names: tuple[str, ...] = ()  # The people who play have these names.
    delay: float | None = None  # One beat of animation lasts this many seconds. None leaves that to the game.
    plain: bool = False  # Lines are printed, and no pictures are drawn.
    ascii: bool = False  # Pictures are drawn in ASCII alone.
    sort: bool = False  # Dice are shown in order.
    mouse: bool = True  # Clicks answer prompts.
    rules: str = presets.DEFAULT_PRESET  # This is the name of a preset, or the path of a rule file.
    options: Mapping[str, int] = field(default_factory=dict)  # These are the game's own options, by name.


def defaults_for(game: Declaration | None) -> Defaults:
    """Return the defaults for a game, or with None those at the top of the file.

    Raise BadInput if any part of the file is wrong, even a part that is about another game.
    """
    path = config_file()
    if not os.path.exists(path):
        return Defaults()
    values = read_toml(path)
    try:
        sections = _pop_game_sections(values)
        general = _read_general_keys(values)
        by_game = {}
        for name, section in sections.items():
            by_game[name] = _read_game_section(games.declaration_of(name), section, general)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    if game is None:
        return general
    return by_game[game.name]


def _pop_game_sections(values: dict[str, object]) -> dict[str, Mapping[str, object]]:
    """Remove each game's section from the file's values, and return the sections by the name of their game."""
    sections: dict[str, Mapping[str, object]] = {}
    for name in games.GAMES:
        section = values.pop(name, {})
        if not isinstance(section, dict):
            raise BadInput(f"{name} must be a heading, [{name}], with its keys below it.")
        sections[name] = section
    return sections


def _game_keys(game: Declaration) -> list[str]:
    """Return the keys that may stand only in this game's section."""
    option_names = [option.name for option in game.config_options]
    return ["rules", *option_names]


def _read_general_keys(values: Mapping[str, object]) -> Defaults:
    """Return the defaults that the keys at the top of the file give."""
    defaults = Defaults()
    for key, value in values.items():
        if any(key in _game_keys(game) for game in games.all_declarations()):
            raise BadInput(f"{key} belongs under a game's heading, such as [yahtzee].")
        if key not in _GENERAL_KEYS:
            raise BadInput(unknown_name_message("key", key, [*_GENERAL_KEYS, *games.GAMES]))
        try:
            defaults = _with_general_key(defaults, key, value)
        except BadInput as error:
            raise BadInput(f"{key}: {error}") from None
    return defaults


def _read_game_section(game: Declaration, section: Mapping[str, object], general: Defaults) -> Defaults:
    """Return the general defaults as the keys in a game's section change them."""
    known_keys = [*_GENERAL_KEYS, *_game_keys(game)]
    defaults = general
    for key, value in section.items():
        if key not in known_keys:
            raise BadInput(unknown_name_message(f"[{game.name}] key", key, known_keys))
        try:
            defaults = _with_game_key(defaults, key, value, game)
        except BadInput as error:
            raise BadInput(f"[{game.name}] {key}: {error}") from None
    return defaults


def _with_general_key(defaults: Defaults, key: str, value: object) -> Defaults:
    """Return the defaults with one of the general keys set, or raise BadInput if the value is wrong."""
    if key == "names":
        return replace(defaults, names=_read_names(value))
    if key == "delay":
        return replace(defaults, delay=_read_delay(value))
    return replace(defaults, **{key: _read_switch(value)})  # type: ignore[arg-type]


def _with_game_key(defaults: Defaults, key: str, value: object, game: Declaration) -> Defaults:
    """Return the defaults with any key of a game's section set, or raise BadInput if the value is wrong."""
    if key == "rules":
        return replace(defaults, rules=_read_rules(game, value))
    for option in game.config_options:
        if key == option.name:
            number = check_number("It", value, low=1, high=option.maximum)
            return replace(defaults, options={**defaults.options, key: number})
    return _with_general_key(defaults, key, value)


def _read_names(value: object) -> tuple[str, ...]:
    """Read a list of names, or a single name."""
    names = [value] if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise BadInput('It must be a list of names, such as ["Ann", "Bo"].')
    return tuple(normalise_name(name.strip()) for name in names)


def _read_delay(value: object) -> float:
    if not isinstance(value, int | float) or isinstance(value, bool) or not 0 <= value <= MAX_DELAY:
        raise BadInput(f"It must be a number of seconds from 0 to {MAX_DELAY}, not {quoted(value)}.")
    return float(value)


def _read_switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise BadInput(f"It must be true or false, not {quoted(value)}.")
    return value


def _read_rules(game: Declaration, value: object) -> str:
    """Return the name of a preset, or the path of a rule file. A relative path starts at the config file's folder."""
    if not isinstance(value, str):
        raise BadInput(f"It must be the name of a rule set or file, not {quoted(value)}.")
    if presets.is_preset(game, value):
        return value
    path = str(config_file().parent / user_path(value))
    if not looks_like_path(value) and not os.path.isfile(path):
        raise BadInput(unknown_name_message(f"{game.name} rule set", value, presets.preset_names(game)))
    return path
