"""Writing a game to its record as it is played."""

import contextlib
import os
import sys
from pathlib import Path
from typing import BinaryIO

from cardcli.errors import BadInput
from cardcli.games import GAMES
from cardcli.match.match import Entry, Table
from cardcli.saves import ids, record, store
from cardcli.system.files import decode, encoding_of, read_bytes
from cardcli.system.folders import games_folder


def _lock(file: BinaryIO, path: Path) -> None:
    """Claim a record. The system lets go of it however the process ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(2**30)  # past any record, since Windows keeps readers out of what is locked
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            file.seek(0, os.SEEK_END)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        raise BadInput(f"Game {path.stem} is running in another window.") from None
    except OSError:
        pass  # this file system has no locks, which is no reason not to save


def delete(path: Path) -> None:
    try:
        with path.open("rb") as file:
            _lock(file, path)
        path.unlink()
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}.") from None


class Autosave:
    """Saves one game after another. A disk that fails is reported once, and play goes on."""

    def __init__(self, warn: store.Warn) -> None:
        self.game_id: str | None = None  # of the game being saved
        self._warn, self._warned = warn, False
        self._file: BinaryIO | None = None
        self._encoding = "utf-8"

    def begin(self, table: Table, text: str | None = None) -> None:
        """Start a new record, from the table's header or from the `text` of its game so far."""
        self.close()
        self._encoding, table.scribe = "utf-8", self._append
        for game_id in ids.new_ids():
            path = ids.path_of(game_id)
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                with contextlib.suppress(FileExistsError):
                    self._file = path.open("xb", buffering=0)
                    break
            except OSError as error:
                self._fail(error)
                return
        assert self._file
        _lock(self._file, path)
        self.game_id = game_id
        self._write(text or record.header(table))
        if self._file is None:
            with contextlib.suppress(OSError):
                path.unlink()

    def resume(self, path: Path) -> Table:
        """Go on with a record. One from outside the store, or read-only, is left alone and goes on as a copy."""
        if store.holds(path):
            with contextlib.suppress(OSError):
                self._file = path.open("ab", buffering=0)
                _lock(self._file, path)
        data = read_bytes(path, record.MAX_BYTES)
        table = unfinished(record.parse(data, str(path)), path)
        text = decode(data)
        last = text.rpartition("\n")[2]
        torn = bool(last) and record.is_torn(last)
        if self._file is None:
            self.begin(table, text.removesuffix(last if torn else "").rstrip() + "\n")
            return table
        self.game_id, self._encoding, table.scribe = path.stem, encoding_of(data), self._append
        breaks = [mark.encode(self._encoding) for mark in "\r\n"]
        try:
            if torn:
                self._file.truncate(max(data.rfind(mark) + len(mark) for mark in breaks))
        except OSError as error:
            self._fail(error)
        if not torn and not data.endswith(breaks[1]):
            self._write("\n")
        return table

    def close(self) -> None:
        if self._file:
            with contextlib.suppress(OSError), self._file:
                os.fsync(self._file.fileno())
        self._file = self.game_id = None

    def _append(self, entry: Entry) -> None:
        self._write(record.lines(entry))

    def _write(self, text: str) -> None:
        data = text.encode(self._encoding)
        try:
            while self._file and data:
                data = data[self._file.write(data) :]
        except OSError as error:
            self._fail(error)

    def _fail(self, error: OSError) -> None:
        """Stop for this game: a line written after a gap would spoil the lines before it."""
        self.close()
        if not self._warned:
            self._warned = True
            self._warn(f"This game can't be saved in {games_folder()}: {error.strerror}. Play goes on.")


def unfinished(table: Table, path: Path) -> Table:
    """The table, if it can be played on. A record's strategies must be built in: it never runs a file."""
    if table.result is not None:
        raise BadInput(f"{path}: This game is over. cardcli replay shows it again.")
    for seat in table.setup.seats:
        if seat.strategy is not None and seat.strategy not in GAMES[table.setup.game].strategies:
            raise BadInput(f"{path}: {seat.name} is played by a strategy that is not built in.")
    return table
