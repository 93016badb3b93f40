"""Game time, counted in seconds from day 1 at 00:00."""

from typing import Annotated, TypeAlias

TURN = 3
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
YEAR = 365 * DAY
DAWN = 6 * HOUR
DUSK = 18 * HOUR

Duration: TypeAlias = Annotated[int, "duration"]
"""Seconds. As a field's type, it is read as people type it: `6h30`, `2 weeks`."""

Moment: TypeAlias = Annotated[int, "moment"]
"""A deadline. In a character's component, it is put off by the time spent shelved or dead."""

Date: TypeAlias = Annotated[int, "date"]
"""When something happened. Nothing moves it."""

TimeOfDay: TypeAlias = Annotated[int, "time of day"]
"""Seconds past midnight. As a field's type, it is read as people type it: `21:00`, `9pm`."""


def spell_time_of_day(seconds: int) -> str:
    clock = f"{seconds // HOUR:02}:{seconds % HOUR // MINUTE:02}"
    return f"{clock}:{seconds % MINUTE:02}" if seconds % MINUTE else clock


def next_multiple(period: int, now: int) -> int:
    """The first end of such a period strictly after now."""
    return (now // period + 1) * period


def next_time_of_day(time_of_day: int, now: int) -> int:
    """The first instant, strictly after now, that is so many seconds past a midnight."""
    return time_of_day + next_multiple(DAY, now - time_of_day)
