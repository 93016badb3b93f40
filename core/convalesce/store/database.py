"""The campaign file: creating, recognising, upgrading and copying it."""

from __future__ import annotations

import contextlib
import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from convalesce.api.errors import Refused
from convalesce.api.text import Text
from convalesce.store import logs

APPLICATION_ID = int.from_bytes(b"Cnvl")
BUSY_SECONDS = 15.0


def _to_format_2(connection: sqlite3.Connection) -> None:
    """Format 2 also adds keys to the JSON. Its number keeps 1.0.0 from misreading them."""
    logs.split_whole_logs(lambda sql, *values: connection.execute(sql, values).fetchall())


MIGRATIONS: Sequence[Callable[[sqlite3.Connection], None]] = (_to_format_2,)
"""Each takes a file from one format to the next, starting from format 1."""

_TABLES = """
CREATE TABLE characters (id TEXT PRIMARY KEY, data TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE journal (
    revision INTEGER PRIMARY KEY, kind TEXT NOT NULL, label TEXT NOT NULL,
    base INTEGER NOT NULL, origin INTEGER NOT NULL, undo INTEGER, redo INTEGER,
    undone INTEGER NOT NULL DEFAULT 0,
    world TEXT NOT NULL, woken TEXT NOT NULL, images TEXT NOT NULL, log TEXT NOT NULL
);
CREATE TABLE tokens (id INTEGER PRIMARY KEY AUTOINCREMENT, secret TEXT NOT NULL, characters TEXT);
CREATE TABLE replies (token INTEGER NOT NULL, key TEXT NOT NULL, reply TEXT NOT NULL);
CREATE UNIQUE INDEX replies_by_key ON replies (token, key);
CREATE TABLE notes (topic TEXT, key TEXT, value TEXT NOT NULL, PRIMARY KEY (topic, key))
    WITHOUT ROWID
"""


def current_format() -> int:
    return len(MIGRATIONS) + 1


class StorageError(Refused):
    """The file could not be read or written."""


class Busy(StorageError):
    """Another writer holds the file."""


class Database:
    """A connection whose failures are refusals that name the file and the cause."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        address = _address(path) if path else ":memory:"
        try:
            # The server hands a campaign to a worker thread, one command at a time.
            self._connection = sqlite3.connect(
                address,
                timeout=BUSY_SECONDS,
                uri=True,
                isolation_level=None,
                check_same_thread=False,
            )
        except sqlite3.Error as error:
            raise self._explain(error) from error

    @classmethod
    def create(cls, path: Path | None, fill: Callable[[Database], None]) -> Database:
        """Make a new file, or with no path a campaign in memory. It never overwrites."""
        with _new_private_file(path) if path else contextlib.nullcontext():
            database = cls(path)
            with database._closed_on_error():
                with database.transaction():
                    database.run(f"PRAGMA application_id = {APPLICATION_ID}")
                    database.run(f"PRAGMA user_version = {current_format()}")
                    for statement in *_TABLES.split(";"), *logs.TABLES:
                        database.run(statement)
                    fill(database)
                database._make_durable()
        return database

    @classmethod
    def open(cls, path: Path) -> Database:
        if not path.is_file():
            raise StorageError(Text("There is no campaign file {file}.", file=str(path)))
        _recognise(path, _peek(path))
        database = cls(path)
        with database._closed_on_error():
            marks = database.value("PRAGMA application_id"), database.value("PRAGMA user_version")
            _recognise(path, marks)
            database._make_durable()
            if marks[1] < current_format():
                database._upgrade(path)
        return database

    def close(self) -> None:
        self._connection.close()

    def run(self, sql: str, *values: Any) -> list[Any]:
        try:
            return self._connection.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise self._explain(error) from error

    def count_changes(self, sql: str, *values: Any) -> int:
        before = self._connection.total_changes
        self.run(sql, *values)
        return self._connection.total_changes - before

    def value(self, sql: str, *values: Any) -> Any:
        """The first column of the first row, or None."""
        rows = self.run(sql, *values)
        return rows[0][0] if rows else None

    @contextlib.contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        """All or nothing. Inside another transaction, it is part of that one."""
        if self._connection.in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE" if write else "BEGIN")
        try:
            yield
            self.run("COMMIT")
        finally:
            self._connection.rollback()

    def wait_for_writers(self, seconds: float) -> None:
        """How long a write waits for another writer before it raises `Busy`."""
        self.run(f"PRAGMA busy_timeout = {round(seconds * 1000)}")

    def backup(self, target: Path | None = None, reason: str = "backup") -> Path:
        """Write a whole copy, by default beside the file. It never overwrites."""
        if target is None:
            assert self.path is not None
            stem = f"{self.path.name}.{time.strftime('%Y%m%d-%H%M%S')}"
            names = (f"{stem}{f'-{n}' * (n > 1)}.{reason}" for n in range(1, 10_000))
            target = next(p for p in map(self.path.with_name, names) if not p.exists())
        with (
            _new_private_file(target),
            contextlib.closing(Database(target)) as copy,
            # SQLite copies nothing through a connection that is in the middle of a write.
            contextlib.closing(Database(self.path))
            if self.path
            else contextlib.nullcontext(self) as source,
        ):
            try:
                source._connection.backup(copy._connection)
            except sqlite3.Error as error:
                raise copy._explain(error) from error
        return target

    def _make_durable(self) -> None:
        self.run("PRAGMA journal_mode = WAL")
        self.run("PRAGMA synchronous = FULL")
        self.run("PRAGMA cache_size = -256")  # The state is in memory; a server holds many files.

    def _upgrade(self, path: Path) -> None:
        """A file that cannot be written is upgraded in memory, where it can still be read."""
        if is_writable(path):
            self.backup(reason="before-upgrade")
            self._migrate()
            return
        with contextlib.closing(self._connection) as on_disk:
            self._connection = Database(None)._connection
            on_disk.backup(self._connection)
        self._migrate()
        self.run("PRAGMA query_only = ON")

    def _migrate(self) -> None:
        with self.transaction():
            for migrate in MIGRATIONS[self.value("PRAGMA user_version") - 1 :]:
                migrate(self._connection)
            self.run(f"PRAGMA user_version = {current_format()}")

    @contextlib.contextmanager
    def _closed_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close()
            raise

    def _explain(self, error: sqlite3.Error) -> StorageError:
        file = str(self.path)
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return Busy(Text("Another program is writing to {file}. Try again.", file=file))
            case sqlite3.SQLITE_FULL:
                text = Text("The disk that holds {file} is full. Nothing was changed.", file=file)
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                text = Text("{file} or its folder is read-only. Nothing was changed.", file=file)
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                return self.damaged()
            case _:
                text = Text(
                    "Could not use {file} ({cause}). Is the disk full? Nothing was changed.",
                    file=file,
                    cause=str(error),
                )
        return StorageError(text)

    def damaged(self) -> StorageError:
        return StorageError(
            Text("{file} is damaged or cut short. Use a backup or an export.", file=str(self.path))
        )


def is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


def _address(path: Path) -> str:
    """In a read-only folder SQLite cannot make its side files, but can still read a closed file."""
    path = path.resolve()
    frozen = not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    return f"{path.as_uri()}?{'mode=ro&immutable=1' if frozen else 'mode=rw'}"


def _peek(path: Path) -> tuple[int, int] | None:
    """A file's application id and format, read without the locks and side files of opening it."""
    address = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
    try:
        with contextlib.closing(sqlite3.connect(address, uri=True)) as connection:
            (application,) = connection.execute("PRAGMA application_id").fetchone()
            (version,) = connection.execute("PRAGMA user_version").fetchone()
    except sqlite3.Error as error:
        # Other errors may only mean that part of the file is still in its write-ahead log.
        return (0, 0) if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB else None
    return application, version


def _recognise(path: Path, marks: tuple[int, int] | None) -> None:
    if marks is None:
        return
    if marks[0] != APPLICATION_ID or marks[1] < 1:
        raise StorageError(Text("{file} is not a Convalesce campaign.", file=str(path)))
    require_known_format(str(path), marks[1])


def require_known_format(file: str, version: int) -> None:
    if version > current_format():
        raise StorageError(
            Text(
                "{file} comes from a newer release (format {version}). Upgrade Convalesce.",
                file=file,
                version=version,
            )
        )


@contextlib.contextmanager
def _new_private_file(path: Path) -> Iterator[None]:
    """Claim a name for a file that only its owner can read, and give it back on failure."""
    try:
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    except FileExistsError:
        raise StorageError(Text("{file} already exists.", file=str(path))) from None
    except OSError as error:
        raise cannot_write(path, error) from error
    try:
        yield
    except BaseException:
        path.unlink(missing_ok=True)
        raise


def cannot_write(path: Path, error: OSError) -> StorageError:
    cause = error.strerror or str(error)
    return StorageError(Text("Could not write {file}: {cause}.", file=str(path), cause=cause))
