"""Commands, plugins and options as JSON, for forms, listings and the reference."""

from __future__ import annotations

import attrs

from convalesce.api.declarations import declaration_of
from convalesce.api.fields import Field, Json, choice_label
from convalesce.api.text import Text
from convalesce.host.installed import Installed
from convalesce.host.loading import first_paragraph
from convalesce.host.state import World
from convalesce.host.translation import Translator
from convalesce.host.viewer import Viewer


def commands(installed: Installed, world: World, viewer: Viewer, say: Translator) -> list[Json]:
    """The commands that this viewer may give now."""
    on = {"core", *installed.rules(world.plugins).plugins}
    return [
        {
            "name": name,
            "plugin": owner,
            "summary": say(first_paragraph(cls.__doc__)),
            "players": declaration_of(cls).players,
            "query": declaration_of(cls).query,
            "on_dead": declaration_of(cls).on_dead,
            "fields": [
                describe_field(field, say) | {"plugin": plugin}
                for plugin, field in installed.all_fields(name)
                if plugin in on and (viewer.gm or not field.gm_only)
            ],
        }
        for name, (owner, cls) in installed.commands.items()
        if owner in on and (viewer.gm or declaration_of(cls).players)
    ]


def plugins(installed: Installed, world: World | None, say: Translator) -> list[Json]:
    """Every rule module, with the reason for each that cannot be used."""
    enabled = world.plugins if world else ()
    listed = [
        {
            "id": plugin.id,
            "title": say(plugin.about.title),
            "summary": say(plugin.about.summary),
            "requires": [
                id_ for id_ in plugin.about.requires if installed.plugins[id_].about.switchable
            ],
            "enabled": plugin.id in enabled,
            "problem": None,
        }
        for plugin in installed.plugins.values()
        if plugin.about.switchable
    ]
    absent = [plugin_id for plugin_id in enabled if plugin_id not in installed.plugins]
    problems = dict.fromkeys(absent, Text("It is not installed.")) | installed.broken
    return listed + [
        {
            "id": plugin_id,
            "title": plugin_id,
            "summary": "",
            "requires": [],
            "enabled": plugin_id in enabled,
            "problem": say(problem),
        }
        for plugin_id, problem in problems.items()
    ]


def options(installed: Installed, world: World, say: Translator) -> list[Json]:
    """Every option of every installed plugin, with its value."""
    return [
        describe_field(field, say)
        | {
            "name": name,
            "plugin": plugin.id,
            "enabled": plugin.id in installed.rules(world.plugins).plugins,
            "value": world.options.get(name, field.write(field.default)),
        }
        for plugin in installed.plugins.values()
        for name, field in plugin.option_fields.items()
    ]


def describe_field(field: Field, say: Translator) -> dict[str, Json]:
    plain = not (field.required or isinstance(field.default, attrs.Factory))  # type: ignore[arg-type]
    return {
        "name": field.name,
        "kind": field.kind,
        "label": say(field.label),
        "required": field.required,
        "default": field.write(field.default) if plain else None,
        "nullable": field.nullable,
        "choices": [{"value": value, "label": say(choice_label(value))} for value in field.choices],
        "minimum": field.minimum,
        "maximum": field.maximum,
    }
