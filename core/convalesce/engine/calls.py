"""From a command's name and JSON arguments to a checked command, or a refusal that says why."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from attrs import evolve, frozen

from convalesce.api import limits
from convalesce.api.declarations import Declaration, declaration_of
from convalesce.api.errors import Invalid, Refused
from convalesce.api.fields import ADDED, Field, Finder, Json, fields_of, takes_added
from convalesce.api.names import with_suggestion, words_in_name
from convalesce.api.table import Character
from convalesce.api.text import Text, as_text
from convalesce.engine import volleys
from convalesce.engine.arguments import EACH, spelt_out, takes_each
from convalesce.engine.gauges import Gauge
from convalesce.engine.handles import LiveTable
from convalesce.engine.rolling import ToRoll, Unrolled, in_english, understood
from convalesce.registry import guard
from convalesce.registry.installed import Registry
from convalesce.registry.loading import Name
from convalesce.registry.names import extended_command
from convalesce.registry.rules import Rules
from convalesce.state.records import Record, Roster
from convalesce.state.values import Event

_NAMES_LISTED = 6
_COMMAS_IN_A_NAME = 8


@frozen(eq=False)
class Call:
    """A command that may run. `args` name characters by id.

    `characters` are all those that it names, those that it merely targets last.
    """

    name: str
    owner: str
    cls: type
    command: Any
    characters: list[Character]
    args: dict[str, Json]

    @property
    def declaration(self) -> Declaration:
        return declaration_of(self.cls)

    @property
    def is_query(self) -> bool:
        """A command that only sometimes is one says so with a property of this name."""
        return self.declaration.query or getattr(self.command, "is_query", False)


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
    args = _spell_out_characters(table, fields, spelt_out(table, name, args))
    if name == volleys.COMMAND and len(amounts := volleys.amounts_in(args, fields)) > 1:
        return _read_volley(table, args, amounts, find)
    each = takes_each(frame.rules, name) and EACH.read(args.pop(EACH.name, False))
    added = {
        key: _read_added(table, name, key, value)
        for key, value in args.items()
        if key not in fields
    }
    find = find or (lambda who, _: table.handle(find_id(frame.characters, who)))
    given = _read_own(table, name, fields, args, find)
    characters: list[Character] = []
    for field, value in sorted(given, key=lambda pair: pair[0].target):
        if field.names_characters and value is not None:
            for character in value if isinstance(value, tuple) else [value]:
                _require_able(character, name, cls, discreet and field.target)
                characters.append(character)
    values = {field.attribute: value for field, value in given}
    read = added | {field.name: field.write(value) for field, value in given}
    to_roll = {key: value for key, value in read.items() if isinstance(value, ToRoll)}
    if each and not any(value.amount.dice for value in to_roll.values()):
        raise Invalid(Text("There are no dice to roll for each."), field=EACH.name)
    as_typed = {key: args[key] for key, value in read.items() if isinstance(value, ToRoll | Gauge)}
    written = read | as_typed | ({EACH.name: True} if each else {})
    if takes_added(cls):
        values[ADDED] = added
    if to_roll:
        command = Unrolled(name, cls, values, characters, each)
    else:
        command = guard.call(owner, name, lambda: cls(**values))
    return Call(name, owner, cls, command, characters, written)


def _read_volley(
    table: LiveTable, args: Mapping[str, Json], amounts: list[Json], find: Finder | None
) -> Call:
    """Every blow is read first, so that a faulty one refuses them all."""
    shared = {key: value for key, value in args.items() if key not in ("hits", EACH.name)}
    first, *_ = (read_call(table, volleys.COMMAND, shared | {"amount": n}, find) for n in amounts)
    written = first.args | {key: args[key] for key in ("amount", "hits") if key in args}
    return evolve(
        first, command=volleys.Volley(first.characters, amounts, first.args), args=written
    )


def read_again(table: LiveTable, event: Event) -> Call:
    """A command that has waited. It names characters by id, which means nothing to a reader."""
    characters = table.context.frame.characters

    def find(reference: Json, _: Field) -> Character:
        if (found := id_meant(characters, reference)) not in characters:
            raise Refused(Text("Someone whom it named has left the campaign."))
        return table.handle(found)

    return read_call(table, event.name, event.data, find, discreet=event.by_choice)


def _read_added(table: LiveTable, command: str, key: str, value: Json) -> Json:
    field = find_added_field(table.context.registry, table.context.frame.rules, command, key)
    if field.by_id and value is not None:
        value = {"id": find_id(table.context.frame.characters, value)}
    if command in ("care", "downtime"):  # Standing orders are stored as given, so none is rolled.
        return field.write(field.read(in_english(table.context, field, value), units=table.units))
    value = understood(table, command, field, value)
    if not isinstance(value, ToRoll | Gauge):
        field.read(value)
    return value


def _read_own(
    table: LiveTable,
    command: str,
    fields: Mapping[str, Field],
    args: Mapping[str, Json],
    find: Finder,
) -> list[tuple[Field, Any]]:
    given = []
    for key, field in fields.items():
        if key in args:
            value = understood(table, command, field, args[key])
            given.append((field, value if isinstance(value, ToRoll) else field.read(value, find)))
        elif field.required:
            raise Invalid(Text("{field} is missing.", field=field.term), field=key)
    return given


def read_faces(value: Json) -> list[int]:
    """The `dice` argument that every command takes."""
    if isinstance(value, list) and len(value) > limits.DICE_PER_ROLL:
        reason = Text("dice: expected at most {limit} faces.", limit=limits.DICE_PER_ROLL)
        raise Invalid(reason, field="dice")
    if not isinstance(value, list) or any(type(face) is not int for face in value):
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
    if isinstance(reference, str) and (meant := id_by_word(characters.values(), found)):
        return meant
    names = (record.name for record in characters.values())
    raise Refused(with_suggestion(Text("There is no {name}.", name=found), found, names))


def id_by_word(records: Iterable[Record], words: str) -> str | None:
    """The one whose name has these whole words. A number alone is more likely an amount."""
    wanted = words_in_name(words)
    if not re.search(r"[^\W\d]", wanted):
        return None
    having = [record for record in records if wanted in words_in_name(record.name)]
    if len(having) > 1:
        names = [record.name for record in having[:_NAMES_LISTED]]
        if len(having) > _NAMES_LISTED:
            names.append("…")
        raise Refused(Text("{name} could be any of: {names}.", name=words, names=names))
    return having[0].id if having else None


def split_names(characters: Roster, references: Iterable[Json]) -> list[Json]:
    """Names may be joined by commas. A name that holds one itself stays whole."""
    names: list[Json] = []
    for item in references:
        if not (isinstance(item, str) and "," in item):
            names.append(item)
            continue
        pieces, start = item.split(","), 0
        while start < len(pieces):
            ends = range(min(start + _COMMAS_IN_A_NAME + 1, len(pieces)), start + 1, -1)
            named = (end for end in ends if characters.id_named(",".join(pieces[start:end])))
            end = next(named, start + 1)
            names += filter(None, [",".join(pieces[start:end]).strip()])
            start = end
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
    if plugins := registry.having(name):
        title = as_text(registry.plugins[plugins[0]].about.title)
        reason = Text(
            "That needs the rule module “{title}”, which is off.",
            title=title,
            name=name.word,
            plugin=plugins[0],
        )
        raise Refused(reason)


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
