"""The rule sets that ship with each game, as files."""

import functools
import importlib
import os

from cardcli.core.declaration import Declaration

DEFAULT = "house"


def _folder(package: str) -> str:
    return os.path.join(importlib.import_module(package).__path__[0], "presets")


@functools.cache
def _names(package: str) -> tuple[str, ...]:
    names = (file.removesuffix(".toml") for file in os.listdir(_folder(package)) if file.endswith(".toml"))
    return tuple(sorted(names, key=lambda name: (name != DEFAULT, name)))


def preset_names(declared: Declaration) -> tuple[str, ...]:
    return _names(declared.package)


def is_preset(declared: Declaration, name: str) -> bool:
    return name.strip().lower() in preset_names(declared)


@functools.cache
def _text(package: str, name: str) -> str:
    with open(os.path.join(_folder(package), f"{name}.toml"), encoding="utf-8") as file:
        return file.read()


def preset_text(declared: Declaration, name: str) -> str:
    return _text(declared.package, name)


def shipped_text(package: str, path: str) -> str:
    """Any other TOML file of the game's package, by its path without the suffix."""
    return _text(package, os.path.join(os.pardir, path))


def preset_summary(declared: Declaration, name: str) -> str:
    """A preset describes itself in the comment on its first line."""
    return preset_text(declared, name).partition("\n")[0].strip("# ")
