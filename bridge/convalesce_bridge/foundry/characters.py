"""Making and updating characters from sheets. Files and live sync both come through here."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator

from convalesce.api import limits
from convalesce.api.descriptions import Fact
from convalesce.api.errors import Refused
from convalesce.api.fields import Json, fields_of
from convalesce.api.names import fold
from convalesce.api.text import Text, as_text
from convalesce.host.campaign import Campaign
from convalesce.host.draft import Draft
from convalesce.host.engine import Engine
from convalesce.host.installed import Installed
from convalesce.host.state import Record
from convalesce.sheets import Facts, Play
from convalesce_bridge.foundry.adapters import Sheet, blaming
from convalesce_bridge.sync import Command, Links

_ROOM_FOR_A_NUMBER = 6


def origins(campaign: Campaign) -> Links:
    """The actor that each character came from, by uuid, whether in a file or live."""
    return Links(campaign, "foundry origins")


def facts_of(record: Record, items: Iterable[object]) -> dict[str, Json]:
    described = {item.name: item.value for item in items if isinstance(item, Fact)}
    plain = {k: list(v) if isinstance(v, tuple) else v for k, v in described.items()}
    return {"dead": record.dead} | plain


def draft_facts(draft: Draft, character_id: str) -> dict[str, Json]:
    items = draft.gather("describe", draft.character(character_id))
    return facts_of(draft.records[character_id], (item for _, item in items))


def addressed(installed: Installed, command: str, ids: Iterable[str]) -> dict[str, Json]:
    """The argument by which this command names its characters, if it has one."""
    whom = [{"id": character_id} for character_id in ids]
    fields = fields_of(installed.commands[command][1]) if command in installed.commands else {}
    for name, field in fields.items():
        if field.kind.startswith("character") and whom:
            return {name: whom if field.kind == "characters" else whom[0]}
    return {}


def as_command(installed: Installed, play: Play, character_id: str) -> Command:
    args = {**play.args, **addressed(installed, play.command, [character_id])}
    return Command(play.command, args, play.options)


def numbered(name: str) -> Iterator[str]:
    """The name itself, then "Name 2", "Name 3"..."""
    yield name
    stem = name[: limits.NAME_LENGTH - _ROOM_FOR_A_NUMBER]
    yield from (f"{stem} {number}" for number in itertools.count(2))


def find_or_name(draft: Draft, sheet: Sheet, free: Callable[[str], bool]) -> tuple[str | None, str]:
    """A `free` character of the actor's name that its sheet fits, else a name for a new one."""
    if not fold(sheet.actor.name):
        raise Refused(Text("An actor has no name."))
    for name in numbered(sheet.actor.name):
        holder = draft.id_named(name)
        if holder is None or (free(holder) and fits(draft, sheet, holder)):
            break
    return holder, name


def fits(draft: Draft, sheet: Sheet, character_id: str) -> bool:
    """Whether the character follows the rules that this sheet is for."""
    return _add_arguments(draft, sheet).keys() <= draft_facts(draft, character_id).keys()


def create(engine: Engine, sheet: Sheet, name: str, *, npc: bool) -> str:
    """Add a character, wounds and all, and tell the GM what was assumed or left out."""
    draft, reading = engine.draft, sheet.reading
    with blaming(sheet.actor):
        added = engine.play("add", {"name": name, "npc": npc, **_add_arguments(draft, sheet)})
    character_id: str = added["ids"][0]
    update(engine, sheet, character_id, {**reading.traits, **reading.state})
    notes = list(reading.notes)
    kept = draft_facts(draft, character_id)
    if lost := [fact for fact, value in reading.state.items() if value and fact not in kept]:
        notes.append(Text("Left out, as no plugin that is on keeps it: {facts}.", facts=lost))
    for note in notes:
        draft.log.write(character_id, as_text(note), "gm", tag="assumed")
    draft.log.confirm()
    return character_id


def update(engine: Engine, sheet: Sheet, character_id: str, values: Facts) -> None:
    """Correct those facts that the character has, and that differ."""
    facts = draft_facts(engine.draft, character_id)
    differing = {name: value for name, value in values.items() if facts.get(name, value) != value}
    with blaming(sheet.actor):
        for play in sheet.adapter.correct(facts, differing):
            as_command(engine.draft.installed, play, character_id).play(engine)


def _add_arguments(draft: Draft, sheet: Sheet) -> dict[str, Json]:
    offered = draft.installed.added_fields("add")
    off = {name for name, (plugin, _) in offered.items() if plugin not in draft.rules.plugins}
    return {name: value for name, value in sheet.reading.add.items() if name not in off}
