"""The campaign's days as dates, and its hours as day or night."""

import functools
from collections.abc import Iterator
from typing import Any

from convalesce import (
    DAY,
    HOUR,
    Badge,
    Fact,
    Refused,
    Table,
    Text,
    TimeOfDay,
    arg,
    hookimpl,
    options,
)
from convalesce_rules.calendar import reading
from convalesce_rules.calendar.gregorian import Day
from convalesce_rules.calendar.own import OwnCalendar

_USUAL_DAWN, _USUAL_DUSK = 6 * HOUR, 18 * HOUR


@options
class CalendarOptions:
    start: str | None = arg("The date of day 1, such as 1925-03-15", default=None)
    # A `str` would be held to the length of a name.
    months: Any = arg("Your world's months and their days, such as Frost 36, Thaw 36", default=None)
    dawn: TimeOfDay = arg("When the sun rises", default=_USUAL_DAWN)
    dusk: TimeOfDay = arg("When the sun sets", default=_USUAL_DUSK)

    def __attrs_post_init__(self) -> None:
        if self.own:
            _first_count(self.own, self.start)
        elif self.start is not None:
            _first_ordinal(self.start)
        if self.dawn >= self.dusk:
            raise Refused(Text("Dawn must come before dusk, which is told on a 24-hour clock."))

    @property
    def own(self) -> OwnCalendar | None:
        return None if self.months in (None, "", "none") else OwnCalendar.parse(str(self.months))


@functools.lru_cache(16)
def _first_count(own: OwnCalendar, start: str | None) -> int:
    if (count := own.read(start or "1-1-1", 0, forwards=True)) is None:
        told = Text(
            "Day 1 is “{words}”, which is no date of these months. Change it, or clear it.",
            words=start or "",
        )
        raise Refused(told)
    return count


def _count_of(table: Table, own: OwnCalendar, day: int) -> int:
    return _first_count(own, table.options(CalendarOptions).start) + day - 1


@functools.lru_cache(16)
def _first_ordinal(start: str) -> int:
    return reading.full_date(start).ordinal


def _date_of(table: Table, day: int) -> Day | None:
    start = table.options(CalendarOptions).start
    return None if start is None else Day.from_ordinal(_first_ordinal(start) + day - 1)


@hookimpl
def month_and_year(table: Table) -> tuple[int, int] | None:
    own = table.options(CalendarOptions).own
    return (own.month, own.year) if own else None


@hookimpl
def tell_day(table: Table, day: int) -> Text | None:
    if own := table.options(CalendarOptions).own:
        return own.text(_count_of(table, own, day))
    date = _date_of(table, day)
    return date.text if date else None


@hookimpl
def read_day(table: Table, words: str, forwards: bool) -> int | None:
    day = table.now // DAY + 1
    if own := table.options(CalendarOptions).own:
        count = own.read(words, _count_of(table, own, day), forwards=forwards)
        return None if count is None else count - _count_of(table, own, 0)
    if (written := reading.parse(words)) is None:
        return None
    if (today := _date_of(table, day)) is None:
        option = Text.term(Text("the Calendar's options"), Text("the option calendar.start"))
        reason = Text(
            "This campaign has no dates yet. Give day 1 its date in {option}.", option=option
        )
        raise Refused(reason)
    date = reading.date_meant(words, written, today, forwards=forwards)
    return day + date.ordinal - today.ordinal


@hookimpl
def daylight(table: Table) -> tuple[int, int]:
    chosen = table.options(CalendarOptions)
    return chosen.dawn, chosen.dusk


@hookimpl
def describe_table(table: Table) -> Iterator[Fact | Badge]:
    day = table.now // DAY + 1
    if own := table.options(CalendarOptions).own:
        yield Fact(
            "date", "{:04}-{:02}-{:02}".format(*own.date(_count_of(table, own, day))), public=True
        )
    elif today := _date_of(table, day):
        yield Fact("date", today.iso, public=True)
        yield Badge("weekday", today.weekday, "info")
    if table.next_dusk < table.next_dawn:
        yield Badge("day", Text("Daytime"), "info")
    else:
        yield Badge("night", Text("Night"), "info")
