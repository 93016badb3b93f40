"""Looking for damage in every byte that matters."""

from __future__ import annotations

import contextlib
import json

from convalesce.store import schema
from convalesce.store.database import Database
from convalesce.store.seals import unseal

_DEFINITIONS = "SELECT type, name, tbl_name, sql FROM sqlite_master"


def require_intact(database: Database) -> None:
    """Refuse a file whose pages, tables or checksums are not as they were written."""
    with database.transaction(write=False), database.decoding():
        if database.value("PRAGMA integrity_check") != "ok" or not _has_our_tables(database):
            raise database.damaged()
        for sealed in schema.SEALED:
            for value, about in sealed.rows(database.run):
                unseal(value, *about)
        for id_, secret, owned in database.run("SELECT id, secret, characters FROM tokens"):
            if not (type(id_) is int and type(secret) is str and isinstance(owned, str | None)):
                raise database.damaged()
        for (row,) in database.run("SELECT rowid FROM replies"):
            json.loads(database.value("SELECT reply FROM replies WHERE rowid=?", row))


def _has_our_tables(database: Database) -> bool:
    with contextlib.closing(Database.create(None, lambda empty: None)) as model:
        return set(model.run(_DEFINITIONS)) <= set(database.run(_DEFINITIONS))
