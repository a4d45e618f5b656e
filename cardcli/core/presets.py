"""The rule sets that ship with each game, as files."""

import functools
import os

DEFAULT = "house"


def preset_file(game: str, name: str = "") -> str:
    return os.path.join(os.path.dirname(os.path.dirname(__file__)), "games", game, "presets", name and f"{name}.toml")


@functools.cache
def preset_names(game: str) -> tuple[str, ...]:
    names = (file.removesuffix(".toml") for file in os.listdir(preset_file(game)) if file.endswith(".toml"))
    return tuple(sorted(names, key=lambda name: (name != DEFAULT, name)))


def is_preset(game: str, name: str) -> bool:
    return name.strip().lower() in preset_names(game)


def preset_summary(game: str, name: str) -> str:
    """A preset describes itself in the comment on its first line."""
    with open(preset_file(game, name), encoding="utf-8") as file:
        return file.readline().strip("# \n")
