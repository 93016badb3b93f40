"""Telling whether a wal belongs to the file beside it. SQLite would apply it to any.

Every commit raises the file's stamp by a random step, and records the stamp that it found. So a
wal names each state of the file to which it can be applied. A backup starts from a stamp of its
own, and a file in format 1 counts as 0.
"""

from __future__ import annotations

import os
import re
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from convalesce.api.text import Text
from convalesce.store.disk import dated_beside, peeking, side_file
from convalesce.store.errors import Damaged, cannot_write, explain

# The one row is text of a fixed length, so it is always the last bytes of its page.
CREATE = "CREATE TABLE stamp (value TEXT NOT NULL)"
FIRST = "INSERT INTO stamp VALUES (printf('stamp %019d %019d', 0, ?))"
RESTART = "UPDATE stamp SET value = printf('stamp %019d %019d', 0, ?)"
RAISE = (
    "UPDATE stamp SET value = printf('stamp %019d %019d', substr(value, 27), substr(value, 27) + ?)"
)
TOUCH = "UPDATE stamp SET value = value"
"""A write that changes nothing, so that its commit raises the stamp, once."""
_ROW = re.compile(rb"stamp ([0-9]{19}) ([0-9]{19})")
_ROW_BYTES = 45

# From SQLite's description of its file format.
_WAL_HEADER_BYTES, _FRAME_HEADER_BYTES = 32, 24
_PAGE_SIZE, _WAL_SALT, _FRAME_SALT = slice(8, 12), slice(16, 24), slice(8, 16)


def random_step() -> int:
    return int.from_bytes(os.urandom(4)) + 1


def stamp_of(path: Path) -> int | None:
    """That of the file without its wal, or None if it cannot be read."""
    try:
        with peeking(path) as connection:
            if connection.execute("PRAGMA user_version").fetchone()[0] < 2:
                return 0
            rows = connection.execute("SELECT CAST(value AS BLOB) FROM stamp").fetchall()
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if isinstance(refusal := explain(path, error), Damaged):
            return None
        raise refusal from error
    found = _ROW.fullmatch(rows[0][0] or b"") if rows else None
    return int(found[2]) if found else None


def has_stray_wal(path: Path) -> bool:
    """It takes two looks that agree, since another program may be writing to both files."""
    first = _mismatch(path)
    return first is not None and first == _mismatch(path)


def keep_stray_wal_away(path: Path) -> list[Text]:
    """Call it before opening the file. It returns a warning if it found one."""
    if not has_stray_wal(path):
        return []
    told = Text(
        "Warning: {file} was put back or replaced, and the latest changes to the file before it "
        "were still beside it. They were not applied, and are kept as {kept}.",
        file=str(path),
        kept=set_side_files_aside(path).name,
    )
    return [told]


def set_side_files_aside(path: Path) -> Path:
    """Return the wal's new name."""
    kept = dated_beside(path, "stray-wal")
    try:
        side_file(path, "wal").rename(kept)
        side_file(path, "shm").unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(kept, error) from error
    return kept


def _mismatch(path: Path) -> list[int] | None:
    """The file's stamp and the wal's, if it is not among them."""
    wal = side_file(path, "wal")
    if not wal.exists() or (stamp := stamp_of(path)) is None:
        return None
    others = []
    for other in _stamps_in(wal):
        if other == stamp:
            return None
        others.append(other)
    return [stamp, *others] if others else None


def _stamps_in(wal: Path) -> Iterator[int]:
    try:
        with wal.open("rb") as file:
            header = file.read(_WAL_HEADER_BYTES)
            frame_bytes = _FRAME_HEADER_BYTES + min(int.from_bytes(header[_PAGE_SIZE]), 1 << 16)
            # A frame with another salt is left over from before the wal began again.
            while (frame := file.read(frame_bytes)) and frame[_FRAME_SALT] == header[_WAL_SALT]:
                if found := _ROW.fullmatch(frame[-_ROW_BYTES:]):
                    yield from map(int, found.groups())
    except OSError:  # The last program to close the campaign has just removed it.
        return
