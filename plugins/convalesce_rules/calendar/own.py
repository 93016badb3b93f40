"""A calendar whose months are the table's own. Every year of it has the same days."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Iterator

from attrs import frozen

from convalesce import Refused, Text, fold

_MONTH = re.compile(r"\s*([^\W\d][^\d:=]{0,40}?)[\s:=]+([1-9][0-9]{0,2})\s*")
_MOST_MONTHS = 100
_DAY, _YEAR = r"(?P<day>[0-9]{1,3})(?:st|nd|rd|th|er)?", r"(?:,? (?P<year>[0-9]{1,6}))?"
_FORMS = (
    rf"(?:le )?{_DAY} (?:of |de )?(?P<month>[^0-9,]+?){_YEAR}",
    rf"(?P<month>[^0-9,]+?)(?: {_DAY}{_YEAR})?",
    r"(?P<year>[0-9]{1,6})-(?P<month>[0-9]{1,3})-(?P<day>[0-9]{1,3})",
)


@frozen
class OwnCalendar:
    """It counts days from 0, which is the first day of the year 1."""

    names: tuple[str, ...]
    lengths: tuple[int, ...]

    @staticmethod
    @functools.lru_cache(16)
    def parse(months: str) -> OwnCalendar:
        pieces = re.split("[,;]", months.strip(" ,;"))
        found = [match for piece in pieces if (match := _MONTH.fullmatch(piece))]
        if not len({fold(match[1]) for match in found}) == len(pieces) <= _MOST_MONTHS:
            told = Text("Give each month its own name and its days, as in “Frost 36, Thaw 36”.")
            raise Refused(told)
        return OwnCalendar(tuple(m[1] for m in found), tuple(int(m[2]) for m in found))

    @property
    def month(self) -> int:
        """The days in most months, since some calendars have a feast of one day among them."""
        return max(self.lengths, key=lambda days: (self.lengths.count(days), days))

    @property
    def year(self) -> int:
        return sum(self.lengths)

    def date(self, count: int) -> tuple[int, int, int]:
        """The year, the month and the day, each counted from 1."""
        years, days = divmod(count, self.year)
        month, start = max(pair for pair in enumerate(self._starts(), 1) if pair[1] <= days)
        return years + 1, month, days - start + 1

    def text(self, count: int) -> Text:
        year, month, day = self.date(count)
        return Text("{day} {month} {year}", day=day, month=self.names[month - 1], year=year)

    def read(self, words: str, today: int, *, forwards: bool) -> int | None:
        """With no year it is the next such day, or going back the last. None if it is no date."""
        found = next(filter(None, (re.fullmatch(form, fold(words)) for form in _FORMS)), None)
        if not (found and (month := self._number_of(found["month"]))):
            return None
        day = int(found["day"] or 1)
        if month > len(self.names) or not 1 <= day <= self.lengths[month - 1]:
            raise Refused(Text("There is no such date as “{words}”.", words=words))
        in_its_year = [*self._starts()][month - 1] + day - 1
        if found["year"]:
            return (int(found["year"]) - 1) * self.year + in_its_year
        step = 1 if forwards else -1
        return today + step * (step * (in_its_year - today) % self.year)

    def _starts(self) -> Iterator[int]:
        return itertools.accumulate(self.lengths[:-1], initial=0)

    def _number_of(self, word: str) -> int:
        """That of the month that is so named, or else of the only one that begins so. Else 0."""
        names = [fold(name) for name in self.names]
        if word.isdigit() or word in names:
            return int(word) if word.isdigit() else names.index(word) + 1
        begun = [number for number, name in enumerate(names, 1) if name.startswith(word)]
        return begun[0] if len(begun) == 1 and len(word) >= 3 else 0
