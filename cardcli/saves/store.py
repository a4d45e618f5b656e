"""This module lists and finds saved games. The store is one folder, which holds one record for each game.

A record is a game's file. Two things are worked out from it for the listings. Its heading (the game, rules, seed and
players) is quick to read. Its status (the number of moves, the result and the scores) is slow, because every move must
be played again. The index is a database that remembers both until the file changes.
"""

import contextlib
import os
from collections.abc import Callable, Generator, Iterator, Sequence
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Self

from cardcli import games
from cardcli.core import rule_names
from cardcli.core.names import name_key
from cardcli.core.rules import Rules
from cardcli.core.setup import Setup
from cardcli.drawing.words import join_list, quoted
from cardcli.errors import BadInput
from cardcli.match.new import rule_sets_named
from cardcli.saves import lines, record
from cardcli.saves.ids import SUFFIX, path_of, saved_ids, start_time
from cardcli.saves.index import Index
from cardcli.saves.record import Record
from cardcli.saves.summary import (
    SUMMARY_VERSION,
    GameStatus,
    Heading,
    Summary,
    heading_of,
    status_of,
    with_final_players,
)
from cardcli.system.files import change_stamp, is_same_file, looks_like_path, user_path
from cardcli.system.folders import games_folder

Warn = Callable[[str], None]
SetupTest = Callable[[Setup[Rules]], bool]

_LOOK_UP_AT_ONCE = 500  # The index is asked about this many games at a time.
_MAX_IDS_SHOWN = 3


class Filter:
    """A Filter says which saved games are wanted. Whatever is left as None may be anything."""

    def __init__(
        self,
        game: str | None = None,
        rules: str | None = None,
        player: str | None = None,
        finished: bool | None = None,
        since: date | None = None,
        until: date | None = None,
        includes_rivals: bool = False,
    ) -> None:
        """Check the choices, as a person typed them. Raise BadInput if there is no such game or rule set.

        `since` and `until` are the first and the last local date on which a game may have begun. With
        `includes_rivals`, the games of `player` include the duels that others played against that player's code.
        """
        if since and until and since > until:
            raise BadInput(f"--since {since} is after --until {until}, so no day fits.")
        self.since = since
        self.until = until
        self.game = None if game is None else game.lower()
        if self.game is not None:
            games.declaration_of(self.game)  # This refuses an unknown game.
        self.player = None if player is None else name_key(player)
        self._includes_rivals = includes_rivals
        self.finished = finished  # True wants only finished games, False only unfinished ones, and None both.
        self._rule_sets: set[tuple[str, str]] | None = None  # Each is a game's name and the label of its rules.
        if rules is not None:
            game_names = [self.game] if self.game else list(games.GAMES)
            self._want_only(rule_sets_named(rules, game_names))

    @classmethod
    def for_rules(cls, rules: Rules, player: str | None = None, finished: bool | None = True) -> Self:
        """Return a filter for the games that were played under these rules."""
        wanted = cls(rules.game, player=player, finished=finished)
        wanted._want_only([rules])
        return wanted

    @property
    def is_narrowed(self) -> bool:
        """This is true if the filter asks for a particular game, rule set, player or date."""
        choices = (self.game, self._rule_sets, self.player, self.since, self.until)
        return any(choice is not None for choice in choices)

    def accepts_id(self, game_id: str) -> bool:
        """Tell whether a game began on a day that is wanted. A file that somebody has named has no date."""
        if self.since is None and self.until is None:
            return True
        started = start_time(game_id)
        if started is None:
            return False
        return (self.since or date.min) <= started.date() <= (self.until or date.max)

    def accepts_heading(self, heading: Heading) -> bool:
        """Tell whether a game may be wanted, going by what is known without playing its moves."""
        if self.game is not None and heading.game != self.game:
            return False
        if self._rule_sets is not None and (heading.game, heading.rules) not in self._rule_sets:
            return False
        if self.player is not None and self.player not in map(name_key, self._names_in(heading)):
            return False
        # A file that ends in a result line is never an unfinished game. The reverse doesn't hold: a finished game's
        # result line may be missing, or too long to be noticed. So `finished is True` has no such shortcut.
        if self.finished is False and heading.ends_in_result:
            return False
        return True

    def accepts_state(self, is_over: bool) -> bool:
        """Tell whether a game that is over, or one that is not, is wanted."""
        return self.finished is None or self.finished == is_over

    def _names_in(self, heading: Heading) -> list[str]:
        if self._includes_rivals and heading.rival:
            return [*heading.players, heading.rival]
        return heading.players

    def _want_only(self, rule_sets: Sequence[Rules]) -> None:
        self._rule_sets = {(rules.game, rule_names.label(rules)) for rules in rule_sets}


class Copy(NamedTuple):
    """A Copy is a saved game that begins with all the lines of another record."""

    path: Path
    was_played_on: bool  # Play went on in the copy, beyond the end of the other record.


def summaries(
    wanted: Filter,
    warn: Warn,
    among: Sequence[str],
    report_progress: Callable[[float], None] = lambda fraction_done: None,
    writable: bool = True,
) -> Generator[Summary, None, None]:
    """Yield a summary of each wanted game `among` these ids. Warn of a damaged record, and skip it.

    A summary comes from the index if it can, and otherwise from the game's file. Each time that the index lacks what is
    needed, `report_progress` is called with the fraction of the ids that are done, from 0 to 1. If `writable` is false,
    the index is neither read nor written.
    """
    among = [game_id for game_id in among if wanted.accepts_id(game_id)]
    with Index(SUMMARY_VERSION, enabled=writable) as index:
        for done_count, (game_id, file_stamp, entry) in enumerate(_index_entries(index, among)):
            try:
                heading, status, players_may_change = _known_without_playing(game_id, entry)
                may_be_wanted = wanted.accepts_heading(heading)
                if status is None and (may_be_wanted or players_may_change):
                    # The index lacks something that is needed, so the moves must be played.
                    report_progress(done_count / len(among))
                    match = record.read(path_of(game_id)).match
                    heading = with_final_players(heading, match)
                    status = status_of(match)
                    may_be_wanted = wanted.accepts_heading(heading)
                    index.store(game_id, file_stamp, [heading, status])
                elif entry is None:
                    # The game is new to the index but is not wanted, so its slow status is left for another time.
                    report_progress(done_count / len(among))
                    index.store(game_id, file_stamp, [heading, None])
                # In the third and usual case, the index already had all that is needed.
            except BadInput as error:
                warn(f"Skipped {error}")
                continue
            if may_be_wanted and status is not None and wanted.accepts_state(is_over=status.result is not None):
                yield Summary(game_id, heading, status)


def _index_entries(index: Index, ids: Sequence[str]) -> Iterator[tuple[str, str, Any]]:
    """Yield each id, with the stamp of its file and its entry in the index.

    A stamp is a text that changes whenever the file does. The entry is None if it is missing, stale or damaged.
    """
    folder = os.path.join(games_folder(), "")  # Joining strings is much quicker than making a Path for each game.
    for start in range(0, len(ids), _LOOK_UP_AT_ONCE):
        batch = ids[start : start + _LOOK_UP_AT_ONCE]
        stamps = [change_stamp(folder + game_id + SUFFIX) for game_id in batch]
        yield from zip(batch, stamps, index.look_up(batch, stamps), strict=True)


def _known_without_playing(game_id: str, entry: list[Any] | None) -> tuple[Heading, GameStatus | None, bool]:
    """Return a game's heading, from its entry in the index or else from its file, and its status if that is indexed.

    The third value tells whether the heading may lack players, because with real dice moves can add or rename them.
    """
    if entry is None:
        path = path_of(game_id)
        setup = record.read_setup(path)
        return heading_of(setup, lines.ends_in_result(path)), None, setup.scorepad is not None
    heading_fields, status_fields = entry
    status = None if status_fields is None else GameStatus(*status_fields)
    return Heading(*heading_fields), status, False


def forget_deleted() -> None:
    """Erase from the index every game that is no longer in the store."""
    with Index(SUMMARY_VERSION) as index:
        index.keep_only(saved_ids())


def full_id(start: str) -> str:
    """Return the id of the one saved game that begins with this text. Raise BadInput if none does, or several do."""
    ids = saved_ids()
    if start in ids:
        return start
    fitting = [game_id for game_id in ids if game_id.startswith(start.lower())]
    if not start or not fitting:
        raise BadInput(f"No saved game or file goes by {quoted(start)}. cardcli history lists the ids.")
    if len(fitting) > 1:
        shown = fitting[:_MAX_IDS_SHOWN]
        if len(fitting) > _MAX_IDS_SHOWN:
            shown.append("more")
        raise BadInput(f"{quoted(start)} could be {join_list(shown, 'or')}. Type more of the id.")
    return fitting[0]


def find(
    which: str | None,
    warn: Warn,
    finished: bool | None = None,
    predicate: SetupTest | None = None,
    description: str = "",
) -> Record:
    """Return the record that a person means by `which`. Raise BadInput if there is none.

    A path, an id or the start of an id means that very record. A game's name means the latest saved game of that name,
    and None means the latest of any name. `finished` and `predicate` narrow only those two searches. `description` is
    used only in the error message, where it describes `predicate`: "with guests" gives "There is no saved game with
    guests."
    """
    if which is not None and which.lower() not in games.GAMES:
        path = user_path(which) if looks_like_path(which) else path_of(full_id(which))
        return record.read(path)
    wanted = Filter(which, finished=finished)
    for game_id in saved_ids():
        try:
            found = _read_if_wanted(path_of(game_id), wanted, predicate)
        except BadInput as error:
            warn(f"Skipped {error}")
            continue
        if found:
            return found
    raise BadInput(_no_such_game_message(wanted, description=description))


def _read_if_wanted(path: Path, wanted: Filter, predicate: SetupTest | None) -> Record | None:
    """Return the record in a file, or None if it is not wanted. The quick tests come before its moves are played."""
    # Only a search for unfinished games can go by the last line. `Filter.accepts_heading` says why.
    if wanted.finished is False and lines.ends_in_result(path):
        return None
    if wanted.game and wanted.game != record.read_setup(path).rules.game:
        return None
    if predicate and not predicate(record.read_setup(path)):
        return None
    found = record.read(path)
    if not wanted.accepts_state(is_over=found.match.result is not None):
        return None
    return found


def _no_such_game_message(wanted: Filter, description: str) -> str:
    state = {None: "saved", True: "finished", False: "unfinished"}[wanted.finished]
    if wanted.game and description:
        return f"There is no {state} game of {wanted.game} {description}."
    if wanted.game:
        return f"There is no {state} game of {wanted.game}."
    if description:
        return f"There is no {state} game {description}."
    return f"There is no {state} game."


def earliest_copy(original: Record) -> Copy | None:
    """Return the earliest other saved game that begins with all of a record's lines, or None if there is none.

    A record that is read-only, or outside the store, is resumed in a copy. The earliest copy is the player's first try
    at going on from there. If it has more moves, they have already seen the dice or cards that come next.
    """
    with contextlib.closing(lines.whole_lines(original.path)) as original_lines:
        first_line = next(original_lines, None)
    for game_id in reversed(saved_ids()):  # `saved_ids` lists the latest game first.
        path = path_of(game_id)
        with contextlib.suppress(BadInput, OSError), contextlib.closing(lines.whole_lines(path)) as saved_lines:
            if next(saved_lines, None) != first_line or path.samefile(original.path):
                continue
            if _goes_on_as(original, saved_lines):
                return Copy(path, was_played_on=next(saved_lines, None) is not None)
    return None


def _goes_on_as(original: Record, saved_lines: Iterator[str]) -> bool:
    """Tell whether the next lines of a saved game are those that follow the first line of the original."""
    with contextlib.closing(lines.whole_lines(original.path)) as original_lines:
        for line in islice(original_lines, 1, original.line_count):
            if line != next(saved_lines, None):
                return False
    return True


def holds(path: Path) -> bool:
    """Tell whether a path is that of a record in the store."""
    return path.suffix == SUFFIX and is_same_file(path.resolve().parent, games_folder())
