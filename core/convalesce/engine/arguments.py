"""Other ways of saying a command's arguments: aliases, shorthands, `each` and `until`."""

from __future__ import annotations

from collections.abc import Mapping

from convalesce.api import limits
from convalesce.api.durations import spell_duration
from convalesce.api.errors import Invalid, Refused
from convalesce.api.fields import Field, Json
from convalesce.api.text import Text
from convalesce.api.time import YEAR
from convalesce.engine.handles import LiveTable
from convalesce.engine.moments import time_named
from convalesce.engine.rolling import is_rolled
from convalesce.registry.rules import Rules

EACH = Field("each", "switch", Text("Roll for each character"), default=False)
UNTIL = Field("until", "text", Text("Or until: 21:00, dawn, dusk, a day or a date"), default=None)


def _fields(rules: Rules, command: str) -> dict[str, Field]:
    return {field.name: field for _, field in rules.all_fields(command)}


def takes_each(rules: Rules, command: str) -> bool:
    """Whether it can roll for each of several characters."""
    fields = _fields(rules, command)
    return any(field.kind == "characters" and field.required for field in fields.values()) and any(
        is_rolled(command, field) for field in fields.values()
    )


def span_of(rules: Rules, command: str) -> Field | None:
    """The duration that `until` may stand in for."""
    fields = _fields(rules, command)
    span = fields.get("for") or fields.get("duration")
    return span if span and span.kind == "duration" else None


def aliases_of(rules: Rules, command: str) -> dict[str, str]:
    """The name that each alias means. A field's own name wins over any alias."""
    fields = _fields(rules, command)
    return {
        alias: name
        for name, field in fields.items()
        for alias in field.aliases
        if alias not in fields
    }


def spelt_out(table: LiveTable, command: str, args: Mapping[str, Json]) -> dict[str, Json]:
    """The same arguments, under the names of the fields that they are for."""
    rules = table.context.frame.rules
    fields, spelt = _fields(rules, command), dict(args)
    if spelt.keys() - fields.keys():
        for alias, name in aliases_of(rules, command).items():
            if alias in spelt:
                is_one_of_many = (
                    fields[name].kind == "characters" and type(spelt[alias]) is not list
                )
                _replace(spelt, alias, name, [spelt[alias]] if is_one_of_many else spelt[alias])
    if span := span_of(rules, command):
        if (words := spelt.get(UNTIL.name)) is not None:
            _replace(spelt, UNTIL.name, span.name, _time_left(table, words))
        elif span.required and span.name not in spelt:
            reason = Text("Say for how long, such as 8h, or until when, such as dawn.")
            raise Invalid(reason, field=span.name)
        spelt.pop(UNTIL.name, None)
    for name, field in fields.items():
        if field.stands_for and name in spelt:
            switched_on = field.read(spelt.pop(name))
            for other, value in field.stands_for if switched_on is not None else ():
                usual = fields[other].write(fields[other].default)
                spelt.setdefault(other, value if switched_on else usual)
    return spelt


def _replace(args: dict[str, Json], given: str, name: str, value: Json) -> None:
    if name in args:
        both = Text("Give {first} or {second}, not both.", first=name, second=given)
        either = Text("Say for how long or until when, not both.")
        raise Invalid(Text.term(either, both) if given == UNTIL.name else both, field=given)
    del args[given]
    args[name] = value


def _time_left(table: LiveTable, words: Json) -> str:
    try:
        until = time_named(table, words if type(words) is str else "")
    except Invalid as error:
        raise UNTIL.refusal(error.reason, words) from None
    except Refused as refusal:
        refusal.field = UNTIL.name
        raise
    if until <= table.now:
        reason = Text(
            "“{words}” is not to come: it is {now}.", words=words, now=Text.moment(table.now)
        )
        raise Refused(reason, field=UNTIL.name)
    if until - table.now > limits.YEARS_PER_SKIP * YEAR:
        reason = Text(
            "“{words}” is over {limit} years away.", words=words, limit=limits.YEARS_PER_SKIP
        )
        raise Refused(reason, field=UNTIL.name)
    return spell_duration(until - table.now)
