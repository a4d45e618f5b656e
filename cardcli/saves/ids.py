"""This module makes and lists the ids of saved games.

An id is the millisecond at which its game began, in base 32, and it is also the name of the game's file. So sorting
the names puts the games in order, with no need for an index.
"""

import os
import re
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from cardcli.saves import base32
from cardcli.saves.base32 import DIGITS
from cardcli.system.folders import games_folder

SUFFIX = ".jsonl"

_LENGTH = 9
_ID_PATTERN = f"[0-9][{DIGITS}]{{{_LENGTH - 1}}}"


def saved_ids() -> list[str]:
    """Return the ids of the saved games, the latest first. Files that somebody has named come after all the others."""
    try:
        names = os.listdir(games_folder())
    except OSError:
        return []
    ids = [name.removesuffix(SUFFIX) for name in names if name.endswith(SUFFIX)]
    ids.sort(reverse=True)
    ids.sort(key=_is_chosen_name)  # The sort is stable, so each of the two groups keeps its order.
    return ids


def _is_chosen_name(game_id: str) -> bool:
    """Tell whether a file's name looks like one that a person chose."""
    return len(game_id) != _LENGTH or not game_id[0].isdigit()


def path_of(game_id: str) -> Path:
    """Return the path of the file that the game with this id is saved in."""
    return games_folder() / (game_id + SUFFIX)


def new_ids() -> Iterator[str]:
    """Yield ids to try for a game that is starting: this millisecond's, and then each later one's, without end."""
    millisecond = time.time_ns() // 1_000_000
    while True:
        yield base32.encode(millisecond, _LENGTH)
        millisecond += 1


def start_time(game_id: str) -> datetime | None:
    """Return the local time at which a game began, or None if its id holds no time."""
    if not re.fullmatch(_ID_PATTERN, game_id):
        return None
    seconds = base32.decode(game_id) / 1000
    # The time is converted by way of UTC, because Windows otherwise refuses dates in 1970.
    return datetime.fromtimestamp(seconds, UTC).astimezone()
