"""Noticing that an open file is no longer the one that has its name."""

from __future__ import annotations

import contextlib
import os
from pathlib import Path
from typing import Literal, TypeAlias

from convalesce.api.text import Text
from convalesce.store import stamps
from convalesce.store.disk import side_file

Accident: TypeAlias = Literal["moved", "overwritten"]
"""A file that was moved, deleted or replaced by another is still whole for those who have it open.
One that was overwritten where it stood is not."""


class Anchor:
    """Remembers which files SQLite has just opened."""

    def __init__(self, path: Path) -> None:
        self.path, self._wal_path = path.resolve(), side_file(path, "wal")
        self._checked = self.path.stat()
        self._stamp = stamps.stamp_of(self.path) or 0
        # On a system that cannot share memory, SQLite does without a wal.
        self._wal = self._wal_path.open("r+b", buffering=0) if self._wal_path.exists() else None

    def accident(self) -> Accident | None:
        """It costs only `stat`, unless the file has been written to."""
        now = _stat(self.path)
        if now is None or not os.path.samestat(now, self._checked):
            return "moved"
        if _version(now) != _version(self._checked):
            stamp = stamps.stamp_of(self.path)
            if stamp is None or stamp < self._stamp or stamps.has_stray_wal(self.path):
                return "overwritten"
            self._checked, self._stamp = now, stamp
        return None if self._wal is None or self._wal_is_in_place() else "moved"

    def tell(self, accident: Accident) -> Text:
        """Players may read it, so it names no folder."""
        if accident == "overwritten":
            return Text(
                "{file} was overwritten while in use. Nothing is saved until you restart.",
                file=self.path.name,
            )
        return Text(
            "{file} was moved, deleted or replaced while in use. "
            "Nothing is saved until you restart.",
            file=self.path.name,
        )

    def empty_wal(self) -> None:
        """Leave SQLite nothing to write into the file as it closes."""
        if self._wal:
            self._wal.truncate(0)

    def remove_side_files(self) -> None:
        """Those left under a name that the campaign no longer has."""
        if self._wal_is_in_place() and not self.path.exists():
            for kind in "wal", "shm":
                with contextlib.suppress(OSError):
                    side_file(self.path, kind).unlink()

    def close(self) -> None:
        if self._wal:
            self._wal.close()

    def _wal_is_in_place(self) -> bool:
        named = _stat(self._wal_path)
        return bool(self._wal and named and os.path.samestat(named, os.fstat(self._wal.fileno())))


def _stat(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except OSError:
        return None


def _version(stat: os.stat_result) -> tuple[int, int, int]:
    return stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
