"""Numbers that a campaign declares for itself, such as Luck or money."""

from collections.abc import Iterator, Mapping
from typing import Any

from convalesce import (
    Action,
    Amount,
    Bar,
    Character,
    Fact,
    Refused,
    Table,
    Text,
    arg,
    command,
    component,
    extends,
    hookimpl,
)
from convalesce_rules.house_rules.book import book_of
from convalesce_rules.house_rules.entries import Counter

_MOST = 1_000_000


@component("convalesce.counters")
class Counted:
    """Those that have been given or changed, with their values."""

    values: tuple[tuple[str, int], ...] = ()


def _given(holder: Character | Table) -> dict[str, int]:
    counted = holder.get(Counted)
    return dict(counted.values) if counted else {}


def _highest(counter: Counter) -> int:
    return _MOST if counter.maximum is None else counter.maximum


def _bounded(counter: Counter, value: int) -> int:
    return max(counter.minimum, min(value, _highest(counter)))


def _value(holder: Character | Table, counter: Counter) -> int:
    return _bounded(counter, _given(holder).get(counter.name, counter.start))


def is_blank(character: Character, counter: Counter) -> bool:
    """Whether nobody has said what it is, so that a roll against it would be against nothing."""
    return not (counter.on_table or counter.start or counter.name in _given(character))


def _store(holder: Character | Table, values: Mapping[str, int]) -> None:
    if values:
        holder.put(Counted(values=tuple(sorted((_given(holder) | dict(values)).items()))))


def _correct(holder: Character | Table, counter: Counter, value: int) -> None:
    if (value := _bounded(counter, value)) != _value(holder, counter):
        _store(holder, {counter.name: value})
        told = Text("{label} = {value}", label=counter.title, value=value)
        holder.log(Text("{text}.", text=told), audience=counter.seen_by)


def declarations(counters: Mapping[str, Counter]) -> Iterator[type]:
    """Fields of `add` and `set` for a character's counters, and commands for the table's."""
    own = [counter for counter in counters.values() if not counter.on_table]
    if own:
        yield from (extends(name)(_fields(own)) for name in ("add", "set"))
    if any(counter.players for counter in own):
        yield _players_command({c.name: c for c in own if c.players})
    yield from (_tables_command(counter) for counter in counters.values() if counter.on_table)


def _fields(counters: list[Counter]) -> type:
    def apply(fields: object, table: Table, character: Character) -> None:
        given = ((each.name, getattr(fields, f"{each.name}_")) for each in counters)
        _store(character, {name: value for name, value in given if value is not None})

    # The underscore keeps a name such as `class` apart from Python's own words.
    body: dict[str, Any] = {
        f"{each.name}_": arg(
            each.title,
            default=None,
            minimum=each.minimum,
            maximum=_highest(each),
            out_of=each.maximum is not None,
            audience=each.seen_by,
            empty=_bounded(each, each.start),
        )
        for each in counters
    }
    annotations = dict.fromkeys(body, int | None)
    return type("Counters", (), body | {"__annotations__": annotations, "apply": apply})


def _players_command(counters: Mapping[str, Counter]) -> type:
    labels = {name: counter.title for name, counter in counters.items()}

    @command("counter", players=True, title=Text("Change a counter"))
    class Change:
        __doc__ = Text("Raise or lower a counter.").id

        character: Character = arg(Text("Character"))
        name: str = arg(Text("Counter"), offer=lambda _: labels)
        by: int = arg(Text("By how much"), minimum=-_MOST)

        def run(self, table: Table) -> None:
            if (counter := counters.get(self.name)) is None:
                reason = Text("expected one of {choices}", choices=list(labels.values()))
                raise Refused(reason, field="name")
            _correct(self.character, counter, _value(self.character, counter) + self.by)

    return Change


def _tables_command(counter: Counter) -> type:
    @command(counter.name, players=counter.players, title=counter.title)
    class Correct:
        __doc__ = Text("Set this number of the party's. With a sign, change it.").id

        value: Any = arg(Text("Value"))

        def run(self, table: Table) -> None:
            typed = str(self.value).strip()
            is_negative_value = type(self.value) is int and counter.minimum < 0
            sign = typed.startswith(("+", "-")) and not is_negative_value
            with table.seen_by(counter.seen_by):
                amount = Amount.parse(typed[1:] if typed.startswith(("+", "-")) else typed)
                total = amount.roll(table, counter.title).total
            total = -total if typed.startswith("-") else total
            _correct(table, counter, _value(table, counter) + total if sign else total)

    return Correct


@hookimpl
def describe(table: Table, character: Character) -> Iterator[Fact | Bar | Action]:
    given = _given(character)
    for counter in book_of(table).counters.values():
        if not counter.on_table:
            yield from _items(character, counter, is_shown=counter.name in given)


def describe_party(table: Table) -> Iterator[Fact | Bar | Action]:
    for counter in book_of(table).counters.values():
        if counter.on_table:
            yield from _items(table, counter, is_shown=True)


def _items(
    holder: Character | Table, counter: Counter, *, is_shown: bool
) -> Iterator[Fact | Bar | Action]:
    name, value, audience = counter.name, _value(holder, counter), counter.seen_by
    as_figure = is_shown and counter.maximum is None
    yield Fact(name, value, counter.title if as_figure else None, audience=audience)
    if not is_shown:
        return
    if not as_figure:
        yield Bar(name, counter.title, value, counter.maximum, audience=audience)
    for by in -1, 1:
        label = Text("{text}", text=f"{by:+}".replace("-", "−"))
        order: tuple[str, dict[str, object]] = "set", {name: f"{by:+}"}
        if counter.on_table:
            order = name, {"value": f"{by:+}"}
        elif counter.players:
            order = "counter", {"name": name, "by": by}
        yield Action(label, *order, beside=name, audience=audience)
