"""Finding saved games: one record for each, in one folder."""

import contextlib
import os
from collections.abc import Callable, Generator, Sequence
from itertools import islice
from pathlib import Path
from typing import Self

from cardcli import games
from cardcli.core import rule_files
from cardcli.core.names import identity
from cardcli.core.rules import Rules
from cardcli.core.setup import Setup
from cardcli.drawing.words import listing, quoted
from cardcli.errors import BadInput
from cardcli.match.new import rule_sets_named
from cardcli.saves import lines, record
from cardcli.saves.ids import SUFFIX, path_of, saved_ids
from cardcli.saves.index import Index
from cardcli.saves.summary import METHOD, GameStatus, Heading, Summary, heading_of, status_of
from cardcli.system.files import names_a_file, stamp, user_path
from cardcli.system.folders import games_folder

Warn = Callable[[str], None]

_BATCH = 500  # games looked up in the index at once


class Filter:
    """Which saved games are wanted."""

    def __init__(
        self, game: str | None = None, rules: str | None = None, player: str | None = None, finished: bool | None = None
    ) -> None:
        self.game, self.finished = game and game.lower(), finished
        if self.game is not None:
            games.declared(self.game)
        self.player = None if player is None else identity(player)
        rule_sets = None if rules is None else rule_sets_named(rules, [self.game] if self.game else list(games.GAMES))
        self._labels = rule_sets and {(each.game, rule_files.label(each)) for each in rule_sets}

    @classmethod
    def alike(cls, rules: Rules, player: str | None = None, finished: bool | None = True) -> Self:
        """The games under these rules."""
        wanted = cls(rules.game, player=player, finished=finished)
        wanted._labels = {(rules.game, rule_files.label(rules))}
        return wanted

    def may_want(self, heading: Heading) -> bool:
        return (
            self.game in (None, heading.game)
            and (self._labels is None or (heading.game, heading.rules) in self._labels)
            and (self.player is None or self.player in map(identity, heading.players))
            and not (self.finished is False and heading.ends_in_result)
        )

    def wants(self, is_over: bool) -> bool:
        return self.finished in (None, is_over)

    @property
    def narrows(self) -> bool:
        return any(each is not None for each in (self.game, self._labels, self.player))


def _heading(path: Path) -> Heading:
    return heading_of(record.peek(path), lines.ends_in_result(path))


def summaries(
    wanted: Filter,
    warn: Warn,
    among: Sequence[str],
    reading: Callable[[float], None] = lambda share: None,
    writable: bool = True,
) -> Generator[Summary, None, None]:
    """Those that fit, each checked against the engine since it last changed. A damaged one is named and skipped.

    `reading` hears the share done whenever the index is of no help.
    """
    folder = os.path.join(games_folder(), "")
    with Index(METHOD, writable) as index:
        for start in range(0, len(among), _BATCH):
            ids = among[start : start + _BATCH]
            stamps = [stamp(folder + game_id + SUFFIX) for game_id in ids]
            for place, kept in enumerate(index.recall(ids, stamps)):
                game_id = ids[place]
                try:
                    heading = Heading(*kept[0]) if kept else _heading(path_of(game_id))
                    status = GameStatus(*kept[1]) if kept and kept[1] else None
                    may_fit = wanted.may_want(heading)
                    if not kept or (may_fit and not status):
                        reading((start + place) / len(among))
                        status = status_of(record.read(path_of(game_id)).match) if may_fit else None
                        index.keep(game_id, stamps[place], [heading, status])
                except BadInput as error:
                    warn(f"Skipped {error}")
                    continue
                if may_fit and status and wanted.wants(status.result is not None):
                    yield Summary(game_id, heading, status)


def forget_deleted() -> None:
    with Index(METHOD) as index:
        index.keep_only(saved_ids())


def full_id(start: str) -> str:
    known = saved_ids()
    fitting = [start] if start in known else [each for each in known if start and each.startswith(start.lower())]
    if not fitting:
        raise BadInput(f"No saved game or file goes by {quoted(start)}. cardcli history lists the ids.")
    if len(fitting) > 1:
        shown = [*fitting[:3], *(["more"] if len(fitting) > 3 else [])]
        raise BadInput(f"{quoted(start)} could be {listing(shown, 'or')}. Type more of the id.")
    return fitting[0]


def find(
    which: str | None,
    warn: Warn,
    finished: bool | None = None,
    suits: Callable[[Setup[Rules]], bool] | None = None,
    kind: str = "",
) -> record.Record:
    """The record that an id, its start, a path or a game's name stands for. None is the latest that fits.

    `kind` says in words what `suits` asks.
    """
    if which is not None and which.lower() not in games.GAMES:
        return record.read(user_path(which) if names_a_file(which) else path_of(full_id(which)))
    wanted = Filter(which, finished=finished)
    for path in map(path_of, saved_ids()):
        if finished is False and lines.ends_in_result(path):
            continue
        try:
            if wanted.game and wanted.game != record.peek(path).rules.game:
                continue
            if suits and not suits(record.peek(path)):
                continue
            found = record.read(path)
        except BadInput as error:
            warn(f"Skipped {error}")
        else:
            if wanted.wants(found.match.result is not None):
                return found
    state = {None: "saved", True: "finished", False: "unfinished"}[finished]
    raise BadInput(f"There is no {state} game{f' of {wanted.game}' if which else ''}{kind and ' '}{kind}.")


def copy_of(original: record.Record) -> tuple[Path, bool] | None:
    """The earliest saved game that begins with all of this record's lines, and whether it has any more."""
    opening = next(iter(lines.whole_lines(original.path)), None)
    for path in map(path_of, reversed(saved_ids())):
        with contextlib.suppress(BadInput, OSError), contextlib.closing(lines.whole_lines(path)) as theirs:
            if next(theirs, None) != opening or path.samefile(original.path):
                continue
            with contextlib.closing(lines.whole_lines(original.path)) as ours:
                if all(line == next(theirs, None) for line in islice(ours, 1, original.lines)):
                    return path, next(theirs, None) is not None
    return None


def holds(path: Path) -> bool:
    return path.suffix == SUFFIX and path.resolve().parent == games_folder().resolve()
