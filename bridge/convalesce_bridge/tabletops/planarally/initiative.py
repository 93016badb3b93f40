"""PlanarAlly's initiative list, as combats, rounds and goes. Each location has its own."""

from __future__ import annotations

from convalesce.campaign import Json
from convalesce_bridge.tabletop import Reports


class Initiative:
    """PlanarAlly never resets its round counter, so a GM winds it back for a new combat.

    That differs from stepping back in a fight only by when it is done: just after the list was
    started, stopped or emptied.
    """

    def __init__(self, reports: Reports) -> None:
        self._reports = reports
        self._combat = ""
        self._round = 0
        self._loading = True
        self._between_combats = False
        self._entries: list[tuple[str, int | None]] = []
        """Each shape in the list, with its initiative."""
        self._turn = 0

    def begin_load(self, combat: str) -> None:
        self._between_combats &= combat == self._combat
        self._combat, self._round, self._loading = combat, 0, True
        self._entries, self._turn = [], 0

    def end_load(self) -> None:
        self._loading = False
        self._report()
        self._report_order()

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
            case _:
                return
        self._report_order()

    def _report_order(self) -> None:
        if not self._loading:
            acting = self._entries[self._turn][0] if 0 <= self._turn < len(self._entries) else None
            self._reports.order(dict(self._entries), acting)

    def _follow_rounds(self, event: str, payload: Json) -> None:
        match event:
            case "Initiative.Set" if self._loading:
                self._round = payload["round"]
            case "Initiative.Round.Update":
                self._between_combats &= payload["round"] <= self._round
                self._round = payload["round"]
                self._report()
            case "Initiative.Active.Set" | "Initiative.Wipe":
                if event == "Initiative.Active.Set":
                    self._reports.combat(started=bool(payload))
                self._between_combats = True
                self._report()

    def _report(self) -> None:
        if not self._loading:
            self._reports.round(self._combat, self._round, first=self._between_combats)
