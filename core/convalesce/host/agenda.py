"""Events, one at a time. Each is done whole, or waits whole for a player's dice."""

from __future__ import annotations

import attrs

from convalesce.api import limits
from convalesce.api.descriptions import Due
from convalesce.api.errors import PluginFault, Refused
from convalesce.api.fields import Json
from convalesce.api.hooks import Effect
from convalesce.api.text import Text
from convalesce.host import codec, guard
from convalesce.host.arguments import Call, prepare
from convalesce.host.cup import Asking, WrongFace
from convalesce.host.draft import Draft
from convalesce.host.state import Event
from convalesce.host.viewer import GM


class Agenda:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.result: dict[str, Json] = {}
        self.changed: set[str] = set()
        """Characters who changed since plugins were last asked what is due for them."""

    def play(self, event: Event, call: Call | None = None, depth: int = 0) -> None:
        """Play an event now, then those that follow from it."""
        if depth > limits.RULE_ROUNDS:
            raise self._looping(event.name)
        for follow_up in self._attempt(event, call):
            self.play(follow_up, depth=depth + 1)

    def schedule(self, event: Event) -> None:
        """Play one of the clock's events, unless its character still owes a roll."""
        if self._draft.waiting and self.is_waiting(event.character):
            self._draft.waiting.append(event)
        else:
            self.play(event)

    def is_waiting(self, character_id: str | None) -> bool:
        return any(event.character == character_id for event in self._draft.waiting)

    def retry_waiting(self) -> None:
        """Run waiting events again: each ends, asks anew, or finds it has nothing left to do."""
        draft = self._draft
        events, draft.waiting = draft.waiting, []
        for event in events:
            if event.question is None:
                self.schedule(event)
                continue
            try:
                self.play(event)
            except (PluginFault, WrongFace):
                raise
            except Refused as refusal:
                subject = event.character if draft.exists(event.character or "") else None
                withdrawn = Text("The roll is withdrawn. {reason}", reason=refusal.reason)
                draft.log.write(subject, withdrawn, "owner" if subject else "gm")
                draft.log.confirm()

    def fire_timers(self, character_id: str) -> list[tuple[str, Due]]:
        """Call whatever has come due for a character, and return what is due after that."""
        draft = self._draft
        for _ in range(limits.RULE_ROUNDS):
            self.changed.discard(character_id)
            if not (draft.exists(character_id) and draft.records[character_id].active):
                return []
            if draft.waiting and self.is_waiting(character_id):
                return []
            dues = draft.gather("next_due", draft.character(character_id))
            ripe = self._first_ripe(dues)
            if ripe is None:
                return dues
            self.play(Event("timer", "", character_id))
        assert ripe is not None
        raise PluginFault(ripe[0], "next_due", Text("its timer is still due after firing"))

    def _first_ripe(self, dues: list[tuple[str, Due]]) -> tuple[str, Due] | None:
        now = self._draft.now
        for plugin, due in dues:
            if due.then and due.at <= now:
                return plugin, due
        return None

    def _attempt(self, event: Event, call: Call | None) -> list[Event]:
        draft = self._draft
        world = draft.world
        before = draft.before_event = {}
        follow_ups = draft.follow_ups = []
        draft.cup.start_event(event.faces)
        try:
            self._dispatch(event, call)
            self._settle()
        except (Asking, Refused) as interruption:
            draft.records.update(before)
            draft.world = world
            draft.log.discard()
            if isinstance(interruption, Refused):
                raise
            self._wait(event, interruption)
            return []
        self.changed.update(before)
        draft.log.confirm()
        return follow_ups

    def _wait(self, event: Event, asking: Asking) -> None:
        draft, asked = self._draft, asking.question.character
        open_questions = sum(waiting.character == asked for waiting in draft.waiting)
        if event.question is None and open_questions >= limits.QUESTIONS_PER_CHARACTER:
            raise Refused(
                Text("{name} has too many rolls to answer.", name=draft.records[asked].name)
            )
        faces, subject = tuple(draft.cup.kept), event.character or asked
        draft.waiting.append(
            attrs.evolve(event, character=subject, faces=faces, question=asking.question)
        )

    def _dispatch(self, event: Event, call: Call | None) -> None:
        draft = self._draft
        if event.kind == "command":
            self._run_command(call or prepare(draft, event.name, event.data, GM))
            return
        if not (event.character and draft.exists(event.character)):
            return
        record, character = draft.records[event.character], draft.character(event.character)
        if record.dead or (record.shelved and event.question):
            return
        match event.kind:
            case "blow":
                draft.strike(character, event.data["amount"], event.data["fields"])
            case "healing":
                draft.heal(character, event.data["amount"], event.data["fields"])
            case "review" if record.active:  # The rules changed, which counts as a change.
                draft.before_event[record.id] = record
            case "timer":
                ripe = self._first_ripe(draft.gather("next_due", character))
                if ripe and ripe[1].then:
                    guard.call(ripe[0], "timer", ripe[1].then, draft.table, character)
            case "hook" if event.name in draft.rules.implemented:
                values = {"blow": Effect(**event.data)} if event.name == "on_damage" else event.data
                hook = getattr(draft.rules.hook, event.name)
                hook(table=draft.table, character=character, **values)

    def _run_command(self, call: Call) -> None:
        draft, name = self._draft, call.declaration.name
        if call.owner == "core":
            result = call.command.run(draft, call.added)
        else:
            result = guard.call(call.owner, name, _json_result, call.command, draft.table)
        self.result |= result or {}

    def _settle(self) -> None:
        """Tell plugins of each changed character, until none of them changes anything."""
        draft = self._draft
        if "on_change" not in draft.rules.implemented:
            return
        told: dict[str, object] = {}
        for _ in range(limits.RULE_ROUNDS):
            stale = [id_ for id_ in draft.before_event if told.get(id_) is not draft.records[id_]]
            if not stale:
                return
            for character_id in stale:
                record = told[character_id] = draft.records[character_id]
                if not record.dead and draft.exists(character_id):
                    draft.rules.hook.on_change(
                        table=draft.table, character=draft.character(character_id)
                    )
        raise self._looping("on_change", stale[0])

    def _looping(self, hook: str, character_id: str | None = None) -> PluginFault:
        """Blame the plugin that still changes the character, else the last to be called."""
        draft = self._draft
        callers = draft.rules.one_by_one(hook) if hook in draft.rules.implemented else []
        culprit = callers[-1].get_hookimpls()[0].plugin_name if callers else "core"
        for caller in callers if character_id else ():
            assert character_id is not None
            record = draft.records[character_id]
            caller(table=draft.table, character=draft.character(character_id))
            if draft.records[character_id] is not record:
                culprit = caller.get_hookimpls()[0].plugin_name
        return PluginFault(culprit, hook, Text("it sets itself off without end"))


def _json_result(command: Json, table: object) -> dict[str, Json]:
    """Run a plugin's command, so that a result that cannot be sent is that plugin's fault."""
    result = dict(command.run(table) or {})
    codec.dumps(result)
    return result
