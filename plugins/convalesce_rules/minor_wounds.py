"""Without a major wound, Health comes back a point a day."""

from collections.abc import Iterator

from convalesce import Character, Due, Plugin, Table, Text, arg, hookimpl, options
from convalesce_rules.health import Health, regain

_NATURAL_HEALING = Text("Natural healing")


@options
class Options:
    per_day: int = arg("Health regained at each day's end without a major wound.", default=1)


@hookimpl
def declare() -> Plugin:
    return Plugin(
        title=Text("Minor wounds"), requires=["health"], independent=True, only_when_due=True
    )


@hookimpl
def next_due(table: Table, character: Character) -> Iterator[Due]:
    if _is_healing(table, character):
        yield Due(table.next_day_end, _NATURAL_HEALING)


@hookimpl
def on_day_end(table: Table, character: Character) -> None:
    if _is_healing(table, character):
        regain(table, character, table.options(Options).per_day, routine=True, option="per_day")


def _is_healing(table: Table, character: Character) -> bool:
    health = character.get(Health)
    if health is None or not health.missing:
        return False
    return not character.is_("major_wound") and table.options(Options).per_day > 0
