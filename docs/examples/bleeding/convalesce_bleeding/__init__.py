"""A deep cut bleeds at the end of every turn, until it is staunched or clots."""

from collections.abc import Iterator

from convalesce import (
    Action,
    Badge,
    Character,
    Due,
    Effect,
    Fact,
    Moment,
    Refused,
    Table,
    Text,
    arg,
    command,
    component,
    extends,
    hookimpl,
    options,
)


@options
class Options:
    turns: int = arg("Turns until a cut clots by itself.", default=5, minimum=1, maximum=100)


@component("bleeding")
class Bleeding:
    turns_left: int
    next_loss: Moment


@extends("damage")
class Cut:
    bleeds: bool = arg("The blow leaves a bleeding cut", default=False)


@hookimpl
def on_damage(table: Table, character: Character, blow: Effect) -> None:
    if blow.read(Cut).bleeds:
        turns = table.options(Options).turns
        character.put(Bleeding(turns_left=turns, next_loss=table.now + table.turn))
        character.log(Text("Starts to bleed."), option="turns")


# A timer rather than `on_turn_end`, so that the bleeding goes on through a skip as well.
@hookimpl
def next_due(character: Character) -> Iterator[Due]:
    if bleeding := character.get(Bleeding):
        yield Due(bleeding.next_loss, Text("Blood loss"), then=bleed)


def bleed(table: Table, character: Character) -> None:
    turns_left = character[Bleeding].turns_left - 1
    character.put(Bleeding(turns_left=turns_left, next_loss=table.now + table.turn))
    character.damage(1, past_armour=True)
    if not turns_left:
        character.drop(Bleeding)
        character.log(Text("The cut clots."))


@command("staunch", example="staunch Ana", players=True)
class Staunch:
    """Stop a character's bleeding."""

    character: Character = arg("Character")

    def run(self, table: Table) -> None:
        if not self.character.has(Bleeding):
            raise Refused(Text("{name} is not bleeding.", name=self.character.name))
        self.character.drop(Bleeding)
        self.character.log(Text("The bleeding is staunched."))


@hookimpl
def describe(character: Character) -> Iterator[Fact | Badge | Action]:
    yield Fact("bleeding", character.has(Bleeding), public=True)
    if character.has(Bleeding):
        yield Badge("bleeding", Text("Bleeding"), "danger")
        yield Action(Text("Staunch"), "staunch")
