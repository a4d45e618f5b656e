"""Where records live: one file for each game, named by an id that sorts by time."""

import os
import re
import time
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path

from cardcli import record
from cardcli.errors import BadInput
from cardcli.files import names_a_file, user_path
from cardcli.game import Setup
from cardcli.games import GAMES
from cardcli.places import games_folder
from cardcli.table import Table
from cardcli.words import listing, quoted

_DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"  # no i, l, o or u, which are misread
_ID_LENGTH = 9
_SUFFIX = ".jsonl"

Warn = Callable[[str], None]


def ids() -> list[str]:
    """The saved games, latest first."""
    try:
        names = os.listdir(games_folder())
    except OSError:
        return []
    return sorted((name.removesuffix(_SUFFIX) for name in names if name.endswith(_SUFFIX)), reverse=True)


def path_of(game_id: str) -> Path:
    return games_folder() / (game_id + _SUFFIX)


def new_ids() -> Iterator[str]:
    """Ids to try for a game that starts now: the millisecond in base 32, and those after it."""
    moment = time.time_ns() // 1_000_000
    while True:
        yield "".join(_DIGITS[moment >> 5 * place & 31] for place in reversed(range(_ID_LENGTH)))
        moment += 1


def started(game_id: str) -> datetime | None:
    """When a game began, in local time. A file that somebody named doesn't say."""
    if not re.fullmatch(f"[0-3][{_DIGITS}]{{{_ID_LENGTH - 1}}}", game_id):
        return None
    moment = sum(_DIGITS.index(digit) << 5 * place for place, digit in enumerate(reversed(game_id)))
    return datetime.fromtimestamp(moment / 1000).astimezone()


def tables(
    warn: Warn, wanted: Callable[[Setup], bool] | None = None, among: list[str] | None = None
) -> Iterator[tuple[str, Table]]:
    """The saved games, latest first, each checked against the engine. A damaged one is named and skipped."""
    folder = games_folder()
    for game_id in ids() if among is None else among:
        path = folder / (game_id + _SUFFIX)
        try:
            if wanted is None or wanted(record.peek(path)):
                yield game_id, record.load(path)
        except BadInput as error:
            warn(f"Skipped {error}")


def full_id(start: str) -> str:
    known = ids()
    matches = (
        [start] if start in known else [each for each in known if start and each.startswith(start.lower())]
    )
    if not matches:
        raise BadInput(f"No saved game or file goes by {quoted(start)}. cardcli history lists the ids.")
    if len(matches) > 1:
        shown = [*matches[:3], *(["more"] if len(matches) > 3 else [])]
        raise BadInput(f"{quoted(start)} could be {listing(shown, 'or')}. Type more of the id.")
    return matches[0]


def find(which: str | None, warn: Warn, finished: bool | None = None) -> Path:
    """The record that an id, its start, a path or a game's name stands for. None is the latest that fits."""
    if which is not None and which.lower() not in GAMES:
        return user_path(which) if names_a_file(which) else path_of(full_id(which))
    name = which and which.lower()
    for game_id, table in tables(warn, (lambda setup: setup.game == name) if name else None):
        if finished is None or finished == (table.result is not None):
            return path_of(game_id)
    state = {None: "saved", True: "finished", False: "unfinished"}[finished]
    raise BadInput(f"There is no {state} game{f' of {name}' if name else ''}.")


def holds(path: Path) -> bool:
    return path.suffix == _SUFFIX and path.resolve().parent == games_folder().resolve()
