"""Dates as people write them, in English or French."""

from __future__ import annotations

import re
from typing import NamedTuple

from convalesce import Refused, Text, fold
from convalesce_rules.calendar.gregorian import Day

_MONTHS = (
    "january february march april may june july august september october november december",
    "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre",
)
_WEEKDAYS = (
    "monday tuesday wednesday thursday friday saturday sunday",
    "lundi mardi mercredi jeudi vendredi samedi dimanche",
)
_FILLERS = ("the", "of", "le", "next", "prochain")
_DAY, _YEAR = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|er)?", r"(?P<year>[0-9]{3,6})"
_IN_WORDS = (
    rf"(?:{_DAY} ?)?(?P<month>[a-z]+)(?: {_YEAR})?",
    rf"(?P<month>[a-z]+) {_DAY}(?: {_YEAR})?",
)


class Written(NamedTuple):
    """What was written of a date. With two `readings`, either number could be the month."""

    readings: list[tuple[int, int]]
    """Each is a month and a day."""
    year: int | None = None
    weekday: int | None = None


def parse(words: str) -> Written | None:
    """None if the words are no date at all."""
    kept = [word for word in re.split(r"\.?[ ,]+|\.$", fold(words)) if word not in ("", *_FILLERS)]
    weekday = _number_of(kept[0], _WEEKDAYS) if kept and not _number_of(kept[0], _MONTHS) else None
    rest = " ".join(kept[1:] if weekday else kept)
    written = _in_figures(rest) or _in_words(rest) if rest else Written([]) if weekday else None
    return written and written._replace(weekday=weekday)


def _number_of(word: str, languages: tuple[str, ...]) -> int | None:
    """That of the one name that begins so, counted from 1."""
    numbers = {
        number
        for names in languages
        for number, name in enumerate(names.split(), 1)
        if len(word) >= 3 and name.startswith(word)
    }
    return numbers.pop() if len(numbers) == 1 else None


def _in_figures(words: str) -> Written | None:
    if found := re.fullmatch(r"([0-9]{3,6})([-/.])([0-9]{1,2})\2([0-9]{1,2})", words):
        return Written([(int(found[3]), int(found[4]))], int(found[1]))
    if found := re.fullmatch(r"([0-9]{1,2})([-/.])([0-9]{1,2})(?:\2([0-9]{3,6}))?", words):
        first, second = int(found[1]), int(found[3])
        readings = list(dict.fromkeys([(second, first), (first, second)]))
        return Written(readings, int(found[4]) if found[4] else None)
    return None


def _in_words(words: str) -> Written | None:
    for form in _IN_WORDS:
        if (found := re.fullmatch(form, words)) and (month := _number_of(found["month"], _MONTHS)):
            year = int(found["year"]) if found["year"] else None
            return Written([(month, int(found["day"] or 1))], year)
    return None


def full_date(words: str) -> Day:
    """One that needs no present day to be understood."""
    written = parse(words)
    if written is None or written.year is None:
        reason = Text("“{words}” is no full date. Give one such as 1925-03-15.", words=words)
        raise Refused(reason)
    return _only(words, written, [Day(written.year, *reading) for reading in written.readings])


def date_meant(words: str, written: Written, today: Day, *, forwards: bool) -> Day:
    """With no year it is the next such day, or going back the last."""
    step = 1 if forwards else -1
    if written.weekday and not written.readings:
        days = (step * (written.weekday - today.ordinal) - 1) % 7 + 1
        return Day.from_ordinal(today.ordinal + step * days)
    if written.year is not None:
        return full_date(words)
    return _only(words, written, [_nearest(*each, today, step) for each in written.readings])


def _nearest(month: int, day: int, today: Day, step: int) -> Day:
    """A 29 February can be eight years away."""
    dates = [Day(today.year + step * years, month, day) for years in range(9)]
    ahead = (date for date in dates if date.exists and step * (date.ordinal - today.ordinal) >= 0)
    return next(ahead, dates[0])


def _only(words: str, written: Written, readings: list[Day]) -> Day:
    dates = [date for date in readings if date.exists]
    if not dates:
        raise Refused(Text("There is no such date as “{words}”.", words=words))
    if len(dates) > 1:
        raise _two_readings(words, *dates)
    date = dates[0]
    if written.weekday and (date.ordinal - written.weekday) % 7:
        raise Refused(Text("{date} is a {weekday}.", date=date.text, weekday=date.weekday))
    return date


def _two_readings(words: str, first: Day, second: Day) -> Refused:
    return Refused(
        Text(
            "“{words}” could mean {first} or {second}.",
            words=words,
            first=first.text,
            second=second.text,
        )
    )
