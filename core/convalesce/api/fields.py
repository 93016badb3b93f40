"""Typed fields, declared once: the CLI, the socket, the forms and the docs derive from them."""

from __future__ import annotations

import contextlib
import functools
import inspect
import operator
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

import attrs

from convalesce.api import limits
from convalesce.api.amounts import Amount
from convalesce.api.audience import Audience
from convalesce.api.dice import Dice
from convalesce.api.durations import USUAL, Units, spell_duration
from convalesce.api.errors import Invalid
from convalesce.api.readers import READERS, read_amount, read_duration
from convalesce.api.table import Character, Table
from convalesce.api.text import Text, as_text
from convalesce.api.time import Duration, TimeOfDay, spell_time_of_day

T = TypeVar("T")
Json: TypeAlias = Any
Finder: TypeAlias = Callable[[Json, "Field"], Character]
Offer: TypeAlias = Callable[[Table], Iterable[str] | Mapping[str, Text]]

Added: TypeAlias = Mapping[str, Json]
"""The type of a command's field `added`, which gets the fields that other plugins add to it."""

CharacterId: TypeAlias = Annotated[str, "character"]
"""The type of a care order that names a character. `Table.character` finds them."""

ADDED = "added"
ALL = "all"
ALL_WORDS = (ALL, "full")
_NUMBER_OR_ALL = int | Literal["all"]
_NUMBER_OR_DICE = int | Amount
_KINDS: dict[object, str] = {
    int: "number",
    _NUMBER_OR_ALL: "number",
    _NUMBER_OR_DICE: "number",
    CharacterId: "character",
    Amount: "amount",
    bool: "switch",
    str: "text",
    Duration: "duration",
    TimeOfDay: "time",
    Dice: "dice",
    Character: "character",
    tuple[Character, ...]: "characters",
    Any: "any",
}


def arg(
    label: Text | str = "",
    *,
    default: Any = attrs.NOTHING,
    minimum: int = 0,
    maximum: int = limits.NUMBER,
    flag: bool = False,
    gm_only: bool = False,
    positional: bool = False,
    target: bool = False,
    offer: Offer | None = None,
    shortcuts: Offer | None = None,
    rolled: bool = False,
    aliases: Sequence[str] = (),
    synonyms: Mapping[str, str] | None = None,
    stands_for: Mapping[str, Json] | None = None,
    out_of: str | bool = False,
    audience: Audience = "owner",
    adds_to: str = "",
    empty: int | None = None,
    shown_if: Callable[[Table], bool] | None = None,
) -> Any:
    """Describe a field of a command, of options or of care orders.

    On the command line a field with no default is positional, unless it is a `flag`; one with a
    default is a flag, unless it is `positional`. In a `target`, a player may name other players'
    characters. For a text, `offer` gives the words that forms propose in this campaign,
    with or without labels, and `shortcuts` those that give the whole command in one click. A
    command's `int` that is `rolled` may be given as `1d10+2`: the rule gets what the GM rolled.
    People may type `aliases` for the field's name, and `synonyms` for its choices. A switch
    that `stands_for` other fields gives them those values, or switched off their defaults.

    A number of `add` or `set` takes `9/12` if it is `out_of` something: the name of the field that
    holds its maximum, or True if the rules work that out. A field of `add` that is itself the
    maximum gives its own name, and the 9 then goes to the field of `set` that has that name.
    If the `audience` of a field of `set` is the GM, nobody else reads of its correction.

    A rolled number that `adds_to` a fact takes `+5` and `-5` as changes of that fact. A form sends
    `empty` for a fact that the GM has wiped out, and has a field only where it is `shown_if`.
    """
    settings = {
        "label": label,
        "minimum": minimum,
        "maximum": maximum,
        "positional": positional or (default is attrs.NOTHING and not flag),
        "gm_only": gm_only,
        "target": target,
        "offer": offer,
        "shortcuts": shortcuts,
        "rolled": rolled,
        "aliases": tuple(aliases),
        "synonyms": tuple((synonyms or {}).items()),
        "stands_for": tuple((stands_for or {}).items()),
        "out_of": out_of,
        "audience": audience,
        "adds_to": adds_to,
        "empty": empty,
        "shown_if": shown_if,
    }
    return attrs.field(default=default, metadata={"arg": settings})


@attrs.frozen
class Field:
    """One field, with what it takes to read it from outside and to draw it."""

    attribute: str
    kind: str
    label: Text = attrs.field(converter=as_text)
    default: Any = None
    nullable: bool = False
    choices: tuple[str, ...] = ()
    minimum: int = 0
    maximum: int = limits.NUMBER
    positional: bool = False
    gm_only: bool = False
    target: bool = False
    offer: Offer | None = None
    shortcuts: Offer | None = None
    labels: tuple[tuple[str, Text], ...] = ()
    rolled: bool = False
    takes_all: bool = False
    aliases: tuple[str, ...] = ()
    synonyms: tuple[tuple[str, str], ...] = ()
    stands_for: tuple[tuple[str, Json], ...] = ()
    out_of: str | bool = False
    audience: Audience = "owner"
    adds_to: str = ""
    empty: int | None = None
    shown_if: Callable[[Table], bool] | None = None
    keeps_dice: bool = False
    by_id: bool = False

    @property
    def name(self) -> str:
        """Its name outside Python, where `for` and `from` need no trailing underscore."""
        return self.attribute.rstrip("_")

    @property
    def term(self) -> Text:
        """For a message about it: its label, or in a terminal its name."""
        return Text.term(Text("“{words}”", words=self.label), self.name)

    @property
    def required(self) -> bool:
        return self.default is attrs.NOTHING

    @property
    def names_characters(self) -> bool:
        return self.kind in ("character", "characters") and not self.by_id

    def read(self, value: Json, find: Finder | None = None, *, units: Units = USUAL) -> Any:
        """The Python value for a JSON one. Nothing is coerced."""
        try:
            return self._read(value, find, units)
        except Invalid as error:
            raise self.refusal(error.reason, value) from None

    def label_of(self, choice: str) -> Text:
        return dict(self.labels).get(choice) or choice_label(choice)

    def refusal(self, problem: Text, value: Json) -> Invalid:
        spelt = f"{value!r:.60}"
        reason = Text(
            "{field}: {problem}; got {value}.",
            field=self.term,
            problem=problem,
            value=Text.term(Text("nothing"), spelt) if value in (None, "") else spelt,
        )
        return Invalid(reason, field=self.name)

    def write(self, value: Any) -> Json:
        """The JSON that `read` turns back into this value."""
        match value:
            case Character():
                return {"id": value.id}
            case str() if self.by_id:
                return {"id": value}
            case tuple():
                return [self.write(item) for item in value]
            case Dice():
                return str(value) if value.count else value.bonus
            case Amount():
                return int(value.notation) if value.notation.isdigit() else value.notation
            case int() if self.kind == "duration":
                return spell_duration(value)
            case int() if self.kind == "time":
                return spell_time_of_day(value)
        return value

    def tell(self, value: Json) -> Text:
        """The label and a JSON value, for the log."""
        return Text("{label} = {value}", label=self.label, value=self.tell_value(value))

    def tell_value(self, value: Json) -> Text | str:
        if isinstance(value, Text):
            return value
        if value is None or type(value) is bool:
            return {True: Text("yes"), False: Text("no"), None: Text("none")}[value]
        if self.kind == "choices":
            return Text("{parts}", parts=[*map(self.label_of, value)]) if value else Text("none")
        if value in self.choices or (self.offer and type(value) is str):
            return self.label_of(value)
        if self.takes_all and value == ALL:
            return Text("all")
        if self.kind == "duration":
            with contextlib.suppress(Invalid):  # Dice are told as they were typed.
                return Text.duration(read_duration(self, value, USUAL))
        return str(value)

    def _read(self, value: Json, find: Finder | None, units: Units) -> Any:
        if self.kind == "any" or (value is None and self.nullable):
            return value
        if self.takes_all and value == ALL:
            return value
        if self.keeps_dice and type(value) is str:
            amount = read_amount(value)
            return amount if amount.dice else self._read(amount.maximum, find, units)
        if self.kind == "duration":
            return read_duration(self, value, units)
        if find is not None and self.kind == "character" and not self.by_id:
            return find(value, self)
        if find is not None and self.kind == "characters":
            if not isinstance(value, list) or not value:
                raise Invalid(Text("expected a list of names"))
            return tuple(dict.fromkeys(find(item, self) for item in value))
        return READERS[self.kind](self, value)


def choice_label(choice: str) -> Text:
    """A choice is translated under its own words: `half_maximum` as "half maximum"."""
    return Text(choice.replace("_", " ").replace("-", " "))


def spell_value(value: Json) -> str:
    """A JSON value as one would type it."""
    if isinstance(value, list | tuple):
        return ",".join(map(spell_value, value))
    return str(value).lower() if value is None or type(value) is bool else str(value)


@functools.cache
def fields_of(cls: type) -> dict[str, Field]:
    """The fields of a declared class, by their outside names."""
    hints = typing.get_type_hints(cls, include_extras=True)
    declared = (each for each in attrs.fields(cls) if hints[each.name] != Added)
    fields = [_describe(attribute, hints[attribute.name]) for attribute in declared]
    numbers = {field.name for field in fields if field.kind == "number"}
    for field in fields:
        if isinstance(field.out_of, str) and field.out_of not in numbers:
            raise TypeError(f"{field.name} is out of {field.out_of}, which is no number beside it")
    return {field.name: field for field in fields}


@functools.cache
def takes_added(cls: type) -> bool:
    """Whether other plugins may add fields to this command."""
    return typing.get_type_hints(cls).get(ADDED) == Added


def declarer_of(cls: type, field: Field) -> type:
    """The class that declares a field, which may be one that several plugins inherit from."""
    return next(base for base in cls.__mro__ if field.attribute in inspect.get_annotations(base))


def _describe(attribute: attrs.Attribute[Any], hint: Any) -> Field:
    members = typing.get_args(hint)
    nullable = typing.get_origin(hint) in (typing.Union, UnionType) and NoneType in members
    if nullable:
        hint = functools.reduce(operator.or_, (one for one in members if one is not NoneType))
    holds_several = typing.get_origin(hint) is tuple and typing.get_args(hint)[1:] == (...,)
    each = typing.get_args(hint)[0] if holds_several else hint
    choices = typing.get_args(each) if typing.get_origin(each) is Literal else ()
    if hint not in _KINDS and not (choices and all(type(choice) is str for choice in choices)):
        raise TypeError(
            f"the field {attribute.name} cannot be a {hint}: use int, bool, str, a Literal of "
            "strings, Duration, TimeOfDay, Dice, Amount, Character, or a tuple of such a Literal "
            "or of Character"
        )
    settings: dict[str, Any] = {"positional": attribute.default is attrs.NOTHING}
    settings |= attribute.metadata.get("arg", {})
    settings["takes_all"] = hint == _NUMBER_OR_ALL
    settings["keeps_dice"] = hint == _NUMBER_OR_DICE
    settings["by_id"] = hint == CharacterId
    label = settings.pop("label", "") or attribute.name.replace("_", " ").strip().capitalize()
    kind = ("choices" if holds_several else "choice") if choices else _KINDS[hint]
    return Field(attribute.name, kind, label, attribute.default, nullable, choices, **settings)


def read_fields(cls: type, given: Mapping[str, Json], find: Finder | None = None) -> dict[str, Any]:
    """The class's own share of some flat arguments, as Python values by attribute."""
    values = {}
    for name, field in fields_of(cls).items():
        if name in given:
            values[field.attribute] = field.read(given[name], find)
        elif field.required:
            raise Invalid(Text("{field} is missing.", field=field.term), field=name)
    return values


def build(cls: type[T], given: Mapping[str, Json], find: Finder | None = None) -> T:
    return cls(**read_fields(cls, given, find))
