"""The journal: one row a revision, with what it changed, before and after."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from attrs import Factory, define

from convalesce.api.errors import Invalid
from convalesce.host import codec
from convalesce.host.database import Database
from convalesce.host.state import Entry, Record, State, World

Kind: TypeAlias = Literal["command", "tick", "note", "import", "undo", "redo"]
Images: TypeAlias = Mapping[str, tuple[Record | None, Record | None]]

_PAGE = 200


class Step(NamedTuple):
    """Where a revision stands in the history.

    Undoing it returns to the world of revision `base`. `origin` is the revision whose log it
    hides or brings back. `undo` and `redo` are the revisions that those commands would now
    reverse: each stack is a chain through `base`, so neither is ever searched.
    """

    revision: int
    kind: Kind
    label: str
    base: int
    origin: int
    undo: int | None
    redo: int | None


@define(eq=False, repr=False)
class Change:
    step: Step
    before: World
    after: World
    images: Images = Factory(dict)
    woken: Collection[str] = ()
    entries: Sequence[Entry] = ()


_STEP = ", ".join(Step._fields)


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._last_world: tuple[World, str] | None = None

    def last_revision(self) -> int:
        return int(self._database.value("SELECT max(revision) FROM journal"))

    def step(self, revision: int) -> Step:
        return Step(
            *self._database.run(f"SELECT {_STEP} FROM journal WHERE revision=?", revision)[0]
        )

    def world(self, revision: int) -> World:
        saved = self._database.value("SELECT world FROM journal WHERE revision=?", revision)
        return codec.read(json.loads(saved), World)

    def present(self) -> tuple[Step, State]:
        try:
            with self._database.transaction(write=False):
                revision = self.last_revision()
                rows = self._database.run("SELECT id, data FROM characters")
                records = {id_: codec.load_record(json.loads(data)) for id_, data in rows}
                return self.step(revision), State(self.world(revision), records)
        except (ValueError, TypeError, LookupError, Invalid) as error:
            raise self._database.damaged() from error

    def images(self, revision: int) -> Images:
        saved = self._database.value("SELECT images FROM journal WHERE revision=?", revision)
        return {
            id_: (old and codec.load_record(old), new and codec.load_record(new))
            for id_, (old, new) in json.loads(saved).items()
        }

    def woken(self, revision: int) -> list[str]:
        saved = self._database.value("SELECT woken FROM journal WHERE revision=?", revision)
        return list(saved.split())

    def change(self, revision: int, before: World) -> Change:
        log = self._database.value("SELECT log FROM journal WHERE revision=?", revision)
        after, images, woken = self.world(revision), self.images(revision), self.woken(revision)
        return Change(self.step(revision), before, after, images, woken, _read_log(log))

    def append(self, change: Change) -> None:
        database, step = self._database, change.step
        images = []
        for character_id, (_, new) in change.images.items():
            old = database.value("SELECT data FROM characters WHERE id=?", character_id)
            saved = codec.dumps(new and codec.write_record(new))
            images.append(f'"{character_id}":[{old or "null"},{saved}]')
            if new:
                database.run("REPLACE INTO characters VALUES (?, ?)", character_id, saved)
            else:
                database.run("DELETE FROM characters WHERE id=?", character_id)
        if self._last_world is None or self._last_world[0] is not change.after:
            self._last_world = change.after, codec.dumps(codec.write(change.after))
        database.run(
            "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, 0, ?, ?, ?, ?)",
            *step,
            self._last_world[1],
            " ".join(change.woken),
            f"{{{','.join(images)}}}",
            _write_log(change.entries),
        )
        if step.kind in ("undo", "redo"):
            undone = step.kind == "undo"
            database.run("UPDATE journal SET undone=? WHERE revision=?", undone, step.origin)

    def entries_backwards(self, character_id: str | None = None) -> Iterator[tuple[int, Entry]]:
        """What has happened and not been undone, newest first, each with its revision."""
        below = self.last_revision() + 1
        needle = f'"{character_id}"' if character_id else "{"
        while rows := self._database.run(
            "SELECT revision, kind, log FROM journal WHERE revision < ? AND NOT undone"
            " AND (kind = 'import' OR kind IN ('command', 'note') AND instr(log, ?))"
            " ORDER BY revision DESC LIMIT ?",
            below,
            needle,
            _PAGE,
        ):
            for revision, kind, log in rows:
                for saved in reversed(json.loads(log)):
                    if character_id in (None, saved.get("character")):
                        yield revision, codec.read(saved, Entry)
                if kind == "import":  # It brought a whole log of its own.
                    return
            below = rows[-1][0]


def _write_log(entries: Sequence[Entry]) -> str:
    """One at a time: a long log, held whole as dicts, keeps the garbage collector busy."""
    return f"[{','.join(codec.dumps(codec.write(entry)) for entry in entries)}]"


def _read_log(saved: str) -> list[Entry]:
    return codec.read(json.loads(saved), list[Entry])
