"""Finding two plugins that would give one character the same fact, before anyone is added."""

from __future__ import annotations

import contextlib
from typing import Any

from convalesce.api.errors import Refused
from convalesce.api.fields import Field, Json, build, fields_of
from convalesce.api.text import Text
from convalesce.engine.context import Context
from convalesce.engine.describing import describe
from convalesce.engine.handles import LiveTable
from convalesce.registry import guard
from convalesce.state.records import Record
from convalesce.state.values import State

_PROBE = Record("c0", "?")
_LIKELY_NUMBER = 5


def clash_of_facts(context: Context) -> Text | None:
    """Plugins give facts only to those who follow their rules, so each kind of character is tried.

    There is one kind for each vital bar, with all else that the other plugins let it have.
    """
    rules = context.frame.rules
    markers = rules.implementers["apply_blow"]
    for marker in markers or [""]:
        trial = Context(context.registry, State(context.world))
        trial.put_record(_PROBE)
        table = LiveTable(trial)
        for command in "add", "set":
            for plugin, cls in rules.extensions(command):
                if plugin == marker or plugin not in markers:
                    _fill_in(table, plugin, cls)
        if clashes := describe(table, _PROBE.id).clashes:
            return clashes[0]
    return None


def _fill_in(table: LiveTable, plugin: str, cls: type) -> None:
    """Give all of its fields a value or, if that is refused, as many of the first as it takes."""
    fields = fields_of(cls).values()
    values = [(field.name, value) for field in fields if (value := _likely(field)) is not None]
    for count in range(len(values), -1, -1):
        with contextlib.suppress(Refused), table.context.savepoint():
            given: Any = guard.call(plugin, "add", build, cls, dict(values[:count]))
            guard.call(plugin, "add", given.apply, table, table.handle(_PROBE.id))
            return


def _likely(field: Field) -> Json:
    if field.kind == "number":
        return max(field.minimum, min(_LIKELY_NUMBER, field.maximum))
    return field.choices[0] if field.kind == "choice" else None
