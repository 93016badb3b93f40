"""`--trace`: each call into a plugin, its answer, and what it changed."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import click

from convalesce.api.descriptions import Due
from convalesce.api.errors import Refused
from convalesce.api.fields import Json
from convalesce.api.names import printable
from convalesce.api.table import Character, Table
from convalesce.api.text import Text
from convalesce.host import codec, guard
from convalesce.host.state import Record
from convalesce.host.translation import Translator


@contextlib.contextmanager
def tracing(say: Translator) -> Iterator[None]:
    token = guard.tracer.set(_Tracer(say))
    try:
        yield
    finally:
        guard.tracer.reset(token)


class _Tracer:
    """Writes to standard error, so that it can go with --json."""

    def __init__(self, say: Translator) -> None:
        self._say = say
        self._depth = 0

    def __call__(
        self, plugin: str, hook: str, call: Callable[[], Any], args: tuple[Any, ...]
    ) -> Any:
        views = [value for value in args if isinstance(value, Table | Character)]
        if hook == "describe" or not views:  # Drawing and parsing decide nothing.
            return call()
        draft = views[0]._draft
        names = ", ".join(view.name for view in views if isinstance(view, Character))
        when = f"[{self._say(Text.moment(draft.now))}] " if not self._depth else ""
        self._write(f"{when}{plugin}.{hook}({names})")
        before = dict(draft.records)
        self._depth += 1
        try:
            answer = call()
            if answer not in (None, {}):
                self._write(f"-> {self._spell(answer)}")
            return answer
        except Refused as refusal:
            self._write(f"!! {self._say(refusal.reason)}")
            raise
        finally:
            for character_id, record in draft.records.items():
                old = before.get(character_id) or draft.base.records.get(character_id, record)
                for line in _differences(old, record):
                    self._write(line)
            self._depth -= 1

    def _spell(self, answer: object) -> str:
        if isinstance(answer, list):
            return ", ".join(map(self._spell, answer))
        if isinstance(answer, Due):
            return f"{self._say(answer.why or 'Due')} ({self._say(Text.moment(answer.at))})"
        return self._say(answer) if isinstance(answer, Text) else repr(answer)

    def _write(self, line: str) -> None:
        click.secho("  " * self._depth + printable(line), err=True, dim=True)


def _differences(old: Record, new: Record) -> Iterator[str]:
    if old is not new:
        before, after = _flat(old), _flat(new)
        for key in before | after:
            if before.get(key) != after.get(key):
                yield f"{new.name} {key}: {before.get(key)} => {after.get(key)}"


def _flat(record: Record) -> dict[str, Json]:
    return {"dead": record.dead} | {
        f"{name}.{field}": value
        for name, component in record.components.items()
        for field, value in codec.save_component(component).data.items()
    }
