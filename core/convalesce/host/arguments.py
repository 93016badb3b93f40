"""From a command's name and JSON arguments to a checked command, or a refusal that says why."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping
from typing import Any

from attrs import define

from convalesce.api import limits
from convalesce.api.declarations import Declaration, declaration_of
from convalesce.api.errors import Forbidden, Invalid, Refused
from convalesce.api.fields import Json, fields_of, read_fields
from convalesce.api.names import with_suggestion
from convalesce.api.table import Character
from convalesce.api.text import Text
from convalesce.host import guard
from convalesce.host.draft import Draft
from convalesce.host.viewer import Viewer


@define(eq=False, repr=False)
class Call:
    """A command that may run. `args` name characters by id; `added` are plugins' fields."""

    owner: str
    declaration: Declaration
    command: Any
    characters: list[Character]
    args: dict[str, Json]
    added: dict[str, Json]


def prepare(draft: Draft, name: str, args: Mapping[str, Json], viewer: Viewer) -> Call:
    owner, cls = _command(draft, name)
    declaration, fields = declaration_of(cls), fields_of(cls)
    if not viewer.gm:
        _check_open_to_players(name, cls, args)
    args = _spell_out_characters(draft, cls, args)
    added = {key: value for key, value in args.items() if key not in fields}
    _check_added(draft, name, cls, added)
    values = read_fields(cls, args, functools.partial(find, draft, viewer))
    characters: list[Character] = []
    written = dict(added)
    for field in fields.values():
        if field.attribute in values:
            value = values[field.attribute]
            written[field.name] = field.write(value)
            if field.kind.startswith("character") and value is not None:
                characters += value if isinstance(value, tuple) else [value]
    for character in characters:
        if character.dead and not declaration.on_dead:
            raise Refused(Text("{name} is dead.", name=character.name))
        character.require(name)
    command = guard.call(owner, name, lambda: cls(**values))
    return Call(owner, declaration, command, characters, written, added)


def read_faces(value: Json) -> list[int]:
    """The `dice` argument that every command takes."""
    fits = isinstance(value, list) and len(value) <= limits.DICE_PER_ROLL
    if not fits or any(type(face) is not int for face in value):
        raise Invalid(Text("dice: expected a list of whole numbers, such as 12,2."), field="dice")
    return list(value)


def find(draft: Draft, viewer: Viewer, reference: Json) -> Character:
    """The character given by a name, an id, or `{"id": ...}`, which no name can shadow."""
    match reference:
        case str(wanted):
            found = draft.id_named(wanted) or wanted
        case {"id": str(wanted)}:
            found = wanted
        case _:
            raise Invalid(Text("expected a character's name"))
    exists = draft.exists(found)
    if exists and viewer.owns(draft.records[found]):
        return draft.character(found)
    wanted = wanted[: limits.NAME_LENGTH]
    if not viewer.gm:  # One answer for all cases, so that it betrays no NPC.
        raise Forbidden(Text("{name} is not one of your characters.", name=wanted))
    names = (draft.records[character_id].name for character_id in draft.ids())
    raise Refused(with_suggestion(Text("There is no {name}.", name=wanted), wanted, names))


def _command(draft: Draft, name: str) -> tuple[str, type]:
    commands = draft.installed.commands
    if name not in commands:
        unknown = Text("There is no command {name}.", name=name[: limits.NAME_LENGTH])
        raise Invalid(with_suggestion(unknown, name, commands), field="name")
    require_enabled(draft, commands[name][0], name)
    return commands[name]


def require_enabled(draft: Draft, plugin: str, wanted: str) -> None:
    if plugin != "core" and plugin not in draft.rules.plugins:
        raise Refused(
            Text(
                "“{name}” belongs to the plugin {plugin}, which is off. "
                "To switch it on: convalesce plugins enable {plugin}",
                name=wanted,
                plugin=plugin,
            )
        )


def _check_open_to_players(name: str, cls: type, args: Mapping[str, Json]) -> None:
    if not declaration_of(cls).players:
        raise Forbidden(Text("Only the GM may use “{name}”.", name=name))
    for key, field in fields_of(cls).items():
        if field.gm_only and args.get(key, field.default) != field.default:
            raise Forbidden(Text("Only the GM may use “{name}”.", name=key), field=key)


def split_names(draft: Draft, references: Iterable[Json]) -> list[Json]:
    """Names may be joined by commas, unless the whole is someone's name."""
    names: list[Json] = []
    for item in references:
        joined = isinstance(item, str) and "," in item and not draft.id_named(item)
        names += filter(None, map(str.strip, item.split(","))) if joined else [item]
    return names


def _spell_out_characters(draft: Draft, cls: type, args: Mapping[str, Json]) -> dict[str, Json]:
    """Turn `party` and joined names into a plain list."""
    spelt = dict(args)
    key = next((key for key, field in fields_of(cls).items() if field.kind == "characters"), None)
    if key is None or not isinstance(given := spelt.get(key, []), list):
        return spelt
    names = split_names(draft, given)
    if spelt.get("party") is True:
        party = [{"id": member.id} for member in draft.active_characters() if not member.npc]
        if not party:
            raise Refused(Text("The party is empty."))
        names += party
    if type(spelt.get("party")) is bool:
        del spelt["party"]
    return spelt | {key: names} if names else spelt


def _check_added(draft: Draft, name: str, cls: type, added: Mapping[str, Json]) -> None:
    offered = draft.installed.added_fields(name)
    for key, value in added.items():
        if key not in offered:
            key = key[: limits.NAME_LENGTH]
            unknown = Text("“{command}” takes no {field}.", command=name, field=key)
            raise Invalid(with_suggestion(unknown, key, [*fields_of(cls), *offered]), field=key)
        plugin, field = offered[key]
        require_enabled(draft, plugin, key)
        field.read(value)
