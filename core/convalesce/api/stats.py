"""A number that is stored, settable and shown, declared in one line."""

from __future__ import annotations

import itertools
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from convalesce.api import known_names, limits
from convalesce.api.audience import Audience
from convalesce.api.checks import require_whole
from convalesce.api.declarations import command, component, extends
from convalesce.api.descriptions import Action, Bar, Fact, Item
from convalesce.api.effect import Effect
from convalesce.api.errors import Refused
from convalesce.api.fields import arg
from convalesce.api.hooks import hookimpl
from convalesce.api.table import Character, Holder, Table
from convalesce.api.text import Text, as_text

_SERIALS = itertools.count()


class Stat:
    """A number that each character has, or with `on_table` the table.

    A character's is a field of `add` and `set`. The table's has a command of its name.
    With a maximum it is drawn as a bar. The maximum may be another `Stat`, or a function of the
    character. The number then starts full, and a character whose maximum is 0 does not have it.
    Blows lower a `vital` one, and healing raises it.
    """

    def __init__(
        self,
        name: str,
        label: Text | str = "",
        *,
        default: int | None = None,
        minimum: int = 0,
        maximum: int | Stat | Callable[[Any], int] | None = None,
        vital: bool = False,
        burden: bool = False,
        public: bool = False,
        on_table: bool = False,
        audience: Audience | None = None,
    ) -> None:
        # As with a class, so that a plugin that imports it is not taken for its owner.
        self.__module__ = sys._getframe(1).f_globals.get("__name__", "")
        self._serial = next(_SERIALS)
        self._name = name
        self._label = as_text(label or name.replace("_", " ").capitalize())
        self._minimum, self._maximum = minimum, maximum
        self._varies = not isinstance(maximum, int | None)
        self._limit = maximum if isinstance(maximum, int) else limits.NUMBER
        self._vital, self._burden, self._on_table = vital, burden, on_table
        self._audience: Audience = audience or ("all" if public or vital else "owner")
        self._starts_full = default is None and (vital or self._varies) and not burden
        if not (self._starts_full or minimum <= (default or 0) <= self._limit):
            raise ValueError(f"the default of {name} is outside its bounds")
        if vital and (maximum is None or burden or on_table):
            raise ValueError(f"{name} is vital: give it a maximum, and no burden or on_table")

        @component(name)
        class Stored:
            """None stands for full, whatever the maximum becomes."""

            value: int | None = None if self._starts_full else default or 0

        Stored.__qualname__ = f"Stat({name!r})"
        self._stored = Stored

    def __getitem__(self, holder: Character | Table) -> int:
        value, most = self._held_by(holder)[self._stored].value, self.maximum(holder)
        return most if value is None else min(value, most)

    def __setitem__(self, holder: Character | Table, value: int) -> None:
        self.set(holder, value)

    def maximum(self, holder: Character | Table) -> int:
        """The most that this holder can have."""
        if isinstance(self._maximum, int | None):
            return self._limit
        most = self._maximum[holder] if isinstance(self._maximum, Stat) else self._maximum(holder)
        require_whole(f"the maximum of {self._name}", most)
        return max(0, most)

    def set(self, holder: Character | Table, value: int) -> None:
        """Store a value, kept within the bounds."""
        require_whole(self._name, value)
        most = self.maximum(holder)
        bounded = max(self._minimum, min(value, most))
        if bounded != self[holder]:
            holder.put(
                self._stored(value=None if self._starts_full and bounded == most else bounded)
            )

    def add(self, holder: Character | Table, amount: int) -> int:
        """Raise it, or lower it, within the bounds. Return how far it moved."""
        before = self[holder]
        self.set(holder, before + amount)
        return self[holder] - before

    def _held_by(self, holder: Holder) -> Holder:
        if isinstance(holder, Table) != self._on_table:
            owner = "the table" if self._on_table else "a character"
            raise TypeError(f"{self._name} belongs to {owner}")
        return holder

    def _items(self, holder: Character | Table) -> Iterator[Item]:
        name, label, value, most = self._name, self._label, self[holder], self.maximum(holder)
        if self._varies and not most:
            return
        yield Fact(name, value, label if self._maximum is None else None, audience=self._audience)
        if self._maximum is not None:
            yield Bar(
                name,
                label,
                value,
                most,
                vital=self._vital,
                burden=self._burden,
                audience=self._audience,
            )
        if self._on_table:
            yield Action(label, name)

    def _field(self, **settings: Any) -> Any:
        settings["audience"] = self._audience
        return arg(self._label, minimum=self._minimum, maximum=self._limit, **settings)

    def _correct(self, holder: Character | Table, value: int) -> None:
        """A rule's change stops at the maximum, but the GM is told that theirs is too high."""
        if value > (most := self.maximum(holder)):
            told = Text("{label} can be {maximum} at most.", label=self._label, maximum=most)
            if self._varies and not most:
                told = Text("This character has no {label}.", label=self._label)
            raise Refused(told, field=self._name)
        self.set(holder, value)


def stats_in(value: object) -> list[Stat]:
    """The value itself if it is one, or those that a collection holds."""
    if isinstance(value, Stat):
        return [value]
    if isinstance(value, Mapping):
        return stats_in([*value.values()])
    if isinstance(value, list | tuple | set | frozenset):
        return [stat for each in value for stat in stats_in(each)]
    return []


def declarations_of(stats: list[Stat]) -> Iterator[Any]:
    """The classes and the hooks that the plugin would otherwise have written.

    They come in the order of the source, since one's maximum may depend on an earlier one.
    """
    for stat in sorted(stats, key=lambda stat: stat._serial):
        yield stat._stored
        yield from _for_the_table(stat) if stat._on_table else _for_characters(stat)
        if stat._vital:
            yield from _for_blows(stat)


def _for_characters(stat: Stat) -> Iterator[Any]:
    name, rating = stat._name, stat._maximum if isinstance(stat._maximum, Stat) else None

    def correct(fields: object, table: Table, character: Character) -> None:
        if (value := getattr(fields, name)) is not None:
            # One number is enough for someone new: they are at their maximum.
            if rating and not rating[character]:
                rating.set(character, value)
            stat._correct(character, value)

    def extension() -> type:
        fields = {
            name: stat._field(
                default=None, out_of=rating._name if rating else stat._maximum is not None
            )
        }
        if rating:  # `9/12` needs the field of the maximum beside its own.
            fields[rating._name] = rating._field(default=None)
        types = dict.fromkeys(fields, int | None)
        return type(name, (), {"__annotations__": types, **fields, "apply": correct})

    @hookimpl
    def describe(character: Character) -> Iterator[Item]:
        return stat._items(character)

    yield from (extends("add")(extension()), extends("set")(extension()), describe)


def _for_blows(stat: Stat) -> Iterator[Any]:
    @hookimpl
    def apply_blow(character: Character, blow: Effect) -> None:
        if most := stat.maximum(character):
            stat.add(character, -blow.amount)
            told = Text(
                "Takes {amount} damage: {label} {left}/{maximum}.",
                amount=blow.amount,
                label=stat._label,
                left=stat[character],
                maximum=most,
            )
            character.log(told, audience=stat._audience, tag=known_names.DAMAGE)

    @hookimpl
    def apply_healing(character: Character, healing: Effect) -> None:
        if gained := stat.add(character, healing.amount):
            character.log(
                Text("+{amount} {label}.", amount=gained, label=stat._label),
                audience=stat._audience,
                weight="routine" if healing.routine else "normal",
                tag=known_names.HEALING,
            )

    @hookimpl
    def needs_healing(character: Character) -> bool:
        return stat[character] < stat.maximum(character)

    yield from (apply_blow, apply_healing, needs_healing)


def _for_the_table(stat: Stat) -> Iterator[Any]:
    @command(stat._name, example=f"{stat._name} {stat._minimum}")
    class Correct:
        __doc__ = Text("Set this number of the table's.").id

        value: int = stat._field()

        def run(self, table: Table) -> None:
            if self.value != stat[table]:
                stat._correct(table, self.value)
                told = Text("{label} = {value}", label=stat._label, value=self.value)
                table.log(Text("Corrected: {values}.", values=told), audience=stat._audience)

    @hookimpl
    def describe_table(table: Table) -> Iterator[Item]:
        return stat._items(table)

    yield from (Correct, describe_table)
