"""The plugins on this computer, with the core's own commands and everyone's catalogues."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from pathlib import Path

from convalesce import commands
from convalesce.engine import turns
from convalesce.registry.guard import CORE
from convalesce.registry.installed import Registry
from convalesce.registry.loading import load
from convalesce.registry.rules import Rules
from convalesce.registry.sources import Source
from convalesce.state.values import World
from convalesce.views.translation import Translator


class Installed(Registry):
    def __init__(self, sources: Iterable[Source], locales: Sequence[Path] = ()) -> None:
        clock: Source = turns.PLUGIN, lambda: turns
        super().__init__(load(CORE, commands), [clock, *sources], locales)
        self._translator = functools.lru_cache(256)(self._make_translator)

    def translator(self, language: str, world: World | None = None) -> Translator:
        """For a campaign, it uses its preset's labels, and no words of a plugin that is off."""
        if world is None:
            return self._translator(language, None, "")
        return self._translator(language, self.rules(world.plugins, world.storage), world.preset)

    def _make_translator(self, language: str, rules: Rules | None, preset_name: str) -> Translator:
        preset = self.presets_by_full_name.get(preset_name)
        on = {*(rules or self).plugins, preset_name.partition(".")[0]}
        own = {plugin.id: plugin.locale for plugin in self.plugins.values() if plugin.locale}
        ours = [folder for id_, folder in own.items() if self.plugins[id_].built_in]
        return Translator(
            language if language in self.languages else "en",
            [*self.locales, *ours, *(folder for id_, folder in own.items() if id_ in on)],
            own,
            preset.labels if preset else None,
        )
