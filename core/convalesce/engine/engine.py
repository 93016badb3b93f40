"""One command, and all that follows from it."""

from __future__ import annotations

from collections.abc import Mapping

from convalesce.api.errors import Refused
from convalesce.api.fields import Json
from convalesce.engine.attempt import Supply
from convalesce.engine.calls import Call
from convalesce.engine.clock import Clock, Schedule, Watcher
from convalesce.engine.context import Context
from convalesce.engine.events import Events
from convalesce.engine.handles import LiveTable
from convalesce.engine.log import Logbook
from convalesce.engine.volleys import Volley
from convalesce.state.records import TABLE
from convalesce.state.values import Event


class SkipRefused(Refused):
    """A skip that was waiting could not go on. Its reason may be about anyone."""


class Engine:
    """Several commands may be played on one engine. After a refusal, it is thrown away."""

    def __init__(self, context: Context, watcher: Watcher | None = None) -> None:
        self.context = context
        self.table = LiveTable(context)
        self.logbook = Logbook()
        self.came_due: set[str] = set()
        self.schedule: Schedule = {}
        """As the clock last left it."""
        self._events = Events(self.table)
        self._watcher = watcher

    def play(
        self,
        call: Call,
        supply: Supply,
        options: Mapping[str, Json] | None = None,
        *,
        by_choice: bool = False,
    ) -> dict[str, Json]:
        """Return the command's result."""
        context, events, before = self.context, self._events, self.context.world
        subject = call.characters[0].id if call.characters else None
        event = Event(
            "command", call.name, subject, call.args, options=options or {}, by_choice=by_choice
        )
        result = events.play(event, supply, call)
        if not call.is_query:
            if context.world.plugins != before.plugins:
                events.changed.add(TABLE)  # Its deadlines may have passed while a plugin was off.
            events.fire_changed_timers(supply)
            # A volley's later blow may have made needless what an earlier one asked.
            if before.waiting or isinstance(call.command, Volley):
                result |= self.retry(supply, renamed=call.name == "rename")
            if before.skip:  # The faces are this command's, not those of a skip that was waiting.
                supply.require_used()
            if context.world.skip:
                faces = Supply(supply.faces, supply.only_for)
                result |= self.run_clock(faces, resumed=before.skip is not None)
        supply.require_used()
        self.logbook.collect(context)
        return result

    def retry(self, answer: Supply, *, renamed: bool = False) -> dict[str, Json]:
        """Whatever ends may change what an earlier event asks, so go on until nothing does."""
        context, result = self.context, dict[str, Json]()
        while context.world.waiting:
            characters, table = context.frame.characters, context.world.table
            result |= self._events.retry(answer, renamed=renamed)
            self._events.fire_changed_timers(Supply())
            if context.frame.characters is characters and context.world.table is table:
                break
            answer, renamed = Supply(), False
        return result

    def run_clock(
        self, supply: Supply, *, resumed: bool, schedule: Schedule | None = None
    ) -> dict[str, Json]:
        context = self.context
        skip = context.world.skip
        assert skip is not None
        if resumed and context.frame.rules.missing:
            return {}
        clock = Clock(self.table, self._events, self.logbook, supply)
        try:
            clock.run(self._watcher, schedule)
        except Refused as refusal:
            if resumed and type(refusal) is Refused:
                raise SkipRefused(refusal.reason) from refusal
            raise
        if any(event.by_choice for event in context.world.waiting):
            self.retry(Supply())  # Time has passed for rolls that did not hold the clock.
        self.came_due |= clock.came_due
        self.schedule = clock.schedule
        now = context.world.time
        return {
            "time": now,
            "remaining": max(0, skip.until - now),
            "halted": context.world.skip is None and now < skip.until,
        }
