"""The plugins on this computer. One that is broken is set aside, with the reason."""

from __future__ import annotations

import contextlib
import functools
import graphlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import attrs

from convalesce.api.declarations import Preset
from convalesce.api.errors import Refused, locate
from convalesce.api.fields import Field, Json, build, fields_of
from convalesce.api.names import with_suggestion
from convalesce.api.text import Text
from convalesce.registry import names
from convalesce.registry.hooks import check_hooks
from convalesce.registry.loading import Loaded, Name, load
from convalesce.registry.ordering import in_calling_order
from convalesce.registry.rules import Rules
from convalesce.registry.sources import Deferred, Source

T = TypeVar("T")


class Registry:
    """Every plugin found, and the reason for each that could not be used."""

    def __init__(self, core: Loaded, sources: Iterable[Source], locales: Sequence[Path]) -> None:
        self.core = core
        self.locales = [*filter(None, [core.locale]), *locales]
        """The catalogues of the program itself."""
        self.loaded: dict[str, Loaded] = {}
        """Those imported so far: all, but for our own rules that no campaign has asked for."""
        self._deferred: dict[str, Deferred] = {}
        self._broken: dict[str, Text] = {}
        self._displaced: set[str] = set()
        """Ids that have passed from a plugin that gives way to another."""
        self._rules: dict[object, Rules] = {}
        self._last_options: dict[type, tuple[Mapping[str, Json], Any]] = {}
        self._core_names = names.core_names(core)
        for plugin_id, fetch in sources:
            if isinstance(fetch, Deferred):
                self._deferred[plugin_id] = fetch
            else:
                self._load(self._deferred if plugin_id in self._deferred else ())
                self._admit(plugin_id, fetch)
        self.third_parties = {id_ for id_, plugin in self.loaded.items() if not plugin.built_in}
        if self.third_parties:
            _ = self.plugins  # They are checked against all of ours.

    @functools.cached_property
    def plugins(self) -> dict[str, Loaded]:
        """All that can be used, in calling order."""
        self._load(self._deferred)
        for plugin in list(self.loaded.values()):
            with self._setting_aside(plugin.id):
                check_hooks(plugin, self.loaded.values())
        self._put_in_order()
        return self.loaded

    @property
    def broken(self) -> dict[str, Text]:
        """The reason for each of the others."""
        _ = self.plugins
        return self._broken

    def rules(self, enabled: tuple[str, ...], storage: Mapping[str, str] | None = None) -> Rules:
        """The rules in force when a campaign enables these plugins."""
        key = enabled, tuple((storage or {}).items())
        if key not in self._rules:
            self._load(enabled)
            self._rules[key] = Rules(self.core, self.loaded, enabled, storage or {})
        return self._rules[key]

    def rules_of(self, plugin: Loaded) -> Rules:
        """That plugin alone, whatever it may clash with."""
        if plugin not in self._rules:
            self._rules[plugin] = Rules(self.core, {plugin.id: plugin}, [plugin.id], {})
        return self._rules[plugin]

    @property
    def all_rules(self) -> Rules:
        """As many as can be on together, for when there is no campaign."""
        return self.rules(tuple(self.plugins))

    def plugin(self, plugin_id: str) -> Loaded:
        if plugin_id in self.plugins:
            return self.plugins[plugin_id]
        if reason := self.broken.get(plugin_id):
            raise Refused(
                Text("The plugin {plugin} cannot be used. {why}", plugin=plugin_id, why=reason)
            )
        unknown = Text("There is no plugin {plugin}.", plugin=plugin_id)
        raise Refused(with_suggestion(unknown, plugin_id, self.plugins), field="plugin")

    def with_requirements(self, wanted: Iterable[str]) -> set[str]:
        """These plugins and all that they require, but for those that are always on."""
        found: set[str] = set()
        for plugin in map(self.plugin, wanted):
            found |= self.with_requirements(plugin.about.requires)
            if plugin.about.switchable:
                found.add(plugin.id)
        return found

    def knows_command(self, word: str) -> bool:
        return word in self.core.commands or bool(self.having(Name("command", word)))

    def having(self, name: Name) -> list[str]:
        """The plugins that would bring this name, if they were on."""
        return [plugin.id for plugin in self.plugins.values() if name in plugin.names()]

    def field_names(self, command: str) -> list[str]:
        """Those that any plugin, on or off, adds to this command."""
        extensions = (found for plugin in self.plugins.values() for found in plugin.extensions)
        return [
            name for extended, cls in extensions if extended == command for name in fields_of(cls)
        ]

    def owner_of(self, cls: type) -> str:
        """The plugin that declares this component or these options."""
        for plugin in self.loaded.values():
            if cls is plugin.options or cls in plugin.components.values():
                return plugin.id
        if self._deferred:
            self._load(self._deferred)
            return self.owner_of(cls)
        raise TypeError(f"{cls.__name__} belongs to no installed plugin")

    def options_of(self, cls: type[T], chosen: Mapping[str, Json]) -> T:
        """A plugin's options, out of all a campaign's. Rules ask often, so the last are kept."""
        last = self._last_options.get(cls)
        if last is None or last[0] != chosen:
            prefix = f"{self.owner_of(cls)}."
            own = {n.removeprefix(prefix): v for n, v in chosen.items() if n.startswith(prefix)}
            last = self._last_options[cls] = chosen, build(cls, own)
        options: T = last[1]
        return options

    @functools.cached_property
    def options(self) -> dict[str, Field]:
        return {n: f for plugin in self.plugins.values() for n, f in plugin.option_fields.items()}

    def option(self, name: str) -> Field:
        if name not in self.options:
            unknown = Text("There is no option {option}.", option=name)
            raise Refused(with_suggestion(unknown, name, self.options), field="name")
        return self.options[name]

    @functools.cached_property
    def presets_by_full_name(self) -> dict[str, Preset]:
        """Every preset, as `plugin.preset`."""
        return {
            f"{plugin.id}.{preset.name}": self._without_displaced(preset)
            if plugin.built_in
            else preset
            for plugin in self.plugins.values()
            for preset in plugin.about.presets
        }

    @functools.cached_property
    def presets(self) -> dict[str, Preset]:
        """The same by their short names, but for those whose name is more rightly another's."""
        rivals: dict[str, list[tuple[tuple[bool, bool], str]]] = {}
        for full_name, preset in self.presets_by_full_name.items():
            plugin = self.plugins[full_name.partition(".")[0]]
            rank = plugin.gives_up(preset.name), not plugin.built_in
            rivals.setdefault(preset.name, []).append((rank, full_name))
        found = {}
        for name, ranked in rivals.items():
            best = [full_name for rank, full_name in ranked if rank == min(ranked)[0]]
            for _, full_name in ranked:
                found[name if best == [full_name] else full_name] = self.presets_by_full_name[
                    full_name
                ]
        return found

    def preset_named(self, full_name: str) -> Preset | None:
        """As it was declared. It imports no other plugin."""
        plugin_id, _, name = full_name.partition(".")
        self._load([plugin_id])
        presets = self.loaded[plugin_id].about.presets if plugin_id in self.loaded else ()
        return next((preset for preset in presets if preset.name == name), None)

    def full_name_of(self, preset: Preset) -> str:
        """That of the declared preset that this one is, or is named after in full."""
        declared = self.presets_by_full_name
        return next(
            (name for name in declared if declared[name] is preset or name == preset.name), ""
        )

    @functools.cached_property
    def languages(self) -> list[str]:
        """English, and each language that some catalogue is in."""
        folders = {*self.locales, *(p.locale for p in self.loaded.values() if p.locale)}
        found = {path.parent.name for folder in folders for path in folder.glob("*/LC_MESSAGES")}
        return ["en", *sorted(found - {"en"})]

    def _without_displaced(self, preset: Preset) -> Preset:
        plugins = [id_ for id_ in preset.plugins if id_ not in self._displaced]
        options = {
            name: value
            for name, value in preset.options.items()
            if name.partition(".")[0] not in self._displaced
        }
        return attrs.evolve(preset, plugins=plugins, options=options)

    def _load(self, ids: Iterable[str]) -> None:
        for plugin_id in [id_ for id_ in ids if id_ in self._deferred]:
            self._admit(plugin_id, self._deferred.pop(plugin_id))

    def _admit(self, plugin_id: str, fetch: Callable[[], object]) -> None:
        if (holder := self.loaded.get(plugin_id)) and holder.about.gives_way is True:
            self._displace(plugin_id)
        if plugin_id in {self.core.id, *self.loaded, *self._broken}:
            self._broken[f"{plugin_id} (2)"] = Text("Another plugin has the same id.")
            return
        with self._setting_aside(plugin_id):
            plugin = load(plugin_id, fetch())
            if not (plugin.built_in or re.fullmatch(r"[a-z][a-z0-9_-]*", plugin_id)):
                raise Refused(
                    Text(
                        "An id is a lowercase letter, then more, or digits, dashes and underscores."
                    )
                )
            names.check_names(plugin, self._core_names)
            self.loaded[plugin_id] = plugin

    def _displace(self, plugin_id: str) -> None:
        """Forget a plugin that gives way, and those of ours that build on it."""
        self._displaced.add(plugin_id)
        self.loaded.pop(plugin_id, None)
        for other in list(self.loaded.values()):
            if other.built_in and plugin_id in other.about.requires:
                self._displace(other.id)

    @contextlib.contextmanager
    def _setting_aside(self, plugin_id: str) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self._set_aside(plugin_id, refusal.reason)
        except (Exception, SystemExit) as error:
            self._set_aside(plugin_id, Text("It failed to load: {cause}", cause=locate(error)))

    def _set_aside(self, plugin_id: str, reason: Text) -> None:
        self.loaded.pop(plugin_id, None)
        self._broken[plugin_id] = reason

    def _put_in_order(self) -> None:
        while True:
            try:
                order = list(in_calling_order(self.loaded.values()))
                break
            except graphlib.CycleError as error:
                circle = sorted(
                    set(error.args[1]), key=lambda id_: (self.loaded[id_].built_in, id_)
                )
                reason = Text("Its requirements form a circle among {plugins}.", plugins=circle)
                self._set_aside(circle[0], reason)
        self.loaded = {plugin.id: plugin for plugin in order}
        for plugin in list(self.loaded.values()):
            if lacking := [id_ for id_ in plugin.about.requires if id_ not in self.loaded]:
                reason = Text("It requires {plugins}, which is missing.", plugins=lacking)
                self._set_aside(plugin.id, reason)
