"""The plugins that one campaign has on, behind a pluggy manager."""

from __future__ import annotations

import functools
from collections.abc import Collection, Mapping

import pluggy

from convalesce.api import hooks
from convalesce.host.loading import Loaded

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

        self._manager = pluggy.PluginManager(hooks.PROJECT)
        for specs in [hooks, *(plugin.specs for plugin in plugins)]:
            if vars(specs):
                self._manager.add_hookspecs(specs)  # type: ignore[arg-type]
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
        return [
            self._manager.subset_hook_caller(
                hook, [other.hooks for other in self.plugins.values() if other.id != plugin_id]
            )
            for plugin_id in dict.fromkeys(self._implementers[hook])
        ]

    @functools.cached_property
    def blow_adjusters(self) -> list[pluggy.HookCaller]:
        return self.one_by_one("adjust_blow")
