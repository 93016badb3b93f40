"""Commands, plugins and options as JSON, for forms, listings and the reference."""

from __future__ import annotations

import attrs

from convalesce.api.audience import AUDIENCES
from convalesce.api.declarations import declaration_of
from convalesce.api.fields import Field, Json
from convalesce.api.text import Text
from convalesce.engine.arguments import UNTIL, span_of, takes_each
from convalesce.engine.describing import omitted_names
from convalesce.engine.handles import LiveTable
from convalesce.engine.rolling import is_rolled
from convalesce.registry import guard
from convalesce.registry.installed import Registry
from convalesce.registry.loading import first_paragraph
from convalesce.registry.rules import Rules
from convalesce.state.values import World
from convalesce.views.translation import Translator
from convalesce.views.viewer import Viewer
from convalesce_bridge.campaign.labels import offered_words

Fields = list[tuple[str, Field]]
"""Each with its plugin."""


def offered_fields(table: LiveTable, command: str) -> Fields:
    """A command's fields with their plugins. A text that has an `offer` becomes a choice."""
    fields = []
    for plugin, field in table.context.frame.rules.all_fields(command):
        if (
            field.offer
            and (words := offered_words(table, plugin, command, field.offer)) is not None
        ):
            field = attrs.evolve(field, kind="choice", choices=(*words,), labels=(*words.items(),))
        fields.append((plugin, field))
    return fields


def with_until(rules: Rules, command: str, fields: Fields) -> Fields:
    """For people, who may give a command's end in place of its length."""
    span, listed = span_of(rules, command), Fields()
    for plugin, field in fields:
        if span and field.name == span.name:
            optional = attrs.evolve(field, default=None) if field.required else field
            listed += [(plugin, optional), (guard.CORE, UNTIL)]
        else:
            listed.append((plugin, field))
    return listed


def shown_fields(table: LiveTable, fields: Fields) -> Fields:
    """Without the fields and choices that the campaign's game does without. They still work."""
    omitted = omitted_names(table)
    return [
        (plugin, attrs.evolve(field, choices=tuple(c for c in field.choices if c not in omitted)))
        if omitted
        else (plugin, field)
        for plugin, field in fields
        if field.required or field.name not in omitted
        if field.shown_if is None or guard.call(plugin, "shown_if", field.shown_if, table)
    ]


def is_usable(fields: Fields) -> bool:
    """Not if something must be chosen and the campaign offers nothing."""
    return all(field.choices or not field.required for _, field in fields if field.kind == "choice")


def commands(table: LiveTable, viewer: Viewer, say: Translator) -> list[Json]:
    rules = table.context.frame.rules
    return [
        {
            "name": name,
            "plugin": owner,
            "title": say.by(owner)(declaration_of(cls).title),
            "summary": say.by(owner)(first_paragraph(cls.__doc__)),
            "players": declaration_of(cls).players,
            "query": declaration_of(cls).query,
            "on_dead": declaration_of(cls).on_dead,
            "each": takes_each(rules, name),
            "fields": [
                describe_field(plugin, field, say)
                | {"rolled": is_rolled(name, field) or field.keeps_dice, "all": field.takes_all}
                | ({"signed": True} if field.adds_to else {})
                | ({} if field.empty is None else {"empty": field.empty})
                | _shortcuts(table, plugin, name, field)
                for plugin, field in shown_fields(table, with_until(rules, name, fields))
                if viewer.gm or not field.gm_only
            ],
        }
        for name, (owner, cls) in rules.commands.items()
        if (viewer.gm or (declaration_of(cls).players and not viewer.spectator))
        and not declaration_of(cls).hidden
        and is_usable(fields := offered_fields(table, name))
    ]


def _shortcuts(table: LiveTable, plugin: str, command: str, field: Field) -> dict[str, Json]:
    words = field.shortcuts and offered_words(table, plugin, command, field.shortcuts)
    return {"shortcuts": list(words)} if words else {}


def plugins(registry: Registry, world: World, say: Translator) -> list[Json]:
    """Every rule module, with the reason for each that cannot be used."""
    left_out = registry.rules(world.plugins, world.storage, world.entries).left_out
    on = registry.present_ids(world.plugins)
    listed = [
        {
            "id": plugin.id,
            "title": say.by(plugin.id)(plugin.about.title),
            "summary": say.by(plugin.id)(plugin.about.summary),
            "requires": [
                id_ for id_ in plugin.about.requires if registry.plugins[id_].about.switchable
            ],
            "enabled": plugin.id in on,
            "problem": say(left_out[plugin.id]) if plugin.id in left_out else None,
        }
        for plugin in registry.plugins.values()
        if plugin.about.switchable or plugin.id in left_out
    ]
    absent = [plugin_id for plugin_id in on if plugin_id not in registry.plugins]
    problems = dict.fromkeys(absent, Text("It is not installed.")) | registry.broken
    return listed + [
        {
            "id": plugin_id,
            "title": plugin_id,
            "summary": "",
            "requires": [],
            "enabled": plugin_id in on,
            "problem": say(problem),
        }
        for plugin_id, problem in problems.items()
    ]


def options(registry: Registry, world: World, say: Translator) -> list[Json]:
    """Every option of every installed plugin, with its value."""
    on = registry.rules(world.plugins, world.storage, world.entries).plugins
    return [
        describe_field(plugin.id, field, say)
        | {
            "name": name,
            "enabled": plugin.id in on,
            "value": world.options.get(name, field.write(field.default)),
        }
        for plugin in registry.plugins.values()
        for name, field in plugin.option_fields.items()
    ]


def _label(field: Field, choice: str) -> Text:
    if field.choices != AUDIENCES:
        return field.label_of(choice)
    return {
        "all": Text("everyone"),
        "owner": Text("the GM and that player"),
        "gm": Text("the GM alone"),
    }[choice]


def describe_field(plugin: str, field: Field, say: Translator) -> dict[str, Json]:
    say = say.by(plugin)
    plain = not (field.required or isinstance(field.default, attrs.Factory))  # type: ignore[arg-type]
    return {
        "name": field.name,
        "plugin": plugin,
        "kind": field.kind,
        "label": say(field.label),
        "required": field.required,
        "default": field.write(field.default) if plain else None,
        "nullable": field.nullable,
        "choices": [
            {"value": value, "label": say(_label(field, value))} for value in field.choices
        ],
        "minimum": field.minimum,
        "maximum": field.maximum,
        "target": field.target,
    }
