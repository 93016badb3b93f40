"""Events, one at a time. Each is done whole, or waits whole in the world's queue."""

from __future__ import annotations

import itertools

from attrs import evolve

from convalesce.api import limits
from convalesce.api.descriptions import Due
from convalesce.api.errors import PluginFault, Refused
from convalesce.api.fields import Json
from convalesce.api.text import Text
from convalesce.engine import dispatch, withdrawals
from convalesce.engine.attempt import Attempt, MustWait, Supply, WrongAnswer
from convalesce.engine.calls import Call, read_again
from convalesce.engine.describing import due_hook
from convalesce.engine.frame import Frame
from convalesce.engine.handles import LiveTable
from convalesce.engine.log import finish_lines, write_line
from convalesce.engine.questions import keep_drawn_dice, spend_drawn_dice
from convalesce.state.records import TABLE, position
from convalesce.state.values import Event, Question


def lacks_its_plugin(frame: Frame, event: Event) -> bool:
    """Such an event stays as it is, until its plugin is back or is switched off."""
    rules = frame.rules
    if not (rules.missing and all(holder in frame for holder in event.concerns)):
        return False
    asker = event.question and event.question.plugin
    return asker in rules.missing or (event.kind == "command" and event.name not in rules.commands)


class Events:
    def __init__(self, table: LiveTable) -> None:
        self._table, self._context = table, table.context
        self._question_ids = (f"q{table.context.revision}-{n}" for n in itertools.count(1))
        self.changed: set[str] = set()
        """Holders who changed since plugins were last asked what is due for them."""

    def play(self, event: Event, supply: Supply, call: Call | None = None) -> dict[str, Json]:
        """Play an event, then those that follow from it. Return a command's result."""
        return self._play(Attempt(event, supply), event, call)

    def _play(
        self, attempt: Attempt, event: Event, call: Call | None = None, depth: int = 0
    ) -> dict[str, Json]:
        context, before = self._context, self._context.frame
        if depth > limits.RULE_ROUNDS:
            callers = getattr(context.frame.rules.hook, event.name).get_hookimpls()
            raise dispatch.endless(callers[0].plugin_name, event.name)
        if event.kind == "command" and call is None:
            call = read_again(self._table, event)
        try:
            result, follow_ups = self._run(attempt, event, call)
        except MustWait as stop:
            self._queue(attempt, event, stop.question)
            return {}
        for follow_up in follow_ups:
            # The blows of a volley stop at a death.
            if not (follow_up.kind == "command" and context.frame[follow_up.holder].dead):
                self._play(Attempt(follow_up, attempt.supply), follow_up, depth=depth + 1)
        if call and call.is_query:
            context.roll_back_to(evolve(before, log=context.frame.log))
        return result

    def _run(
        self, attempt: Attempt, event: Event, call: Call | None
    ) -> tuple[dict[str, Json], tuple[Event, ...]]:
        context, before, result = self._context, self._context.frame, {}
        context.begin(attempt)
        try:
            with context.savepoint():
                if call:
                    result = dispatch.run_command(self._table, call)
                else:
                    dispatch.run_event(self._table, event)
                if event.kind != "review":  # It has settled already.
                    dispatch.settle(self._table, before)
                spend_drawn_dice(context, attempt)
                finish_lines(context)
        finally:
            context.begin(Attempt())
        after = context.frame
        self.changed.update(after.characters.changed_since(before.characters))
        if after.world.table.components is not before.world.table.components:
            self.changed.update([TABLE, *after.characters])
        if after.follow_ups:
            context.frame = evolve(after, follow_ups=())
        return result, after.follow_ups

    # The queue

    def schedule(self, event: Event, supply: Supply) -> None:
        """Play one of the clock's events, unless an earlier one of its holder's still waits."""
        if self.is_waiting(event.holder):
            self._context.change_world(waiting=(*self._context.world.waiting, event))
        else:
            self.play(event, supply)

    def is_waiting(self, holder: str) -> bool:
        waiting = self._context.world.waiting
        return any(event.holder in (holder, TABLE) and not event.by_choice for event in waiting)

    def _queue(self, attempt: Attempt, event: Event, question: Question | None) -> None:
        context = self._context
        keep_drawn_dice(context, attempt)
        waiting = context.world.waiting
        if question:
            question = self._identify(question, event.question, attempt)
        subject = event.character or (event.kind == "command" and question and question.character)
        queued = evolve(
            event,
            character=subject or None,
            faces=attempt.hand_over(),
            question=question,
            targets=tuple(dict.fromkeys(attempt.targets)),
            by_choice=event.by_choice and not attempt.targets,
        )
        if not (event.question or event.targets):
            self._admit(queued)
        context.change_world(waiting=(*waiting, queued))

    def _admit(self, event: Event) -> None:
        """For an event that waits for the first time."""
        context, holder = self._context, event.holder
        earlier = sum(other.holder == holder for other in context.world.waiting)
        if earlier >= limits.QUESTIONS_PER_CHARACTER:
            name = context.frame[holder].name or Text("The table")
            limit = limits.QUESTIONS_PER_CHARACTER
            told = Text(
                "{name} has {limit} rolls to answer, which is the most.", name=name, limit=limit
            )
            raise Refused(told)
        if event.question is None and (target := event.targets[-1]) in context.frame:
            told = Text("This waits for an earlier blow or healing, which needs an answer.")
            write_line(context, target, told, "owner")
            finish_lines(context)

    def _identify(self, asked: Question, earlier: Question | None, attempt: Attempt) -> Question:
        """A question keeps its id only while it asks the same, so no late answer fits another."""
        frame = self._context.frame
        if (asked.character or TABLE) not in frame:  # They were being added, so the GM decides.
            asked = evolve(asked, character=None)
        taken = {question.id for question in frame.world.questions}
        if earlier and earlier.id not in (*taken, attempt.supply.question):
            reworded = evolve(earlier, why=asked.why) if attempt.by_place else earlier
            if evolve(reworded, id="", against=asked.against, so_far=asked.so_far) == asked:
                return evolve(asked, id=earlier.id)
        return evolve(asked, id=next(id_ for id_ in self._question_ids if id_ not in taken))

    def retry(self, answer: Supply, *, renamed: bool = False) -> dict[str, Json]:
        """Run the waiting events again, in order: each ends, waits on, or has nothing left to do.

        The `answer` goes to its own event. Faces that are left over go on only to what the clock
        has for the same character at the same instant. Return that event's result.
        """
        context, result, spare = self._context, {}, Supply()
        events = context.world.waiting
        context.change_world(waiting=())
        for event in events:
            if lacks_its_plugin(context.frame, event):
                context.change_world(waiting=(*context.world.waiting, event))
            elif event.question and event.question.id == answer.question:
                result = self._replay(event, answer, by_place=True)
                spare = Supply(answer.faces, answer.only_for)
            elif event.question or event.targets:
                self._replay(event, Supply(), by_place=renamed)
            else:
                self.schedule(event, spare)
        return result

    def _replay(self, event: Event, supply: Supply, *, by_place: bool) -> dict[str, Json]:
        context, before = self._context, self._context.frame
        attempt = Attempt(event, supply, by_place=by_place)
        try:
            with context.savepoint():
                result = self._play(attempt, event)
        except (PluginFault, WrongAnswer):
            raise
        except Refused as refusal:
            withdrawals.tell_withdrawn(context, event, refusal.reason)
            withdrawals.tell_lost_dice(context, event, attempt.hand_over())
            return {}
        moved_on = (
            context.frame.log is not before.log or context.world.waiting != before.world.waiting
        )
        if event.question and not (moved_on or supply.question):
            withdrawals.tell_needless(context, event, event.question)
        withdrawals.tell_lost_dice(context, event, attempt.unused)
        return result

    # Timers

    def fire_timers(self, holder: str, supply: Supply) -> list[tuple[str, Due]]:
        """Call whatever has come due for a holder, and return what is due after that."""
        context = self._context
        for _ in range(limits.RULE_ROUNDS):
            self.changed.discard(holder)
            if (
                holder not in context.frame
                or not context.frame[holder].active
                or self.is_waiting(holder)
            ):
                return []
            dues = self._table.gather(due_hook(holder), holder)
            if (overdue := dispatch.first_overdue(dues, context.world.time)) is None:
                return dues
            plugin = overdue[0]
            self.play(Event("timer", "", holder or None), supply)
        told = Text("its timer is still due after firing, and must move or remove its deadline")
        raise PluginFault(plugin, due_hook(holder), told)

    def fire_changed_timers(self, supply: Supply) -> None:
        while self.changed:
            for holder in sorted(self.changed, key=position):
                self.fire_timers(holder, supply)
