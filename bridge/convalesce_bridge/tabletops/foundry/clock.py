"""World time and combat rounds on one side, the campaign's clock on the other."""

from __future__ import annotations

from typing import Literal

import attrs
from attrs import Factory, frozen

from convalesce import DAY, Refused, Text
from convalesce.campaign import (
    MINUTE,
    Campaign,
    Json,
    Receipt,
    Transaction,
    Translator,
    Watcher,
)
from convalesce.sheets import Ask
from convalesce_bridge.tabletops.foundry import wording
from convalesce_bridge.tabletops.sync import Order, Rounds, Tracker

_TOPIC = "foundry clocks"


@frozen
class TimeReport:
    time: int
    combats: dict[str, int] = Factory(dict)
    """The round of each combat that has started."""
    order: Order = Factory(Order)
    """That of the active combat, by the uuids of actors."""
    written: int | None = None
    """The world time that the module last set for us."""
    answer: Literal["restore", "downtime", "advance", "wait", "ignore"] | None = None


@frozen
class _Agreement:
    """World time is our time plus `offset`. The others are world times too."""

    offset: int
    ours: int
    """Where our clock was last seen."""
    theirs: int
    """Where world time was last seen. It is behind ours after going backwards."""
    offered: int | None = None


class WorldClock:
    def __init__(self, campaign: Campaign, world: str, say: Translator, watcher: Watcher) -> None:
        self._campaign, self._world, self._say, self._watcher = campaign, world, say, watcher
        self._reasons: list[Text] = []

    def report(self, report: TimeReport) -> Json:
        """Take in world time. The answer may hold a time to `set`, `reasons`, or an `ask`."""
        saved = self._campaign.notes.get(_TOPIC, self._world)
        agreed = self._align(report.time) if saved is None else _Agreement(**saved)
        if agreed.offered is not None and agreed.offered in (report.time, report.written):
            agreed = self._keep(_Agreement(agreed.offset, agreed.offered, agreed.offered))
        self._follow_combats(report.combats, report.order)
        if ask := self._question(agreed, report):
            days = (report.time - self._now(agreed)) // DAY
            return {"ask": wording.question(ask, self._say) | {"days": days}}
        agreed, leave = self._take(agreed, report)
        ours = self._now(agreed)
        wanted = None if leave or ours == report.time else ours
        seen = agreed.ours if wanted is not None else ours
        self._keep(_Agreement(agreed.offset, seen, report.time, wanted))
        return {"set": wanted, "reasons": [self._say(reason) for reason in self._reasons]}

    def _now(self, agreed: _Agreement) -> int:
        return self._campaign.world.time + agreed.offset

    def _keep(self, agreed: _Agreement) -> _Agreement:
        notes, saved = self._campaign.notes, attrs.asdict(agreed)
        if notes.get(_TOPIC, self._world) != saved:
            notes.put(_TOPIC, self._world, saved)
        return agreed

    def _question(self, agreed: _Agreement, report: TimeReport) -> Ask | None:
        ours, moved = self._now(agreed), report.time - agreed.theirs
        gap = report.time - ours
        if report.answer or not gap or abs(moved) < MINUTE:
            return None
        values = {"span": Text.duration(abs(gap))}
        if ours != agreed.ours:
            ahead = Text("Both clocks moved, and world time is now {span} ahead.", **values)
            behind = Text("Both clocks moved, and world time is now {span} behind.", **values)
        elif gap >= DAY or (moved <= -DAY and gap < 0):
            ahead = Text("World time jumped ahead by {span}.", **values)
            behind = Text("World time went back, and is {span} behind Convalesce.", **values)
        else:
            return None
        choices = {"restore": Text("Set world time to Convalesce's")}
        if gap > 0:
            choices["downtime"] = Text("Downtime: time passes, with a rest each night")
            choices["advance"] = Text("Advance: time passes, with no rests")
        else:
            choices["wait"] = Text("Wait until world time catches up")
        choices["ignore"] = Text("Ignore: only the calendar changes")
        return Ask(ahead if gap > 0 else behind, choices)

    def _take(self, agreed: _Agreement, report: TimeReport) -> tuple[_Agreement, bool]:
        """Move our clock if that is called for, and say whether to leave world time as it is."""
        ours, moved, answer = self._now(agreed), report.time - agreed.theirs, report.answer
        if answer == "ignore":
            return self._align(report.time), True
        we_moved = ours != agreed.ours or agreed.offered is not None
        if answer == "restore" or (answer is None and we_moved and abs(moved) < MINUTE):
            return agreed, False
        if moved < 0 and report.time < ours:
            self._reasons.append(Text("World time went back. Healing waits until it catches up."))
        # In a fight the rounds keep time, so seconds that Foundry adds would count twice.
        if report.time <= ours or not (moved or answer) or (report.combats and moved < MINUTE):
            return agreed, True
        self._pass(agreed, report.time, "downtime" if answer == "downtime" else "advance")
        return agreed, False

    def _pass(self, agreed: _Agreement, time: int, command: str) -> None:
        campaign, span = self._campaign, time - self._now(agreed)

        def work(transaction: Transaction) -> dict[str, Json]:
            # A calendar that ticks by itself must not cost the GM a skip that halted.
            with transaction.keeping_halted_skip():
                return transaction.play(command, {"duration": span})

        def remember(receipt: Receipt) -> None:
            reached = receipt.result["time"] + agreed.offset
            self._keep(_Agreement(agreed.offset, reached, time, reached))

        try:
            receipt = campaign.transact(
                work, kind="tick", watcher=self._watcher, also_save=remember
            )
        except Refused as refusal:
            self._reasons.append(refusal.reason)
            return
        if receipt.result["remaining"]:
            world = campaign.world
            halts = [entry.text for entry in receipt.entries if entry.tag == "halt"]
            names = [
                campaign.characters[q.character].name if q.character else Text("the GM")
                for q in world.questions
            ]
            self._reasons += halts or [Text("The clock waits for a roll: {names}.", names=names)]

    def _align(self, time: int) -> _Agreement:
        """Put our clock at the world's hour, on the same day, with no time passing."""

        def work(transaction: Transaction) -> dict[str, Json]:
            transaction.shift_clock(time % DAY - transaction.world.time % DAY)
            transaction.label = self._say(Text("align the clock with Foundry"))
            return {"time": transaction.world.time}

        def agreement(receipt: Receipt) -> _Agreement:
            return _Agreement(time - receipt.result["time"], time, time)

        def remember(receipt: Receipt) -> None:
            self._keep(agreement(receipt))

        return agreement(self._campaign.transact(work, also_save=remember))

    def _follow_combats(self, combats: dict[str, int], order: Order) -> None:
        tabletop = f"foundry {self._world}"
        rounds = Rounds(self._campaign, tabletop)
        known = rounds.known()
        if bool(known) != bool(combats):
            self._campaign.run("combat", {"action": "start" if combats else "end"})
        for combat in set(known) - combats.keys():
            rounds.forget(combat)
        for combat, number in combats.items():
            try:
                rounds.reach(combat, number)
            except Refused as refusal:
                self._reasons.append(refusal.reason)
        try:
            Tracker(self._campaign, tabletop).follow(order)
        except Refused as refusal:
            self._reasons.append(refusal.reason)
