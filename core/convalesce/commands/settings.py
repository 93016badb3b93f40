"""A table's choice of rules."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from attrs import evolve

from convalesce.api.declarations import command
from convalesce.api.errors import FactClash, Invalid, Refused
from convalesce.api.fields import Json, arg, spell_value
from convalesce.api.table import Table
from convalesce.api.text import Text, as_text
from convalesce.api.vocabulary import Entries
from convalesce.engine.context import Context
from convalesce.engine.describing import describe
from convalesce.engine.handles import LiveTable
from convalesce.engine.probing import clash_of_facts
from convalesce.engine.rolling import in_english
from convalesce.registry import guard
from convalesce.state.records import TABLE
from convalesce.state.values import Event

_NAMES_LISTED = 12


def _review_everyone(context: Context, enabled: Iterable[str] = ()) -> None:
    data = {"enabled": sorted(enabled)}
    for character_id in context.frame.characters:
        context.follow_with(Event("review", "", character_id, data))


@command("plugins", example="plugins disable conditions", title="Rule modules")
class Plugins:
    """Switch a rule module on or off. Its data is kept while it is off."""

    action: Literal["enable", "disable"] = arg("Action")
    plugin: str = arg("Plugin")

    def run(self, table: LiveTable) -> None:
        if self.action == "enable":
            switch_on(table, [self.plugin])
        else:
            self._disable(table)

    def _disable(self, table: LiveTable) -> None:
        context, before = table.context, table.context.frame
        if self.plugin not in before.rules.missing:
            self._require_unneeded(context)
        if self.plugin in (on := context.registry.present_ids(before.world.plugins)):
            table.log(Text("Switched off: {plugins}.", plugins=[self.plugin]))
            plugins = tuple(other for other in on if other != self.plugin)
            context.replace_world(evolve(before.world, plugins=plugins))
            returning = context.frame.rules.plugins.keys() - before.rules.plugins.keys()
            _review_everyone(context, returning)

    def _require_unneeded(self, context: Context) -> None:
        if not context.registry.plugin(self.plugin).about.switchable:
            raise Refused(Text("{plugin} holds no rule, and is always on.", plugin=self.plugin))
        on = context.frame.rules.plugins.values()
        if needing := [plugin.id for plugin in on if self.plugin in plugin.about.requires]:
            raise Refused(
                Text(
                    "{plugin} is required by {others}, which must be switched off first.",
                    plugin=_term(context, self.plugin),
                    others=[_term(context, other) for other in needing],
                )
            )
        for event in context.world.waiting:
            if event.question and event.question.plugin == self.plugin and event.kind == "blow":
                raise Refused(
                    Text(
                        "A blow to {name} waits for a roll of {plugin}. Answer or undo it first.",
                        name=context.frame[event.holder].name,
                        plugin=_term(context, self.plugin),
                    )
                )


def switch_on(table: LiveTable, wanted: Iterable[str]) -> None:
    """Switch these plugins on, with those that they require."""
    context, before = table.context, table.context.frame
    needed = context.registry.with_requirements(wanted)
    on = context.registry.present_ids(before.world.plugins)
    switched = needed - set(on)
    plugins = tuple(sorted({*on, *switched}))
    storage = _storage_for(context, sorted(switched))
    context.replace_world(evolve(before.world, plugins=plugins, storage=storage))
    if switched:
        table.log(Text("Switched on: {plugins}.", plugins=sorted(switched)))
    for plugin, clash in context.frame.rules.left_out.items():
        if plugin in needed or plugin in before.rules.plugins:
            raise Refused(clash)
    if switched:
        if clashes := describe(table, TABLE).clashes:
            raise FactClash(clashes[0])
        # Our own plugins are known to go together, and trying them would slow every start.
        if not context.frame.rules.all_built_in and (found := clash_of_facts(context)):
            raise FactClash(found)
        _review_everyone(context, switched)


def _term(context: Context, plugin_id: str) -> Text:
    title = as_text(context.registry.plugin(plugin_id).about.title)
    return Text.term(Text("“{words}”", words=title), plugin_id)


def _storage_for(context: Context, switched: list[str]) -> dict[str, str]:
    """A third party's component keeps its own name, unless another plugin's data may be there."""
    installed, world = context.registry.plugins, context.world
    storage = dict(world.storage)
    for plugin in (installed[plugin_id] for plugin_id in switched):
        for name in () if plugin.built_in else plugin.components:
            taken = any(
                storage.get(f"{other.id}.{name}") == name
                or other.built_in
                or other.id in world.plugins
                for other in installed.values()
                if other is not plugin and name in other.components
            )
            storage.setdefault(f"{plugin.id}.{name}", f"{plugin.id}.{name}" if taken else name)
    return storage


def choose_options(context: Context, values: Mapping[str, Json]) -> None:
    """Only those that differ from their default are kept."""
    chosen = dict(context.world.options)
    for name, given in values.items():
        field = context.registry.option(name)
        value = field.read(in_english(context, field, given), units=LiveTable(context).units)
        chosen[name] = field.write(value)
        if value == field.default:
            del chosen[name]
    context.change_world(options=chosen)
    for plugin in {context.registry.plugin(name.partition(".")[0]) for name in values}:
        assert plugin.options is not None
        guard.call(plugin.id, "options", context.options, plugin.options)  # May refuse the mix.


def _require_sections(changes: Json) -> None:
    if not (isinstance(changes, dict) and all(isinstance(each, dict) for each in changes.values())):
        raise Invalid(Text("Each section must be a table of entries."), field="changes")


def _without_nulls(table: dict[str, Json]) -> dict[str, Json]:
    """A preset's file has no null, so one stands for a key that is left out."""
    return {key: value for key, value in table.items() if value is not None}


def put_entries(context: Context, changes: Entries) -> list[Text]:
    """Add or replace entries, or with None remove them. Return their plugins' words on them."""
    _require_sections(changes)
    entries = json.loads(context.world.entries or "{}")
    for section, named in changes.items():
        entries[section] = entries.get(section, {}) | dict(named)
    entries = json.loads(json.dumps(entries, default=str), object_hook=_without_nulls)
    kept = {section: named for section, named in entries.items() if named}
    spelt, before = json.dumps(kept) if kept else "", context.world.entries
    context.replace_world(evolve(context.world, entries=spelt))
    changed = {
        section: {name: entry for name, entry in kept.get(section, {}).items() if name in named}
        for section, named in changes.items()
    }
    answers = context.frame.rules.hook.check_entries(table=LiveTable(context), changed=changed)
    if spelt != before:
        _review_everyone(context)
    return [told for answer in answers for told in answer]


@command("entries", hidden=True, title="House rules")
class PutEntries:
    """Add, replace or remove the campaign's entries, such as its house rules."""

    changes: Any = arg("Changes")

    def run(self, table: LiveTable) -> dict[str, Json]:
        _require_sections(self.changes)
        switch_on(table, [table.context.registry.keeper_of(section) for section in self.changes])
        before = table.context.world.entries
        told = put_entries(table.context, self.changes)
        if table.context.world.entries != before:
            names = [name for named in self.changes.values() for name in named]
            if len(names) > _NAMES_LISTED:
                names[_NAMES_LISTED:] = ["…"]
            table.log(Text("The house rules change: {names}.", names=names), audience="gm")
        return {"told": told}


@command("option", example="option major_wounds.heals_at half")
class Option:
    """Change an option, from now on."""

    name: str = arg("Option")
    value: Any = arg("Value")

    def run(self, table: LiveTable) -> None:
        context, before = table.context, table.context.world.options
        choose_options(context, {self.name: self.value})
        if context.world.options != before:
            field, chosen = context.registry.option(self.name), context.world.options
            spelt = spell_value(chosen.get(self.name, field.write(field.default)))
            table.log(Text("{option} is now {value}.", option=self.name, value=spelt))
            _review_everyone(context)


def _languages(table: Table) -> list[str]:
    assert isinstance(table, LiveTable)
    return table.context.registry.languages


@command("language", example="language fr", title="Campaign language")
class SetLanguage:
    """Choose the campaign's language."""

    language: str = arg("Language", offer=_languages)

    def run(self, table: LiveTable) -> None:
        require_language(self.language.lower(), _languages(table))
        table.context.change_world(language=self.language.lower())


def require_language(language: str, known: list[str]) -> None:
    if language not in known:
        problem = Text("expected one of {choices}", choices=known)
        reason = Text(
            "{field}: {problem}; got {value}.",
            field="language",
            problem=problem,
            value=f"{language!r:.60}",
        )
        raise Invalid(reason, field="language")
