"""Writing a game to its record as it is played."""

import contextlib
import os
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from cardcli.errors import BadInput
from cardcli.match.match import Match
from cardcli.saves import ids, lines, record, store
from cardcli.saves.record import Record
from cardcli.system.atomic_write import claim, replacing
from cardcli.system.files import stamp
from cardcli.system.folders import games_folder


def _running_elsewhere(path: Path) -> BadInput:
    return BadInput(f"Game {path.stem} is running in another window.")


def _lock(file: BinaryIO, path: Path) -> None:
    if not claim(file):
        raise _running_elsewhere(path)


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

    def begin(self, match: Match) -> None:
        """Start a record for a game as it stands, which may be after its first move."""
        self._begin(match, record.Writer(match), record.rewrite(match))

    def _begin(self, match: Match, writer: record.Writer, so_far: Iterable[str]) -> None:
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
        self._follow(match, game_id, writer)
        for text in so_far:
            self._write(text)
        if self._file is None:
            with contextlib.suppress(OSError):
                path.unlink()

    def resume(self, found: Record) -> Match:
        """Go on with a record. One from outside the store, or read-only, is left alone and goes on as a copy."""
        path = found.path
        if not path.is_file():
            raise BadInput(f"{path}: Only a file can be resumed. Save the record in one first.")
        if store.holds(path):
            self._claim(path)
        if stamp(path) != found.stamp:  # it was still being played as it was read
            found = record.read(path)
        if (match := found.match).result is not None:
            raise BadInput(f"{path}: This game is over. cardcli replay shows it again.")
        if self._file and not lines.is_clean(path):
            self._tidy(path)
        if not self._file:
            return self._copy(found)
        self._follow(match, path.stem, record.Writer(match, found.version))
        return match

    def _copy(self, found: Record) -> Match:
        """A second try at the same dice or cards is assisted by the first."""
        copy, was_played = store.copy_of(found) or (None, False)
        if copy and not was_played and not store.holds(found.path):
            return self.resume(record.read(copy))
        so_far = (line + "\n" for line in islice(lines.whole_lines(found.path), found.lines))
        self._begin(found.match, record.Writer(found.match, found.version), so_far)
        if copy and was_played:
            self._warn(f"You went on with this record before, as {copy.stem}, so this time counts as assisted.")
            found.match.mark_assisted()
        return found.match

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

    def _tidy(self, path: Path) -> None:
        """Put whole lines of UTF-8 in the place of a record that was torn, or saved in another way."""
        try:
            with replacing(path) as draft:
                draft.writelines(f"{line}\n".encode() for line in lines.whole_lines(path))
                self.close()  # Windows replaces no file that is open
        except OSError:
            self.close()
        else:
            self._claim(path)

    def _follow(self, match: Match, game_id: str, writer: record.Writer) -> None:
        self.game_id, match.recorder = game_id, lambda entry: self._write(writer.lines(entry))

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
