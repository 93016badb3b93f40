"""A table's choice of rules."""

from collections.abc import Mapping
from typing import Any, Literal

import attrs

from convalesce.api.declarations import command
from convalesce.api.errors import Refused
from convalesce.api.fields import Json, arg, spell_value
from convalesce.api.text import Text
from convalesce.host.draft import Draft
from convalesce.host.state import Event, Language


def _review_everyone(draft: Draft) -> None:
    draft.follow_ups += [Event("review", "", character_id) for character_id in draft.ids()]


@command("plugins", example="plugins disable conditions")
class Plugins:
    """Switch a rule module on or off. Its data is kept while it is off."""

    action: Literal["enable", "disable"] = arg("Action")
    plugin: str = arg("Plugin")

    def run(self, draft: Draft, added: Mapping[str, Json]) -> None:
        enabled = set(draft.world.plugins)
        if self.action == "enable":
            switched = draft.installed.with_requirements([self.plugin]) - enabled
            told = Text("Switched on: {plugins}.", plugins=sorted(switched))
        else:
            self._check_unneeded(draft)
            switched = enabled & {self.plugin}
            told = Text("Switched off: {plugins}.", plugins=sorted(switched))
        if switched:
            draft.table.log(told)
            draft.adopt(attrs.evolve(draft.world, plugins=tuple(sorted(enabled ^ switched))))
            _review_everyone(draft)

    def _check_unneeded(self, draft: Draft) -> None:
        if self.plugin in draft.rules.missing:
            return
        if not draft.installed.plugin(self.plugin).about.switchable:
            raise Refused(Text("{plugin} holds no rule, and is always on.", plugin=self.plugin))
        on = draft.rules.plugins.values()
        if needing := [plugin.id for plugin in on if self.plugin in plugin.about.requires]:
            raise Refused(
                Text(
                    "{plugin} is required by {others}, which must be switched off first.",
                    plugin=self.plugin,
                    others=needing,
                )
            )


@command("option", example="option major_wounds.heals_at half")
class Option:
    """Change an option, from now on."""

    name: str = arg("Option")
    value: Any = arg("Value")

    def run(self, draft: Draft, added: Mapping[str, Json]) -> None:
        before = draft.world.options
        draft.choose_options({self.name: self.value})
        if draft.world.options != before:
            spelt = spell_value(self.value)
            draft.table.log(Text("{option} is now {value}.", option=self.name, value=spelt))
            _review_everyone(draft)


@command("language", example="language fr")
class SetLanguage:
    """Choose the campaign's language."""

    language: Language = arg("Language")

    def run(self, draft: Draft, added: Mapping[str, Json]) -> None:
        draft.change_world(language=self.language)
