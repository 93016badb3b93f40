"""A campaign: its present state, and the one way to change it."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Self, TypeAlias

import attrs
from attrs import define

from convalesce.api.declarations import Preset
from convalesce.api.errors import Forbidden, Invalid, PluginFault, Refused
from convalesce.api.fields import Json
from convalesce.api.text import Text
from convalesce.host import codec
from convalesce.host.access import Notes, Tokens
from convalesce.host.clock import Watcher
from convalesce.host.database import Database
from convalesce.host.draft import Draft
from convalesce.host.engine import Engine
from convalesce.host.installed import Installed
from convalesce.host.journal import Change, Images, Journal, Kind, Step
from convalesce.host.portraits import note_vital_bars
from convalesce.host.state import Entry, Language, Record, Saved, State, World
from convalesce.host.viewer import GM, Viewer
from convalesce.host.views import Scene

# After losing this many races to other writers, a command holds the lock while it computes.
_OPTIMISTIC_TRIES = 3


@define(eq=False, repr=False)
class Outcome:
    """What a command did. `change` is None if it left nothing to save."""

    revision: int
    result: dict[str, Json]
    entries: Sequence[Entry] = ()
    change: Change | None = None


Work: TypeAlias = Callable[[Engine], dict[str, Json]]
"""Plays commands and returns a result. It runs again if another writer got in first."""
Alongside: TypeAlias = Callable[[Outcome], None]
"""Writes tokens' replies or notes, in the same transaction as the change."""


class Campaign:
    def __init__(self, database: Database, installed: Installed) -> None:
        self.database = database
        self.installed = installed
        self.journal = Journal(database)
        self.tokens = Tokens(database)
        self.notes = Notes(database)
        self.head, self.state = self.journal.present()
        self._last_scene: tuple[Change | None, Scene] | None = None
        self.on_change: Callable[[Change], None] | None = None
        """Told of every change once it is saved, whichever program made it."""

    @classmethod
    def create(
        cls,
        path: Path | None,
        installed: Installed,
        preset: Preset,
        *,
        seed: int | None = None,
        language: Language = "en",
    ) -> Self:
        """Start a campaign in a new file, or with no path in memory."""
        seed = int.from_bytes(os.urandom(6)) if seed is None else seed
        engine = Engine(Draft(installed, State(World(seed, language))))
        for plugin in preset.plugins:
            engine.play("plugins", {"action": "enable", "plugin": plugin})
        engine.draft.choose_options(preset.options)
        world = engine.draft.world
        first = Change(Step(0, "note", "", 0, 0, None, None), world, world)
        return cls(Database.create(path, lambda new: Journal(new).append(first)), installed)

    @classmethod
    def open(cls, path: Path, installed: Installed) -> Self:
        with contextlib.ExitStack() as cleanup:
            database = cleanup.enter_context(contextlib.closing(Database.open(path)))
            campaign = cls(database, installed)
            cleanup.pop_all()
        return campaign

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def draft(self) -> Draft:
        """A copy to read, or to play on and throw away."""
        return Draft(self.installed, self.state)

    def scene(self, change: Change | None = None) -> Scene:
        """The campaign to draw: as it is, or as a recent change left it."""
        if change is None or self._last_scene is None or self._last_scene[0] is not change:
            scene = Scene(self.installed, self.state, self.journal, self.head, change)
            self._last_scene = change, scene
        return self._last_scene[1]

    def reply(self, outcome: Outcome, viewer: Viewer, language: str | None) -> dict[str, Json]:
        """What a command answers to the one who gave it."""
        told = self.scene(outcome.change).reply(outcome.entries, viewer, language)
        return told | {"result": outcome.result}

    def run(
        self,
        name: str,
        args: Mapping[str, Json],
        viewer: Viewer = GM,
        *,
        watcher: Watcher | None = None,
        alongside: Alongside | None = None,
    ) -> Outcome:
        """Play one command. It is on disk when this returns."""
        if name not in ("undo", "redo"):
            return self.transact(
                lambda engine: engine.play(name, args, viewer), watcher=watcher, alongside=alongside
            )
        if not viewer.gm:
            raise Forbidden(Text("Only the GM may use “{name}”.", name=name))
        for field in args:
            raise Invalid(
                Text("“{command}” takes no {field}.", command=name, field=field), field=field
            )
        return self._commit(self._undo if name == "undo" else self._redo, alongside)

    def transact(
        self,
        work: Work,
        *,
        kind: Kind = "command",
        watcher: Watcher | None = None,
        alongside: Alongside | None = None,
    ) -> Outcome:
        """Play any number of commands as one revision and one undo step.

        Work of the kind "tick" that only moves the clock joins the tick before it.
        """
        return self._commit(lambda: self._play(work, kind, watcher), alongside)

    def catch_up(self) -> None:
        """Take in what other programs have saved."""
        for revision in range(self.head.revision + 1, self.journal.last_revision() + 1):
            self._apply(self.journal.change(revision, self.state.world))

    def _commit(self, compute: Callable[[], Outcome], alongside: Alongside | None) -> Outcome:
        for _ in range(_OPTIMISTIC_TRIES):
            self.catch_up()
            outcome = compute()
            if outcome.change is None and alongside is None:
                return outcome
            self._back_up_before_migrating(outcome.change)
            with self.database.transaction():
                if self.journal.last_revision() != self.head.revision:
                    continue
                self._save(outcome, alongside)
            break
        else:
            with self.database.transaction():
                self.catch_up()
                outcome = compute()
                self._save(outcome, alongside)
        if outcome.change:
            self._apply(outcome.change)
        return outcome

    def _save(self, outcome: Outcome, alongside: Alongside | None) -> None:
        if outcome.change:
            self.journal.append(outcome.change)
        if alongside:
            alongside(outcome)

    def _apply(self, change: Change) -> None:
        self.head = change.step
        self.state.apply(change.after, {id_: new for id_, (_, new) in change.images.items()})
        if self.on_change:
            self.on_change(change)

    def _play(self, work: Work, kind: Kind, watcher: Watcher | None) -> Outcome:
        draft, head = self.draft(), self.head
        engine = Engine(draft, watcher)
        result, entries = work(engine), draft.log.entries
        if engine.query:
            return Outcome(head.revision, result, entries)
        before, after = self.state.world, draft.final_world()
        pairs = {
            id_: (self.state.records.get(id_), new) for id_, new in draft.final_records().items()
        }
        images = {id_: pair for id_, pair in pairs.items() if not _same(*pair)}
        self._require_readable(images, work)
        revision = head.revision + 1
        if images or after != before or kind == "import":
            if kind == "tick" and (
                images or entries or attrs.evolve(after, time=before.time) != before
            ):
                kind = "command"
            base = head.base if kind == head.kind == "tick" else head.revision
            step = Step(revision, kind, engine.label, base, revision, revision, None)
        elif entries:
            step = Step(
                revision, "note", engine.label, head.revision, revision, head.undo, head.redo
            )
        else:
            return Outcome(head.revision, result)
        note_vital_bars(draft)
        woken = engine.woken
        if step.base != head.revision:
            woken.update(self.journal.woken(head.revision))
        return Outcome(
            revision, result, entries, Change(step, before, after, images, woken, entries)
        )

    def _require_readable(self, images: Images, work: Work) -> None:
        """A value of the wrong type, once saved, would stop every later command."""
        for name, component in _new_components(images):
            try:
                codec.require_readable(component)
            except Exception as error:
                # Checking each write is too slow for a skip, but finds the line that is at fault.
                careful = self.draft()
                careful.checks_each_write = True
                work(Engine(careful))
                raise PluginFault(self.installed.owner("component", name), name, error) from error

    def _undo(self) -> Outcome:
        if self.head.undo is None:
            raise Refused(Text("There is nothing to undo."))
        target, revision = self.journal.step(self.head.undo), self.head.revision + 1
        below = self.journal.step(target.base).undo
        step = Step(revision, "undo", target.label, revision - 1, target.origin, below, revision)
        return self._reverse(target, step, Text("Undone: {command}", command=target.label))

    def _redo(self) -> Outcome:
        if self.head.redo is None:
            raise Refused(Text("There is nothing to redo."))
        target, revision = self.journal.step(self.head.redo), self.head.revision + 1
        below = self.journal.step(target.base).redo
        step = Step(revision, "redo", target.label, revision - 1, target.origin, revision, below)
        return self._reverse(target, step, Text("Redone: {command}", command=target.label))

    def _reverse(self, target: Step, step: Step, told: Text) -> Outcome:
        """Put back what a revision found. No rule runs, so no upgrade can rewrite the past."""
        present, earlier = self.state.world, self.journal.world(target.base)
        # Ids are never reused: a token or a tabletop's link may still name one.
        world = attrs.evolve(earlier, last_id=max(earlier.last_id, present.last_id))
        images: Images = {
            id_: (self.state.records.get(id_), old)
            for id_, (old, _) in self.journal.images(target.revision).items()
        }
        entries = [Entry(world.time, told, audience="gm")]
        change = Change(step, present, world, images, self.journal.woken(target.revision), entries)
        return Outcome(step.revision, {"command": target.label}, entries, change)

    def _back_up_before_migrating(self, change: Change | None) -> None:
        """Copy the file the first time that a component is saved in a newer version."""
        if change is None or self.database.path is None:
            return
        upgrades = {key for pair in change.images.values() for key in _upgrades(*pair)}
        if upgrades and (new := upgrades - self.notes.all("migrations").keys()):
            copy = self.database.backup(reason="before-upgrade")
            for key in new:
                self.notes.put("migrations", key, copy.name)


def _same(old: Record | None, new: Record | None) -> bool:
    """A record read from the file may hold `Saved` data where its equal holds an instance."""
    if old is None or new is None or old.components.keys() != new.components.keys():
        return old is new
    for name, component in new.components.items():
        earlier = old.components[name]
        if earlier is not component and codec.as_read(earlier) != component:
            return False
    return new.but(components=old.components) == old


def _new_components(images: Images) -> Iterator[tuple[str, object]]:
    for old, new in images.values():
        for name, component in new.components.items() if new else ():
            if type(component) is not Saved and not (old and old.components.get(name) is component):
                yield name, component


def _upgrades(old: Record | None, new: Record | None) -> list[str]:
    if old is None or new is None:
        return []
    return [
        f"{name} {version}"
        for name, earlier in old.components.items()
        if type(earlier) is Saved
        and (later := new.components.get(name, earlier)) is not earlier
        and (version := codec.save_component(later).version) > earlier.version
    ]
