"""The folders that cardcli uses."""

import os
from pathlib import Path


def _folder(kind: str) -> Path:
    if home := os.environ.get("CARDCLI_HOME"):
        return Path(os.path.expanduser(home))
    import platformdirs

    folder: Path = getattr(platformdirs, f"user_{kind}_path")("cardcli", appauthor=False)
    return folder


def games_folder() -> Path:
    return _folder("data") / "games"


def menu_file() -> Path:
    return _folder("data") / "menu.json"


def drills_file() -> Path:
    return _folder("data") / "drills.json"


def host_key_file() -> Path:
    return _folder("data") / "host_key"


def tables_folder() -> Path:
    return _folder("cache") / "tables"


def index_file() -> Path:
    return _folder("cache") / "index.sqlite3"


def config_file() -> Path:
    return _folder("config") / "config.toml"
