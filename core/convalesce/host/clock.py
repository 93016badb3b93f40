"""Moving the clock, from one instant at which something is due to the next."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterable
from typing import TypeAlias

from convalesce.api.descriptions import Due
from convalesce.api.text import Text
from convalesce.api.time import DAY, WEEK, next_multiple
from convalesce.host.agenda import Agenda
from convalesce.host.draft import Draft
from convalesce.host.state import Event, Skip, position

Watcher: TypeAlias = Callable[[Draft], bool | None]
"""Called after each instant of a skip. It may raise to cancel, or return True to end it there."""


class Clock:
    def __init__(self, draft: Draft, agenda: Agenda, watcher: Watcher | None = None) -> None:
        self._draft, self._agenda, self._watcher = draft, agenda, watcher
        self._wake_at: dict[str, int] = {}
        self._queue: list[tuple[int, str]] = []
        self.woken: set[str] = set()
        """Those for whom something came due, so that what is due next has changed."""

    def run(self) -> None:
        """Go on with the running skip until it ends, halts or waits for a roll."""
        draft = self._draft
        if draft.world.skip is None or draft.waiting:
            return
        self._reschedule(draft.ids())
        while (skip := draft.world.skip) and not draft.waiting:
            if skip.halts or draft.now >= skip.until:
                self._stop(skip)
                return
            draft.now = min(self._queue[0][0], skip.until) if self._queue else skip.until
            self._play_instant(skip)
            if self._watcher and self._watcher(draft):
                draft.change_world(skip=None)

    def _play_instant(self, skip: Skip) -> None:
        draft, agenda, now = self._draft, self._agenda, self._draft.now
        due = self._pop_due()
        if skip.kind == "turn" and now == skip.until:
            self._tell("on_turn_end", draft.ids())
        if now % DAY == 0:
            self._tell("on_day_end", due | agenda.changed)
        if now % WEEK == 0:
            self._tell("on_week_end", due | agenda.changed)
        due |= agenda.changed
        self._reschedule(due)
        if duration := skip.rest_ending(now):
            resting = skip.resting if skip.kind == "rest" else filter(self._sleeps, due)
            self._tell("on_rest", resting, duration=duration)
        while agenda.changed:
            self._reschedule(agenda.changed.copy())

    def _pop_due(self) -> set[str]:
        due = set()
        while self._queue and self._queue[0][0] <= self._draft.now:
            at, character_id = heapq.heappop(self._queue)
            if self._wake_at.get(character_id) == at:
                del self._wake_at[character_id]
                due.add(character_id)
        self.woken |= due
        return due

    def _tell(self, hook: str, ids: Iterable[str], **values: int) -> None:
        draft = self._draft
        if hook in draft.rules.implemented:
            for character_id in sorted(ids, key=position):
                if draft.exists(character_id) and draft.records[character_id].active:
                    self._agenda.schedule(Event("hook", hook, character_id, values))

    def _sleeps(self, character_id: str) -> bool:
        return self._draft.character(character_id).objection("sleep") is None

    def _reschedule(self, ids: Iterable[str]) -> None:
        draft, agenda = self._draft, self._agenda
        for character_id in sorted(ids, key=position):
            if draft.waiting and agenda.is_waiting(character_id):
                agenda.schedule(Event("timer", "", character_id))
            at = self._next_wake(character_id, agenda.fire_timers(character_id))
            if at is None:
                self._wake_at.pop(character_id, None)
            elif at != self._wake_at.get(character_id):
                self._wake_at[character_id] = at
                heapq.heappush(self._queue, (at, character_id))

    def _next_wake(self, character_id: str, dues: list[tuple[str, Due]]) -> int | None:
        draft, now = self._draft, self._draft.now
        times = [due.at for _, due in dues if due.at > now]
        if (hooks := draft.rules.every_time) and draft.records[character_id].active:
            if "on_day_end" in hooks:
                times.append(next_multiple(DAY, now))
            if "on_week_end" in hooks:
                times.append(next_multiple(WEEK, now))
            if "on_rest" in hooks and (rest_end := draft.table.next_rest_end):
                times.append(rest_end)
        return min(times) if times else None

    def _stop(self, skip: Skip) -> None:
        draft = self._draft
        draft.change_world(skip=None)
        if draft.now < skip.until:
            draft.change_world(paused=skip)
            for halt in skip.halts:
                if draft.exists(halt.character):
                    reason = Text("This halts the skip: {reason}", reason=halt.reason)
                    draft.log.write(halt.character, reason, "owner", tag="halt")
            left = Text.duration(skip.until - draft.now)
            text = Text("Halted with {left} left; “resume” finishes it.", left=left)
            draft.log.write(None, text, tag="halt")
        elif draft.world.paused and draft.world.paused.until <= draft.now:
            draft.change_world(paused=None)
        draft.log.confirm()
