"""The public API for a plugin whose rules are data: reading that data, and giving commands."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Collection, Iterator, Mapping

from attrs import evolve

from convalesce.api.amounts import Amount
from convalesce.api.audience import Audience, narrower
from convalesce.api.durations import Units, dice_in_duration, parse_typed_duration
from convalesce.api.errors import Refused
from convalesce.api.fields import Field, Json, fields_of
from convalesce.api.names import with_suggestion
from convalesce.api.table import Character, Table
from convalesce.api.text import Text
from convalesce.api.vocabulary import Entries, Form, Vocabulary
from convalesce.commands import settings
from convalesce.engine import describing, dispatch
from convalesce.engine.calls import find_command, read_call
from convalesce.engine.handles import LiveTable
from convalesce.engine.volleys import Volley
from convalesce.registry import guard
from convalesce.running.vocabulary import form_of
from convalesce.state.records import TABLE

__all__ = [
    "Entries",
    "Field",
    "Form",
    "Vocabulary",
    "at_once",
    "caused_by",
    "give",
    "omitted_names",
    "put_entries",
    "read_duration",
    "values_of",
    "vocabulary_of",
    "with_suggestion",
]


def vocabulary_of(table: Table) -> Vocabulary:
    """The same object for as long as the campaign keeps its plugins and its entries."""
    context = _live(table).context
    return context.registry.vocabulary(context.frame.rules)


def omitted_names(table: Table) -> Collection[str]:
    """The fields, choices and facts that the campaign's game does without, so that no list has."""
    return describing.omitted_names(_live(table))


def put_entries(table: Table, changes: Entries) -> list[Text]:
    """Add or replace entries, or with None remove them. Return what `check_entries` says."""
    return settings.put_entries(_live(table).context, changes)


def values_of(table: Table, character: Character) -> Mapping[str, Json]:
    """The character's facts and care orders, over the table's facts."""
    live = _live(table)
    live.context.take_back_lent()
    frame, handle = live.context.frame, live.handle(character.id)
    sources = frame[character.id], frame.world
    if handle.last_values and all(map(_is_same, handle.last_values[0], sources)):
        return handle.last_values[1]
    values = describing.describe(live, TABLE).facts
    for _, cls in frame.rules.extensions("care"):
        orders: object = character.orders(cls)
        values |= {name: getattr(orders, f.attribute) for name, f in fields_of(cls).items()}
    values |= character.facts | {"dead": character.dead, "npc": character.npc}
    handle.last_values = sources, values
    return values


def give(table: Table, command: str, args: Mapping[str, Json]) -> dict[str, Json]:
    """Play a command within the present event, with its blows. A refusal leaves nothing behind."""
    live = _live(table)
    context = live.context
    find_command(context.registry, context.frame.rules, command)
    if not form_of(context.frame.rules, command).can_be_given:
        raise Refused(Text("A rule cannot give the command “{name}”.", name=command))
    with context.savepoint(), _following(live, ("blow", "healing")):
        call = read_call(live, command, args)
        if not isinstance(call.command, Volley):
            return dispatch.run_command(live, call)
        for target, blow in call.command.blows():
            if not target.dead:
                give(table, command, blow)
        return {}


def at_once(table: Table) -> contextlib.AbstractContextManager[None]:
    """As the block ends, play all that it has set off, which would otherwise follow the event."""
    return _following(_live(table), ("blow", "healing", "hook"))


@contextlib.contextmanager
def caused_by(table: Table, name: str, audience: Audience) -> Iterator[None]:
    """Keep the block to an audience, and name its cause on each line that only they can read."""
    context = _live(table).context
    outer, context.cause = context.cause, (name, narrower(audience, context.audience))
    try:
        with table.seen_by(audience):
            yield
    finally:
        context.cause = outer


def read_duration(words: str, clock: Table | int) -> tuple[Amount, int]:
    """So many of a unit of seconds, for `8h`, `2 turns` or `1d6 hours`.

    With no table at hand, give the seconds in a turn. Months and years are then the usual ones.
    """
    return _read_duration(words, Units(clock) if isinstance(clock, int) else _live(clock).units)


@functools.lru_cache(1024)
def _read_duration(words: str, units: Units) -> tuple[Amount, int]:
    return dice_in_duration(words, units) or (Amount("1"), parse_typed_duration(words, units))


@contextlib.contextmanager
def _following(table: LiveTable, kinds: Collection[str]) -> Iterator[None]:
    context = table.context
    before, done = context.frame, len(context.frame.follow_ups)
    yield
    while True:
        if "hook" in kinds:
            held = context.frame.world.table.components
            everyone = () if held is before.world.table.components else context.frame.characters
            with context.seen_by("all"):
                dispatch.settle(table, before, also=everyone)
            before = context.frame
        waiting = context.frame.follow_ups
        place = next((n for n in range(done, len(waiting)) if waiting[n].kind in kinds), None)
        if place is None:
            return
        event = waiting[place]
        context.frame = evolve(context.frame, follow_ups=waiting[:place] + waiting[place + 1 :])
        if event.kind == "hook":  # What other rules make of it is no secret of this one's.
            with context.seen_by("all"):
                dispatch.run_event(table, event)
        else:
            dispatch.run_event(
                table, evolve(event, data={**event.data, "origin": guard.acting.get()})
            )


def _is_same(one: object, other: object) -> bool:
    return one is other


def _live(table: Table) -> LiveTable:
    assert isinstance(table, LiveTable)
    return table
