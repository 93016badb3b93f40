"""The campaign as JSON, for one viewer and in one language at a time."""

from __future__ import annotations

import functools
import itertools
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence

from convalesce.api import known_names, limits
from convalesce.api.descriptions import Bar
from convalesce.api.fields import Json
from convalesce.api.text import Text, with_texts_said
from convalesce.engine.context import Context
from convalesce.engine.describing import Description, describe, describe_fully
from convalesce.engine.handles import LiveTable
from convalesce.state.records import TABLE, Record, position
from convalesce.state.values import TAKEN_BACK, Entry, State
from convalesce.views.cards import DrawnCard
from convalesce.views.questions import open_questions
from convalesce.views.translation import Translator
from convalesce.views.viewer import GM, Viewer
from convalesce_bridge.campaign.campaign import Campaign, Receipt
from convalesce_bridge.campaign.history import finished_skip
from convalesce_bridge.campaign.store import stacks
from convalesce_bridge.campaign.store.journal import Journal, Revision, Step
from convalesce_bridge.session import catalogue, summaries
from convalesce_bridge.session.reading import LogReader, Reading, entry_json

_RECENT_REVISIONS = 100
"""How far back someone who connects is told of a skip's summary, or of what an undo took."""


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
        self.reader = LogReader(journal.logs, step.revision, context.frame.characters)
        self.previous: View | None = None
        """The view of the state before, which may be handed over to save drawing it again."""
        self._descriptions: dict[str, Description] = {}
        self._drawn_cards: dict[tuple[str, Translator], DrawnCard] = {}
        self._drawn_entries: dict[tuple[int, str, Translator], Json] = {}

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

    def missed(self, viewer: Viewer, language: str | None) -> dict[str, Json]:
        """What stays on a screen until it is dismissed, for someone who has just connected."""
        say, last = self.translator(language), self._step.revision
        undos = self._journal.recent("undo", last, _RECENT_REVISIONS)
        return {
            "last_summary": self._last_summary(viewer, say),
            "taken_back": [
                entry_json(number, entry, say, self.registry)
                for number in reversed([] if viewer.gm else undos)
                for entry in self.reader.of(viewer, [number])
                if entry.tag == TAKEN_BACK
            ],
        }

    def players_commands(self, say: Translator) -> list[Json]:
        """For the GM, the last command of each character's player that can be taken back."""
        characters, found = self._frame.characters, {}
        for command in reversed(stacks.players_commands(self._journal, self._step)):
            if record := next(filter(None, map(characters.get, command.player)), None):
                found[command.player[0]] = {
                    "character": record.id,
                    "name": record.name,
                    "revision": command.step.origin,
                    "text": say(command.label),
                }
        return sorted(found.values(), key=lambda command: -command["revision"])

    def _cards(self, ids: Iterable[str], viewer: Viewer, say: Translator) -> list[Json]:
        seen = (id_ for id_ in ids if viewer.sees(self._frame.characters.get(id_)))
        return [self.card(character_id, viewer, say) for character_id in seen]

    def card(self, holder: str, viewer: Viewer, say: Translator) -> Json:
        if (holder, say) not in self._drawn_cards:
            self._drawn_cards[holder, say] = DrawnCard(
                self.description(holder), self._frame.rules, say
            )
        return self._drawn_cards[holder, say].shown_to(viewer)

    def card_without_secrets(self, holder: str, say: Translator) -> Json:
        """The GM's card less what is for the GM alone, for a sheet that its player can open."""
        return DrawnCard(
            self.description(holder).without_secrets(), self._frame.rules, say
        ).shown_to(GM)

    def commands(self, viewer: Viewer, say: Translator) -> list[Json]:
        """Those that this viewer may give now."""
        return catalogue.commands(self._table, viewer, say)

    def changed(self, revision: Revision, viewer: Viewer, language: str | None = None) -> Json:
        """What the revision that made this state means for a viewer who had seen all before it.

        A player is told only of what looks different to them, and gets None if nothing does.
        """
        say, ids = self.translator(language), sorted(_redrawn(revision), key=position)
        overview = self._overview(viewer, say)
        news: dict[str, Json] = {
            "characters": self._cards(ids, viewer, say),
            "removed": [
                character_id
                for character_id, (old, new) in revision.images.items()
                if viewer.sees(old) and not viewer.sees(new)
            ],
            "log": self.log(viewer, language),
            "rules_changed": revision.changes_the_rules,
            "history_changed": self._rewrites_log(revision, viewer),
            "imported": revision.step.kind == "import",
        }
        if finished_skip(revision):
            news["summary"] = self._summary(revision, viewer, say)
        if viewer.gm or revision.changes_the_rules:
            return overview | news
        before = self._before(revision)
        news["characters"] = [
            card
            for card in news["characters"]
            if [card] != before._cards([card["id"]], viewer, say)
        ]
        if any(news.values()):
            return overview | news
        earlier = before._overview(viewer, say) | {"revision": overview["revision"]}
        return None if earlier == overview else overview | news

    def _before(self, revision: Revision) -> View:
        if self.previous is None:
            context = Context(self.registry, revision.before)
            self.previous = View(context, self._journal, self._step, self.translator)
        return self.previous

    def _rewrites_log(self, revision: Revision, viewer: Viewer) -> bool:
        if revision.step.kind not in ("undo", "redo"):
            return revision.step.kind == "import"
        if viewer.gm or revision.before.world.time != revision.after.world.time:
            return True
        if any(viewer.sees(old) != viewer.sees(new) for old, new in revision.images.values()):
            return True
        replays = (part.step.revision for part in revision.parts[1:])
        lost = self.reader.of(viewer, revision.commands.hides)
        gained = self.reader.of(viewer, [*revision.commands.shows, *replays])
        return any(old != new for old, new in itertools.zip_longest(lost, gained))

    def reply(
        self, revision: Revision | None, viewer: Viewer, language: str | None
    ) -> dict[str, Json]:
        """What a command answers, but for its result."""
        reply = {"revision": self._step.revision, "log": self.log(viewer, language)}
        if revision is None and not self._entries:
            reply["unchanged"] = True
        elif revision and revision.commands.summary_from is not None:
            reply["summary"] = self._summary(revision, viewer, self.translator(language))
        return reply

    def _summary(self, revision: Revision, viewer: Viewer, say: Translator) -> list[Json]:
        number, journal = revision.step.revision, self._journal
        earlier = journal.standing_between(revision.commands.summary_from or number, number - 1)
        images = [*map(journal.images, earlier), revision.images]
        latest = self.reader.among(viewer, revision.entries)
        entries = itertools.chain(self.reader.of(viewer, earlier), latest)
        return summaries.summary(
            images, entries, self._frame.characters, viewer, say, self._bars_of
        )

    def _last_summary(self, viewer: Viewer, say: Translator) -> Json:
        """Only its milestones are read, since the rest of a skip's log may be very long."""
        journal = self._journal
        if (last := journal.last_summed_up(self._step.revision, _RECENT_REVISIONS)) is None:
            return None
        first = journal.commands(last).summary_from or last
        found = filter(None, self.reader.milestones(viewer))
        within = itertools.takewhile(lambda pair: pair[0] >= first, found)
        entries = [entry for number, entry in within if number <= last][::-1]
        images = map(journal.images, journal.standing_between(first, last))
        told = summaries.summary(
            images, entries, self._frame.characters, viewer, say, self._bars_of
        )
        return {"revision": last, "summary": told}

    def log(self, viewer: Viewer, language: str | None = None) -> list[Json]:
        """The command's entries that the viewer may read; of a very long log, the end."""
        say, drawn = self.translator(language), self._drawn_entries
        read = enumerate(self.reader.as_read_by(viewer, entry) for entry in self._entries)
        readable = [((number, entry.audience, say), entry) for number, entry in read if entry]
        del readable[: -limits.LOG_ENTRIES_SENT]
        for key, entry in readable:
            if key not in drawn:
                drawn[key] = entry_json(self._step.revision, entry, say, self.registry)
        return [drawn[key] for key, _ in readable]

    def past(
        self, viewer: Viewer, character_id: str | None = None, *, since: int = 0, first: int = 0
    ) -> Reading:
        return self.reader.past(viewer, character_id, since=since, first=first)

    def milestones(self, viewer: Viewer) -> Reading:
        return self.reader.milestones(viewer)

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
            "round": facts.get(known_names.ROUND),
            "date": facts.get(known_names.DATE),
            "table": table,
            "questions": open_questions(self._table.context, viewer, say),
            "skip": summaries.unfinished_skip(frame, viewer, say, self.description),
        }
        if viewer.gm:
            overview["missing_plugins"] = frame.rules.missing
            for name, find in ("undo", stacks.next_undo), ("redo", stacks.next_redo):
                found = find(self._journal, step)
                overview |= {
                    name: found and found.step.label,
                    f"{name}_text": found and say(found.label),
                    f"{name}_revision": found and found.step.origin,
                }
        return overview

    def _bars_of(self, record: Record) -> list[tuple[str, Bar]]:
        """The bars that a character had, or has, in this record."""
        state = State(self._frame.world, self._frame.characters.with_record(record))
        told = describe(LiveTable(Context(self._table.context.registry, state)), record.id).told
        return [(plugin, item) for plugin, item in told if isinstance(item, Bar)]


_last_views = weakref.WeakKeyDictionary[Campaign, tuple[Revision, View]]()


def view_of(campaign: Campaign, revision: Revision | None = None) -> View:
    """The campaign as it is, or as a revision left it. A reply and its news share one view."""
    if revision is None:
        return _view(campaign, campaign.state, campaign.head, ())
    if (last := _last_views.get(campaign)) is None or last[0] is not revision:
        view = _view(campaign, revision.after, revision.step, revision.entries)
        if last and last[0].after is revision.before:
            view.previous, last[1].previous = last[1], None
        _last_views[campaign] = last = revision, view
    return last[1]


def reply_of(
    campaign: Campaign, receipt: Receipt, viewer: Viewer, language: str | None
) -> dict[str, Json]:
    """What a command answers to the one who gave it."""
    if receipt.saved:
        view = view_of(campaign, receipt.saved)
    else:
        view = _view(campaign, campaign.state, campaign.head, receipt.entries)
    result = with_texts_said(receipt.result, view.translator(language))
    return view.reply(receipt.saved, viewer, language) | {"result": result}


def _view(campaign: Campaign, state: State, step: Step, entries: Sequence[Entry]) -> View:
    installed, world = campaign.installed, state.world

    @functools.cache
    def translator(language: str | None) -> Translator:
        return installed.translator(language or world.language, world)

    return View(Context(installed, state), campaign.journal, step, translator, entries)


def _redrawn(revision: Revision) -> set[str]:
    """The characters whose cards may differ.

    Combat, what the table holds and a downtime's orders may show on any.
    """
    old, new = revision.before.world, revision.after.world
    held = new.table.components
    # No hook hears a removal, but it may change what the table says of others, such as who acts.
    lost_someone = held and not all(record for _, record in revision.images.values())
    changes_the_table = old.table.components != held or old.combat != new.combat or lost_someone
    orders = [world.skip.orders if world.skip else {} for world in (old, new)]
    if revision.changes_the_rules or changes_the_table or orders[0] != orders[1]:
        return set(revision.after.characters)
    return {*revision.images, *revision.came_due}


def concerned(revision: Revision) -> set[str]:
    """The characters whose own players learn more from `changed` than other players do."""
    if finished_skip(revision) or revision.step.kind in ("undo", "redo"):
        return {*revision.before.characters, *revision.after.characters}
    about = [entry.character for entry in revision.entries]
    for world in revision.before.world, revision.after.world:
        skip = world.skip or world.paused
        about += [holder for event in world.waiting for holder in event.concerns]
        about += [halt.character for halt in (skip.halts if skip else ())]
    return _redrawn(revision) | set(filter(None, about))
