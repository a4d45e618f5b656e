"""This module keeps what has been worked out from saved games in an SQLite file, so that it is worked out only once.

The saved games' own files, called records, are the only truth.

Each entry carries a checksum of itself and of its record's stamp, which is a text that changes whenever the record's
file does. So an entry that is stale or damaged is never believed, and any trouble with the index only means working
things out again.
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

SUMMARIES_TABLE = "entries"  # This SQL table holds what the listings show of each game.
LESSONS_TABLE = "lessons"  # This one holds the mistakes that were found in each game.
LEAGUE_TABLE = "league"  # This one holds the result of each code that a league has met. The code is its id.

_TABLES = (SUMMARIES_TABLE, LESSONS_TABLE, LEAGUE_TABLE)
_CREATE_TABLE = "CREATE TABLE IF NOT EXISTS {} (id BLOB PRIMARY KEY, checksum INTEGER, facts BLOB) WITHOUT ROWID"
_LOCK_TIMEOUT = 0.1  # This is how many seconds to wait for another process.
# An error whose name begins with one of these says nothing against the file itself.
_NOT_DAMAGE = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR")


class Index:
    """An Index stores one JSON value for each game id, in one table of the file. It is used in a `with` block.

    `version` is that of the code that works the values out. Entries that were made by another version are stale.
    An Index that is not `enabled` never touches the file: it finds nothing and stores nothing.
    """

    def __init__(self, version: str, enabled: bool = True, table: str = SUMMARIES_TABLE) -> None:
        self._version_checksum = zlib.crc32(version.encode())
        self._enabled = enabled
        self._table = table
        self._connection: sqlite3.Connection | None = None
        self._has_deleted_file = False
        self._unsaved_rows: list[tuple[bytes, int, bytes]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._save_rows()
        self._disconnect()

    def look_up(self, ids: Sequence[str], stamps: Sequence[str]) -> list[Any]:
        """Return the value that was stored for each game under its stamp, or None where there is no sound one."""
        self._save_rows()
        keys = list(map(_key, ids))
        stamp_by_key = dict(zip(keys, stamps, strict=True))
        sound = {}
        for key, checksum, facts in self._rows_around(keys):
            if key in stamp_by_key and isinstance(facts, bytes):
                if checksum == self._checksum(key, stamp_by_key[key], facts):
                    sound[key] = facts
        # Parsing all the values as one JSON array is several times quicker than parsing each.
        items = [sound.get(key, b"null") for key in keys]
        values: list[Any] = json.loads(b"[" + b",".join(items) + b"]")
        return values

    def store(self, game_id: str, stamp: str, value: object) -> None:
        """Store a value for a game. It reaches the file at the next look-up, or when the `with` block ends."""
        key = _key(game_id)
        facts = json.dumps(value, separators=(",", ":")).encode()
        self._unsaved_rows.append((key, self._checksum(key, stamp, facts), facts))

    def keep_only(self, ids: Collection[str]) -> None:
        """Erase the entries of all other games from every table, and leave no trace of them in the file."""
        if not self._enabled or not os.path.exists(index_file()):
            return
        with self._surviving_errors(), self._connect() as connection:
            connection.execute("PRAGMA secure_delete = ON")
            kept_keys = set(map(_key, ids))
            for table in _TABLES:
                stored_keys = {key for (key,) in connection.execute(f"SELECT id FROM {table}")}
                connection.executemany(f"DELETE FROM {table} WHERE id = ?", [(key,) for key in stored_keys - kept_keys])

    def _checksum(self, key: bytes, stamp: str, facts: bytes) -> int:
        return zlib.crc32(key + stamp.encode() + facts, self._version_checksum)

    def _rows_around(self, keys: Sequence[bytes]) -> list[Any]:
        """Return every row from the least of these keys to the greatest.

        Games are looked up in order, so this finds few others. It is twice as fast as asking for each key.
        """
        rows = []
        if self._enabled and keys:
            with self._surviving_errors():
                query = f"SELECT id, checksum, facts FROM {self._table} WHERE id BETWEEN ? AND ?"
                rows = self._connect().execute(query, (min(keys), max(keys))).fetchall()
        return rows

    def _save_rows(self) -> None:
        rows = self._unsaved_rows
        self._unsaved_rows = []
        if self._enabled and rows:
            with self._surviving_errors(), self._connect() as connection:
                connection.executemany(f"INSERT OR REPLACE INTO {self._table} VALUES (?, ?, ?)", rows)

    def _connect(self) -> "sqlite3.Connection":
        """Return the connection to the file. The first call opens it, and creates whatever is missing."""
        import sqlite3  # This is slow to load, and many commands that import this module never open the index.

        if self._connection is None:
            index_file().parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(index_file(), timeout=_LOCK_TIMEOUT)
            self._connection.execute("PRAGMA synchronous = OFF")
            for table in _TABLES:
                self._connection.execute(_CREATE_TABLE.format(table))
        return self._connection

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    @contextlib.contextmanager
    def _surviving_errors(self) -> Iterator[None]:
        """Swallow any error in the block. A damaged file is deleted, but a busy or read-only one is left as it is."""
        try:
            yield
        except Exception as error:  # Damage surfaces as many kinds of error.
            if not getattr(error, "sqlite_errorname", "").startswith(_NOT_DAMAGE):
                self._delete_damaged_file()

    def _delete_damaged_file(self) -> None:
        """Delete the file, so that it is begun afresh. If that has been tried already, do without an index."""
        self._disconnect()
        if self._has_deleted_file:
            self._enabled = False
        self._has_deleted_file = True
        with contextlib.suppress(OSError):
            index_file().unlink()


def _key(game_id: str) -> bytes:
    """Return an id as bytes. An id is the name of a file, which need not be valid text."""
    return game_id.encode("utf-8", "surrogatepass")
