"""An SQLite index of what has been worked out from saved games.

The records are the only truth. Each entry carries a checksum of itself and of its record's stamp, so one that is
stale or damaged is never believed, and any trouble with the file only means working things out again.
"""

import contextlib
import json
import os
import zlib
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Self

from cardcli.system.folders import index_file

if TYPE_CHECKING:
    import sqlite3

SUMMARIES, LESSONS = _TABLES = "entries", "lessons"

_PATIENCE = 0.1  # seconds to wait for another process
_NOT_DAMAGE = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR")
_TABLE = "CREATE TABLE IF NOT EXISTS {} (id BLOB PRIMARY KEY, checksum INTEGER, facts BLOB) WITHOUT ROWID"


def _key(game_id: str) -> bytes:
    return game_id.encode("utf-8", "surrogatepass")  # a file's name need not be text


class Index:
    """JSON by game id. `method` names the way that it was worked out, and entries made in another way are stale."""

    def __init__(self, method: str, usable: bool = True, table: str = SUMMARIES) -> None:
        self._method, self._table = zlib.crc32(method.encode()), table
        self._connection: sqlite3.Connection | None = None
        self._usable, self._mended = usable, False
        self._unsaved: list[tuple[bytes, int, bytes]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._save()
        self._disconnect()

    def recall(self, ids: Sequence[str], stamps: Sequence[str]) -> list[Any]:
        """For each game, what was kept under that stamp, or None."""
        self._save()
        keys, found = list(map(_key, ids)), []
        with self._tolerated():
            # Ids come in order, so this finds few others, and twice as fast as naming each.
            query = f"SELECT id, checksum, facts FROM {self._table} WHERE id BETWEEN ? AND ?"
            found = self._connected().execute(query, (min(keys), max(keys))).fetchall()
        stamp_of = dict(zip(keys, stamps, strict=True))
        sound = {
            key: facts
            for key, checksum, facts in found
            if key in stamp_of and isinstance(facts, bytes) and checksum == self._checksum(key, stamp_of[key], facts)
        }
        # One call is several times quicker than many.
        recalled: list[Any] = json.loads(b"[" + b",".join([sound.get(key, b"null") for key in keys]) + b"]")
        return recalled

    def keep(self, game_id: str, stamp: str, facts: object) -> None:
        key, data = _key(game_id), json.dumps(facts, separators=(",", ":")).encode()
        self._unsaved.append((key, self._checksum(key, stamp, data), data))

    def keep_only(self, ids: Collection[str]) -> None:
        """Forget the games that have been deleted."""
        if os.path.exists(index_file()):
            with self._tolerated(), self._connected() as connection:
                connection.execute("PRAGMA secure_delete = ON")
                for table in _TABLES:
                    gone = {key for (key,) in connection.execute(f"SELECT id FROM {table}")} - set(map(_key, ids))
                    connection.executemany(f"DELETE FROM {table} WHERE id = ?", [(key,) for key in gone])

    def _checksum(self, key: bytes, stamp: str, facts: bytes) -> int:
        return zlib.crc32(key + stamp.encode() + facts, self._method)

    def _save(self) -> None:
        unsaved, self._unsaved = self._unsaved, []
        if unsaved:
            with self._tolerated(), self._connected() as connection:
                connection.executemany(f"INSERT OR REPLACE INTO {self._table} VALUES (?, ?, ?)", unsaved)

    def _connected(self) -> "sqlite3.Connection":
        import sqlite3

        if not self._usable:
            raise sqlite3.InterfaceError
        if self._connection is None:
            index_file().parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(index_file(), timeout=_PATIENCE)
            self._connection.execute("PRAGMA synchronous = OFF")
            for table in _TABLES:
                self._connection.execute(_TABLE.format(table))
        return self._connection

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    @contextlib.contextmanager
    def _tolerated(self) -> Iterator[None]:
        """A damaged file is begun afresh, once. One that is busy or read-only is left as it is."""
        try:
            yield
        except Exception as error:  # damage surfaces as many kinds of error
            if self._usable and not getattr(error, "sqlite_errorname", "").startswith(_NOT_DAMAGE):
                self._disconnect()
                self._usable, self._mended = not self._mended, True
                with contextlib.suppress(OSError):
                    index_file().unlink()
