"""One command's working copy of the campaign. Dropping it is all that a refusal needs."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from convalesce.api.declarations import declaration_of
from convalesce.api.errors import Refused
from convalesce.api.fields import Json, build, read_fields
from convalesce.api.hooks import Effect
from convalesce.api.names import fold
from convalesce.api.slips import require_among
from convalesce.api.table import Character, Table
from convalesce.api.text import Text
from convalesce.host import codec, guard
from convalesce.host.cup import Cup
from convalesce.host.logbook import Logbook
from convalesce.host.state import Event, Halt, Record, Saved, State, World, position

if TYPE_CHECKING:
    from convalesce.host.installed import Installed

T = TypeVar("T")


class _Overlay(dict[str, Record]):
    """The records that the draft has looked at, over those of the campaign."""

    def __init__(self, beneath: Mapping[str, Record]) -> None:
        self._beneath = beneath

    def __missing__(self, character_id: str) -> Record:
        record = self[character_id] = self._beneath[character_id]
        return record


class Draft:
    checks_each_write = False

    def __init__(self, installed: Installed, state: State, world: World | None = None) -> None:
        self.installed = installed
        self.base = state
        self.records: dict[str, Record] = _Overlay(state.records)
        self.removed: set[str] = set()
        self.table = Table(self)
        self.cup = Cup(self)
        self.log = Logbook(self)
        self.follow_ups: list[Event] = []
        self.before_event: dict[str, Record] = {}
        """For each character that the present event has changed, how it found them."""
        self._handles: dict[str, Character] = {}
        self._new_names: dict[str, str] = {}
        self.adopt(world or state.world)
        self.now = self.world.time
        self.waiting = list(self.world.waiting)

    def adopt(self, world: World) -> None:
        """Take a world whose plugins or options may differ."""
        self.world = world
        self.rules = self.installed.rules(world.plugins)
        self._options = self.rules.options_read(world.options)

    def change_world(self, **changes: Any) -> None:
        self.world = attrs.evolve(self.world, **changes)

    def final_world(self) -> World:
        waiting = tuple(self.waiting)
        if (self.now, waiting) == (self.world.time, self.world.waiting):
            return self.world
        return attrs.evolve(self.world, time=self.now, waiting=waiting)

    def final_records(self) -> dict[str, Record | None]:
        """Those that were added, changed or removed."""
        found = self.base.records
        changed = {id_: new for id_, new in self.records.items() if new is not found.get(id_)}
        return changed | dict.fromkeys(self.removed)

    # Characters

    def character(self, character_id: str) -> Character:
        if character_id not in self._handles:
            self._handles[character_id] = Character(self, character_id)
        return self._handles[character_id]

    def exists(self, character_id: str) -> bool:
        known = character_id in self.records or character_id in self.base.records
        return known and character_id not in self.removed

    def ids(self) -> list[str]:
        """Everyone's id, in the order they were added."""
        return sorted({*self.base.records, *self.records} - self.removed, key=position)

    def active_characters(self) -> list[Character]:
        return [self.character(id_) for id_ in self.ids() if self.records[id_].active]

    def id_named(self, name: str) -> str | None:
        folded = fold(name)
        found = self._new_names.get(folded) or self.base.ids_by_name.get(folded)
        current = found and self.exists(found) and fold(self.records[found].name) == folded
        return found if current else None

    def insert(self, record: Record) -> None:
        """Add a character, or replace one outright."""
        self.records[record.id] = self.before_event[record.id] = record
        self.removed.discard(record.id)
        self._new_names[fold(record.name)] = record.id

    def change(self, character_id: str, **changes: Any) -> None:
        old = self.records[character_id]
        new = self.records[character_id] = old.but(**changes)
        self.before_event.setdefault(character_id, old)
        if new.name != old.name:
            self._new_names[fold(new.name)] = character_id
        if (new.dead or new.shelved) != (old.dead or old.shelved):
            self._note_idleness(new)

    def _note_idleness(self, record: Record) -> None:
        """Time passes the dead and the shelved by, so their deadlines wait for them."""
        self.change(record.id, idle_since=None if record.active else self.now)
        if record.active and record.idle_since is not None:
            for cls in self.rules.component_names:
                if (found := self.component(record.id, cls)) is not None:
                    later = codec.postpone(found, self.now - record.idle_since)
                    self.set_component(record.id, cls, later)

    # Components and options

    def component(self, character_id: str, cls: type[T]) -> T | None:
        found = self.records[character_id].components.get(self.rules.component_names.get(cls, ""))
        if type(found) is Saved:
            return found.read if type(found.read) is cls else codec.read_component(found, cls)
        return found

    def blank_component(self, character_id: str, cls: type[T]) -> T:
        try:
            return cls()
        except TypeError:
            raise self.lacking(character_id, cls) from None

    def lacking(self, character_id: str, cls: type) -> Refused:
        owner = self.installed.owner("component", declaration_of(cls).name)
        name = self.records[character_id].name
        return Refused(
            Text("{name} does not follow the rules of {plugin}.", name=name, plugin=owner)
        )

    def set_component(self, character_id: str, cls: type, component: object | None) -> None:
        name = self.rules.component_names.get(cls)
        if name is None:
            raise TypeError(f"{cls.__name__} is not a component of any enabled plugin")
        if component != self.component(character_id, cls):
            old = self.records[character_id]
            components = {**old.components, name: component}
            if component is None:
                del components[name]
            elif self.checks_each_write:
                codec.require_readable(component)
            self.records[character_id] = old.but(components=components)
            self.before_event.setdefault(character_id, old)

    def has_tag(self, character_id: str, tag: str) -> bool:
        for cls in self.rules.tagged:
            found: Any = self.component(character_id, cls)
            if found is not None and tag in found.tags:
                return True
        return False

    def orders(self, standing: Any) -> Any:
        skip = self.world.skip
        if skip is None or not skip.orders:
            return standing
        return attrs.evolve(standing, **read_fields(type(standing), skip.orders))

    def options(self, cls: type[T]) -> T:
        if cls not in self._options:
            owner = next(p for p in self.installed.plugins.values() if p.options is cls)
            chosen = {
                name.partition(".")[2]: value
                for name, value in self.world.options.items()
                if name.startswith(f"{owner.id}.")
            }
            self._options[cls] = build(cls, chosen)
        options: T = self._options[cls]
        return options

    def choose_options(self, values: Mapping[str, Json]) -> None:
        """Only those that differ from their default are kept."""
        chosen = dict(self.world.options)
        for name, given in values.items():
            field = self.installed.option(name)
            value = field.read(given)
            chosen[name] = field.write(value)
            if value == field.default:
                del chosen[name]
        self.adopt(attrs.evolve(self.world, options=chosen))
        for plugin in {self.installed.plugin(name.partition(".")[0]) for name in values}:
            assert plugin.options is not None
            guard.call(plugin.id, "options", self.options, plugin.options)  # May refuse the mix.

    # What rules set off

    def gather(self, hook: str, character: Character, **values: Any) -> list[tuple[str, Any]]:
        """All the items that plugins answer, each with its plugin."""
        answers = getattr(self.rules.hook, hook)(table=self.table, character=character, **values)
        return [item for answer in answers for item in answer]

    def require_fields(self, command: str, fields: Mapping[str, Json]) -> None:
        """Those of a plugin that is off are allowed, and mean nothing."""
        for name in fields:
            require_among("a field", name, self.installed.added_fields(command))

    def strike(self, character: Character, amount: int, fields: Mapping[str, Json]) -> None:
        if character.dead or amount <= 0:
            return
        blow = Effect(amount, fields)
        for adjust in self.rules.blow_adjusters:
            adjusted = adjust(table=self.table, character=character, blow=blow)
            blow = adjusted[-1] if adjusted else blow
        if blow.amount <= 0:
            character.log(Text("No harm done."))
            return
        self.rules.hook.apply_blow(table=self.table, character=character, blow=blow)
        self.follow_with("on_damage", character.id, {"amount": blow.amount, "fields": blow.fields})

    def heal(self, character: Character, amount: int, fields: Mapping[str, Json]) -> None:
        if amount > 0 and not character.dead:
            healing = Effect(amount, fields)
            self.rules.hook.apply_healing(table=self.table, character=character, healing=healing)
            self.rules.hook.on_heal(table=self.table, character=character, healing=healing)

    def follow_with(self, hook: str, character_id: str, values: Mapping[str, Json]) -> None:
        if hook in self.rules.implemented:
            self.follow_ups.append(Event("hook", hook, character_id, values))

    def halt(self, character_id: str, reason: Text) -> None:
        skip = self.world.skip
        if skip and not skip.through and not self.records[character_id].npc:
            halts = (*skip.halts, Halt(character_id, reason))
            self.change_world(skip=attrs.evolve(skip, halts=halts))
