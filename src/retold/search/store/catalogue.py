"""The SQLite database of an index, and its locks.

It has a rollback journal, since a write-ahead log needs shared memory, which a network drive lacks. A reader holds
its lock for as long as the index is open, so a writer commits only when no check is using the old segments.
"""

import logging
import os
import sqlite3
import weakref
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import quote

from retold.errors import RetoldError
from retold.search.store.damage import damaged

FORMAT = 3
FILE = "catalogue.sqlite"

_APPLICATION = int.from_bytes(b"RTLD")
_TABLES = {
    "parts": "name TEXT PRIMARY KEY, content BLOB",
    "sources": "id INTEGER PRIMARY KEY, path BLOB, content BLOB",
    "blobs": "name TEXT, text INTEGER, content BLOB, UNIQUE (name, text)",
}
_UNWRITTEN_KILOBYTES = 64_000  # once a writer has changed more, checks wait until it has finished
_SECONDS_IN_SILENCE = 5
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_TOOBIG)


class Catalogue:
    """In memory if there is no folder. A copy for another process takes no lock, and relies on the original's."""

    def __init__(self, folder: Path | None, options: str = "mode=rw") -> None:
        self.folder, self._writes = folder, False
        # A worker keeps its copy while it is sent the same pickle, and the index may have changed between checks.
        self._opening = os.urandom(8)
        name = quote(os.fsencode(folder.absolute() / FILE), safe="") if folder else ":memory:"
        with self.explained():
            # SQLite waits for a second at a time, since Ctrl-C cannot interrupt it.
            self._connection = sqlite3.connect(
                f"file:{name}?{options}", 1, isolation_level=None, check_same_thread=False, uri=True
            )
        self.close = weakref.finalize(self, self._connection.close)

    def __getstate__(self) -> tuple[Path | None, dict[str, list[Any]], bytes]:
        tables = () if self.folder else _TABLES
        return self.folder, {table: self.rows(f"SELECT * FROM {table}") for table in tables}, self._opening

    def __setstate__(self, state: tuple[Path | None, dict[str, list[Any]], bytes]) -> None:
        folder, tables, _ = state
        Catalogue.__init__(self, folder, "immutable=1" if folder else "")
        if tables:
            self._create_tables()
        for table, rows in tables.items():
            for row in rows:
                self.rows(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)

    def begin(self, write: bool) -> None:
        """Wait for the lock. An empty database gets its tables from the first writer."""
        self._writes = write
        if write:
            self._patiently(f"PRAGMA cache_size = -{_UNWRITTEN_KILOBYTES}")
            self._patiently("PRAGMA secure_delete = ON")
            if not self.has_tables():
                self._patiently("PRAGMA auto_vacuum = FULL")
                self._patiently("BEGIN IMMEDIATE")
                if not self.has_tables():
                    self._create_tables()
                    self.put_part("contents", b"null")
                self.commit()
        self._patiently("BEGIN IMMEDIATE" if write else "BEGIN")
        if self.has_tables():
            self._require_format()

    def lock_again(self) -> None:
        """Undo what is not committed, and take the writer's lock. Raises a `RetoldError` if another has it."""
        with self.explained():
            self._connection.rollback()
        self.rows("BEGIN IMMEDIATE")

    def commit(self) -> None:
        self._patiently("COMMIT")

    def has_tables(self) -> bool:
        return bool(self._patiently("SELECT 1 FROM sqlite_master LIMIT 1"))

    def rows(self, statement: str, values: Sequence[object] = ()) -> list[Any]:
        try:
            return self._connection.execute(statement, values).fetchall()
        except (sqlite3.Error, UnicodeError) as error:
            raise self._explanation(error) from error

    def column(self, statement: str, values: Sequence[object] = ()) -> Iterator[Any]:
        """Each row's only value, without holding them all."""
        with self.explained():
            for (value,) in self._connection.execute(statement, values):
                yield value

    def part(self, name: str) -> bytes:
        found = self.rows("SELECT content FROM parts WHERE name = ?", [name])
        return self.checked(found[0][0] if found else None, name)

    def put_part(self, name: str, content: bytes) -> None:
        self.rows("INSERT OR REPLACE INTO parts VALUES (?, ?)", [name, with_checksum(content, name)])

    def checked(self, stored: object, key: object) -> bytes:
        """What was given to `with_checksum` with this key."""
        if not isinstance(stored, bytes) or stored[-4:] != _checksum(memoryview(stored)[:-4], key):
            raise damaged(self.folder, f"{FILE} fails a checksum")
        return stored[:-4]

    def verify(self) -> None:
        if self.rows("PRAGMA integrity_check(1)") != [("ok",)]:
            raise self.inconsistent()

    def inconsistent(self) -> RetoldError:
        return damaged(self.folder, f"{FILE} is inconsistent")

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn the errors of the database and the disk into messages."""
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeError) as error:
            raise self._explanation(error) from error

    def _explanation(self, error: Exception) -> RetoldError:
        if not isinstance(error, OSError) and _code(error) in _DAMAGE:
            return damaged(self.folder, f"{FILE} cannot be understood")
        return unusable(self.folder, self._writes, error)

    def _patiently(self, statement: str) -> list[Any]:
        with self.explained():
            for seconds in count(1):
                try:
                    return self._connection.execute(statement).fetchall()
                except sqlite3.OperationalError as error:
                    if _code(error) != sqlite3.SQLITE_BUSY:
                        raise
                if seconds == _SECONDS_IN_SILENCE:
                    logging.getLogger("retold").warning(
                        "%s: waiting for another run that uses the index", self.folder
                    )
        raise AssertionError

    def _create_tables(self) -> None:
        for table, columns in _TABLES.items():
            self.rows(f"CREATE TABLE {table} ({columns})")
        self.rows("CREATE INDEX paths ON sources (path)")
        self.rows(f"PRAGMA application_id = {_APPLICATION}")
        self.rows(f"PRAGMA user_version = {FORMAT}")

    def _require_format(self) -> None:
        application, version, pages, page_size = (
            self.rows(f"PRAGMA {name}")[0][0]
            for name in ("application_id", "user_version", "page_count", "page_size")
        )
        if application != _APPLICATION:
            raise RetoldError(f"{self.folder}: holds another program's data; choose another folder")
        if version != FORMAT:
            raise unknown_format(self.folder, version)
        with self.explained():
            if self.folder and (self.folder / FILE).stat().st_size < pages * page_size:
                raise damaged(self.folder, f"{FILE} is cut short")


def with_checksum(content: bytes, key: object) -> bytes:
    """The checksum covers the key too, so that one row cannot pass for another."""
    return content + _checksum(content, key)


def unknown_format(folder: Path | None, version: object) -> RetoldError:
    return RetoldError(
        f"{folder}: an index of format {version}; this release reads 1 to {FORMAT}, so upgrade Retold"
    )


def unusable(folder: Path | None, writing: bool, error: Exception) -> RetoldError:
    outcome = "could not be written, and is as it was" if writing else "cannot be read"
    return RetoldError(f"{folder}: the index {outcome} ({getattr(error, 'strerror', None) or error})")


def _checksum(content: bytes | memoryview, key: object) -> bytes:
    return zlib.crc32(content, zlib.crc32(ascii(key).encode())).to_bytes(4)


def _code(error: Exception) -> int:
    """Without its extension. Python raises an error of its own, with no code, for text that is not UTF-8."""
    if isinstance(error, sqlite3.ProgrammingError):
        return sqlite3.SQLITE_MISUSE
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
