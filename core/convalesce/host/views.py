"""The campaign as JSON for one viewer, in one language. It hides what players may not see."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from convalesce.api import limits
from convalesce.api.fields import Json, spell_value
from convalesce.api.text import Text, as_text
from convalesce.api.time import DAY
from convalesce.host import codec
from convalesce.host.cards import card
from convalesce.host.cup import spell_faces
from convalesce.host.draft import Draft
from convalesce.host.installed import Installed
from convalesce.host.journal import Change, Journal, Step
from convalesce.host.portraits import Portrait, bars_of, portray
from convalesce.host.state import Entry, Question, Record, State, position
from convalesce.host.translation import Translator
from convalesce.host.viewer import Viewer


class Scene:
    """One moment of a campaign. It asks plugins about each character once, whoever looks."""

    def __init__(
        self,
        installed: Installed,
        state: State,
        journal: Journal,
        head: Step,
        change: Change | None,
    ) -> None:
        self._journal = journal
        self._step = change.step if change else head
        self._change = change
        self._draft = Draft(installed, state, change.after if change else None)
        self._portraits: dict[str, Portrait] = {}
        self._entries: dict[str, dict[int, tuple[Entry, Json]]] = {}
        for character_id, (_, new) in change.images.items() if change else ():
            if new:
                self._draft.records[character_id] = new
            else:
                self._draft.removed.add(character_id)

    def translator(self, language: str | None) -> Translator:
        """For that language, or with None for the campaign's."""
        return self._draft.installed.translator(language or self._draft.world.language)

    def portrait(self, character_id: str) -> Portrait:
        """Everything that plugins say of a character, hidden from no one."""
        if character_id not in self._portraits:
            self._portraits[character_id] = portray(self._draft, character_id)
        return self._portraits[character_id]

    def show(
        self, viewer: Viewer, language: str | None = None, only: Iterable[str] | None = None
    ) -> dict[str, Json]:
        """The whole campaign, or with `only` those characters alone."""
        say = self.translator(language)
        ids = self._draft.ids() if only is None else only
        return self._overview(viewer, say) | {"characters": self._cards(ids, viewer, say)}

    def changed(self, viewer: Viewer, language: str | None = None) -> dict[str, Json]:
        """What this scene's change means for a viewer who had seen all before it."""
        change, say = self._change, self.translator(language)
        assert change is not None
        step = change.step
        rules_changed = changes_the_rules(change)
        ids = self._draft.ids() if rules_changed else {*change.images, *change.woken}
        return self._overview(viewer, say) | {
            "characters": self._cards(sorted(ids, key=position), viewer, say),
            "removed": [
                character_id
                for character_id, (old, new) in change.images.items()
                if viewer.sees(old) and not viewer.sees(new)
            ],
            "log": self.log(step.revision, change.entries, viewer, language),
            "rules_changed": rules_changed,
            "history_changed": step.kind in ("undo", "redo", "import"),
        }

    def concerned(self) -> set[str]:
        """The characters whose own players learn more from `changed` than other players do."""
        change = self._change
        assert change is not None
        world = change.after
        ids = (
            set(self._draft.ids()) if changes_the_rules(change) else {*change.images, *change.woken}
        )
        ids.update(entry.character for entry in change.entries if entry.character)
        ids.update(question.character for question in world.questions)
        if skip := world.skip or world.paused:
            ids.update(halt.character for halt in skip.halts)
        return ids

    def reply(
        self, entries: Sequence[Entry], viewer: Viewer, language: str | None = None
    ) -> dict[str, Json]:
        """What a command answers, but for its result."""
        revision = self._step.revision
        reply = {"revision": revision, "log": self.log(revision, entries, viewer, language)}
        change = self._change
        if (
            change
            and change.step.kind == "command"
            and change.after.time - change.before.time >= DAY
        ):
            reply["summary"] = self._summary(change, viewer, self.translator(language))
        return reply

    def log(
        self, revision: int, entries: Iterable[Entry], viewer: Viewer, language: str | None = None
    ) -> list[Json]:
        """The entries that this viewer may read; of a very long log, the end."""
        say = self.translator(language)
        readable = [entry for entry in entries if self.may_read(viewer, entry)]
        del readable[: -limits.LOG_ENTRIES_SENT]
        written = self._entries.setdefault(say.language, {})
        for entry in readable:
            if id(entry) not in written:
                written[id(entry)] = entry, _entry(revision, entry, say)  # It keeps the id taken.
        return [written[id(entry)][1] for entry in readable]

    def recent_log(
        self, viewer: Viewer, language: str | None, limit: int, character_id: str | None = None
    ) -> list[Json]:
        """The last entries that were not undone, oldest first."""
        say, found = self.translator(language), list[Json]()
        for revision, entry in self._journal.entries_backwards(character_id):
            if len(found) == limit:
                break
            if self.may_read(viewer, entry):
                found.append(_entry(revision, entry, say))
        return found[::-1]

    def may_read(self, viewer: Viewer, entry: Entry) -> bool:
        """The past of someone who has become an NPC is hidden too."""
        if viewer.gm or not viewer.reads(entry):
            return viewer.gm
        subject = entry.character
        return not (subject and self._draft.exists(subject) and self._draft.records[subject].npc)

    def _cards(self, ids: Iterable[str], viewer: Viewer, say: Translator) -> list[Json]:
        draft = self._draft
        return [
            card(self.portrait(id_), viewer, draft.installed, say)
            for id_ in ids
            if draft.exists(id_) and viewer.sees(draft.records[id_])
        ]

    def _overview(self, viewer: Viewer, say: Translator) -> dict[str, Json]:
        draft, step = self._draft, self._step
        world = draft.world
        overview = {
            "revision": step.revision,
            "time": world.time,
            "clock": say(Text.moment(world.time)),
            "language": say.language,
            "combat": world.combat,
            "questions": [
                _question(question, record.name, say)
                for question in world.questions
                if draft.exists(question.character)
                and viewer.owns(record := draft.records[question.character])
            ],
            "skip": self._skip(viewer, say),
        }
        if viewer.gm:
            overview |= {
                "undo": self._label(step.undo),
                "redo": self._label(step.redo),
                "missing_plugins": draft.rules.missing,
            }
        return overview

    def _label(self, revision: int | None) -> str | None:
        if revision is None:
            return None
        return (
            self._step if revision == self._step.revision else self._journal.step(revision)
        ).label

    def _skip(self, viewer: Viewer, say: Translator) -> Json:
        draft = self._draft
        skip = draft.world.skip or draft.world.paused
        if skip is None:
            return None
        remaining = skip.until - draft.now
        return {
            "kind": skip.kind,
            "state": "waiting" if draft.world.skip else "halted",
            "remaining": remaining,
            "left": say(Text.duration(remaining)),
            "reasons": [
                {"character": record.id, "name": record.name, "text": say(halt.reason)}
                for halt in skip.halts
                if draft.exists(halt.character)
                and viewer.owns(record := draft.records[halt.character])
            ],
        }

    def _summary(self, change: Change, viewer: Viewer, say: Translator) -> list[Json]:
        """A short account for each character: how their bars moved, and their milestones."""
        draft = self._draft
        told: dict[str, list[Text]] = {}
        for entry in change.entries:
            if entry.character and draft.exists(entry.character) and self.may_read(viewer, entry):
                lines = told.setdefault(entry.character, [])
                if entry.weight == "milestone":
                    lines.append(
                        Text("{text} ({when})", text=entry.text, when=Text.moment(entry.time))
                    )
        accounts = []
        for character_id in sorted(told, key=position):
            record = draft.records[character_id]
            old = change.images.get(character_id, (record, record))[0] or record
            lines = _bar_moves(draft, old, record, viewer.owns(record)) + told[character_id]
            spelt = [say(line) for line in lines or [Text("No change.")]]
            accounts.append({"character": character_id, "name": record.name, "lines": spelt})
        return accounts


def changes_the_rules(change: Change) -> bool:
    old, new = change.before, change.after
    return (old.plugins, old.options, old.language) != (new.plugins, new.options, new.language)


def _bar_moves(draft: Draft, old: Record, new: Record, own: bool) -> list[Text]:
    before = {bar.name: bar.value for bar in bars_of(draft, old)}
    return [
        Text("{bar}: {old} → {new}", bar=as_text(bar.label), old=before[bar.name], new=bar.value)
        for bar in bars_of(draft, new)
        if (own or bar.public) and before.get(bar.name, bar.value) != bar.value
    ]


def _question(question: Question, name: str, say: Translator) -> Json:
    dice = question.dice
    why = say(question.why) + (f" ({say(question.against)})" if question.against.id else "")
    text = Text(
        "{name} rolls {dice} ({faces}): {why}",
        name=name,
        dice=str(dice),
        faces=spell_faces(dice),
        why=why,
    )
    return {
        "id": question.id,
        "character": question.character,
        "name": name,
        "plugin": question.plugin,
        "dice": str(dice),
        "count": dice.count,
        "lowest": dice.faces[0],
        "highest": dice.faces[-1],
        "step": dice.step,
        "why": say(question.why),
        "against": say(question.against),
        "text": say(text),
    }


def _entry(revision: int, entry: Entry, say: Translator) -> Json:
    text = say(entry.text)
    if entry.times > 1:
        text += f" (×{entry.times})"
    for option, value in entry.options.items():
        text += f" [{say(Text('{option}={value}', option=option, value=spell_value(value)))}]"
    return {
        "revision": revision,
        "time": entry.time,
        "when": say(Text.moment(entry.time)),
        "character": entry.character,
        "name": entry.name,
        "text": text,
        "message": codec.write_text(entry.text),
        "dice": [{"dice": str(rolled.dice), "faces": rolled.faces} for rolled in entry.dice],
        "plugin": entry.plugin,
        "options": entry.options,
        "tag": entry.tag,
        "weight": entry.weight,
        "audience": entry.audience,
        "times": entry.times,
    }
