"""The campaign as JSON, for one viewer and in one language at a time."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeAlias

from convalesce.api import limits
from convalesce.api.descriptions import Bar
from convalesce.api.fields import Json
from convalesce.api.text import Text
from convalesce.api.time import DAY
from convalesce.engine.context import Context
from convalesce.engine.describing import Description, describe, describe_fully
from convalesce.engine.handles import LiveTable
from convalesce.state.records import TABLE, Record, position
from convalesce.state.values import Entry, State
from convalesce.store.journal import Journal, Revision, Step
from convalesce.store.logs import Page
from convalesce.views import catalogue, skips
from convalesce.views.cards import Card
from convalesce.views.entries import entry_json
from convalesce.views.names import step_in_words
from convalesce.views.questions import open_questions
from convalesce.views.translation import Translator
from convalesce.views.viewer import Viewer

Reading: TypeAlias = Iterator[tuple[int, Entry] | None]
"""Entries that were not undone, newest first, each with its revision.

None stands for something that was passed over, so that no step of a long search takes long.
"""


class View:
    """One state of a campaign. It draws each character and each line once, whoever looks."""

    def __init__(
        self,
        context: Context,
        journal: Journal,
        step: Step,
        translator: Callable[[str | None], Translator],
        entries: Sequence[Entry] = (),
    ) -> None:
        """`entries` are those of the command that led to this state."""
        self._entries = entries
        self._table, self._frame = LiveTable(context), context.frame
        self._journal, self._step, self.registry = journal, step, context.registry
        self.translator = translator
        """For a language, or with None for the campaign's."""
        self._descriptions: dict[str, Description] = {}
        self._drawn_cards: dict[tuple[str, Translator], Card] = {}
        self._drawn_entries: dict[tuple[int, Translator], Json] = {}

    def description(self, holder: str) -> Description:
        """Everything that plugins say of a character, hidden from no one."""
        if holder not in self._descriptions:
            self._descriptions[holder] = describe_fully(self._table, holder)
        return self._descriptions[holder]

    def show(
        self, viewer: Viewer, language: str | None = None, only: Iterable[str] | None = None
    ) -> dict[str, Json]:
        """The whole campaign, or with `only` those characters alone."""
        say = self.translator(language)
        ids = self._frame.characters if only is None else only
        return self._overview(viewer, say) | {"characters": self._cards(ids, viewer, say)}

    def _cards(self, ids: Iterable[str], viewer: Viewer, say: Translator) -> list[Json]:
        seen = (id_ for id_ in ids if viewer.sees(self._frame.characters.get(id_)))
        return [self.card(character_id, viewer, say) for character_id in seen]

    def card(self, holder: str, viewer: Viewer, say: Translator) -> Json:
        if (holder, say) not in self._drawn_cards:
            self._drawn_cards[holder, say] = Card(self.description(holder), self._frame.rules, say)
        return self._drawn_cards[holder, say].shown_to(viewer)

    def commands(self, viewer: Viewer, say: Translator) -> list[Json]:
        """Those that this viewer may give now."""
        return catalogue.commands(self._table, viewer, say)

    def changed(self, revision: Revision, viewer: Viewer, language: str | None = None) -> Json:
        """What the revision that made this state means for a viewer who had seen all before it."""
        say, ids = self.translator(language), sorted(_redrawn(revision), key=position)
        told = self._overview(viewer, say) | {
            "characters": self._cards(ids, viewer, say),
            "removed": [
                character_id
                for character_id, (old, new) in revision.images.items()
                if viewer.sees(old) and not viewer.sees(new)
            ],
            "log": self.log(viewer, language),
            "rules_changed": revision.changes_the_rules,
            "history_changed": revision.step.kind in ("undo", "redo", "import"),
        }
        if skips.finished_skip(revision):
            told["summary"] = skips.summary(revision, self._journal, viewer, say, self._bars_of)
        return told

    def reply(
        self, revision: Revision | None, viewer: Viewer, language: str | None
    ) -> dict[str, Json]:
        """What a command answers, but for its result."""
        reply = {"revision": self._step.revision, "log": self.log(viewer, language)}
        if revision is None and not self._entries:
            reply["unchanged"] = True
        elif revision and revision.step.kind == "command":
            passed = revision.after.world.time - revision.before.world.time
            if passed >= DAY or skips.finished_skip(revision):
                say = self.translator(language)
                reply["summary"] = skips.summary(
                    revision, self._journal, viewer, say, self._bars_of
                )
        return reply

    def log(self, viewer: Viewer, language: str | None = None) -> list[Json]:
        """The command's entries that the viewer may read; of a very long log, the end."""
        say, characters, drawn = (
            self.translator(language),
            self._frame.characters,
            self._drawn_entries,
        )
        readable = [n for n, entry in enumerate(self._entries) if viewer.reads(entry, characters)]
        del readable[: -limits.LOG_ENTRIES_SENT]
        for number in readable:
            if (number, say) not in drawn:
                drawn[number, say] = entry_json(
                    self._step.revision, self._entries[number], say, self.registry
                )
        return [drawn[number, say] for number in readable]

    def past(
        self, viewer: Viewer, character_id: str | None = None, *, since: int = 0, first: int = 0
    ) -> Reading:
        """What the viewer may read, from the time `since` and the revision `first` on."""
        pages = self._journal.logs.backwards(
            self._step.revision, first=first, since=since, about=character_id
        )
        return self._read(pages, viewer, character_id, since)

    def milestones(self, viewer: Viewer) -> Reading:
        return self._read(self._journal.logs.milestones(self._step.revision), viewer)

    def _read(
        self, pages: Iterable[Page], viewer: Viewer, character_id: str | None = None, since: int = 0
    ) -> Reading:
        for page in pages:
            for entry in page.newest_first(character_id):
                is_recent = not since or (entry.last_time or entry.time) >= since
                is_told = is_recent and viewer.reads(entry, self._frame.characters)
                yield (page.revision, entry) if is_told else None
            yield None

    def lines(self, reading: Reading, language: str | None) -> Iterator[Json]:
        """Each entry as a line of the log, and each None as it is."""
        say = self.translator(language)
        return (found and entry_json(*found, say, self.registry) for found in reading)

    def recent_log(
        self, viewer: Viewer, language: str | None, limit: int, character_id: str | None = None
    ) -> list[Json]:
        """The last lines that the viewer may read, oldest first."""
        lines = filter(None, self.lines(self.past(viewer, character_id), language))
        return list(itertools.islice(lines, limit))[::-1]

    def _overview(self, viewer: Viewer, say: Translator) -> dict[str, Json]:
        frame, step = self._frame, self._step
        world, implementers = frame.world, frame.rules.implementers
        described = implementers["describe_table"] or implementers["next_table_due"]
        table = self.card(TABLE, viewer, say) if described else None
        facts = table["facts"] if table else {}
        overview = {
            "revision": step.revision,
            "time": world.time,
            "clock": say(Text.moment(world.time, exact=True)),
            "language": say.language,
            "combat": world.combat,
            "turn": self._table.turn,
            "round": facts.get("round"),
            "date": facts.get("date"),
            "table": table,
            "questions": open_questions(frame, viewer, say),
            "skip": skips.unfinished_skip(frame, viewer, say, self.description),
        }
        if viewer.gm:
            undo, redo = self._label(step.undo), self._label(step.redo)
            overview |= {
                "undo": undo,
                "redo": redo,
                "undo_text": undo and step_in_words(undo, say, self.registry),
                "redo_text": redo and step_in_words(redo, say, self.registry),
                "missing_plugins": frame.rules.missing,
            }
        return overview

    def _label(self, revision: int | None) -> str | None:
        if revision is None:
            return None
        return (
            self._step if revision == self._step.revision else self._journal.step(revision)
        ).label

    def _bars_of(self, record: Record) -> list[tuple[str, Bar]]:
        """The bars that a character had, or has, in this record."""
        state = State(self._frame.world, self._frame.characters.with_record(record))
        told = describe(LiveTable(Context(self._table.context.registry, state)), record.id).told
        return [(plugin, item) for plugin, item in told if isinstance(item, Bar)]


def _redrawn(revision: Revision) -> set[str]:
    """The characters whose cards may differ. Combat, or what the table holds, may show on any."""
    old, new = revision.before.world, revision.after.world
    held = new.table.components
    # No hook hears a removal, but it may change what the table says of others, such as who acts.
    lost_someone = held and not all(record for _, record in revision.images.values())
    changes_the_table = old.table.components != held or old.combat != new.combat or lost_someone
    if revision.changes_the_rules or changes_the_table:
        return set(revision.after.characters)
    return {*revision.images, *revision.came_due}


def concerned(revision: Revision) -> set[str]:
    """The characters whose own players learn more from `changed` than other players do."""
    world = revision.after.world
    if skips.finished_skip(revision):
        return set(revision.after.characters)
    skip = world.skip or world.paused
    about = [entry.character for entry in revision.entries]
    about += [event.character for event in world.waiting]
    about += [question.character for question in world.questions]
    about += [halt.character for halt in (skip.halts if skip else ())]
    return _redrawn(revision) | set(filter(None, about))
