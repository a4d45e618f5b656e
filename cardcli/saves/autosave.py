"""This module writes a game to its record as it is played, a line at a time. It also resumes and deletes records.

The file is locked while its game runs, so that no other window can resume or delete it.

A record is a saved game's file, and the store is the folder that holds the records.
"""

import contextlib
import os
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from cardcli.errors import BadInput
from cardcli.match.match import Entry, Match
from cardcli.saves import ids, lines, record, store
from cardcli.saves.record import Record, Writer
from cardcli.system import locks
from cardcli.system.atomic_write import replacing
from cardcli.system.files import change_stamp
from cardcli.system.folders import games_folder


class Autosave:
    """An Autosave saves one game after another. If the disk fails, it warns once, and play goes on unsaved."""

    def __init__(self, warn: store.Warn) -> None:
        self.game_id: str | None = None  # This is None while no game is being saved.
        self._file: BinaryIO | None = None
        self._warn = warn
        self._has_warned_of_disk = False

    def begin(self, match: Match) -> None:
        """Start a new record for a game as it stands, which may be after its first move."""
        self._start_record(match, Writer(match), record.lines_of(match))

    def resume(self, found: Record) -> Match:
        """Return the game in a record, and save its further moves. Raise BadInput if it can't go on.

        A record that is read-only, or is outside the store of saved games, is left alone, and goes on as a copy.
        """
        path = found.path
        if not path.is_file():
            raise BadInput(f"{path}: Only a file can be resumed. Save the record in one first.")
        if store.holds(path):
            self._try_to_open(path)
        if change_stamp(path) != found.stamp:  # The game was still being played when it was read.
            found = record.read(path)
        if found.match.result is not None:
            raise BadInput(f"{path}: This game is over. cardcli replay shows it again.")
        if self._file and not lines.can_be_appended_to(path):
            self._rewrite_as_utf8(path)
        if not self._file:  # The record is outside the store, is read-only, or could not be repaired.
            return self._resume_as_copy(found)
        self._save_further_moves(found.match, path.stem, Writer(found.match, found.version))
        return found.match

    def close(self) -> None:
        """Stop saving the game, sync its file to the disk, and release the lock."""
        if self._file:
            with contextlib.suppress(OSError), self._file:
                os.fsync(self._file.fileno())
        self._file = None
        self.game_id = None

    def _start_record(self, match: Match, writer: Writer, lines_so_far: Iterable[str]) -> None:
        """Create a record that begins with these lines, and save the game's further moves in it."""
        self.close()
        try:
            path, self._file = _create_file()
        except OSError as error:
            self._give_up(error)
            return
        with contextlib.suppress(OSError):  # Nobody else knows of the file yet, so it is worth writing even unlocked.
            locks.lock(self._file)
        self._save_further_moves(match, path.stem, writer)
        for text in lines_so_far:
            self._write(text)
        if not self._file:  # A write failed, so the file lacks the beginning of the game.
            with contextlib.suppress(OSError):
                path.unlink()

    def _resume_as_copy(self, found: Record) -> Match:
        """Go on with a record in a copy of it in the store.

        An earlier copy in which nothing has been played is used again. If one has been played on, this is a second try
        at the same dice or cards, and so it counts as assisted.
        """
        earlier = store.earliest_copy(found)
        # A record in the store that can't be written to is always copied afresh, or two such could lead to each other.
        if earlier and not earlier.was_played_on and not store.holds(found.path):
            return self.resume(record.read(earlier.path))
        match = found.match
        lines_so_far = (line + "\n" for line in islice(lines.whole_lines(found.path), found.line_count))
        self._start_record(match, Writer(match, found.version), lines_so_far)
        if earlier and earlier.was_played_on:
            self._warn(f"You went on with this record before, as {earlier.path.stem}, so this time counts as assisted.")
            match.mark_assisted()
        return match

    def _try_to_open(self, path: Path) -> None:
        """Open and lock a record to add to it, unless the system refuses.

        Raise BadInput if another window has it. The file is then still open, for the caller to `close`.
        """
        try:
            self._file = path.open("ab", buffering=0)
            locks.lock(self._file)
        except locks.InUse:
            raise _running_elsewhere(path) from None
        except locks.CannotLock as error:
            # To refuse would leave no way to finish a game on a file system that has no locks.
            self._warn(f"Game {path.stem} can't be locked: {error.strerror}. Play it in only one window at a time.")
        except OSError:
            self.close()

    def _rewrite_as_utf8(self, path: Path) -> None:
        """Replace a record that was cut short, or was saved by an editor, with its whole lines in UTF-8."""
        try:
            with replacing(path) as draft:
                draft.writelines(f"{line}\n".encode() for line in lines.whole_lines(path))
                self.close()  # Windows replaces no file that is open.
        except OSError:
            self.close()
        else:
            self._try_to_open(path)

    def _save_further_moves(self, match: Match, game_id: str, writer: Writer) -> None:
        def save(entry: Entry) -> None:
            self._write(writer.lines(entry))

        self.game_id = game_id
        match.recorder = save

    def _write(self, text: str) -> None:
        """Add text to the record, if one is open."""
        unwritten = text.encode()
        try:
            # The file has no buffer, so one call may write only a part.
            while self._file and unwritten:
                written = self._file.write(unwritten)
                unwritten = unwritten[written:]
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        """Stop saving this game, because a line written after a gap would spoil the lines before it."""
        self.close()
        if not self._has_warned_of_disk:
            self._has_warned_of_disk = True
            self._warn(f"This game can't be saved in {games_folder()}: {error.strerror}. Play goes on.")


def delete(path: Path) -> None:
    """Delete a saved game. Raise BadInput if it is running or may be, or if the system refuses."""
    try:
        locks.delete_unless_locked(path)
    except locks.InUse:
        raise _running_elsewhere(path) from None
    except locks.CannotLock as error:
        raise BadInput(
            f"{path}: {error.strerror}. Without a lock, cardcli can't tell whether this game is running in another"
            " window. If it is not, delete the file yourself."
        ) from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}.") from None


def _create_file() -> tuple[Path, BinaryIO]:
    """Create and open the file of a new game, under the first id that no other game has taken."""
    new_ids = ids.new_ids()
    while True:
        path = ids.path_of(next(new_ids))
        path.parent.mkdir(parents=True, exist_ok=True)
        with contextlib.suppress(FileExistsError):
            return path, path.open("xb", buffering=0)


def _running_elsewhere(path: Path) -> BadInput:
    return BadInput(f"Game {path.stem} is running in another window.")
