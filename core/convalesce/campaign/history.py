"""Making revisions: of what a transaction did, and of undo and redo."""

from __future__ import annotations

from attrs import evolve

from convalesce.api.errors import Refused
from convalesce.api.text import Text
from convalesce.campaign import merging
from convalesce.campaign.permissions import require_few_own_rolls
from convalesce.campaign.transaction import Transaction
from convalesce.state import codec
from convalesce.state.records import Record
from convalesce.state.values import Entry, State
from convalesce.store.journal import Images, Journal, Kind, Revision, Step, after_images


def revision_of(
    transaction: Transaction, kind: Kind, before: State, head: Step, journal: Journal
) -> Revision | None:
    """An undo step, if it changed or logged anything. A tick joins the tick before it."""
    after, entries = transaction.state, transaction.entries_with_vital_bars()
    pairs = {
        id_: (before.characters.get(id_), after.characters.get(id_))
        for id_ in after.characters.changed_since(before.characters)
    }
    images = {id_: pair for id_, pair in pairs.items() if not _same(*pair)}
    if not (images or entries or after.world != before.world or kind == "import"):
        return None
    came_due, number = set(transaction.came_due), head.revision + 1
    if kind == "tick" and (
        images or entries or evolve(after.world, time=before.world.time) != before.world
    ):
        kind = "command"
    base = head.revision
    if kind == head.kind == "tick":
        base = head.base
        came_due.update(journal.came_due(head.revision))
    redo = None
    if transaction.by_player:
        require_few_own_rolls(before.world, after.world)
        redo = head.redo if merging.leaves_redo_possible(before.world, after.world) else None
    step = Step(number, kind, transaction.label, base, number, number, redo)
    return Revision(step, before, after, images, came_due, entries)


def reversal(present: State, head: Step, journal: Journal, *, undoes: bool) -> Revision:
    """Put back what a revision found. No rule runs, so no upgrade can rewrite the past."""
    number = head.revision + 1
    if (revision := head.undo if undoes else head.redo) is None:
        raise Refused(
            Text("There is nothing to undo.") if undoes else Text("There is nothing to redo.")
        )
    target = journal.step(revision)
    below, label = journal.step(target.base), target.label
    stacks = (below.undo, number) if undoes else (number, below.redo)
    told = (
        Text("Undone: {command}", command=label)
        if undoes
        else Text("Redone: {command}", command=label)
    )
    world, changes = journal.world(target.base), journal.images(revision)
    records = {id_: old for id_, (old, _) in changes.items()}
    entries = [Entry(world.time, told, audience="gm")]
    if not undoes and revision != head.revision:  # Players may have acted since the undo.
        records, overruled = merging.merge_characters(changes, present.characters)
        cast = present.characters.with_changes(records)
        world = merging.merge_worlds(
            journal.world(revision), world, journal.world(head.revision), cast
        )
        entries += [_overruled(record, world.time) for record in overruled]
    # Ids are never reused: a token or a tabletop's link may still name one.
    world = evolve(world, last_id=max(world.last_id, present.world.last_id))
    images: Images = {id_: (present.characters.get(id_), new) for id_, new in records.items()}
    return Revision(
        Step(number, "undo" if undoes else "redo", label, head.revision, target.origin, *stacks),
        present,
        after_images(present, world, images),
        images,
        journal.came_due(revision),
        entries,
    )


def _overruled(record: Record, now: int) -> Entry:
    told = Text("The GM's redo takes back what their player changed since the undo.")
    return Entry(now, told, record.id, record.name, "gm" if record.npc else "owner")


def _same(old: Record | None, new: Record | None) -> bool:
    """A record read from the file may hold `Saved` data where its equal holds an instance."""
    if old is None or new is None or old.components.keys() != new.components.keys():
        return old is new
    for name, component in new.components.items():
        earlier = old.components[name]
        if earlier is not component and codec.as_read(earlier) != component:
            return False
    return evolve(new, components=old.components) == old
