"""Choosing the adapter for an actor, and the mappings that a campaign keeps."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Collection, Iterator, Mapping

import attrs
from attrs import frozen

from convalesce import Fact, Refused, Text
from convalesce.api.fields import Json
from convalesce.api.names import with_suggestion
from convalesce.api.text import as_text
from convalesce.engine.describing import Description
from convalesce.sheets import Document, Reading, SheetAdapter, Unreadable
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.plugins.offers import offered, offered_by_any

_MAPPINGS = "sheet mappings"
_SYSTEM_IDS = ("_stats.systemId", "_stats.exportSource.systemId", "flags.exportSource.system")


@frozen
class Sheet:
    """An actor, with its adapter and what that read."""

    actor: Document
    adapter: SheetAdapter
    reading: Reading
    strangers: Collection[str] = ()
    """The plugins that the adapter was not written for, though they may use the same words."""

    @property
    def values(self) -> dict[str, Json]:
        """Its traits and its state."""
        return {**self.reading.traits, **self.reading.state}

    def facts(self, description: Description) -> dict[str, Json]:
        hidden = {
            item.name
            for plugin, item in description.told
            if plugin in self.strangers and isinstance(item, Fact)
        }
        facts = {name: value for name, value in description.facts.items() if name not in hidden}
        return {"dead": description.record.dead} | facts


class Blank(Refused):
    """The actor is no character, or its sheet was never filled in."""


@contextlib.contextmanager
def blaming(actor: Document, *, if_blank: type[Refused] = Refused) -> Iterator[None]:
    """Whatever goes wrong with an actor becomes a refusal that names it."""
    kind = Refused
    try:
        yield
    except Refused as refusal:
        kind, problem = if_blank, refusal.reason
    except Unreadable as error:
        if error.value is None:
            kind, problem = if_blank, Text("The field {path} is missing or empty.", path=error.path)
        else:
            value = f"{error.value!r:.60}"
            problem = Text("The field {path} cannot hold {value}.", path=error.path, value=value)
    except Exception as error:  # An adapter may be anyone's, and so may the data.
        cause = f"{type(error).__name__}: {error}"
        problem = Text("Its sheet adapter failed ({cause}).", cause=cause)
    else:
        return
    raise kind(Text("{name}: {problem}", name=actor.name, problem=problem))


def system_of(actor: Document) -> str:
    return next(filter(None, map(actor.text, _SYSTEM_IDS)), "")


def fields_of_sample(actor: Document) -> dict[str, int]:
    """Every path under `system` that holds a whole number."""
    found: dict[str, int] = {}
    paths = ["system"]
    while paths:
        path = paths.pop()
        if isinstance(value := actor.get(path), Mapping):
            paths += [f"{path}.{key}" for key in value if "." not in key]
            continue
        with contextlib.suppress(Unreadable):
            found[path] = actor.require(path)
    return dict(sorted(found.items()))


class Adapters:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._all, self._faults = offered_by_any(campaign, "sheet_adapters", SheetAdapter)

    def read(self, actor: Document, paths: Mapping[str, str] | None = None) -> Sheet:
        """Read an actor: by these paths, else by its system's mapping or adapter."""
        with blaming(actor):
            adapter = self._choose(actor) if paths is None else self._mapped(paths)
            if off := self._off(adapter):
                raise Refused(
                    Text(
                        "This sheet needs the plugin {plugin}, which is off. "
                        "To switch it on: convalesce plugins enable {plugin}",
                        plugin=off[0],
                    )
                )
        with blaming(actor, if_blank=Blank):
            return self._for_our_rules(Sheet(actor, adapter, adapter.read(actor)))

    def as_actor(self, file: Document, name: str) -> Document | None:
        """The character in a file of some other program's, if an adapter knows that one."""
        with blaming(Document({"name": name})):
            converted = (adapter.as_actor(file) for adapter in self._all)
            return next((Document(data) for data in converted if data is not None), None)

    def others_in(self, file: Document, name: str) -> list[Document]:
        """Whoever else that file holds."""
        with blaming(Document({"name": name})):
            answers = (list(adapter.others_in(file)) for adapter in self._all)
            return list(map(Document, next(filter(None, answers), [])))

    def signals(self, system: str) -> list[str]:
        return [text for each in self._all if system in each.systems for text in each.signals]

    def knows(self, system: str) -> bool:
        return bool(self.mapping(system)) or any(system in each.systems for each in self._all)

    def sample(self, system: str) -> Mapping[str, Json] | None:
        """What makes a new actor of this system into a character, if that is known."""
        if paths := self.mapping(system):
            full = self._mapped(paths).sample or {}
            return {paths[name]: value for name, value in full.items() if name in paths}
        return next((each.sample for each in self._all if system in each.systems), None)

    def slots(self) -> dict[str, Text]:
        """What a GM may map, under the campaign's present rules."""
        usable = [adapter for adapter in self._all if not self._off(adapter)]
        own = {name: as_text(label) for each in usable for name, label in each.slots.items()}
        return own | self._counters()

    def _counters(self) -> dict[str, Text]:
        """The numbers that the campaign's own data declares."""
        rules = self._campaign.rules
        return {
            name: field.label
            for name, (plugin, field) in rules.added_fields("set").items()
            if rules.plugins[plugin].about.sections and field.kind == "number"
        }

    def mapping(self, system: str) -> dict[str, Json]:
        return dict(self._campaign.notes.get(_MAPPINGS, system) or {})

    def keep_mapping(self, system: str, paths: Mapping[str, str]) -> None:
        """With no paths, forget it."""
        self._campaign.notes.put(_MAPPINGS, system, dict(paths) or None)

    def _for_our_rules(self, sheet: Sheet) -> Sheet:
        """Our adapters know our own rules: another's `sanity` or `bleeding` may be anything."""
        rules = self._campaign.rules
        if type(sheet.adapter) not in self._built_in:
            return sheet
        strangers = {id_ for id_, plugin in rules.plugins.items() if not plugin.built_in}
        ours = {n for n, (owner, _) in rules.added_fields("add").items() if owner not in strangers}
        add = {name: value for name, value in sheet.reading.add.items() if name in ours}
        return attrs.evolve(
            sheet, reading=attrs.evolve(sheet.reading, add=add), strangers=strangers
        )

    @functools.cached_property
    def _built_in(self) -> set[type[SheetAdapter]]:
        rules = self._campaign.rules
        found = offered(rules, "sheet_adapters", SheetAdapter)
        return {type(adapter) for plugin, adapter in found if rules.plugins[plugin].built_in}

    def _off(self, adapter: SheetAdapter) -> list[str]:
        return [plugin for plugin in adapter.requires if plugin not in self._campaign.rules.plugins]

    def _choose(self, actor: Document) -> SheetAdapter:
        system = system_of(actor)
        mapping = self.mapping(system)
        if system and mapping:
            slots = {name for each in self._all for name in each.slots} | self._counters().keys()
            return self._mapped({name: mapping[name] for name in mapping if name in slots})
        for adapter in sorted(self._all, key=lambda each: bool(self._off(each))):
            if system in adapter.systems if system else adapter.recognises(actor):
                return adapter
        for paths in () if system else self._campaign.notes.all(_MAPPINGS).values():
            if all(actor.get(path) is not None for path in paths.values()):
                return self._mapped(paths)
        if self._faults:  # It may have been the one.
            raise self._faults[0]
        raise Refused(
            Text(
                "No adapter reads this game system ({system}). Map its fields once, in the "
                "Foundry module or with: convalesce foundry map FILE",
                system=system[:60] or Text("the file names none"),
            )
        )

    def _mapped(self, paths: Mapping[str, str]) -> SheetAdapter:
        mappable = {next(iter(each.slots)): each for each in self._all if each.slots}
        adapter = next((each for first, each in mappable.items() if first in paths), None)
        if adapter is None:
            needed = [name for name in mappable if name in self.slots()] or list(mappable)
            raise Refused(Text("A mapping needs one of: {facts}.", facts=needed))
        known = {*adapter.slots, *self._counters()}
        if strays := sorted(paths.keys() - known):
            unknown = Text("{fact} has no place in this mapping.", fact=strays[0][:60])
            raise Refused(with_suggestion(unknown, strays[0], known))
        if len(set(paths.values())) < len(paths):
            raise Refused(Text("Two facts are mapped to one field."))
        return attrs.evolve(adapter, paths=paths)
