"""Adding, correcting and putting away characters."""

from collections.abc import Mapping
from typing import Any, Literal

import attrs

from convalesce.api import limits
from convalesce.api.audience import Audience
from convalesce.api.declarations import command
from convalesce.api.errors import FactClash, Invalid, Refused
from convalesce.api.fields import Added, Json, arg, build, fields_of, read_fields
from convalesce.api.table import Character
from convalesce.api.text import Text, as_text
from convalesce.api.time import Duration
from convalesce.commands.added import require_effect, tell_fields
from convalesce.engine import orders
from convalesce.engine.describing import Description, describe, orders_apply
from convalesce.engine.gauges import take_apart
from convalesce.engine.handles import LiveTable
from convalesce.engine.rolling import Change, ToRoll, nothing_to_change
from convalesce.registry import guard
from convalesce.state.records import Record


@command("add", example="add Ana --health 12 --physique 40", title="Add a character")
class Add:
    """Add a character, or several of a kind."""

    name: str = arg("Name")
    npc: bool = arg("An NPC, hidden from players", default=False)
    count: int | None = arg(
        "How many, numbered", default=None, minimum=1, maximum=limits.CHARACTERS
    )
    added: Added = arg()

    def run(self, table: LiveTable) -> dict[str, Json]:
        context = table.context
        if len(context.frame.characters) + (self.count or 1) > limits.CHARACTERS:
            raise Refused(
                Text("A campaign holds {limit} characters at most.", limit=limits.CHARACTERS)
            )
        names = _numbered(table, self.name, self.count) if self.count else [self.name]
        numbers = take_apart(context.frame.rules, "add", self.added)
        ids = []
        for name in names:
            _require_free(table, name)
            context.change_world(last_id=context.world.last_id + 1)
            ids.append(f"c{context.world.last_id}")
            context.put_record(Record(ids[-1], name, npc=self.npc))
            character = table.handle(ids[-1])
            character.log(Text("Joins the campaign."), tag="joined")
            facts = {
                key: value.fact(table, [character]) if isinstance(value, ToRoll) else value
                for key, value in numbers.values.items()
            }
            _apply_extensions(table, "add", character, facts)
            if numbers.to_set:
                _apply_extensions(table, "set", character, numbers.to_set)
            numbers.account_for_left_out(table, character)
            found = describe(table, character.id, tolerant=False)
            if found.clashes:
                raise FactClash(found.clashes[0])
            if not _vital_bars(found) and context.frame.rules.implementers["apply_blow"]:
                raise Refused(_needs_vital_bar(table, name))
        return {"ids": ids, "names": names}


def _numbered(table: LiveTable, name: str, count: int) -> list[str]:
    """Numbers go on from those already in the campaign."""
    names: list[str] = []
    number = 0
    while len(names) < count:
        number += 1
        if not table.context.frame.characters.id_named(f"{name} {number}"):
            names.append(f"{name} {number}")
    return names


def _require_free(table: LiveTable, name: str, but_for: str | None = None) -> None:
    if len(name) > limits.NAME_LENGTH:
        reason = Text(
            "The name {name} is over {limit} letters.", name=name, limit=limits.NAME_LENGTH
        )
        raise Refused(reason, field="name")
    holder = table.context.frame.characters.id_named(name)
    if holder and holder != but_for:
        taken = Text("The name {name} is taken.", name=table.context.frame[holder].name)
        raise Refused(taken, field="name")


def _apply_extensions(table: LiveTable, name: str, character: Character, added: Json) -> None:
    for plugin, cls in table.context.frame.rules.extensions(name):
        fields: Any = guard.call(plugin, name, build, cls, added)
        guard.call(plugin, name, fields.apply, table, character)


def _vital_bars(found: Description) -> int:
    labels = [as_text(bar.label) for bar in found.bars if bar.vital]
    if len(labels) > 1:
        raise Refused(Text("{name} cannot have both: {bars}.", name=found.record.name, bars=labels))
    return len(labels)


def _needs_vital_bar(table: LiveTable, name: str) -> Text:
    """The first field that a plugin adds is taken to be the one that brings in its rules."""
    plugins = table.context.frame.rules.plugins
    firsts = [
        next(iter(fields_of(cls).values()))
        for plugin, cls in table.context.frame.rules.extensions("add")
        if plugins[plugin].implements("apply_blow") and fields_of(cls)
    ]
    fields = [field.term for field in firsts if field.shown_if is None or field.shown_if(table)]
    return Text(
        "No rule could hurt {name}. Give a value for {fields}.",
        "No rule could hurt {name}. Give a value for one of: {fields}.",
        name=name,
        fields=fields,
        count=len(fields),
    )


@command("set", example="set Ana health=9 rolls=table", on_dead=True, title="Edit")
class Set:
    """Correct facts. This is no blow and no healing."""

    characters: tuple[Character, ...] = arg("Characters")
    rolls: Literal["auto", "table"] | None = arg("Who rolls the dice", default=None)
    npc: bool | None = arg("An NPC, hidden from players", default=None)
    dead: bool | None = arg("Dead", default=None)
    added: Added = arg()

    def run(self, table: LiveTable) -> None:
        own = {"rolls": self.rolls, "npc": self.npc, "dead": self.dead}
        own = {name: value for name, value in own.items() if value is not None}
        if not own and not self.added:
            typed = Text("Say what to set, as FACT=VALUE.")
            raise Invalid(Text.term(Text("Change at least one value."), typed))
        numbers = take_apart(table.context.frame.rules, "set", self.added)
        for character in self.characters:
            before = table.context.frame[character.id]
            facts = _changed(table, character, numbers.values)
            if self.dead and table.context.cause:  # By a rule, it is a death and no correction.
                character.kill(Text("Dies."))
                before = table.context.frame[character.id]
            if any(getattr(before, name) != value for name, value in own.items()):
                table.context.change(character.id, **own)
            _apply_extensions(table, "set", character, facts)
            _vital_bars(describe(table, character.id))
            if table.context.frame[character.id] is not before:
                _log_correction(table, character, own | facts)
            numbers.account_for_left_out(table, character)


def _log_correction(table: LiveTable, character: Character, values: Mapping[str, Json]) -> None:
    fields = table.context.frame.rules.added_fields("set")
    secret = {k: v for k, v in values.items() if k in fields and fields[k][1].audience == "gm"}
    shares: dict[Audience, Mapping[str, Json]] = {
        "owner": {name: value for name, value in values.items() if name not in secret},
        "gm": secret,
    }
    for audience, share in shares.items():
        if share:
            told = tell_fields(table, "set", share)
            text = Text("Corrected: {values}.", values=told)
            if table.context.cause:  # What a rule changes was no mistake.
                text = Text("{text}.", text=told)
            character.log(text, audience=audience, tag="corrected")


def _changed(table: LiveTable, character: Character, added: Mapping[str, Json]) -> dict[str, Json]:
    """A change starts from the fact, or the bar, that has its field's name."""
    facts = dict(added)
    if changes := {key: value.by for key, value in added.items() if isinstance(value, Change)}:
        found = describe(table, character.id)
        present = {bar.name: bar.value for bar in found.bars} | found.facts
        # The GM is told that a change goes too far, while a rule's just fills the bar.
        full = {bar.name: bar.maximum for bar in found.bars if table.context.cause and bar.maximum}
        for key, by in changes.items():
            _, field = table.context.frame.rules.added_fields("set")[key]
            if type(present.get(key)) is not int:
                raise nothing_to_change(character, field)
            facts[key] = max(field.minimum, min(present[key] + by, full.get(key, field.maximum)))
    return facts


@command(
    "care", example="care Ana --rest full --environment adequate", on_dead=True, title="Care orders"
)
class Care:
    """Give standing care orders. Those not named stay as they are."""

    characters: tuple[Character, ...] = arg("Characters")
    for_: Duration | None = arg("For this long, then as before", default=None, minimum=1)
    added: Added = arg()

    def run(self, table: LiveTable) -> None:
        if not self.added:
            raise Invalid(Text("Say which orders to give."))
        rules = table.context.frame.rules
        concerned = [
            (character, cls)
            for character in self.characters
            for plugin, cls in rules.extensions("care")
            if self.added.keys() & fields_of(cls).keys() and orders_apply(plugin, cls, character)
        ]
        if not concerned:
            names = [character.name for character in self.characters]
            raise Refused(Text("Those orders mean nothing for {names}.", names=names))
        require_effect(table, "care", self.characters, self.added)
        changes: dict[Character, dict[str, Json]] = {}
        for character, cls in concerned:
            own = {name: value for name, value in self.added.items() if name in fields_of(cls)}
            before: Any = character[cls]
            after = attrs.evolve(before, **read_fields(cls, own))
            timed = orders.timed_values(table.context, character.id)
            if self.for_ is None:
                if after == before and timed.keys().isdisjoint(own):
                    continue
                orders.make_way_for(table.context, character.id, own)
                character.put(after)
            changes.setdefault(character, {}).update(own)
        for character, values in changes.items():
            listed = tell_fields(table, "care", values)
            told = Text("New orders: {values}.", values=listed)
            if self.for_ is not None:
                until = table.now + self.for_
                orders.give_until(table.context, character.id, values, until)
                told = Text(
                    "Orders until {when}: {values}.", when=Text.moment(until), values=listed
                )
            character.log(told, audience="owner")


@command("rename", example="rename Bo Bruno", on_dead=True)
class Rename:
    """Rename a character."""

    character: Character = arg("Character")
    name: str = arg("New name")

    def run(self, table: LiveTable) -> None:
        old = self.character.name
        _require_free(table, self.name, but_for=self.character.id)
        if self.name != old:
            table.context.change(self.character.id, name=self.name)
            self.character.log(Text("Formerly {name}.", name=old))


@command("remove", example="remove Ana", on_dead=True)
class Remove:
    """Remove characters from the campaign."""

    characters: tuple[Character, ...] = arg("Characters")

    def run(self, table: LiveTable) -> None:
        for character in self.characters:
            character.log(Text("Leaves the campaign."))
            table.context.remove(character.id)


@command("revive", example="revive Ana", on_dead=True)
class Revive:
    """Reverse a death, and nothing else."""

    character: Character = arg("Character")

    def run(self, table: LiveTable) -> None:
        if not self.character.dead:
            raise Refused(Text("{name} is not dead.", name=self.character.name))
        table.context.change(self.character.id, dead=False)
        self.character.log(Text("Back from the dead."), weight="milestone", tag="revived")
        table.hook.on_revive(table=table, character=self.character)


@command("shelve", example="shelve Ana", on_dead=True)
class Shelve:
    """Put characters aside: time passes them by."""

    characters: tuple[Character, ...] = arg("Characters")

    def run(self, table: LiveTable) -> None:
        _shelve(table, self.characters, Text("Shelved."), shelved=True)


@command("unshelve", example="unshelve Ana", on_dead=True, title="Bring back")
class Unshelve:
    """Bring shelved characters back as they were."""

    characters: tuple[Character, ...] = arg("Characters")

    def run(self, table: LiveTable) -> None:
        _shelve(table, self.characters, Text("Back in play."), shelved=False)


def _shelve(
    table: LiveTable, characters: tuple[Character, ...], told: Text, *, shelved: bool
) -> None:
    for character in characters:
        if character.shelved != shelved:
            table.context.change(character.id, shelved=shelved)
            character.log(told)
