"""Writing a game to its record as it is played."""

import contextlib
import os
import shutil
import sys
from pathlib import Path
from typing import BinaryIO

from cardcli.core.setup import Kind
from cardcli.errors import BadInput
from cardcli.match.match import Match
from cardcli.saves import ids, record, store
from cardcli.system.files import read_bytes, replacing
from cardcli.system.folders import games_folder


def _running_elsewhere(path: Path) -> BadInput:
    return BadInput(f"Game {path.stem} is running in another window.")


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
        raise _running_elsewhere(path) from None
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

    def begin(self, match: Match, text: str | None = None) -> None:
        """Start a new record, from the game's header or from its `text` so far."""
        self.close()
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
        writer = record.Writer(match, text)
        self._follow(match, game_id, writer)
        self._write(text or writer.header())
        if self._file is None:
            with contextlib.suppress(OSError):
                path.unlink()

    def resume(self, path: Path) -> Match:
        """Go on with a record. One from outside the store, or read-only, is left alone and goes on as a copy."""
        if store.holds(path):
            self._claim(path)
        data = read_bytes(path, record.MAX_BYTES)
        text = record.whole_lines(data)
        match = _unfinished(record.parse(text, str(path)), path)
        if self._file and data != (clean := text.encode()):
            self._replace(path, clean)
        if self._file:
            self._follow(match, path.stem, record.Writer(match, text))
        else:
            self.begin(match, text)
        return match

    def close(self) -> None:
        if self._file:
            with contextlib.suppress(OSError), self._file:
                os.fsync(self._file.fileno())
        self._file = self.game_id = None

    def _claim(self, path: Path) -> None:
        with contextlib.suppress(OSError):
            self._file = path.open("ab", buffering=0)
            _lock(self._file, path)
            if not os.path.samestat(os.fstat(self._file.fileno()), path.stat()):  # replaced since it was opened
                raise _running_elsewhere(path)

    def _replace(self, path: Path, data: bytes) -> None:
        """Put whole lines of UTF-8 in the place of a record that was torn, or saved in another way."""
        try:
            with replacing(path.resolve()) as draft:
                with draft.open("wb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
                shutil.copymode(path, draft)
                self.close()  # Windows replaces no file that is open
        except OSError:
            self.close()
        else:
            self._claim(path)

    def _follow(self, match: Match, game_id: str, writer: record.Writer) -> None:
        self.game_id, match.scribe = game_id, lambda entry: self._write(writer.lines(entry))

    def _write(self, text: str) -> None:
        data = text.encode()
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


def _unfinished(match: Match, path: Path) -> Match:
    """The match, if it can be played on. A record's strategies must be built in: it never runs a file."""
    if match.result is not None:
        raise BadInput(f"{path}: This game is over. cardcli replay shows it again.")
    for seat in match.setup.seats:
        if seat.kind is Kind.COMPUTER and seat.strategy not in match.setup.declared.strategies:
            raise BadInput(f"{path}: {seat.name} is played by a strategy that is not built in.")
    return match
