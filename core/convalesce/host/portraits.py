"""Asking plugins what they have to say of a character."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import define

from convalesce.api.descriptions import Action, Badge, Bar, Due, Fact
from convalesce.api.errors import Refused
from convalesce.api.fields import Json, fields_of
from convalesce.api.text import Text
from convalesce.host.commands.characters import orders_apply
from convalesce.host.draft import Draft
from convalesce.host.state import Record


@define(eq=False, repr=False)
class Portrait:
    """What plugins say of a character. `faults` are the errors of those that could not."""

    record: Record
    items: Sequence[Fact | Bar | Badge | Action]
    orders: Mapping[str, Json]
    dues: Sequence[Due]
    faults: Sequence[Text]


def portray(draft: Draft, character_id: str) -> Portrait:
    record, character = draft.records[character_id], draft.character(character_id)
    faults: list[Text] = []
    items = [item for _, item in _ask(draft, "describe", character_id, faults)]
    dues: list[tuple[str, Due]] = []
    if record.active:
        dues = _ask(draft, "next_due", character_id, faults)
    orders = {}
    for plugin, cls in draft.rules.extensions("care"):
        try:
            if orders_apply(plugin, cls, character):
                standing: object = character[cls]
                for name, field in fields_of(cls).items():
                    orders[name] = field.write(getattr(standing, field.attribute))
        except Refused as refusal:
            faults.append(refusal.reason)
    shown = sorted((due for _, due in dues if due.why), key=lambda due: due.at)
    return Portrait(record, items, orders, shown, faults)


def bars_of(draft: Draft, record: Record) -> list[Bar]:
    """The bars that a character had, or would have, in this record."""
    past = Draft(draft.installed, draft.base, draft.world)
    past.records[record.id] = record
    return [item for _, item in _ask(past, "describe", record.id, []) if isinstance(item, Bar)]


def vital_bar(draft: Draft, record: Record) -> Bar | None:
    """The vital bar in this record. The draft is left holding the record, so give a spare one."""
    draft.records[record.id] = record
    try:
        answers = draft.rules.describe_vitals(
            table=draft.table, character=draft.character(record.id)
        )
    except Refused:
        return None
    return next(
        (i for answer in answers for _, i in answer if isinstance(i, Bar) and i.vital), None
    )


def note_vital_bars(draft: Draft) -> None:
    """Give each entry the vital bar as its event left it, for charts of a character's past."""
    spare = Draft(draft.installed, draft.base, draft.world)
    last, vital = None, None
    for index, record in draft.log.subjects.items():
        if record is not last:
            bar = vital_bar(spare, record)
            last, vital = record, (bar.value, bar.maximum) if bar else None
        draft.log.entries[index].vital = vital


def _ask(draft: Draft, hook: str, character_id: str, faults: list[Text]) -> list[tuple[str, Any]]:
    """Gather what the plugins that work have to say: a broken one hurts only itself."""
    character = draft.character(character_id)
    try:
        return draft.gather(hook, character)
    except Refused:
        items = []
        for caller in draft.rules.one_by_one(hook):
            try:
                items += [
                    i for answer in caller(table=draft.table, character=character) for i in answer
                ]
            except Refused as refusal:
                faults.append(refusal.reason)
        return items
