"""From a command's name and JSON arguments to a checked command, or a refusal that says why."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import frozen

from convalesce.api import limits
from convalesce.api.declarations import Declaration, declaration_of
from convalesce.api.errors import Invalid, Refused
from convalesce.api.fields import Field, Finder, Json, fields_of, read_fields, spell_value
from convalesce.api.names import with_suggestion
from convalesce.api.table import Character
from convalesce.api.text import Text
from convalesce.engine.handles import LiveTable
from convalesce.registry import guard
from convalesce.registry.installed import Registry
from convalesce.registry.loading import Name
from convalesce.registry.names import extended_command
from convalesce.registry.rules import Rules
from convalesce.state.records import Roster


@frozen(eq=False)
class Call:
    """A command that may run. `args` name characters by id; `added` are plugins' fields.

    `characters` are all those that it names, those that it merely targets last.
    """

    name: str
    owner: str
    command: Any
    characters: list[Character]
    args: dict[str, Json]
    added: dict[str, Json]

    @property
    def declaration(self) -> Declaration:
        return declaration_of(type(self.command))

    @property
    def label(self) -> str:
        """The command, much as one would type it."""
        names = [character.name for character in self.characters]
        cls: type = type(self.command)
        required = [key for key, field in fields_of(cls).items() if field.required]
        plain = {k: spell_value(v) for k, v in self.args.items() if not isinstance(v, list | dict)}
        words = [self.name, ", ".join(names[:4]) + "…" * (len(names) > 4)]
        words += [plain[key] for key in required if key in plain]
        words += [f"{key}={value}" for key, value in plain.items() if key not in required]
        return " ".join(filter(None, words))


def read_call(
    table: LiveTable,
    name: str,
    args: Mapping[str, Json],
    find: Finder | None = None,
    *,
    discreet: bool = False,
) -> Call:
    """With `discreet`, a refusal does not say why a target cannot be one."""
    registry, frame = table.context.registry, table.context.frame
    owner, cls = find_command(registry, frame.rules, name)
    fields = fields_of(cls)
    args = _spell_out_characters(table, fields, args)
    added = {key: value for key, value in args.items() if key not in fields}
    for key, value in added.items():
        find_added_field(registry, frame.rules, name, key).read(value)
    values = read_fields(
        cls, args, find or (lambda who, _: table.handle(find_id(frame.characters, who)))
    )
    given = [
        (field, values[field.attribute]) for field in fields.values() if field.attribute in values
    ]
    characters: list[Character] = []
    for field, value in sorted(given, key=lambda pair: pair[0].target):
        if field.names_characters and value is not None:
            for character in value if isinstance(value, tuple) else [value]:
                _require_able(character, name, cls, discreet and field.target)
                characters.append(character)
    written = added | {field.name: field.write(value) for field, value in given}
    command = guard.call(owner, name, lambda: cls(**values))
    return Call(name, owner, command, characters, written, added)


def read_faces(value: Json) -> list[int]:
    """The `dice` argument that every command takes."""
    fits = isinstance(value, list) and len(value) <= limits.DICE_PER_ROLL
    if not fits or any(type(face) is not int for face in value):
        raise Invalid(Text("dice: expected a list of whole numbers, such as 12,2."), field="dice")
    return list(value)


def id_meant(characters: Roster, reference: Json) -> str:
    """The id, maybe nobody's, given by a name, an id, or `{"id": ...}`, which no name shadows."""
    match reference:
        case str(wanted):
            return characters.id_named(wanted) or wanted[: limits.NAME_LENGTH]
        case {"id": str(wanted)}:
            return wanted[: limits.NAME_LENGTH]
    raise Invalid(Text("expected a character's name"))


def find_id(characters: Roster, reference: Json) -> str:
    if (found := id_meant(characters, reference)) in characters:
        return found
    names = (record.name for record in characters.values())
    raise Refused(with_suggestion(Text("There is no {name}.", name=found), found, names))


def split_names(characters: Roster, references: Iterable[Json]) -> list[Json]:
    """Names may be joined by commas, unless the whole is someone's name."""
    names: list[Json] = []
    for item in references:
        joined = isinstance(item, str) and "," in item and not characters.id_named(item)
        names += filter(None, map(str.strip, item.split(","))) if joined else [item]
    return names


def find_command(registry: Registry, rules: Rules, name: str) -> tuple[str, type]:
    """The plugin and the class of one of the campaign's commands."""
    if name not in rules.commands:
        _refuse_if_off(registry, Name("command", name))
        unknown = Text("There is no command {name}.", name=name[: limits.NAME_LENGTH])
        raise Invalid(with_suggestion(unknown, name, rules.commands), field="name")
    return rules.commands[name]


def find_added_field(registry: Registry, rules: Rules, command: str, key: str) -> Field:
    if key not in (offered := rules.added_fields(command)):
        _refuse_if_off(registry, Name(extended_command(command), key))
        key, known = key[: limits.NAME_LENGTH], [f.name for _, f in rules.all_fields(command)]
        unknown = Text("“{command}” takes no {field}.", command=command, field=key)
        raise Invalid(with_suggestion(unknown, key, known), field=key)
    return offered[key][1]


def _refuse_if_off(registry: Registry, name: Name) -> None:
    for plugin in registry.having(name):
        raise Refused(
            Text(
                "“{name}” belongs to the plugin {plugin}, which is off. "
                "To switch it on: convalesce plugins enable {plugin}",
                name=name.word,
                plugin=plugin,
            )
        )


def _require_able(character: Character, command: str, cls: type, discreet: bool) -> None:
    if character.dead and not declaration_of(cls).on_dead:
        raise Refused(Text("{name} is dead.", name=character.name))
    if reason := character.objection(command):
        guarded = Text("{name} cannot be the target of this now.", name=character.name)
        raise Refused(guarded if discreet else reason)


def _spell_out_characters(
    table: LiveTable, fields: Mapping[str, Field], args: Mapping[str, Json]
) -> dict[str, Json]:
    """Turn `party` and joined names into a plain list."""
    spelt = dict(args)
    key = next((key for key, field in fields.items() if field.kind == "characters"), None)
    if key is None or not isinstance(given := spelt.get(key, []), list):
        return spelt
    names = split_names(table.context.frame.characters, given)
    if spelt.get("party") is True:
        party = [{"id": member.id} for member in table.characters if not member.npc]
        if not party:
            raise Refused(Text("The party is empty."))
        names += party
    if type(spelt.get("party")) is bool:
        del spelt["party"]
    return spelt | {key: names} if names else spelt
