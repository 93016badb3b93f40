"""The lines of the log that a viewer may read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from convalesce.api.fields import Json
from convalesce.api.text import Text
from convalesce.registry.installed import Registry
from convalesce.state import codec
from convalesce.state.records import TABLE, Record, Roster
from convalesce.state.values import Entry
from convalesce.views.entries import marked_text, public_roll
from convalesce.views.faces import without_marks
from convalesce.views.names import ruling
from convalesce.views.translation import Translator
from convalesce.views.viewer import Viewer
from convalesce_bridge.campaign.store.logs import Logs, Page

Reading: TypeAlias = Iterator[tuple[int, Entry] | None]
"""Entries that were not undone, newest first, each with its revision.

None stands for something that was passed over, so that no step of a long search takes long.
"""


class LogReader:
    """The log as it stands at one revision. The past of someone who became an NPC is hidden."""

    def __init__(self, logs: Logs, revision: int, characters: Roster) -> None:
        self._logs, self._revision, self._characters = logs, revision, characters
        self._departed = {TABLE: Record(TABLE, "")}

    def as_read_by(self, viewer: Viewer, entry: Entry) -> Entry | None:
        """The entry, or what this viewer may read of it."""
        if viewer.gm or entry.audience == "gm":
            return entry if viewer.gm else None
        if viewer.spectator:
            entry = public_roll(entry) or entry
        subject = self._subject(entry.character or TABLE)
        return entry if viewer.may_know(subject, entry.audience) else None

    def among(self, viewer: Viewer, entries: Iterable[Entry]) -> Iterator[Entry]:
        return filter(None, (self.as_read_by(viewer, entry) for entry in entries))

    def past(
        self, viewer: Viewer, character_id: str | None = None, *, since: int = 0, first: int = 0
    ) -> Reading:
        """What the viewer may read, from the time `since` and the revision `first` on."""
        pages = self._logs.backwards(self._revision, first=first, since=since, about=character_id)
        return self._read(pages, viewer, character_id, since)

    def milestones(self, viewer: Viewer) -> Reading:
        return self._read(self._logs.milestones(self._revision), viewer)

    def of(self, viewer: Viewer, revisions: Iterable[int]) -> Iterator[Entry]:
        """What the viewer may read of these revisions, undone or not, oldest first."""
        for page in (page for number in revisions for page in self._logs.of(number)):
            yield from self.among(viewer, reversed([*page.newest_first()]))

    def _read(
        self, pages: Iterable[Page], viewer: Viewer, character_id: str | None = None, since: int = 0
    ) -> Reading:
        for page in pages:
            for entry in page.newest_first(character_id):
                is_recent = not since or (entry.last_time or entry.time) >= since
                read = self.as_read_by(viewer, entry) if is_recent else None
                yield (page.revision, read) if read else None
            yield None

    def _subject(self, holder: str) -> Record:
        """Of someone who was removed, the last line tells whether they left as an NPC."""
        if holder in self._characters:
            return self._characters[holder]
        if holder not in self._departed:
            pages = self._logs.backwards(self._revision, about=holder)
            last = next((entry for page in pages for entry in page.newest_first(holder)), None)
            self._departed[holder] = Record(holder, "", npc=not last or last.audience == "gm")
        return self._departed[holder]


def entry_json(revision: int, entry: Entry, say: Translator, registry: Registry) -> Json:
    text, spans = without_marks(marked_text(entry, say, registry))
    reasons = [ruling(name, value, say, registry) for name, value in entry.options.items()]
    if entry.cause:
        reasons.append(say(Text("Caused by: {name}.", name=entry.cause)))
    return {
        "revision": revision,
        "time": entry.time,
        "when": say(Text.moment(entry.time)),
        "character": entry.character,
        "name": entry.name,
        "text": text,
        "spans": spans,
        "message": codec.write_text(entry.text),
        "dice": [{"dice": str(rolled.dice), "faces": rolled.faces} for rolled in entry.dice],
        "plugin": entry.plugin,
        "options": entry.options,
        "reasons": reasons,
        "cause": entry.cause,
        "tag": entry.tag,
        "weight": entry.weight,
        "audience": entry.audience,
        "times": entry.times,
    }
