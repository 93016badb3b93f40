"""What a component's annotations say of it: where its deadlines are, and whether it can change."""

from __future__ import annotations

import functools
import typing
from collections.abc import Iterator, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Literal

import attrs

from convalesce.api.text import Text
from convalesce.api.time import Moment

_UNIONS = (typing.Union, UnionType)
_IMMUTABLE = (int, str, bool, float, NoneType, Ellipsis, Text, Literal, tuple, frozenset, *_UNIONS)


@functools.cache
def _hints(cls: type) -> dict[str, Any]:
    return typing.get_type_hints(cls, include_extras=True)


def _parts(hint: Any, within: tuple[type, ...] = ()) -> Iterator[Any]:
    """A type, and all those inside it."""
    yield hint
    if attrs.has(hint) and hint not in within:
        for field in attrs.fields(hint):
            yield from _parts(_hints(hint)[field.name], (*within, hint))
    elif (origin := typing.get_origin(hint)) is not Literal:
        for member in typing.get_args(hint)[: 1 if origin is Annotated else None]:
            yield from _parts(member, within)


def is_mutable(component: object) -> bool:
    """Whether this frozen value may hold a list, a dict or the like."""
    cls: type = type(component)
    return _holds_mutables(cls)


@functools.cache
def _holds_mutables(cls: type) -> bool:
    kinds = (typing.get_origin(part) or part for part in _parts(cls))
    return not all(kind in (*_IMMUTABLE, Annotated) or _is_frozen(kind) for kind in kinds)


def _is_frozen(kind: Any) -> bool:
    return attrs.has(kind) and attrs.inspect(kind).is_frozen


@functools.cache
def _has_deadlines(hint: Any) -> bool:
    return Moment in _parts(hint)


def postpone(value: Any, seconds: int, hint: Any = None) -> Any:
    """The same value, with every `Moment` in it that much later."""
    hint = type(value) if attrs.has(type(value)) else hint
    if hint == Moment:
        return value + seconds if type(value) is int else value
    if value is None or not _has_deadlines(hint):
        return value
    if attrs.has(hint):
        later = {
            field.alias: postpone(getattr(value, field.name), seconds, _hints(hint)[field.name])
            for field in attrs.fields(hint)
            if field.init
        }
        return attrs.evolve(value, **later)
    return _postpone_members(value, seconds, hint)


def _postpone_members(value: Any, seconds: int, hint: Any) -> Any:
    origin, members = typing.get_origin(hint), typing.get_args(hint)
    if origin in (*_UNIONS, Annotated):
        return postpone(value, seconds, next(filter(_has_deadlines, members)))
    if isinstance(value, Mapping):
        return {
            postpone(key, seconds, members[0]): postpone(item, seconds, members[1])
            for key, item in value.items()
        }
    if origin is not tuple or members[-1] is Ellipsis:
        members = members[:1] * len(value)
    return type(value)(
        postpone(v, seconds, member) for v, member in zip(value, members, strict=True)
    )
