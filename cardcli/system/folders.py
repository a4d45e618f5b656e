"""This module says where cardcli keeps its files.

They go in the system's usual folders for a user's data, cache and config. If CARDCLI_HOME is set, they all go there.
"""

import os
from pathlib import Path


def _user_folder(kind: str) -> Path:
    """Return cardcli's folder of this kind, which is "data", "cache" or "config"."""
    if home := os.environ.get("CARDCLI_HOME"):
        return Path(os.path.expanduser(home))
    import platformdirs  # This is slow to load, so it waits until it is needed.

    find_folder = getattr(platformdirs, f"user_{kind}_path")
    folder: Path = find_folder("cardcli", appauthor=False)
    return folder


def games_folder() -> Path:
    """Return the folder of saved games."""
    return _user_folder("data") / "games"


def menu_file() -> Path:
    """Return the file in which the menu remembers what was last played, and by whom."""
    return _user_folder("data") / "menu.json"


def own_rules_file() -> Path:
    """Return the file that remembers which rule files have been played."""
    return _user_folder("data") / "own_rules.json"


def drills_file() -> Path:
    """Return the file that remembers which positions have been drilled, and how they were answered."""
    return _user_folder("data") / "drills.json"


def host_key_file() -> Path:
    """Return the file that holds the ssh server's private key."""
    return _user_folder("data") / "host_key"


def tables_folder() -> Path:
    """Return the folder of the solver's tables."""
    return _user_folder("cache") / "tables"


def index_file() -> Path:
    """Return the database that keeps a summary of each saved game."""
    return _user_folder("cache") / "index.sqlite3"


def config_file() -> Path:
    """Return the file that holds a player's defaults."""
    return _user_folder("config") / "config.toml"
