"""Arrow keys send a tracker's every step. A run of them is one edit, reported once it ends."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from convalesce import Text
from convalesce_bridge.tabletop import Reports, Token

# Longer than a held key takes to start repeating, and than a pause between two taps.
PAUSE_SECONDS = 1.0


class _Run(NamedTuple):
    before: Token
    after: Token
    gauge: str
    timer: asyncio.TimerHandle


class Steps:
    """`Reports` that hold steps back. Any other report ends the runs first, to keep the order."""

    def __init__(self, reports: Reports) -> None:
        self._reports = reports
        self.runs: dict[str, _Run] = {}
        """By the key of their token."""

    def edited(self, before: Token, after: Token) -> None:
        key, gauge = after.key, _gauge_stepped(before, after)
        if gauge is None:
            self.end_runs()
            self._reports.edited(before, after)
            return
        if key in self.runs and (self.runs[key].gauge, self.runs[key].after) != (gauge, before):
            self.end_run(key)
        if run := self.runs.get(key):
            run.timer.cancel()
        timer = asyncio.get_running_loop().call_later(PAUSE_SECONDS, self.end_run, key)
        self.runs[key] = _Run(run.before if run else before, after, gauge, timer)

    def end_run(self, key: str) -> None:
        if run := self.runs.pop(key, None):
            run.timer.cancel()
            self._reports.edited(run.before, run.after)

    def end_runs(self) -> None:
        for key in list(self.runs):
            self.end_run(key)

    def tokens(self, tokens: Iterable[Token]) -> None:
        self.end_runs()
        self._reports.tokens(tokens)

    def combat(self, *, started: bool) -> None:
        self.end_runs()
        self._reports.combat(started=started)

    def round(self, combat: str, number: int, *, first: bool = False) -> None:
        self.end_runs()
        self._reports.round(combat, number, first=first)

    def order(self, numbers: Mapping[str, int | None], acting: str | None) -> None:
        self.end_runs()
        self._reports.order(numbers, acting)

    def notice(self, text: Text, *, aloud: bool = True) -> None:
        self._reports.notice(text, aloud=aloud)


def _gauge_stepped(before: Token, after: Token) -> str | None:
    """The key of the gauge that has moved by one. An event changes one gauge at most."""
    old = {gauge.key: gauge for gauge in before.gauges}
    for new in (gauge for gauge in after.gauges if gauge.key in old):
        if abs(new.value - old[new.key].value) + abs(new.maximum - old[new.key].maximum) == 1:
            return new.key
    return None
