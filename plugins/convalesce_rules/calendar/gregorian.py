"""Gregorian dates of any year, since a torpor can outlast those that `datetime` knows."""

from __future__ import annotations

import datetime
from typing import NamedTuple

from convalesce import Text

# The calendar repeats itself every 400 years.
_CYCLE_YEARS, _CYCLE_DAYS = 400, 146_097

_WEEKDAYS = (
    Text("Monday"),
    Text("Tuesday"),
    Text("Wednesday"),
    Text("Thursday"),
    Text("Friday"),
    Text("Saturday"),
    Text("Sunday"),
)


class Day(NamedTuple):
    year: int
    month: int
    day: int

    @classmethod
    def from_ordinal(cls, ordinal: int) -> Day:
        cycles, days = divmod(ordinal - 1, _CYCLE_DAYS)
        date = datetime.date.fromordinal(days + 1)
        return cls(date.year + cycles * _CYCLE_YEARS, date.month, date.day)

    @property
    def ordinal(self) -> int:
        """1 for 1 January of the year 1, which was a Monday."""
        cycles, years = divmod(self.year - 1, _CYCLE_YEARS)
        return datetime.date(years + 1, self.month, self.day).toordinal() + cycles * _CYCLE_DAYS

    @property
    def exists(self) -> bool:
        try:
            return self.ordinal > 0
        except ValueError:
            return False

    @property
    def iso(self) -> str:
        return f"{self.year:04}-{self.month:02}-{self.day:02}"

    @property
    def weekday(self) -> Text:
        return _WEEKDAYS[(self.ordinal - 1) % 7]

    @property
    def text(self) -> Text:
        """The day is a count, so that French can say "1er" in the singular."""
        gaps = {"count": self.day, "year": self.year}
        return (
            Text("{count} January {year}", "{count} January {year}", **gaps),
            Text("{count} February {year}", "{count} February {year}", **gaps),
            Text("{count} March {year}", "{count} March {year}", **gaps),
            Text("{count} April {year}", "{count} April {year}", **gaps),
            Text("{count} May {year}", "{count} May {year}", **gaps),
            Text("{count} June {year}", "{count} June {year}", **gaps),
            Text("{count} July {year}", "{count} July {year}", **gaps),
            Text("{count} August {year}", "{count} August {year}", **gaps),
            Text("{count} September {year}", "{count} September {year}", **gaps),
            Text("{count} October {year}", "{count} October {year}", **gaps),
            Text("{count} November {year}", "{count} November {year}", **gaps),
            Text("{count} December {year}", "{count} December {year}", **gaps),
        )[self.month - 1]
