"""Redo, when players have acted since the undo: both what it brings back and what they did stay.

Each merge has three versions: as the undo `left` it, as the redo `wants` it, and the `present`.
"""

from __future__ import annotations

import json

from attrs import evolve

from convalesce.api.fields import Json
from convalesce.state import codec
from convalesce.state.records import Record, Roster
from convalesce.state.values import World
from convalesce.store.journal import Images


def leaves_redo_possible(before: World, after: World) -> bool:
    """An answer that the rules were waiting for moves the game on, as a GM's command does."""
    return _without_players_doings(before) == _without_players_doings(after)


def _without_players_doings(world: World) -> World:
    owed = tuple(event for event in world.waiting if not event.by_choice)
    return evolve(world, waiting=owed, table=Record("", ""))


def merge_characters(
    undone: Images, present: Roster
) -> tuple[dict[str, Record | None], list[Record]]:
    """The records after the redo, and those in which it had to overrule a player."""
    records: dict[str, Record | None] = {}
    overruled = []
    for id_, (wants, left) in undone.items():
        merged = _merge(left, wants, present[id_]) if left and wants and id_ in present else wants
        if wants and not merged:
            overruled.append(wants)
        records[id_] = merged or wants
    return records, overruled


def merge_worlds(left: World, wants: World, present: World, cast: Roster) -> World:
    """Rolls that players have opened since stay open, and those that they closed stay closed."""
    kept = [e for e in wants.waiting if e in present.waiting or e not in left.waiting]
    opened = [
        event
        for event in present.waiting
        if event not in left.waiting
        and {event.character, event.question and event.question.character} <= {None, *cast}
    ]
    table = _merge(left.table, wants.table, present.table) or wants.table
    return evolve(wants, waiting=(*kept, *opened), table=table)


def _merge(left: Record, wants: Record, present: Record) -> Record | None:
    """None if both changed the same thing."""
    old, ours, theirs = _parts(left), _parts(wants), _parts(present)
    changed = {key for key in old.keys() | theirs.keys() if old.get(key) != theirs.get(key)}
    if any(old.get(key) != ours.get(key) for key in changed):
        return None
    names = {name for kind, name in changed if kind == "component"}
    components = {name: part for name, part in wants.components.items() if name not in names}
    components |= {name: part for name, part in present.components.items() if name in names}
    # Dice that a player has seen are never drawn again.
    drawn = max(
        wants.dice_drawn, present.dice_drawn if present.dice_drawn != left.dice_drawn else 0
    )
    fields = {name: getattr(present, name) for kind, name in changed if kind == "field"}
    return evolve(wants, components=components, dice_drawn=drawn, **fields)


def _parts(record: Record) -> dict[tuple[str, str], Json]:
    """As saved, since one component may be an instance here and still `Saved` there."""
    saved = json.loads(codec.dumps(codec.write(evolve(record, dice_drawn=0))))
    components = {("component", name): part for name, part in saved.pop("components").items()}
    return components | {("field", name): value for name, value in saved.items()}
