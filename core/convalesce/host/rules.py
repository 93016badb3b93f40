"""The plugins that one campaign has on, behind a pluggy manager."""

from __future__ import annotations

import functools
from collections.abc import Collection, Mapping
from typing import Any

import pluggy

from convalesce.api.fields import Json
from convalesce.host.loading import Loaded, hook_manager

PERIODIC_HOOKS = frozenset({"on_day_end", "on_week_end", "on_rest"})


class Rules:
    def __init__(self, installed: Mapping[str, Loaded], enabled: Collection[str]) -> None:
        self.plugins = {
            plugin.id: plugin
            for plugin in installed.values()
            if plugin.id in enabled or not plugin.about.switchable
        }
        self.missing = [plugin_id for plugin_id in enabled if plugin_id not in installed]
        plugins = self.plugins.values()
        self.component_names = {c: n for plugin in plugins for n, c in plugin.components.items()}
        self.tagged = [cls for cls in self.component_names if hasattr(cls, "tags")]

        self._options: dict[str, dict[type, Any]] = {}

        self._manager = hook_manager(plugins)
        for plugin in reversed(plugins):  # pluggy calls the last registered first
            self._manager.register(plugin.hooks, plugin.id)
        self.hook = self._manager.hook

        self._implementers = {
            name: [impl.plugin_name for impl in reversed(caller.get_hookimpls())]
            for name, caller in vars(self.hook).items()
        }
        self.implemented = {name for name, found in self._implementers.items() if found}
        scheduled = set(self._implementers["next_due"])
        self.every_time = {
            name for name in PERIODIC_HOOKS if set(self._implementers[name]) - scheduled
        }
        """Periodic hooks that some plugin implements without saying when it needs them."""

    def options_read(self, chosen: Mapping[str, Json]) -> dict[type, Any]:
        """Where drafts share the classes of options that they have read from these values."""
        return self._options.setdefault(repr(chosen), {})

    def extensions(self, command: str) -> list[tuple[str, type]]:
        """The classes that add fields to a command, each with its plugin."""
        return [
            (plugin.id, cls)
            for plugin in self.plugins.values()
            for extended, cls in plugin.extensions
            if extended == command
        ]

    def one_by_one(self, hook: str) -> list[pluggy.HookCaller]:
        """A caller for each plugin that implements the hook, in order."""
        return [self._only(hook, [plugin]) for plugin in dict.fromkeys(self._implementers[hook])]

    @functools.cached_property
    def blow_adjusters(self) -> list[pluggy.HookCaller]:
        return self.one_by_one("adjust_blow")

    @functools.cached_property
    def describe_vitals(self) -> pluggy.HookCaller:
        """`describe`, asked only of the plugins that mark blows."""
        return self._only("describe", self._implementers["apply_blow"])

    def _only(self, hook: str, ids: Collection[str]) -> pluggy.HookCaller:
        others = [plugin.hooks for plugin in self.plugins.values() if plugin.id not in ids]
        return self._manager.subset_hook_caller(hook, others)
