"""A skip as JSON: where it stands, and its summary."""

from __future__ import annotations

from collections.abc import Callable

from convalesce.api.descriptions import Badge, Bar
from convalesce.api.fields import Json
from convalesce.api.text import Text, as_text, day_of, rough_duration
from convalesce.api.time import DAY
from convalesce.engine.describing import Description
from convalesce.engine.frame import Frame
from convalesce.state.records import TABLE, Record, position
from convalesce.state.values import Entry, Halt, Skip
from convalesce.store.journal import Journal, Revision
from convalesce.views.entries import with_aside
from convalesce.views.translation import Translator
from convalesce.views.viewer import Viewer


def unfinished_skip(
    frame: Frame, viewer: Viewer, say: Translator, describe: Callable[[str], Description]
) -> Json:
    world = frame.world
    skip = world.skip or world.paused
    if skip is None:
        return None
    remaining, fields = skip.until - world.time, frame.rules.added_fields("care")
    return {
        "kind": skip.kind,
        "state": "waiting" if world.skip else "halted",
        "remaining": remaining,
        "left": say(rough_duration(remaining)),
        "orders": [
            {
                "name": name,
                "value": value,
                "text": say.by(fields[name][0])(fields[name][1].tell(value)),
            }
            for name, value in skip.orders.items()
            if name in fields
        ],
        "reasons": [
            {
                "character": halt.character,
                "name": record.name,
                "text": say.by(halt.plugin)(halt.reason),
            }
            for halt in dict.fromkeys(skip.halts)
            if (halt.character or TABLE) in frame
            and viewer.owns(record := frame[halt.character or TABLE])
            and _still_holds(halt, describe(record.id))
        ],
    }


def _still_holds(halt: Halt, found: Description) -> bool:
    badges = [item.name for item in found.items if isinstance(item, Badge)]
    return halt.badge in ("", *badges, *["dead"] * found.record.dead)


def finished_skip(revision: Revision) -> Skip | None:
    """The skip of a day or more that had stopped on its way, if this revision ended it."""
    old, new = revision.before.world, revision.after.world
    skip = old.paused or old.skip
    if skip is None or revision.step.kind != "command" or skip.until - skip.start < DAY:
        return None
    return skip if new.time == skip.until and not (new.skip or new.paused) else None


def summary(
    revision: Revision,
    journal: Journal,
    viewer: Viewer,
    say: Translator,
    bars_of: Callable[[Record], list[tuple[str, Bar]]],
) -> list[Json]:
    """For each character, how their bars moved and their milestones, since the skip began."""
    characters = revision.after.characters
    starts, entries = _whole_skip(revision, journal)
    told: dict[str, list[str]] = {}
    for entry in entries:
        if entry.character in characters and viewer.reads(entry, characters):
            lines = told.setdefault(entry.character or "", [])
            if entry.weight == "milestone":
                lines.append(with_aside(say.by(entry.plugin)(entry.text), say(day_of(entry.time))))
    accounts = []
    for record in (characters[character_id] for character_id in sorted(told, key=position)):
        before = {bar.name: bar.value for _, bar in bars_of(starts.get(record.id) or record)}
        moves = [
            say.by(plugin)(
                Text("{bar}: {old} → {new}", bar=as_text(bar.label), old=old, new=bar.value)
            )
            for plugin, bar in bars_of(record)
            if (viewer.owns(record) or bar.public)
            and (old := before.get(bar.name, bar.value)) != bar.value
        ]
        lines = moves + told[record.id] or [say(Text("No change."))]
        accounts.append({"character": record.id, "name": record.name, "lines": lines})
    return accounts


def _whole_skip(
    revision: Revision, journal: Journal
) -> tuple[dict[str, Record | None], list[Entry]]:
    """The characters as the skip found them, and its log across halts and questions."""
    number, world = revision.step.revision, revision.after.world
    skip = finished_skip(revision) or world.skip or world.paused
    earlier = journal.standing_between(skip.revision, number - 1) if skip and skip.revision else []
    starts: dict[str, Record | None] = {}
    for images in *map(journal.images, earlier), revision.images:
        starts = {id_: old or new for id_, (old, new) in images.items()} | starts
    return starts, [
        *(entry for each in earlier for entry in journal.entries(each)),
        *revision.entries,
    ]
