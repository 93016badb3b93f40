"""PlanarAlly's initiative list, as combats, rounds and goes. Each location has its own."""

from __future__ import annotations

from collections.abc import Callable

from convalesce import Text
from convalesce.api.fields import Json
from convalesce_bridge.tabletop import Reports

_RESET = 0
"""The direction of a change of round that is neither a step on nor a step back."""


class Initiative:
    """A new combat begins at the Reset button, or where the GM winds the counter back to.

    Winding differs from stepping back in a fight only by when it is done: just after the list was
    started, stopped or emptied.
    """

    def __init__(self, reports: Reports, face_of: Callable[[str], str]) -> None:
        self._reports = reports
        self._face_of = face_of
        self._combat = self._location = ""
        self._round = 0
        self.active = False
        self._abandoned: str | None = None
        """The location that the bot is leaving, if its initiative is running."""
        self._loading = True
        self._between_combats = False
        self._entries: list[tuple[str, int | None]] = []
        """Each shape in the list, with its initiative."""
        self._turn = 0
        self._last_seen: dict[str, tuple[int, bool]] = {}
        """By combat, its round and whether it was running, before it was loaded again."""

    def begin_load(self, combat: str, location: str) -> None:
        if not self._loading:
            self._last_seen[self._combat] = self._round, self.active
        if combat != self._combat:
            self._between_combats = False
            self._abandoned = self._location if self.active else None
        self._combat, self._location, self._loading = combat, location, True
        self._round, self.active, self._entries, self._turn = 0, False, [], 0

    def end_load(self) -> None:
        """Catch up with what was done while the bot was in another location."""
        self._loading = False
        if self._last_seen:
            round_then, active_then = self._last_seen.get(self._combat, (self._round, False))
            self._between_combats |= self._round < round_then
            if self.active != active_then:
                self._reports.combat(started=self.active)
        if self._abandoned is not None:
            self._reports.notice(_left_running(self._abandoned))
            self._abandoned = None
        self._report()
        self.report_order()

    def hear(self, event: str, payload: Json) -> None:
        self._follow_rounds(event, payload)
        self._follow_order(event, payload)

    def _follow_order(self, event: str, payload: Json) -> None:
        match event:
            case "Initiative.Set":
                listed = payload.get("data", ())
                self._entries = [(entry["shape"], entry.get("initiative")) for entry in listed]
                self._turn = payload.get("turn", 0)
            case "Initiative.Turn.Set":  # The removal that it prepares for comes next.
                self._turn = payload
                return
            case "Initiative.Turn.Update":
                self._turn = payload["turn"]
            case "Initiative.Remove":
                self._entries = [entry for entry in self._entries if entry[0] != payload]
            case "Initiative.Clear":
                self._entries = [(shape, None) for shape, _ in self._entries]
            case "Initiative.Wipe":
                self._entries = []
            case "Initiative.Active.Set":
                pass
            case "Initiative.Round.Update" if payload.get("processEffects"):
                pass  # The buttons for whole rounds leave the go where it is.
            case _:
                return
        self.report_order()

    def report_order(self) -> None:
        if not self._loading:
            entries = [(self._face_of(shape), number) for shape, number in self._entries]
            acting = entries[self._turn][0] if 0 <= self._turn < len(entries) else None
            self._reports.order(dict(entries), acting)

    def _follow_rounds(self, event: str, payload: Json) -> None:
        match event:
            case "Initiative.Set" if self._loading:
                self._round, self.active = payload["round"], bool(payload.get("isActive"))
            case "Initiative.Round.Update":
                self._between_combats &= payload["round"] <= self._round
                self._between_combats |= payload.get("direction") == _RESET
                self._round = payload["round"]
                self._report()
            case "Initiative.Active.Set" | "Initiative.Wipe":
                if event == "Initiative.Active.Set":
                    self.active = bool(payload)
                    self._reports.combat(started=self.active)
                self._between_combats = True
                self._report()

    def _report(self) -> None:
        if not self._loading:
            self._reports.round(self._combat, self._round, first=self._between_combats)


def _left_running(location: str) -> Text:
    return Text(
        "The initiative is still running in {location}. If that fight is over, end the combat in "
        "Convalesce: until then, the rules count turns.",
        location=location,
    )
