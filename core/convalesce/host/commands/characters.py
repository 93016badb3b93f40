"""Adding, correcting and putting away characters."""

from collections.abc import Mapping
from typing import Any, Literal

import attrs

from convalesce.api import limits
from convalesce.api.declarations import command
from convalesce.api.descriptions import Bar
from convalesce.api.errors import Invalid, Refused
from convalesce.api.fields import Json, arg, build, fields_of, read_fields
from convalesce.api.table import Character
from convalesce.api.text import Text, as_text
from convalesce.host import guard
from convalesce.host.draft import Draft
from convalesce.host.state import Record


@command("add", example="add Ana --health 12 --physique 40")
class Add:
    """Add a character, or several of a kind."""

    name: str = arg("Name")
    npc: bool = arg("An NPC, hidden from players", default=False)
    count: int | None = arg(
        "How many, numbered", default=None, minimum=1, maximum=limits.CHARACTERS
    )

    def run(self, draft: Draft, added: Mapping[str, Json]) -> dict[str, Json]:
        names = _numbered(draft, self.name, self.count) if self.count else [self.name]
        if len(draft.base.records) + len(names) > limits.CHARACTERS:
            raise Refused(
                Text("A campaign holds {limit} characters at most.", limit=limits.CHARACTERS)
            )
        ids = []
        for name in names:
            _require_free(draft, name)
            draft.change_world(last_id=draft.world.last_id + 1)
            ids.append(f"c{draft.world.last_id}")
            draft.insert(Record(ids[-1], name, npc=self.npc))
            character = draft.character(ids[-1])
            character.log(Text("Joins the campaign."), tag="joined")
            _apply_extensions(draft, "add", character, added)
            if not _vital_bars(draft, character) and "apply_blow" in draft.rules.implemented:
                raise Refused(_needs_vital_bar(draft, name))
        return {"ids": ids, "names": names}


def _numbered(draft: Draft, name: str, count: int) -> list[str]:
    """Numbers go on from those already in the campaign."""
    names: list[str] = []
    number = 0
    while len(names) < count:
        number += 1
        if not draft.id_named(f"{name} {number}"):
            names.append(f"{name} {number}")
    return names


def _require_free(draft: Draft, name: str, but_for: str | None = None) -> None:
    if len(name) > limits.NAME_LENGTH:
        raise Refused(Text("The name {name} is too long.", name=name), field="name")
    holder = draft.id_named(name)
    if holder and holder != but_for:
        taken = Text("The name {name} is taken.", name=draft.records[holder].name)
        raise Refused(taken, field="name")


def _apply_extensions(draft: Draft, name: str, character: Character, added: Json) -> None:
    for plugin, cls in draft.rules.extensions(name):
        fields: Any = guard.call(plugin, name, build, cls, added)
        guard.call(plugin, name, fields.apply, draft.table, character)


def _vital_bars(draft: Draft, character: Character) -> int:
    items = draft.gather("describe", character)
    labels = [as_text(item.label) for _, item in items if isinstance(item, Bar) and item.vital]
    if len(labels) > 1:
        reason = Text("{name} cannot have both: {bars}.", name=character.name, bars=labels)
        raise Refused(reason)
    return len(labels)


def _needs_vital_bar(draft: Draft, name: str) -> Text:
    """The first field that a plugin adds is taken to be the one that brings in its rules."""
    plugins = draft.rules.plugins
    fields = [
        next(iter(fields_of(cls)))
        for plugin, cls in draft.rules.extensions("add")
        if plugins[plugin].implements("apply_blow") and fields_of(cls)
    ]
    return Text(
        "No rule could hurt {name}. Give a value for {fields}.",
        "No rule could hurt {name}. Give a value for one of: {fields}.",
        name=name,
        fields=fields,
        count=len(fields),
    )


@command("set", example="set Ana health=9 rolls=table", on_dead=True)
class Set:
    """Correct facts. This is no blow and no healing."""

    characters: tuple[Character, ...] = arg("Characters")
    rolls: Literal["auto", "table"] | None = arg("Who rolls the dice", default=None)
    npc: bool | None = arg("An NPC, hidden from players", default=None)
    dead: bool | None = arg("Dead", default=None)

    def run(self, draft: Draft, added: Mapping[str, Json]) -> None:
        own = {"rolls": self.rolls, "npc": self.npc, "dead": self.dead}
        own = {name: value for name, value in own.items() if value is not None}
        if not own and not added:
            raise Invalid(Text("Say what to set, as FACT=VALUE."))
        for character in self.characters:
            before = draft.records[character.id]
            if any(getattr(before, name) != value for name, value in own.items()):
                draft.change(character.id, **own)
            _apply_extensions(draft, "set", character, added)
            _vital_bars(draft, character)
            if draft.records[character.id] is not before:
                text = Text("Corrected: {values}.", values=_tell(draft, "set", {**own, **added}))
                character.log(text, audience="owner", tag="corrected")


def _tell(draft: Draft, name: str, values: Mapping[str, Json]) -> list[Text]:
    """Some fields of a command, by their labels."""
    fields = {field.name: field for _, field in draft.installed.all_fields(name)}
    return [fields[key].tell(value) for key, value in values.items()]


@command("care", example="care Ana --rest full --environment adequate", on_dead=True)
class Care:
    """Give standing care orders. Those not named stay as they are."""

    characters: tuple[Character, ...] = arg("Characters")

    def run(self, draft: Draft, added: Mapping[str, Json]) -> None:
        if not added:
            raise Invalid(Text("Say which orders to give."))
        given = [(p, cls) for p, cls in draft.rules.extensions("care") if read_fields(cls, added)]
        concerned = [
            (character, cls)
            for character in self.characters
            for plugin, cls in given
            if orders_apply(plugin, cls, character)
        ]
        if not concerned:
            names = [character.name for character in self.characters]
            raise Refused(Text("Those orders mean nothing for {names}.", names=names))
        for character, cls in concerned:
            before: Any = character[cls]
            after = attrs.evolve(before, **read_fields(cls, added))
            if after != before:
                character.put(after)
                told = _tell(draft, "care", {k: v for k, v in added.items() if k in fields_of(cls)})
                character.log(Text("New orders: {values}.", values=told), audience="owner")


def orders_apply(plugin: str, cls: type, character: Character) -> bool:
    """A class of orders may say whom it concerns, with a static method `applies(character)`."""
    applies = getattr(cls, "applies", None)
    return applies is None or bool(guard.call(plugin, "applies", applies, character))


@command("rename", example="rename Bo Bruno", on_dead=True)
class Rename:
    """Rename a character."""

    character: Character = arg("Character")
    name: str = arg("New name")

    def run(self, draft: Draft, added: Mapping[str, Json]) -> None:
        old = self.character.name
        _require_free(draft, self.name, but_for=self.character.id)
        if self.name != old:
            draft.change(self.character.id, name=self.name)
            self.character.log(Text("Formerly {name}.", name=old))


@command("remove", example="remove Ana", on_dead=True)
class Remove:
    """Remove characters from the campaign."""

    characters: tuple[Character, ...] = arg("Characters")

    def run(self, draft: Draft, added: Mapping[str, Json]) -> None:
        for character in self.characters:
            character.log(Text("Leaves the campaign."))
            draft.removed.add(character.id)


@command("revive", example="revive Ana", on_dead=True)
class Revive:
    """Reverse a death, and nothing else."""

    character: Character = arg("Character")

    def run(self, draft: Draft, added: Mapping[str, Json]) -> None:
        if not self.character.dead:
            raise Refused(Text("{name} is not dead.", name=self.character.name))
        draft.change(self.character.id, dead=False)
        self.character.log(Text("Back from the dead."), weight="milestone", tag="revived")
        draft.rules.hook.on_revive(table=draft.table, character=self.character)


@command("shelve", example="shelve Ana", on_dead=True)
class Shelve:
    """Put characters aside: time passes them by."""

    characters: tuple[Character, ...] = arg("Characters")

    def run(self, draft: Draft, added: Mapping[str, Json]) -> None:
        _shelve(draft, self.characters, Text("Shelved."), shelved=True)


@command("unshelve", example="unshelve Ana", on_dead=True)
class Unshelve:
    """Bring shelved characters back as they were."""

    characters: tuple[Character, ...] = arg("Characters")

    def run(self, draft: Draft, added: Mapping[str, Json]) -> None:
        _shelve(draft, self.characters, Text("Back in play."), shelved=False)


def _shelve(draft: Draft, characters: tuple[Character, ...], told: Text, *, shelved: bool) -> None:
    for character in characters:
        if draft.records[character.id].shelved != shelved:
            draft.change(character.id, shelved=shelved)
            character.log(told)
