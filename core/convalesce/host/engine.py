"""Playing commands on a draft. Nothing here touches a file."""

from __future__ import annotations

from collections.abc import Mapping

from convalesce.api.errors import Forbidden, Refused
from convalesce.api.fields import Json, fields_of, spell_value
from convalesce.api.text import Text
from convalesce.host.agenda import Agenda
from convalesce.host.arguments import Call, prepare, read_faces
from convalesce.host.clock import Clock, Watcher
from convalesce.host.draft import Draft
from convalesce.host.state import Event, position
from convalesce.host.viewer import GM, Viewer


class Engine:
    """Several commands may be played on one draft; they are then saved, and undone, as one."""

    def __init__(self, draft: Draft, watcher: Watcher | None = None) -> None:
        self.draft = draft
        self._watcher = watcher
        self.woken: set[str] = set()
        self.label = ""
        """The last command, much as one would type it."""
        self.query = False
        """Whether the last command only answered, so that the draft is not to be kept."""

    def play(self, name: str, args: Mapping[str, Json], viewer: Viewer = GM) -> dict[str, Json]:
        """Play one command and all that follows from it, and return its result."""
        draft, agenda = self.draft, Agenda(self.draft)
        args = dict(args)
        faces = read_faces(args.pop("dice", []))
        call = prepare(draft, name, args, viewer)
        if faces and not viewer.gm:
            self._check_own_dice(call)
        self.label, self.query = _label(name, call), call.declaration.query
        had_questions, skip_before = bool(draft.waiting), draft.world.skip
        draft.cup.give(faces, None if viewer.gm or not faces else call.characters[0].id)

        subject = call.characters[0].id if call.characters else None
        agenda.play(Event("command", name, subject, call.args), call)
        if self.query:
            draft.cup.empty()
            return agenda.result
        self._fire_timers(agenda)
        if had_questions:
            if name != "answer":
                draft.cup.empty()
            agenda.retry_waiting()
            self._fire_timers(agenda)
            draft.cup.empty()
        if draft.world.skip:
            self._run_clock(agenda, viewer, had_questions and skip_before is not None)
        draft.cup.empty()
        return agenda.result

    def _fire_timers(self, agenda: Agenda) -> None:
        """A deadline may have passed while its plugin was off."""
        while agenda.changed:
            for character_id in sorted(agenda.changed, key=position):
                agenda.fire_timers(character_id)

    def _run_clock(self, agenda: Agenda, viewer: Viewer, resumed: bool) -> None:
        draft = self.draft
        skip = draft.world.skip
        assert skip is not None
        if resumed and draft.rules.missing:
            return
        clock = Clock(draft, agenda, self._watcher)
        try:
            clock.run()
        except Refused as refusal:
            if viewer.gm:
                raise
            # The reason may be about an NPC.
            raise Refused(
                Text("The skip cannot go on. The GM can answer, and will see why.")
            ) from refusal
        self.woken |= clock.woken
        agenda.result |= {
            "time": draft.now,
            "remaining": max(0, skip.until - draft.now),
            "halted": draft.world.skip is None and draft.now < skip.until,
        }

    def _check_own_dice(self, call: Call) -> None:
        records = self.draft.records
        if not call.characters or records[call.characters[0].id].rolls != "table":
            reason = Text("Only the GM may give faces for a character whose dice are rolled here.")
            raise Forbidden(reason, field="dice")


def _label(name: str, call: Call) -> str:
    names = [character.name for character in call.characters]
    words = [name, ", ".join(names[:4]) + "…" * (len(names) > 4)]
    cls: type = type(call.command)
    required = [key for key, field in fields_of(cls).items() if field.required]
    words += [spell_value(call.args[key]) for key in required if _is_word(call.args[key])]
    words += [
        f"{key}={spell_value(value)}"
        for key, value in call.args.items()
        if key not in required and _is_word(value)
    ]
    return " ".join(filter(None, words))


def _is_word(value: Json) -> bool:
    return not isinstance(value, list | dict)
