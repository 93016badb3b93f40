"""Moving the clock, from one instant at which something is due to the next."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterable
from typing import TypeAlias

from convalesce.api import known_names
from convalesce.api.descriptions import Due
from convalesce.api.text import Text, rough_duration
from convalesce.api.time import DAY, WEEK, next_multiple
from convalesce.engine import orders
from convalesce.engine.attempt import Supply
from convalesce.engine.describing import due_hook
from convalesce.engine.events import Events
from convalesce.engine.handles import LiveTable
from convalesce.engine.log import Logbook, write_line
from convalesce.engine.pace import Pace
from convalesce.registry.hooks import CORE_SPECS
from convalesce.state.records import TABLE, position
from convalesce.state.values import Event, Skip

Watcher: TypeAlias = Callable[[Skip, int], bool | None]
"""Gets the skip and the time after each instant. It may raise, or return True to end the skip."""
Schedule: TypeAlias = dict[str, int]
"""The next instant at which each holder is needed."""


class Clock:
    def __init__(self, table: LiveTable, events: Events, logbook: Logbook, supply: Supply) -> None:
        self._table, self._context = table, table.context
        self._events, self._logbook, self._supply = events, logbook, supply
        self.schedule: Schedule = {}
        self._queue: list[tuple[int, str]] = []
        self._rescheduled: set[str] = set()
        """Those whose orders may have changed or ended since the clock last moved."""
        self.came_due: set[str] = set()
        """Those for whom something came due, so that what is due next has changed."""

    def run(self, watcher: Watcher | None, schedule: Schedule | None = None) -> None:
        """Go on with the running skip until it ends, halts or waits for an answer.

        A `schedule` that a clock left for this very state saves asking every plugin again.
        """
        context = self._context
        if context.world.holds_the_clock:
            return
        if schedule is None:
            self._reschedule([TABLE, *context.frame.characters])
            self._follow_orders()
        else:
            self.schedule = dict(schedule)
            self._queue = sorted((at, holder) for holder, at in schedule.items())
        pace = Pace(context.world.time, len(self._logbook.lines), self._due_times)
        while (skip := context.world.skip) and not context.world.holds_the_clock:
            if skip.halts or context.world.time >= skip.until:
                self._stop(skip)
                return
            now = min(self._queue[0][0], skip.until) if self._queue else skip.until
            pace.check(now, skip.until, len(self._logbook.lines))
            context.change_world(time=now)
            self._play_instant(skip, now)
            if watcher and watcher(skip, now):
                context.change_world(skip=None)

    def _due_times(self) -> set[int]:
        frame = self._context.frame
        holders = (holder for holder in (TABLE, *frame.characters) if frame[holder].active)
        dues = (
            due for holder in holders for _, due in self._table.gather(due_hook(holder), holder)
        )
        return {due.at for due in dues if due.at > frame.world.time}

    def _play_instant(self, skip: Skip, now: int) -> None:
        events, due = self._events, self._pop_due(now)
        ends_turn = skip.kind == "turn" and now == skip.until
        if ends_turn:
            self._tell("on_turn_end", self._context.frame.characters)
        for period, name in (DAY, "day_end"), (WEEK, "week_end"):
            if now % period == 0:
                self._tell(f"on_table_{name}", [TABLE])
                self._tell(f"on_{name}", (due | events.changed) - {TABLE})
        due |= events.changed
        self._reschedule({TABLE, *due})
        if duration := skip.rest_ending(now):
            resting = skip.resting if skip.kind == "rest" else filter(self._sleeps, due - {TABLE})
            self._tell("on_rest", resting, duration=duration)
        elif skip.next_day_of_rest(now - 1) == now:
            self._tell("on_day_of_rest", skip.resting, duration=now - skip.start)
        self._reschedule_changed()
        if ends_turn:  # The table comes last, since it may open the next round.
            self._tell("on_table_turn_end", [TABLE])
            self._reschedule_changed()
        self._follow_orders()

    def _reschedule_changed(self) -> None:
        while self._events.changed:
            self._reschedule({TABLE, *self._events.changed})

    def _follow_orders(self) -> None:
        """Timed orders end last of all at their instant, and after any roll that it asks for."""
        context = self._context
        while holders := self._rescheduled - {TABLE}:
            self._rescheduled = set()
            for holder in sorted(holders, key=position):
                if holder not in context.frame or not context.frame[holder].active:
                    continue
                if not self._events.is_waiting(holder) and orders.end_timed(context, holder):
                    self._logbook.collect(context)
                    self._reschedule([holder])
                orders.remember(context, holder)

    def _pop_due(self, now: int) -> set[str]:
        due = set()
        while self._queue and self._queue[0][0] <= now:
            at, holder = heapq.heappop(self._queue)
            if self.schedule.get(holder) == at:
                del self.schedule[holder]
                due.add(holder)
        self.came_due |= due - {TABLE}
        return due

    def _tell(self, hook: str, holders: Iterable[str], **values: int) -> None:
        context = self._context
        if context.frame.rules.implementers[hook]:
            for holder in sorted(holders, key=position):
                if holder in context.frame and context.frame[holder].active:
                    self._events.schedule(Event("hook", hook, holder or None, values), self._supply)
                    self._logbook.collect(context)

    def _sleeps(self, character_id: str) -> bool:
        return self._table.handle(character_id).objection(known_names.SLEEP) is None

    def _reschedule(self, holders: Iterable[str]) -> None:
        """Fire what is overdue for these holders, and note when each is next needed."""
        events, context = self._events, self._context
        for holder in sorted(holders, key=position):
            self._rescheduled.add(holder)
            has_timers = holder != TABLE or context.frame.rules.implementers["next_table_due"]
            if has_timers and events.is_waiting(holder):
                events.schedule(Event("timer", "", holder or None), self._supply)
            at = self._first_instant(holder, events.fire_timers(holder, self._supply))
            self._logbook.collect(context)
            if at is None:
                self.schedule.pop(holder, None)
            elif at != self.schedule.get(holder):
                self.schedule[holder] = at
                heapq.heappush(self._queue, (at, holder))

    def _first_instant(self, holder: str, dues: list[tuple[str, Due]]) -> int | None:
        """Periodic hooks always fire, unless all their plugins say when they are due."""
        frame, table = self._context.frame, self._table
        now, skip = frame.world.time, frame.world.skip
        hooks = (
            CORE_SPECS if self._context.doubted == "only_when_due" else frame.rules.never_skipped
        )
        times: list[int | None] = [due.at for _, due in dues if due.at > now]
        if skip and frame[holder].active:
            times += [t.until for t in orders.timed(self._context, holder) if t.until > now]
            prefix = "on_table" if holder == TABLE else "on"
            for period, name in (DAY, "day_end"), (WEEK, "week_end"):
                if f"{prefix}_{name}" in hooks:
                    times.append(next_multiple(period, now))
            if "on_rest" in hooks and holder != TABLE:
                times.append(table.next_rest_end)
            if "on_day_of_rest" in hooks and holder in skip.resting:
                times.append(table.next_day_of_rest)
        return min(filter(None, times), default=None)

    def _stop(self, skip: Skip) -> None:
        context = self._context
        now, paused = context.world.time, context.world.paused
        if now >= skip.until:
            context.change_world(
                skip=None, paused=paused if paused and paused.until > now else None
            )
            return
        context.change_world(skip=None, paused=skip)
        entries = (line.entry for line in self._logbook.lines)
        told = {(entry.character, entry.text) for entry in entries if entry.time == now}
        for halt in dict.fromkeys(skip.halts):
            holder = halt.character or TABLE
            if holder in context.frame and (halt.character, halt.reason) not in told:
                reason = Text("This halts the skip: {reason}", reason=halt.reason)
                write_line(context, holder, reason, halt.audience, tag=known_names.HALT)
        left = Text(
            "Halted with {left} left; “resume” finishes it.", left=rough_duration(skip.until - now)
        )
        write_line(context, TABLE, left, tag=known_names.HALT)
