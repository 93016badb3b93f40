"""Care orders over time: those that end by themselves, and those that held lately."""

from __future__ import annotations

import contextlib
import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias, TypeVar

from attrs import Factory, evolve, frozen

from convalesce.api.declarations import component
from convalesce.api.dice import Modifier
from convalesce.api.errors import Invalid
from convalesce.api.fields import Json, fields_of
from convalesce.api.text import Text
from convalesce.api.time import MONTH, Moment
from convalesce.engine.context import Context
from convalesce.engine.log import write_line
from convalesce.state import codec, shapes
from convalesce.state.records import Saved

T = TypeVar("T")
Values: TypeAlias = Mapping[str, Json]
"""Orders by the names of their fields, as `care` takes them."""

_KEY = "convalesce.orders"
_REMEMBERED = MONTH


@frozen
class Timed:
    """Orders that stand above the character's own until a time, that instant included."""

    until: Moment
    values: Values


@frozen
class Change:
    at: Moment
    values: Values


@component(_KEY)
class Ledger:
    """The `earliest` orders held until the first of the `changes`. Defaults are left out of both.

    Of the `timed` orders, the last to be given wins.
    """

    earliest: Values = Factory(dict)
    changes: tuple[Change, ...] = ()
    timed: tuple[Timed, ...] = ()


# The ledger belongs to no plugin, so it is kept here as the context keeps plugins' components.


def _stored(context: Context, holder: str) -> Ledger | None:
    record = context.frame[holder]
    found: Any = record.components.get(_KEY)
    if type(found) is Saved:
        found = found.read or codec.read_component(found, Ledger)
    if found and (delay := record.delays.get(_KEY, 0) + record.idle_time(context.world.time)):
        found = shapes.postpone(found, delay)
    return found  # type: ignore[no-any-return]


def _store(context: Context, holder: str, ledger: Ledger) -> None:
    record = context.frame[holder]
    delays = {key: delay for key, delay in record.delays.items() if key != _KEY}
    if idle := record.idle_time(context.world.time):
        delays[_KEY] = -idle
    components = {**record.components, _KEY: ledger}
    context.put_record(evolve(record, components=components, delays=delays))


def _ledger(context: Context, holder: str) -> Ledger:
    """A character who has none is taken to have always had their present orders."""
    return _stored(context, holder) or Ledger(earliest=_unusual(context, holder, {}))


# The orders in force


def timed(context: Context, holder: str) -> tuple[Timed, ...]:
    ledger = _stored(context, holder)
    return ledger.timed if ledger else ()


def timed_values(context: Context, holder: str) -> dict[str, Json]:
    return {name: value for each in timed(context, holder) for name, value in each.values.items()}


def overrides(context: Context, holder: str) -> dict[str, Json]:
    """What stands above the character's own orders. A downtime's stand above all."""
    skip = context.world.skip
    return {**timed_values(context, holder), **(skip.orders if skip else {})}


def overridden(context: Context, orders: T, values: Values) -> T:
    """Return one plugin's orders with its share of the values, less any that it no longer takes."""
    if not values:
        return orders
    cls: type = type(orders)
    own = {name: value for name, value in values.items() if name in fields_of(cls)}
    changes = {}
    for name, field in fields_of(cls).items():
        if name in own:
            with contextlib.suppress(Invalid):
                changes[field.attribute] = field.read(own[name])
    return evolve(orders, **changes)  # type: ignore[misc]


def _unusual(context: Context, holder: str, above: Values) -> dict[str, Json]:
    """Return the orders that differ from their default, with these above the character's own."""
    rules, carried, values = context.frame.rules, context.frame[holder].components, {}
    for _, cls in rules.extensions("care"):
        if rules.component_keys[cls] in carried:
            own: object = context.component(holder, cls)
            for name, field in fields_of(cls).items():
                if (value := getattr(own, field.attribute)) != field.default:
                    values[name] = field.write(value)
    fields = rules.added_fields("care")
    for name in filter(fields.__contains__, above):
        field, values[name] = fields[name][1], above[name]
        if above[name] == field.write(field.default):
            del values[name]
    return values


def tell(context: Context, values: Values) -> list[Text]:
    """Return the orders by their labels, less those of plugins that are off."""
    fields = context.frame.rules.added_fields("care")
    return [
        fields[name][1].tell(with_name(context, value))
        for name, value in values.items()
        if name in fields
    ]


def with_name(context: Context, value: Json) -> Json | Text:
    """Return the name of the character whom a value stands for, or else the value."""
    match value:
        case {"id": str(meant)}:
            record = context.frame.characters.get(meant)
            return record.name if record and not record.npc else Text("an NPC")
    return value


# Giving and ending orders


def give_until(context: Context, holder: str, values: Values, until: int) -> None:
    _override(context, holder, values, until)
    _store_timed(context, holder, [*timed(context, holder), Timed(until, values)])


def make_way_for(context: Context, holder: str, values: Values) -> None:
    """Call this before the character's own orders change, so that the old ones are remembered."""
    _override(context, holder, values, None)


def _override(context: Context, holder: str, values: Values, until: int | None) -> None:
    """Strike out the timed orders that the new ones outlast, since those never come back."""
    kept = []
    for each in timed(context, holder):
        if until is not None and each.until > until:
            kept.append(each)
        elif left := {name: value for name, value in each.values.items() if name not in values}:
            kept.append(Timed(each.until, left))
    _store_timed(context, holder, kept)


def _store_timed(context: Context, holder: str, kept: Sequence[Timed]) -> None:
    ledger = _ledger(context, holder)
    _store(
        context, holder, Ledger(earliest=ledger.earliest, changes=ledger.changes, timed=tuple(kept))
    )


def end_timed(context: Context, holder: str) -> bool:
    """End and log the timed orders whose time has come. Return whether there were any."""
    now = context.world.time
    ended = [each for each in timed(context, holder) if each.until <= now]
    if ended:
        _store_timed(context, holder, [each for each in timed(context, holder) if each.until > now])
    for each in ended:
        if told := tell(context, each.values):
            write_line(context, holder, Text("These orders end: {values}.", values=told), "owner")
    return bool(ended)


# Looking back


def remember(context: Context, holder: str) -> None:
    """Note the orders in force. The clock does this before it moves on."""
    stored, above = _stored(context, holder), overrides(context, holder)
    if stored is None and not above:
        return
    now, skip = context.world.time, context.world.skip
    ledger, values = _ledger(context, holder), _unusual(context, holder, above)
    if values == (ledger.changes[-1].values if ledger.changes else ledger.earliest):
        return
    earliest, changes = ledger.earliest, [each for each in ledger.changes if each.at < now]
    while changes and changes[0].at <= now - _REMEMBERED:
        earliest = changes.pop(0).values
    if values != (changes[-1].values if changes else earliest):
        # With no ledger, these are a downtime's orders, and it may have begun in an older release.
        changes.append(Change(skip.start if skip and stored is None else now, values))
    _store(context, holder, Ledger(earliest=earliest, changes=tuple(changes), timed=ledger.timed))


def spells_since(context: Context, holder: str, since: int) -> list[tuple[int, Values]]:
    """Return the seconds for which each set of orders held, or nothing if the present ones did."""
    ledger, now = _stored(context, holder), context.world.time
    if ledger is None:
        return []
    edges = [since, *(max(since, change.at) for change in ledger.changes), now]
    orders = [ledger.earliest, *(change.values for change in ledger.changes)]
    spells = [
        (end - start, values)
        for (start, end), values in zip(itertools.pairwise(edges), orders, strict=True)
        if end > start
    ]
    present = _unusual(context, holder, overrides(context, holder))
    return spells if any(values != present for _, values in spells) else []


def prevailing(
    spells: Sequence[tuple[int, Values]], modifiers_under: Callable[[Values], list[Modifier]]
) -> list[Modifier]:
    """Return the modifiers that held for more than half of the time.

    Modifiers are weighed rather than orders, so two orders that only count together must have held
    together, and a change to some other order takes nothing away.
    """
    held: Counter[tuple[Modifier, int]] = Counter()
    for seconds, values in spells:
        held.update(dict.fromkeys(_numbered(modifiers_under(values)), seconds))
    whole = sum(seconds for seconds, _ in spells)
    return [modifier for (modifier, _), seconds in held.items() if 2 * seconds > whole]


def _numbered(modifiers: Sequence[Modifier]) -> Iterator[tuple[Modifier, int]]:
    """Two modifiers may be alike, and both count."""
    for place, modifier in enumerate(modifiers):
        yield modifier, modifiers[:place].count(modifier)
