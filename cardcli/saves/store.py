"""Finding saved games: one record for each, in one folder."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from cardcli.core.game import Setup
from cardcli.drawing.words import listing, quoted
from cardcli.errors import BadInput
from cardcli.games import GAMES
from cardcli.match.match import Table
from cardcli.saves import record
from cardcli.saves.ids import SUFFIX, path_of, saved_ids
from cardcli.system.files import names_a_file, user_path
from cardcli.system.folders import games_folder

Warn = Callable[[str], None]


def tables(
    warn: Warn,
    finished: bool | None = None,
    wanted: Callable[[Setup], bool] | None = None,
    among: Iterable[str] | None = None,
) -> Iterator[tuple[str, Table]]:
    """The saved games, latest first, each checked against the engine. A damaged one is named and skipped."""
    for game_id in saved_ids() if among is None else among:
        path = path_of(game_id)
        try:
            if (finished is False and record.ends_in_result(path)) or (wanted and not wanted(record.peek(path))):
                continue
            table = record.load(path)
        except BadInput as error:
            warn(f"Skipped {error}")
        else:
            if finished in (None, table.result is not None):
                yield game_id, table


def full_id(start: str) -> str:
    known = saved_ids()
    matches = [start] if start in known else [each for each in known if start and each.startswith(start.lower())]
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
    for game_id, _ in tables(warn, finished, (lambda setup: setup.game == name) if name else None):
        return path_of(game_id)
    state = {None: "saved", True: "finished", False: "unfinished"}[finished]
    raise BadInput(f"There is no {state} game{f' of {name}' if name else ''}.")


def holds(path: Path) -> bool:
    return path.suffix == SUFFIX and path.resolve().parent == games_folder().resolve()
