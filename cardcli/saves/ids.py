"""The ids of saved games. An id is the time its game began, so a sorted folder needs no index."""

import os
import re
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from cardcli.system.folders import games_folder

SUFFIX = ".jsonl"
DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"  # no i, l, o or u, which are misread
_LENGTH = 9


def saved_ids() -> list[str]:
    """Latest first. A file that somebody named comes after them all."""
    try:
        names = os.listdir(games_folder())
    except OSError:
        return []
    ids = sorted((name.removesuffix(SUFFIX) for name in names if name.endswith(SUFFIX)), reverse=True)
    return sorted(ids, key=lambda each: len(each) != _LENGTH or not each[0].isdigit())


def path_of(game_id: str) -> Path:
    return games_folder() / (game_id + SUFFIX)


def new_ids() -> Iterator[str]:
    """Ids to try for a game that starts now: the millisecond in base 32, and those after it."""
    moment = time.time_ns() // 1_000_000
    while True:
        yield "".join(DIGITS[moment >> 5 * place & 31] for place in reversed(range(_LENGTH)))
        moment += 1


def started(game_id: str) -> datetime | None:
    """When a game began, in local time."""
    if not re.fullmatch(f"[0-9][{DIGITS}]{{{_LENGTH - 1}}}", game_id):
        return None
    moment = sum(DIGITS.index(digit) << 5 * place for place, digit in enumerate(reversed(game_id)))
    return datetime.fromtimestamp(moment / 1000, UTC).astimezone()  # by way of UTC, or Windows refuses 1970
