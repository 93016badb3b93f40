"""For each kind of field, the Python value of a JSON one. Nothing is coerced."""

from collections.abc import Callable
from typing import Any, Protocol

from convalesce.api import limits
from convalesce.api.amounts import Amount
from convalesce.api.dice import Dice
from convalesce.api.durations import Units, parse_duration
from convalesce.api.errors import Invalid
from convalesce.api.names import clean_name
from convalesce.api.text import Text
from convalesce.api.time import YEAR
from convalesce.api.times_of_day import parse_time_of_day


class Bounded(Protocol):
    """What a field allows."""

    @property
    def minimum(self) -> int: ...

    @property
    def maximum(self) -> int: ...

    @property
    def choices(self) -> tuple[str, ...]: ...


def _read_number(field: Bounded, value: object) -> int:
    if type(value) is not int or not field.minimum <= value <= field.maximum:
        raise Invalid(
            Text(
                "expected a whole number from {low} to {high}",
                low=field.minimum,
                high=field.maximum,
            )
        )
    return value


def _read_switch(field: Bounded, value: object) -> bool:
    if type(value) is not bool:
        raise Invalid(Text("expected true or false"))
    return value


def _read_text(field: Bounded, value: object) -> str:
    return clean_name(value if isinstance(value, str) else "")


def _read_choice(field: Bounded, value: object) -> str:
    if value not in field.choices:
        raise Invalid(Text("expected one of {choices}", choices=field.choices))
    return str(value)


def _read_choices(field: Bounded, value: object) -> tuple[str, ...]:
    """In the order in which they were declared, so that equal sets are equal."""
    if not (isinstance(value, list | tuple) and all(each in field.choices for each in value)):
        raise Invalid(Text("expected any of {choices}", choices=field.choices))
    return tuple(choice for choice in field.choices if choice in value)


def read_duration(field: Bounded, value: object, units: Units) -> int:
    text = value if type(value) is str else ""
    seconds = value if type(value) is int else parse_duration(text, units)
    if not field.minimum <= seconds <= limits.YEARS_PER_SKIP * YEAR:
        raise Invalid(
            Text(
                "expected a duration from {low} to {high}",
                low=Text.duration(field.minimum),
                high=Text.duration(limits.YEARS_PER_SKIP * YEAR),
            )
        )
    return seconds


def _read_time(field: Bounded, value: object) -> int:
    return parse_time_of_day(value if type(value) is str else "")


def _read_dice(field: Bounded, value: object) -> Dice:
    return Dice.parse(str(value) if type(value) in (int, str) else "")


def read_amount(value: object) -> Amount:
    """A plain number must come as one, not as a string."""
    amount = Amount.parse(str(value) if type(value) in (int, str) else "")
    if type(value) is str and amount.notation.isdigit():
        raise Invalid(Text("expected a whole number with no quotes, or dice such as 1d10+2"))
    return amount


def _read_amount(field: Bounded, value: object) -> Amount:
    return read_amount(_read_number(field, value) if type(value) is int else value)


def _read_id(field: Bounded, value: object) -> str:
    match value:
        case {"id": str(found)}:
            return found
    raise Invalid(Text("expected a character's name"))


READERS: dict[str, Callable[[Bounded, object], Any]] = {
    "character": _read_id,
    "number": _read_number,
    "switch": _read_switch,
    "text": _read_text,
    "choice": _read_choice,
    "choices": _read_choices,
    "amount": _read_amount,
    "dice": _read_dice,
    "time": _read_time,
}
