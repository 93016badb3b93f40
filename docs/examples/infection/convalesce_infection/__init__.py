"""A major wound left without medical care may fester, which gives disadvantage."""

from collections.abc import Iterator

from convalesce import (
    Badge,
    Character,
    Due,
    Fact,
    Modifier,
    Plugin,
    Risk,
    Table,
    Text,
    arg,
    component,
    hookimpl,
    options,
)
from convalesce_rules.health import Care


@options
class Options:
    chance: int = arg("The chance in 100 that a wound festers in a week.", default=25, maximum=100)


@component("infection")
class Infected:
    pass


@hookimpl
def declare() -> Plugin:
    return Plugin(
        requires=["health", "major_wounds"],
        forecast=[Risk("infection", "Infection")],
        independent=True,
    )


@hookimpl
def next_due(table: Table, character: Character) -> Iterator[Due]:
    if character.is_("major_wound"):
        yield Due(table.next_week_end)


@hookimpl
def on_week_end(table: Table, character: Character) -> None:
    if character.orders(Care).medical:
        clear(character)
    elif character.is_("major_wound") and not character.has(Infected):
        chance = table.options(Options).chance
        against = Text("over {chance}", chance=chance)
        if character.roll("1d100", "Infection", against=against).total <= chance:
            character.put(Infected())
            character.log(
                "The wound festers.", weight="milestone", tag="infection", option="chance"
            )


@hookimpl
def on_change(character: Character) -> None:
    if not character.is_("major_wound"):
        clear(character)


def clear(character: Character) -> None:
    if character.has(Infected):
        character.drop(Infected)
        character.log("The infection clears.", weight="milestone")


@hookimpl
def modify_roll(character: Character, tags: frozenset[str]) -> Iterator[Modifier]:
    if character.has(Infected) and "physique" in tags:
        yield Modifier("infection", disadvantage=True)


@hookimpl
def describe(character: Character) -> Iterator[Fact | Badge]:
    yield Fact("infected", character.has(Infected), public=True)
    if character.has(Infected):
        yield Badge("infection", "Infected")
