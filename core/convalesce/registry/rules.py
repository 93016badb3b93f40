"""The plugins that one campaign has on, and what their names mean there."""

from __future__ import annotations

import functools
from collections.abc import Collection, Mapping

import pluggy

from convalesce.api.declarations import declaration_of
from convalesce.api.fields import Field, fields_of
from convalesce.registry import names
from convalesce.registry.hooks import CORE_SPECS, hook_manager
from convalesce.registry.loading import Loaded
from convalesce.registry.ordering import in_calling_order


class Rules:
    """It holds no state, so campaigns with the same plugins share one."""

    def __init__(
        self,
        core: Loaded,
        installed: Mapping[str, Loaded],
        enabled: Collection[str],
        storage: Mapping[str, str],
        entries: str = "",
    ) -> None:
        self.enabled, self.storage, self.entries = tuple(enabled), storage, entries
        on = (p for p in installed.values() if p.id in enabled or not p.about.switchable)
        wanted = list(in_calling_order(on))
        self.left_out = names.left_out_of(wanted)
        self.plugins = {plugin.id: plugin for plugin in wanted if plugin.id not in self.left_out}
        self.missing = [plugin_id for plugin_id in enabled if plugin_id not in self.plugins]
        """Those that are on, yet cannot be used."""
        self.commands: dict[str, tuple[str, type]] = {
            word: (plugin.id, cls)
            for plugin in (core, *self.plugins.values())
            for word, cls in plugin.commands.items()
        }
        self.component_keys = {
            cls: storage.get(f"{plugin.id}.{name}", name)
            for plugin in self.plugins.values()
            for name, cls in plugin.components.items()
        }
        self.needed_keys = {
            cls: self.component_keys.get(needed, "")
            for cls in self.component_keys
            if (needed := declaration_of(cls).needs)
        }
        self.all_built_in = all(plugin.built_in for plugin in self.plugins.values())
        self.tagged = [cls for cls in self.component_keys if hasattr(cls, "tags")]

    def command_meant(self, word: str) -> str:
        """A program may write `death_save` for `death-save`, as it does for a field."""
        dashed = word.replace("_", "-")
        return dashed if word not in self.commands and dashed in self.commands else word

    def is_open_to_players(self, command: str) -> bool:
        return command in self.commands and declaration_of(self.commands[command][1]).players

    def is_query(self, command: str) -> bool:
        return command in self.commands and declaration_of(self.commands[command][1]).query

    # Fields

    def extensions(self, command: str) -> list[tuple[str, type]]:
        """The classes that add fields to a command, each with its plugin."""
        return [
            (plugin.id, cls)
            for plugin in self.plugins.values()
            for extended, cls in plugin.extensions
            if extended == command
        ]

    def added_fields(self, command: str) -> Mapping[str, tuple[str, Field]]:
        """The fields that plugins add to a command, each with its plugin."""
        return self._added_fields.get(names.extended_command(command), {})

    def all_fields(self, command: str) -> list[tuple[str, Field]]:
        """A command's own fields, then those that plugins add, each with its plugin."""
        owner, cls = self.commands[command]
        own = [(owner, field) for field in fields_of(cls).values()]
        return [*own, *self.added_fields(command).values()]

    @functools.cached_property
    def _added_fields(self) -> dict[str, dict[str, tuple[str, Field]]]:
        added: dict[str, dict[str, tuple[str, Field]]] = {}
        for plugin in self.plugins.values():
            for command, cls in plugin.extensions:
                for word, field in fields_of(cls).items():
                    added.setdefault(command, {}).setdefault(word, (plugin.id, field))
        return added

    # Hooks

    @functools.cached_property
    def hook(self) -> pluggy.HookRelay:
        """Every hook, as plugins call them."""
        return self._manager.hook

    @functools.cached_property
    def implementers(self) -> dict[str, list[str]]:
        """For each hook, the plugins that implement it, in order."""
        found: dict[str, list[str]] = {name: [] for name in CORE_SPECS}
        for name, caller in vars(self.hook).items():
            impls = reversed(caller.get_hookimpls())
            found[name] = list(dict.fromkeys(impl.plugin_name for impl in impls))
        return found

    @functools.cached_property
    def never_skipped(self) -> set[str]:
        """The hooks of the plugins that have not asked to be called only when due."""
        return {
            name
            for name, plugins in self.implementers.items()
            if not all(self.plugins[plugin].about.only_when_due for plugin in plugins)
        }

    def caller(self, hook: str, plugin: str) -> pluggy.HookCaller:
        """A hook, for one plugin alone."""
        if (hook, plugin) not in self._callers:
            others = [p for name, p in self._manager.list_name_plugin() if name != plugin]
            self._callers[hook, plugin] = self._manager.subset_hook_caller(hook, others)
        return self._callers[hook, plugin]

    @functools.cached_property
    def _callers(self) -> dict[tuple[str, str], pluggy.HookCaller]:
        return {}

    @functools.cached_property
    def _manager(self) -> pluggy.PluginManager:
        specs = {w: spec for plugin in self.plugins.values() for w, spec in plugin.specs.items()}
        return hook_manager({**CORE_SPECS, **specs}, self.plugins.values())
