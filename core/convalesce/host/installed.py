"""The plugins on this computer. One that is broken is set aside, with the reason."""

from __future__ import annotations

import functools
import importlib.util
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, TypeAlias

import pluggy

from convalesce.api import hooks
from convalesce.api.declarations import Preset
from convalesce.api.errors import Refused, locate
from convalesce.api.fields import Field, fields_of
from convalesce.api.names import with_suggestion
from convalesce.api.text import Text
from convalesce.host.commands import CORE_COMMANDS, RESERVED_COMMANDS, RESERVED_FIELDS
from convalesce.host.loading import Loaded, hook_manager, hook_name, load
from convalesce.host.rules import Rules
from convalesce.host.translation import Translator

Source: TypeAlias = tuple[str, Callable[[], object]]
"""A plugin's id, and how to import it."""


def entry_point_sources() -> list[Source]:
    """Those of this distribution come first, so that a newcomer loses any clash with them."""
    points = entry_points(group=hooks.PROJECT)
    ours = (f"{hooks.PROJECT}_rules.", f"{hooks.PROJECT}_bridge.")
    ordered = sorted(points, key=lambda point: (not point.value.startswith(ours), point.name))
    return [(point.name, point.load) for point in ordered]


def folder_sources(folder: Path) -> list[Source]:
    """Each Python file in the folder, named after itself."""
    files = sorted(folder.glob("[!_.]*.py"))
    return [(file.stem, functools.partial(_import_file, file)) for file in files]


def _import_file(file: Path) -> object:
    spec = importlib.util.spec_from_file_location(f"convalesce_house_rule_{file.stem}", file)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


class Installed:
    """Every plugin found, in calling order, and the reason for each that could not be used."""

    def __init__(self, sources: Iterable[Source], locales: Sequence[Path] = ()) -> None:
        self.plugins: dict[str, Loaded] = {}
        self.broken: dict[str, Text] = {}
        self._locales = list(locales)
        self._owners = dict.fromkeys(_core_claims(), "core")
        self._rules: dict[tuple[str, ...], Rules] = {}
        self._translators: dict[str, Translator] = {}
        for plugin_id, fetch in sources:
            self._admit(plugin_id, fetch)
        self._check_hooks()
        self._put_in_order()

    def rules(self, enabled: tuple[str, ...]) -> Rules:
        """The rules in force when a campaign enables these plugins. They hold no state."""
        if enabled not in self._rules:
            self._rules[enabled] = Rules(self.plugins, enabled)
        return self._rules[enabled]

    def translator(self, language: str) -> Translator:
        if language not in self._translators:
            self._translators[language] = Translator(language, self._locales)
        return self._translators[language]

    def plugin(self, plugin_id: str) -> Loaded:
        if plugin_id in self.plugins:
            return self.plugins[plugin_id]
        if reason := self.broken.get(plugin_id):
            raise Refused(
                Text("The plugin {plugin} cannot be used. {why}", plugin=plugin_id, why=reason)
            )
        unknown = Text("There is no plugin {plugin}.", plugin=plugin_id)
        raise Refused(with_suggestion(unknown, plugin_id, self.plugins), field="plugin")

    def owner(self, kind: str, name: str) -> str:
        """The id of the plugin that has claimed this name."""
        return self._owners[kind, name]

    def with_requirements(self, wanted: Iterable[str]) -> set[str]:
        """These plugins and all that they require, but for those that are always on."""
        found: set[str] = set()
        for plugin in map(self.plugin, wanted):
            found |= self.with_requirements(plugin.about.requires)
            if plugin.about.switchable:
                found.add(plugin.id)
        return found

    @functools.cached_property
    def presets(self) -> dict[str, Preset]:
        return {p.name: p for plugin in self.plugins.values() for p in plugin.about.presets}

    @functools.cached_property
    def commands(self) -> dict[str, tuple[str, type]]:
        """Every command, enabled or not, with its owner."""
        found = {name: ("core", cls) for name, cls in CORE_COMMANDS.items()}
        for plugin in self.plugins.values():
            found |= {name: (plugin.id, cls) for name, cls in plugin.commands.items()}
        return found

    @functools.cached_property
    def options(self) -> dict[str, Field]:
        return {n: f for plugin in self.plugins.values() for n, f in plugin.option_fields.items()}

    def option(self, name: str) -> Field:
        if name not in self.options:
            unknown = Text("There is no option {option}.", option=name)
            raise Refused(with_suggestion(unknown, name, self.options), field="name")
        return self.options[name]

    def all_fields(self, command: str) -> list[tuple[str, Field]]:
        """A command's own fields, then those that plugins add, each with its owner."""
        owner, cls = self.commands[command]
        own = [(owner, field) for field in fields_of(cls).values()]
        return [*own, *self.added_fields(command).values()]

    def added_fields(self, command: str) -> Mapping[str, tuple[str, Field]]:
        """The fields that plugins, enabled or not, add to a command, each with its owner."""
        return self._added_fields.get("care" if command == "downtime" else command, {})

    @functools.cached_property
    def _added_fields(self) -> dict[str, dict[str, tuple[str, Field]]]:
        added: dict[str, dict[str, tuple[str, Field]]] = {}
        for plugin in self.plugins.values():
            for command, cls in plugin.extensions:
                fields = {name: (plugin.id, field) for name, field in fields_of(cls).items()}
                added.setdefault(command, {}).update(fields)
        return added

    def collect(self, hook: str) -> list[Any]:
        """Everything that any plugin, enabled or not, returns from a hook with no argument."""
        answers = getattr(self.rules(tuple(self.plugins)).hook, hook)()
        return [item for answer in answers for item in answer]

    def _admit(self, plugin_id: str, fetch: Callable[[], object]) -> None:
        if plugin_id in {"core", *self.plugins, *self.broken}:
            self.broken[f"{plugin_id} (2)"] = Text("Another plugin has the same id.")
            return
        try:
            if not re.fullmatch(r"[a-z][a-z0-9_-]*", plugin_id):
                raise Refused(
                    Text(
                        "An id is a lowercase letter, then more, or digits, dashes and underscores."
                    )
                )
            plugin = load(plugin_id, fetch())
            self._claim(plugin)
        except Refused as refusal:
            self.broken[plugin_id] = refusal.reason
        except (Exception, SystemExit) as error:
            self.broken[plugin_id] = Text("It failed to load: {cause}", cause=locate(error))
        else:
            self.plugins[plugin_id] = plugin
            if plugin.locale:
                self._locales.append(plugin.locale)

    def _claim(self, plugin: Loaded) -> None:
        claims = list(plugin.claims())
        for kind, name in claims:
            if owner := self._owners.get((kind, name)):
                reason = Text(
                    "The name {name} ({kind}) is taken by {owner}.",
                    name=name,
                    kind=kind,
                    owner=owner,
                )
                raise Refused(reason)
        for cls in plugin.commands.values():
            if taken := sorted(RESERVED_FIELDS.intersection(fields_of(cls))):
                raise Refused(
                    Text("Every command has a field named {name} already.", name=taken[0])
                )
        self._owners |= dict.fromkeys(claims, plugin.id)

    def _check_hooks(self) -> None:
        """Set aside plugins whose hooks fit no specification: pluggy would never call them."""
        manager = hook_manager(self.plugins.values())
        known = list(vars(manager.hook))
        for plugin in list(self.plugins.values()):
            try:
                manager.register(plugin.hooks, plugin.id)
            except pluggy.PluginValidationError as error:
                self._set_aside(plugin.id, Text("{cause}", cause=" ".join(str(error).split())))
                continue
            for function in vars(plugin.hooks).values():
                optional = getattr(function, f"{hooks.PROJECT}_impl")["optionalhook"]
                if (name := hook_name(function)) not in known and not optional:
                    unknown = Text("There is no hook named {hook}.", hook=name)
                    self._set_aside(plugin.id, with_suggestion(unknown, name, known))

    def _put_in_order(self) -> None:
        ordered: dict[str, Loaded] = {}
        while left := sorted(self.plugins.keys() - ordered.keys()):
            for plugin in (self.plugins[plugin_id] for plugin_id in left):
                if lacking := [id_ for id_ in plugin.about.requires if id_ not in self.plugins]:
                    reason = Text("It requires {plugins}, which is missing.", plugins=lacking)
                    self._set_aside(plugin.id, reason)
                    break
                if not any(self._follows(plugin, other) for other in left):
                    ordered[plugin.id] = plugin
                    break
            else:
                reason = Text("Its requirements form a circle among {plugins}.", plugins=left)
                self._set_aside(left[0], reason)
        self.plugins = ordered

    def _follows(self, plugin: Loaded, other: str) -> bool:
        about = plugin.about
        return (
            other in (*about.requires, *about.after)
            or plugin.id in self.plugins[other].about.before
        )

    def _set_aside(self, plugin_id: str, reason: Text) -> None:
        self.plugins.pop(plugin_id, None)
        self.broken[plugin_id] = reason


def _core_claims() -> Iterator[tuple[str, str]]:
    yield from (("command", name) for name in (*CORE_COMMANDS, *RESERVED_COMMANDS))
    yield from (("hook", name) for name in vars(hooks))
    for command, cls in CORE_COMMANDS.items():
        extended = "care" if command == "downtime" else command
        yield from ((extended, name) for name in (*fields_of(cls), *RESERVED_FIELDS))
