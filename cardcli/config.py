"""`config.toml`: a player's defaults, which options override."""

import os.path
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from cardcli.core import presets
from cardcli.core.game import Seat, check_number
from cardcli.drawing.words import quoted, unknown
from cardcli.errors import BadInput
from cardcli.games import GAMES
from cardcli.limits import MAX_DELAY, MAX_WALLET
from cardcli.system.files import names_a_file, read_toml, user_path
from cardcli.system.folders import config_file


@dataclass(frozen=True)
class Defaults:
    names: tuple[str, ...] = ()
    delay: float | None = None
    plain: bool = False
    rules: str = presets.DEFAULT
    wallet: int | None = None


def _names(value: object) -> tuple[str, ...]:
    names = [value] if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise BadInput('It must be a list of names, such as ["Ann", "Bo"].')
    return tuple(Seat(name.strip()).name for name in names)


def _delay(value: object) -> float:
    if not isinstance(value, int | float) or isinstance(value, bool) or not 0 <= value <= MAX_DELAY:
        raise BadInput(f"It must be a number of seconds from 0 to {MAX_DELAY}, not {quoted(value)}.")
    return float(value)


def _plain(value: object) -> bool:
    if not isinstance(value, bool):
        raise BadInput(f"It must be true or false, not {quoted(value)}.")
    return value


def _wallet(value: Any) -> Any:
    check_number("It", value, 1, MAX_WALLET)
    return value


def _rules(game: str, value: object) -> str:
    """A preset's name, or a path that counts from the folder of the config file."""
    if not isinstance(value, str):
        raise BadInput(f"It must be the name of a rule set or file, not {quoted(value)}.")
    path = str(config_file().parent / user_path(value))
    if presets.is_preset(game, value):
        return value
    if not names_a_file(value) and not os.path.isfile(path):
        raise BadInput(unknown(f"{game} rule set", value, presets.preset_names(game)))
    return path


def _apply(defaults: Defaults, table: dict[str, Any], game: str | None) -> Defaults:
    readers: dict[str, Callable[[Any], Any]] = {"names": _names, "delay": _delay, "plain": _plain}
    if game:
        readers |= {"rules": lambda value: _rules(game, value), "wallet": _wallet}
    for key, value in table.items():
        if not game and key in ("rules", "wallet"):
            raise BadInput(f"{key} belongs under a game's heading, such as [yahtzee].")
        if key not in readers:
            raise BadInput(unknown(f"[{game}] key" if game else "key", key, [*readers, *([] if game else GAMES)]))
        try:
            defaults = replace(defaults, **{key: readers[key](value)})
        except BadInput as error:
            raise BadInput(f"{f'[{game}] ' if game else ''}{key}: {error}") from None
    return defaults


def defaults_for(game: str) -> Defaults:
    path = config_file()
    if not os.path.exists(path):
        return Defaults()
    values = read_toml(path)
    sections = {name: values.pop(name, {}) for name in GAMES}
    try:
        if loose := next((name for name, table in sections.items() if not isinstance(table, dict)), None):
            raise BadInput(f"{loose} must be a heading, [{loose}], with its keys below it.")
        shared = _apply(Defaults(), values, None)
        return {name: _apply(shared, table, name) for name, table in sections.items()}[game]
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
