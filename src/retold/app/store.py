"""The checks that the app keeps: one SQLite database in a folder that only its user can read.

Nothing outside the database outlasts a check. While one runs, its files lie in a folder of its own beside it.
"""

import json
import secrets
import shutil
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout

from retold.checking.decisions import applicable, parse_decisions
from retold.checking.findings import Decision
from retold.errors import RetoldError
from retold.files.failures import reported

FORMAT = 1
DATABASE = "checks.sqlite"

Status = Literal["uploading", "waiting", "running", "done", "failed", "cancelled", "interrupted"]

_APPLICATION_ID = int.from_bytes(b"RTLD")
_LOCK, _WORK = "serve.lock", "work"
_SCHEMA = f"""
PRAGMA auto_vacuum = FULL;
BEGIN;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE checks (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    created TEXT NOT NULL,
    status TEXT NOT NULL,
    message TEXT NOT NULL DEFAULT '',    -- what it compared, or why it failed
    settings TEXT NOT NULL,              -- JSON
    documents TEXT NOT NULL DEFAULT '[]',  -- JSON: their ids
    decisions TEXT NOT NULL DEFAULT '[]',  -- JSON: as in a file of decisions
    reviewed TEXT NOT NULL DEFAULT ''    -- when the decisions last changed
);
CREATE TABLE results (
    id TEXT PRIMARY KEY REFERENCES checks ON DELETE CASCADE,
    page_version TEXT NOT NULL,          -- of the script that the page's data was made for
    page BLOB NOT NULL,                  -- zlib
    findings BLOB NOT NULL               -- zlib: as `retold check --save` writes them
);
COMMIT;
"""


class Missing(RetoldError):
    def __init__(self) -> None:
        super().__init__("There is no such check. It may have been deleted.")


@dataclass(frozen=True)
class Result:
    """What a check that has run leaves to be stored."""

    message: str
    documents: list[str]
    """Their ids."""
    known: list[str]
    """The ids of all its files and passages."""
    page_version: str
    page: bytes
    findings: bytes


class Store:
    """Any thread may use it. Only one process at a time has a folder open."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        with reported(folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not (folder / DATABASE).exists() and any(each.name != _LOCK for each in folder.glob("[!.]*")):
                raise RetoldError(f"{folder}: holds other files; give a new or empty folder")
            folder.chmod(0o700)
            self._lock = FileLock(self.folder / _LOCK, blocking=False, thread_local=False)
            try:
                self._lock.acquire()
            except Timeout:
                raise RetoldError(
                    f"{folder}: another `retold serve` is using it; open that one's address"
                ) from None
            try:
                (folder / DATABASE).touch(mode=0o600)
                self._prepare()
                self._recover()
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._lock.release()

    def work(self, check: str) -> Path:
        """Where a check's uploads and temporary files lie."""
        return self.folder / _WORK / check

    def clear(self, check: str) -> None:
        if self.work(check).exists():
            shutil.rmtree(self.work(check))

    def create(self, name: str, settings: dict[str, Any]) -> str:
        check = secrets.token_hex(8)
        with self._opened() as database:
            database.execute(
                "INSERT INTO checks (id, name, created, status, settings) VALUES (?, ?, ?, 'uploading', ?)",
                (check, name, _now(), json.dumps(settings)),
            )
        self.work(check).mkdir(parents=True)
        return check

    def listing(self) -> list[dict[str, Any]]:
        """The newest first."""
        query = (
            "SELECT id, name, created, status, message, json_array_length(decisions) AS decisions "
            "FROM checks ORDER BY rowid DESC"
        )
        with self._opened() as database:
            return [dict(row) for row in database.execute(query)]

    def describe(self, check: str) -> dict[str, Any]:
        with self._opened() as database:
            row = _one(database, "SELECT name, status, settings FROM checks WHERE id = ?", check)
        return dict(row) | {"settings": json.loads(row["settings"])}

    def move(self, check: str, old: Iterable[Status], new: Status, message: str = "") -> bool:
        """Change a check's status if it has one of the `old` ones, and say whether it had."""
        query = "UPDATE checks SET status = ?, message = ? WHERE id = ? AND status IN (SELECT value FROM json_each(?))"
        with self._opened() as database:
            return database.execute(query, (new, message, check, json.dumps(list(old)))).rowcount > 0

    def finish(self, check: str, result: Result) -> None:
        """Store a running check's result, with the decisions made on the same documents in an earlier check."""
        page, findings = zlib.compress(result.page, 1), zlib.compress(result.findings, 1)
        with self._opened() as database:
            decisions = applicable(_earlier_decisions(database, set(result.documents)), set(result.known))
            changed = database.execute(
                "UPDATE checks SET status = 'done', message = ?, documents = ?, decisions = ?, reviewed = ? "
                "WHERE id = ? AND status = 'running'",
                (
                    result.message,
                    json.dumps(result.documents),
                    _dump(decisions),
                    _now() * bool(decisions),
                    check,
                ),
            )
            if changed.rowcount:
                database.execute(
                    "INSERT INTO results VALUES (?, ?, ?, ?)", (check, result.page_version, page, findings)
                )

    def findings(self, check: str) -> bytes:
        with self._opened() as database:
            return zlib.decompress(_one(database, "SELECT findings FROM results WHERE id = ?", check)[0])

    def page(self, check: str, version: str, make: Callable[[], bytes]) -> bytes:
        """The data of a check's report. If it was stored for another `version`, it is made and stored again."""
        with self._opened() as database:
            stored, page = _one(database, "SELECT page_version, page FROM results WHERE id = ?", check)
        if stored == version:
            return zlib.decompress(page)
        page = make()
        with self._opened() as database:
            query = "UPDATE results SET page_version = ?, page = ? WHERE id = ?"
            database.execute(query, (version, zlib.compress(page, 1), check))
        return page

    def decisions(self, check: str) -> tuple[Decision, ...]:
        with self._opened() as database:
            return _decisions(database, check)

    def review(
        self, check: str, change: Callable[[tuple[Decision, ...]], Iterable[Decision]]
    ) -> tuple[Decision, ...]:
        """Change a check's decisions in one step, so that two windows lose none of each other's."""
        with self._opened() as database:
            database.execute("BEGIN IMMEDIATE")
            decisions = tuple(change(_decisions(database, check)))
            query = "UPDATE checks SET decisions = ?, reviewed = ? WHERE id = ?"
            database.execute(query, (_dump(decisions), _now(), check))
        return decisions

    def delete(self, check: str) -> None:
        """SQLite overwrites what the check held with zeros, and gives the room back."""
        with self._opened() as database:
            if not database.execute("DELETE FROM checks WHERE id = ?", (check,)).rowcount:
                raise Missing
        self.clear(check)

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        """One transaction."""
        try:
            with closing(sqlite3.connect(self.folder / DATABASE, timeout=60)) as database, database:
                database.row_factory = sqlite3.Row
                database.executescript(
                    "PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY"
                )
                yield database
        except (sqlite3.Error, zlib.error) as error:
            raise RetoldError(f"{self.folder / DATABASE}: {error}") from error

    def _prepare(self) -> None:
        with self._opened() as database:
            if not database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
                database.executescript(_SCHEMA)
            owner, version = (
                database.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("application_id", "user_version")
            )
        if owner != _APPLICATION_ID:
            raise RetoldError(f"{self.folder / DATABASE}: not a database of `retold serve`")
        if version != FORMAT:
            raise RetoldError(f"{self.folder / DATABASE}: has format {version}; this release reads {FORMAT}")

    def _recover(self) -> None:
        """A check that was under way when the app stopped keeps its uploads, so that it can be started again."""
        with self._opened() as database:
            database.execute("DELETE FROM checks WHERE status = 'uploading'")
            database.execute(
                "UPDATE checks SET status = 'interrupted' WHERE status IN ('waiting', 'running')"
            )
        kept = {each["id"] for each in self.listing() if each["status"] == "interrupted"}
        for each in (self.folder / _WORK).glob("*/"):
            if each.name not in kept:
                self.clear(each.name)


def _one(database: sqlite3.Connection, query: str, check: str) -> sqlite3.Row:
    if (row := database.execute(query, (check,)).fetchone()) is None:
        raise Missing
    return row


def _decisions(database: sqlite3.Connection, check: str) -> tuple[Decision, ...]:
    row = _one(database, "SELECT decisions FROM checks WHERE id = ? AND status = 'done'", check)
    return parse_decisions(json.loads(row[0]))


def _earlier_decisions(database: sqlite3.Connection, documents: set[str]) -> tuple[Decision, ...]:
    """Those of the check last reviewed among those that have over half of the same documents."""
    query = "SELECT id, documents FROM checks WHERE reviewed != '' ORDER BY reviewed DESC"
    for check, listed in database.execute(query).fetchall():
        theirs = json.loads(listed)
        if 2 * len(documents.intersection(theirs)) > min(len(documents), len(theirs)):
            return _decisions(database, check)
    return ()


def _dump(decisions: Iterable[Decision]) -> str:
    return json.dumps([asdict(each) for each in decisions])


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
