"""The journal: one row a revision, with what it changed, before and after."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from attrs import Factory, frozen

from convalesce.api.errors import Invalid
from convalesce.state import codec
from convalesce.state.records import Record, Roster
from convalesce.state.values import Entry, State, World
from convalesce.store.database import Database
from convalesce.store.logs import Logs, save_log

Kind: TypeAlias = Literal["command", "tick", "note", "import", "undo", "redo"]
"""A tick only moves the clock. A note is no undo step."""
Images: TypeAlias = Mapping[str, tuple[Record | None, Record | None]]
"""Each character who changed, before and after."""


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


@frozen(eq=False)
class Revision:
    """One change of a campaign. `came_due` are the characters whose next deadline it moved."""

    step: Step
    before: State
    after: State
    images: Images = Factory(dict)
    came_due: Collection[str] = ()
    entries: Sequence[Entry] = ()

    @property
    def changes_the_rules(self) -> bool:
        old, new = self.before.world, self.after.world
        settings = ("plugins", "options", "language", "preset")
        return any(getattr(old, name) != getattr(new, name) for name in settings)


def after_images(state: State, world: World, images: Images) -> State:
    changes = {character_id: new for character_id, (_, new) in images.items()}
    return State(world, state.characters.with_changes(changes))


_STEP = ", ".join(Step._fields)


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.logs = Logs(database.run, database.damaged)

    def last_revision(self) -> int:
        return int(self._database.value("SELECT max(revision) FROM journal"))

    def step(self, revision: int) -> Step:
        return Step(
            *self._database.run(f"SELECT {_STEP} FROM journal WHERE revision=?", revision)[0]
        )

    def world(self, revision: int) -> World:
        return codec.read(json.loads(self._column("world", revision)), World)

    def images(self, revision: int) -> Images:
        return {
            id_: (old and codec.load_record(old), new and codec.load_record(new))
            for id_, (old, new) in json.loads(self._column("images", revision)).items()
        }

    def came_due(self, revision: int) -> list[str]:
        return self._column("woken", revision).split()

    def entries(self, revision: int) -> list[Entry]:
        return [codec.read(saved, Entry) for page in self.logs.of(revision) for saved in page.saved]

    def present(self) -> tuple[Step, State]:
        try:
            with self._database.transaction(write=False):
                revision = self.last_revision()
                rows = self._database.run("SELECT data FROM characters")
                characters = Roster.of(codec.load_record(json.loads(data)) for (data,) in rows)
                return self.step(revision), State(self.world(revision), characters)
        except (ValueError, TypeError, LookupError, Invalid) as error:
            raise self._database.damaged() from error

    def revision(self, number: int, before: State) -> Revision:
        images = self.images(number)
        after = after_images(before, self.world(number), images)
        return Revision(
            self.step(number), before, after, images, self.came_due(number), self.entries(number)
        )

    def standing_between(self, first: int, last: int) -> list[int]:
        """The commands among these revisions that have not been undone."""
        rows = self._database.run(
            "SELECT revision FROM journal WHERE revision BETWEEN ? AND ?"
            " AND kind = 'command' AND NOT undone ORDER BY revision",
            first,
            last,
        )
        return [revision for (revision,) in rows]

    def append(self, revision: Revision) -> None:
        database, step = self._database, revision.step
        images = {
            id_: [codec.write(old), codec.write(new)] for id_, (old, new) in revision.images.items()
        }
        for character_id, (_, new) in images.items():
            if new:
                database.run(
                    "REPLACE INTO characters VALUES (?, ?)", character_id, codec.dumps(new)
                )
            else:
                database.run("DELETE FROM characters WHERE id=?", character_id)
        database.run(
            "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, 0, ?, ?, ?, ?)",
            *step,
            codec.dumps(codec.write(revision.after.world)),
            " ".join(revision.came_due),
            codec.dumps(images),
            save_log(database.run, step.revision, map(codec.write, revision.entries)),
        )
        if step.kind in ("undo", "redo"):
            undone = step.kind == "undo"
            database.run("UPDATE journal SET undone=? WHERE revision=?", undone, step.origin)

    def entries_backwards(self, character_id: str | None = None) -> Iterator[tuple[int, Entry]]:
        """What has happened and not been undone, newest first, each with its revision."""
        for page in self.logs.backwards(self.last_revision(), about=character_id):
            for entry in page.newest_first(character_id):
                yield page.revision, entry

    def _column(self, name: str, revision: int) -> str:
        return str(self._database.value(f"SELECT {name} FROM journal WHERE revision=?", revision))
