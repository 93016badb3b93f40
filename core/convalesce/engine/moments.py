"""Times as people name them: `21:00`, `dawn`, `day 12`, `tomorrow at noon`, or a plugin's date."""

import re

from convalesce.api import limits
from convalesce.api.errors import Invalid, PluginFault, Refused, TwoReadings
from convalesce.api.letters import fold
from convalesce.api.text import Text
from convalesce.api.time import DAY, HOUR, next_time_of_day
from convalesce.api.times_of_day import TIME_OF_DAY, parse_time_of_day
from convalesce.engine.handles import LiveTable

_DAWN = "dawn|sunrise|daybreak"
_DUSK = "dusk|sunset|sundown|nightfall"
_TIME = rf"(?:at )?(?:the )?(?P<time>{TIME_OF_DAY}|{_DAWN}|{_DUSK})"
_FORMS = (
    rf"{_TIME}(?P<day>)",
    rf"(?P<day>.+?)(?:,? |(?<=[0-9])t){_TIME}",
    rf"{_TIME},? (?:on |of )?(?P<day>.+)",
)
_NEARBY_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1, "day after tomorrow": 2}


def time_named(table: LiveTable, words: str, *, forwards: bool = True) -> int:
    """A time with no day is the next one, or going back the last. A day is its first instant."""
    words = table.context.registry.wording.in_english("moment", words)
    folded = fold(words) if len(words) <= limits.NAME_LENGTH else ""
    if re.fullmatch("[0-9]{1,2}", folded) and 1 <= int(folded) <= 24:
        raise TwoReadings(Text("“day {number}”", number=int(folded)), f"{folded}:00")
    parts = next(filter(None, (re.fullmatch(form, folded) for form in _FORMS)), None)
    if parts is None:
        return _start_of(table, folded, forwards=forwards)
    time = _time_of_day(table, parts["time"])
    if parts["day"]:
        return _start_of(table, parts["day"], forwards=forwards) + time
    return next_time_of_day(time, table.now) - DAY * (not forwards)


def _time_of_day(table: LiveTable, words: str) -> int:
    if re.fullmatch(_DAWN, words):
        return table.next_dawn % DAY
    if re.fullmatch(_DUSK, words):
        return table.next_dusk % DAY or 24 * HOUR
    return parse_time_of_day(words)


def _start_of(table: LiveTable, words: str, *, forwards: bool) -> int:
    words = re.sub("^(?:the|on) ", "", words)
    if numbered := re.fullmatch("day ?([0-9]{1,9})", words):
        return (int(numbered[1]) - 1) * DAY
    if words in _NEARBY_DAYS:
        return (table.now // DAY + _NEARBY_DAYS[words]) * DAY
    day: int | None = table.last_answer("read_day", words=words, forwards=forwards)
    if day is None:
        raise Invalid(Text("expected a time such as 21:00, dawn or “day 12”, or a date"))
    _refuse_a_slip(table, words, day, forwards=forwards)
    return (day - 1) * DAY


def _refuse_a_slip(table: LiveTable, words: str, day: int, *, forwards: bool) -> None:
    """With no year, a date just behind is more likely a slip than a skip of most of a year."""
    today, units = table.now // DAY + 1, table.units
    if abs(day - today) * DAY <= units.year // 2:
        return
    try:
        other = table.last_answer("read_day", words=words, forwards=not forwards)
    except PluginFault:
        raise
    except Refused:  # That way the words name no day, so there is no doubt.
        return
    if other not in (None, day) and abs(other - today) * DAY <= units.month + DAY:
        first, second = (Text.moment((each - 1) * DAY) for each in (other, day))
        raise Refused(
            Text(
                "“{words}” could mean {first} or {second}.", words=words, first=first, second=second
            )
        )
