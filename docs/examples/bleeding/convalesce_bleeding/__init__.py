"""A deep cut bleeds at the end of every turn, until it is staunched or clots."""

from collections.abc import Iterator

from convalesce import (
    Action,
    Character,
    Effect,
    Plugin,
    Refused,
    Table,
    Text,
    arg,
    command,
    extends,
    hookimpl,
    options,
)
from convalesce_rules.effects import effects_of, impose, lift

CUT = Text("Bleeding")


@hookimpl
def declare() -> Plugin:
    return Plugin(requires=["effects"])


@options
class Options:
    turns: int = arg("Turns until a cut clots by itself.", default=5, minimum=1, maximum=100)


@extends("damage")
class Cut:
    bleeds: bool = arg("The blow leaves a bleeding cut", default=False)


@hookimpl
def on_damage(table: Table, character: Character, blow: Effect) -> None:
    if blow.read(Cut).bleeds:
        impose(table, character, CUT, damage="1", lasts=table.options(Options).turns * table.turn)


def is_bleeding(character: Character) -> bool:
    return any(effect.name == CUT.id for effect in effects_of(character))


@command("staunch", example="staunch Ana", players=True)
class Staunch:
    """Stop a character's bleeding."""

    character: Character = arg("Character")

    def run(self, table: Table) -> None:
        if not is_bleeding(self.character):
            raise Refused(Text("{name} is not bleeding.", name=self.character.name))
        lift(self.character, CUT.id)


@hookimpl
def describe(character: Character) -> Iterator[Action]:
    if is_bleeding(character):
        yield Action(Text("Staunch"), "staunch", pressing=True)
