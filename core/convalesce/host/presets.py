"""A table's plugins and options as a TOML file that it can share."""

from __future__ import annotations

import json
from pathlib import Path

from convalesce.api.declarations import Preset
from convalesce.api.errors import Refused
from convalesce.api.names import with_suggestion
from convalesce.api.text import Text
from convalesce.host import documents
from convalesce.host.installed import Installed
from convalesce.host.state import World


def find_preset(installed: Installed, name: str) -> Preset:
    """A preset that a plugin declares, or one in a file."""
    if name in installed.presets:
        return installed.presets[name]
    if name == "none":
        return Preset(name, "", ())
    if name.lower().endswith(".toml"):
        return _read(Path(name))
    unknown = Text(
        "There is no preset {name}. Give a TOML file, or one of: {presets}.",
        name=name,
        presets=list(installed.presets),
    )
    raise Refused(with_suggestion(unknown, name, installed.presets))


def _read(path: Path) -> Preset:
    import tomllib

    try:
        document = tomllib.loads(documents.read_text(path))
    except (ValueError, RecursionError) as error:
        reason = Text("{file} is not valid TOML: {cause}.", file=str(path), cause=str(error))
        raise Refused(reason) from error
    plugins, tables = document.pop("plugins", None), document.pop("options", {})
    listed = isinstance(plugins, list) and all(isinstance(plugin, str) for plugin in plugins)
    if document or not listed or not isinstance(tables, dict):
        raise Refused(
            Text("{file} must hold a list “plugins” and a table “options”.", file=str(path))
        )
    options: dict[str, object] = {}
    for name, table in tables.items():
        nested = isinstance(table, dict)
        options |= {f"{name}.{key}": v for key, v in table.items()} if nested else {name: table}
    for name, value in options.items():
        options[name] = None if value == {} else value  # TOML has no null.
    return Preset(path.stem, "", plugins, options)


def as_toml(world: World) -> str:
    # JSON's strings, numbers, booleans and lists of them are valid TOML.
    lines = [f"plugins = {json.dumps(world.plugins)}", "", "[options]"]
    for name, value in sorted(world.options.items()):
        lines.append(f"{name} = {'{}' if value is None else json.dumps(value, ensure_ascii=False)}")
    return "\n".join(lines) + "\n"
