"""Making revisions: of what a transaction did, and of undo and redo."""

from __future__ import annotations

from attrs import evolve

from convalesce.api.errors import Refused
from convalesce.api.text import Text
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
    step = Step(number, kind, transaction.label, base, number, number, None)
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
    earlier = journal.world(target.base)
    # Ids are never reused: a token or a tabletop's link may still name one.
    world = evolve(earlier, last_id=max(earlier.last_id, present.world.last_id))
    images: Images = {
        id_: (present.characters.get(id_), old)
        for id_, (old, _) in journal.images(revision).items()
    }
    return Revision(
        Step(number, "undo" if undoes else "redo", label, head.revision, target.origin, *stacks),
        present,
        after_images(present, world, images),
        images,
        journal.came_due(revision),
        [Entry(world.time, told, audience="gm")],
    )


def _same(old: Record | None, new: Record | None) -> bool:
    """A record read from the file may hold `Saved` data where its equal holds an instance."""
    if old is None or new is None or old.components.keys() != new.components.keys():
        return old is new
    for name, component in new.components.items():
        earlier = old.components[name]
        if earlier is not component and codec.as_read(earlier) != component:
            return False
    return evolve(new, components=old.components) == old
