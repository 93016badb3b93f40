"""Months of private care, or in an institution."""

from collections.abc import Iterator
from typing import Literal

from convalesce import (
    MONTH,
    Amount,
    Character,
    Dice,
    Due,
    Moment,
    Orders,
    Table,
    Text,
    arg,
    component,
    hookimpl,
)
from convalesce_rules.sanity.loss import lose_sanity, roll_sanity
from convalesce_rules.sanity.mind import Sanity, end_insanity, regain

_A_MONTH = Text("A month of therapy")
_HELPS_UP_TO = {"private": 95, "institution": 50}
_HARMS_FROM = 96

COMPARED_ORDERS = (
    Orders("private_care", Text("Private care"), {"therapy": "private"}),
    Orders("institution", Text("Institution"), {"therapy": "institution"}),
)


@component("convalesce.therapy", orders=True)
class Therapy:
    therapy: Literal["none", "private", "institution"] = arg("Therapy", default="none")

    @staticmethod
    def applies(character: Character) -> bool:
        return character.has(Sanity)


@component("convalesce.month_of_therapy", needs=Sanity)
class Month:
    """While therapy goes on, the month has an end. During a break, it has so long `left`."""

    ends: Moment | None = None
    left: int = MONTH
    wasted: bool = False


def _is_in_therapy(character: Character) -> bool:
    mind = character.get(Sanity)
    if mind is None or mind.insanity == "permanent":
        return False
    can_gain = mind.points < mind.maximum or mind.insanity == "indefinite"
    return can_gain and character.orders(Therapy).therapy != "none"


@hookimpl
def next_due(table: Table, character: Character) -> Iterator[Due]:
    """A downtime's orders come and go unannounced, so timers start and stop the count."""
    ends = character[Month].ends
    if not _is_in_therapy(character):
        if ends is not None:
            yield Due(table.now, then=_break_off)
    elif ends is None:
        yield Due(table.now, then=_take_up)
    else:
        yield Due(ends, _A_MONTH, then=_end_the_month)


def _take_up(table: Table, character: Character) -> None:
    character.update(Month, ends=table.now + character[Month].left)


def _break_off(table: Table, character: Character) -> None:
    character.update(Month, ends=None, left=max(1, (character[Month].ends or 0) - table.now))


@hookimpl
def on_enable(table: Table, character: Character) -> None:
    """A month that ended while the plugin was off gets no roll."""
    ends = character[Month].ends
    if ends is not None and ends <= table.now:
        character.drop(Month)


def _end_the_month(table: Table, character: Character) -> None:
    wasted = character[Month].wasted
    character.drop(Month)
    if wasted:
        character.log(Text("A month of therapy is lost to the setback."), audience="owner")
        return
    (number,) = character.roll(Dice(1, 100), _A_MONTH, audience="owner").faces
    if number >= _HARMS_FROM:
        _tell(character, number, Text("a setback, which also costs the next month"))
        character.put(Month(wasted=True))
        lose_sanity(table, character, Amount("1d6"))
    elif number > _HELPS_UP_TO[character.orders(Therapy).therapy]:
        _tell(character, number, Text("no progress"))
    else:
        _tell(character, number, Text("progress"))
        rolled = character.roll(Dice(1, 3), Text("Sanity regained"))
        regain(table, character, rolled.total, str(rolled))
        if character[Sanity].insanity == "indefinite" and roll_sanity(table, character).succeeded:
            end_insanity(table, character)


def _tell(character: Character, number: int, outcome: Text) -> None:
    told = Text("A month of therapy: {number}, {outcome}.", number=number, outcome=outcome)
    character.log(told, audience="owner", tag="roll")
