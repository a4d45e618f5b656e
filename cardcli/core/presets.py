"""This module finds the presets, which are the named rule sets that ship with a game.

Each preset is a TOML file in the `presets/` folder of the game's package. Tab completion loads this module, so it only
reads the files as text and leaves the parsing to `rule_files`.
"""

import functools
import importlib
import os

from cardcli.core.declaration import Declaration

# Every game has this preset, and is played under it unless other rules are chosen.
DEFAULT_PRESET = "house"


def preset_names(declaration: Declaration) -> tuple[str, ...]:
    """Return the names of a game's presets. The default comes first, and the others are in alphabetical order."""
    return _names(declaration.package)


def is_preset(declaration: Declaration, name: str) -> bool:
    """Tell whether a game has a preset of this name, ignoring case and surrounding spaces."""
    return name.strip().lower() in preset_names(declaration)


def preset_text(declaration: Declaration, name: str) -> str:
    """Return the text of a preset's file."""
    return _text(declaration.package, name)


def preset_summary(declaration: Declaration, name: str) -> str:
    """Return the short description of a preset, which is the comment on the first line of its file."""
    first_line = preset_text(declaration, name).partition("\n")[0]
    return first_line.strip("# ")


def shipped_text(package: str, path: str) -> str:
    """Return the text of any other TOML file in a game's package. The path leaves out the suffix: "cards/yatzy"."""
    return _text(package, os.path.join(os.pardir, path))


def _folder(package: str) -> str:
    """Return the path of the folder that holds the presets of a game's package."""
    package_folder = importlib.import_module(package).__path__[0]
    return os.path.join(package_folder, "presets")


@functools.cache
def _names(package: str) -> tuple[str, ...]:
    """List the presets in a game's package, with the default first."""
    names = [file.removesuffix(".toml") for file in os.listdir(_folder(package)) if file.endswith(".toml")]
    others = sorted(name for name in names if name != DEFAULT_PRESET)
    return (DEFAULT_PRESET, *others)


@functools.cache
def _text(package: str, name: str) -> str:
    """Read the TOML file that `name` leads to from the folder of presets."""
    with open(os.path.join(_folder(package), f"{name}.toml"), encoding="utf-8") as file:
        return file.read()
