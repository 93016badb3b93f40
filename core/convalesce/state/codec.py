"""State to JSON and back. Reading is strict: nothing is coerced, and no key is ignored."""

from __future__ import annotations

import functools
import json
import typing
from collections.abc import Callable
from types import NoneType, UnionType
from typing import Any, TypeVar

import attrs
import cattrs
from cattrs.cols import list_structure_factory

from convalesce.api.amounts import Amount
from convalesce.api.declarations import declaration_of
from convalesce.api.errors import Invalid, Refused
from convalesce.api.fields import Json
from convalesce.api.text import Text
from convalesce.state.records import Record, Saved
from convalesce.state.values import GivenAnswer

T = TypeVar("T")

# A component is saved whole, so that a plugin may change a default without changing old saves.
_whole = cattrs.Converter(forbid_extra_keys=True)
_sparse = cattrs.Converter(forbid_extra_keys=True, omit_if_default=True)

dumps = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode


def _exactly(value: object, cls: type) -> object:
    if type(value) is not cls:
        raise TypeError(f"expected {cls.__name__}")
    return value


def write_text(value: object) -> Json:
    if isinstance(value, Text):
        written: dict[str, Json] = {"id": value.id}
        if value.plural:
            written["plural"] = value.plural
        if value.values:
            written["values"] = {name: write_text(item) for name, item in value.values.items()}
        return written
    if isinstance(value, list | tuple):
        return [write_text(item) for item in value]
    return value if isinstance(value, int) else str(value)


def _read_value(value: Json) -> Any:
    if isinstance(value, list):
        return [_read_value(item) for item in value]
    return value if isinstance(value, int | str) else _read_text(value)


def _read_text(data: Json, _: type = Text) -> Text:
    if type(data["id"]) is not str or type(data.get("plural", "")) is not str:
        raise TypeError("expected str")
    values = {name: _read_value(item) for name, item in data.get("values", {}).items()}
    return Text(data["id"], data.get("plural"), **values)


def _is_sequence(hint: Any) -> bool:
    return typing.get_origin(hint) in (list, tuple)


def _sequence_reader(hint: Any, converter: cattrs.Converter) -> Callable[[Json, Any], Any]:
    """cattrs would take a string or a mapping for the list of its items."""
    container, members = typing.get_origin(hint), typing.get_args(hint)
    uniform = container is list or members[-1] is Ellipsis

    @functools.cache  # Making a reader is slow, and most lists are empty.
    def item_reader() -> Callable[[Json, Any], Any]:
        return list_structure_factory(list[members[0]], converter)  # type: ignore[valid-type]

    def read_sequence(value: Json, _: Any) -> Any:
        if not isinstance(value, list | tuple):
            raise TypeError("expected a list")
        if uniform:
            return container(item_reader()(value, hint) if value else ())
        return tuple(converter.structure(*pair) for pair in zip(value, members, strict=True))

    return read_sequence


def _sequence_writer(hint: Any, converter: cattrs.Converter) -> Callable[[Any], Json]:
    return lambda items: [converter.unstructure(item) for item in items]


def _is_optional(hint: Any) -> bool:
    return typing.get_origin(hint) in (typing.Union, UnionType) and NoneType in hint.__args__


def _read_number_or_word(value: Json, _: Any = None) -> int | str:
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise TypeError("expected a whole number or a string")
    return value


def _read_number_or_dice(value: Json, _: Any) -> int | Amount:
    return value if type(value) is int else _whole.structure(value, Amount)


def _read_answer(data: Json, _: type) -> GivenAnswer:
    match data:
        case [str(purpose), value]:  # Format 1 has no place.
            return GivenAnswer(purpose, _read_number_or_word(value))
        case [str(purpose), value, str(place)]:
            return GivenAnswer(purpose, _read_number_or_word(value), place)
    raise TypeError("expected a purpose, a value and a place")


for _converter in _whole, _sparse:
    for _cls in int, str, bool:
        _converter.register_structure_hook(_cls, _exactly)
    _converter.register_structure_hook_factory(_is_sequence, _sequence_reader)
    # These two go by each value's own class, so no writer is made for what never comes up.
    _converter.register_unstructure_hook_factory(_is_sequence, _sequence_writer)
    _converter.register_unstructure_hook_func(_is_optional, _converter.unstructure)
    _converter.register_structure_hook(Text, _read_text)
    _converter.register_unstructure_hook(Text, write_text)


def write(value: object) -> Json:
    return _sparse.unstructure(value)


def read(data: Json, cls: type[T], where: str = "$") -> T:
    return _structure(_sparse, data, cls, where)


def _structure(converter: cattrs.Converter, data: Json, cls: type[T], where: str) -> T:
    try:
        return converter.structure(data, cls)
    except Exception as error:
        problems = cattrs.transform_error(error, where, _explain)
        raise Invalid(Text("Unreadable data: {problems}.", problems=problems[:3])) from error


def _explain(error: BaseException, cls: type | None) -> str:
    return str(error) if isinstance(error, Refused) else cattrs.v.format_exception(error, cls)


def save_component(component: Any) -> Saved:
    if isinstance(component, Saved):
        return component
    return Saved(declaration_of(type(component)).version, _whole.unstructure(component))


def as_read(component: Any) -> Any:
    """The instance that saved data was last read into, if it was."""
    return component.read if isinstance(component, Saved) else component


def read_component(saved: Saved, cls: type[T]) -> T:
    """Bring saved data up to the class's version, and read it."""
    declaration = declaration_of(cls)
    if not 1 <= saved.version <= declaration.version:
        raise Refused(
            Text(
                "The data “{component}” was saved by a newer version of its plugin. Upgrade it.",
                component=declaration.name,
            )
        )
    data = saved.data
    for migrate in declaration.migrations[saved.version - 1 :]:
        data = migrate(json.loads(dumps(data)))
    try:
        component = saved.read = _structure(_whole, data, cls, declaration.name)
    except Invalid as error:
        reason = Text(
            "{problem} If its plugin has changed, it lacks a migration.", problem=error.reason
        )
        raise Refused(reason) from error
    return component


def require_readable(component: Any) -> None:
    """Raise unless the component would come back from a file."""
    written = json.loads(dumps(_whole.unstructure(component)))
    try:
        _whole.structure(written, type(component))
    except Exception as error:
        where = type(component).__name__
        raise TypeError("; ".join(cattrs.transform_error(error, where, _explain))) from error


_NO_RECORD = Record("", "")
_OPTIONAL_FIELDS = [
    f.name for f in attrs.fields(Record) if f.name not in ("id", "name", "components")
]


def _write_record(record: Record) -> Json:
    written: dict[str, Json] = {"id": record.id, "name": record.name}
    for name in _OPTIONAL_FIELDS:
        if (value := getattr(record, name)) != getattr(_NO_RECORD, name):
            written[name] = value
    saved = {name: save_component(record.components[name]) for name in sorted(record.components)}
    written["components"] = {
        name: {"version": item.version, "data": item.data} for name, item in saved.items()
    }
    return written


def _read_record(data: Json, _: type) -> Record:
    record = _whole.structure(data, Record)
    return attrs.evolve(record, components=_whole.structure(record.components, dict[str, Saved]))


def load_record(data: Json) -> Record:
    """Read a record that we wrote ourselves, with none of the checks that an import needs."""
    saved = {name: Saved(**item) for name, item in data["components"].items()}
    return Record(**{**data, "components": saved})


_whole.register_structure_hook_func(lambda hint: hint == int | Amount, _read_number_or_dice)
_sparse.register_structure_hook(Record, _read_record)
_sparse.register_unstructure_hook(Record, _write_record)
_sparse.register_structure_hook(GivenAnswer, _read_answer)
_sparse.register_unstructure_hook(GivenAnswer, list)
_sparse.register_structure_hook_func(lambda hint: hint == int | str, _read_number_or_word)
