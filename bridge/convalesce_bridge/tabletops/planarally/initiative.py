"""PlanarAlly's initiative list, as combats and rounds. Each location has its own."""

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

    def begin_load(self, combat: str) -> None:
        self._between_combats &= combat == self._combat
        self._combat, self._round, self._loading = combat, 0, True

    def end_load(self) -> None:
        self._loading = False
        self._report()

    def hear(self, event: str, payload: Json) -> None:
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
