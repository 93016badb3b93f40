"""The three saves. Body is the `health` plugin's; Sanity is the `sanity` plugin's if it has one."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from convalesce import Action, Character, Fact, Table, Text, arg, component, extends, hookimpl
from convalesce_rules.common import given
from convalesce_rules.health import Health
from convalesce_rules.sanity import Sanity
from convalesce_rules.shared_fields import SanityScore

Save: TypeAlias = Literal["body", "sanity", "fear"]

SAVE_LABELS: dict[Save, Text] = {
    "body": Text("Body save"),
    "sanity": Text("Sanity save"),
    "fear": Text("Fear save"),
}


@component("convalesce.saves")
class Saves:
    sanity: int | None = None
    fear: int | None = None


def saves_of(character: Character) -> dict[Save, int]:
    """Those that the character has."""
    own, mind = character[Saves], character.get(Sanity)
    values: dict[Save, int | None] = {
        "body": character[Health].body,
        "sanity": mind.points if mind else own.sanity,
        "fear": own.fear,
    }
    return {save: value for save, value in values.items() if value is not None}


def lower(character: Character, save: Save, to: int) -> None:
    if save == "body":
        character.update(Health, body=to)
    elif save == "sanity" and character.has(Sanity):
        character.update(Sanity, points=to)
    else:
        character.update(Saves, **{save: to})


@extends("set")
class SetSaves(SanityScore):
    fear: int | None = arg(SAVE_LABELS["fear"], default=None)

    def apply(self, table: Table, character: Character) -> None:
        changes = given(self)
        if character.has(Sanity):
            changes.pop("sanity", None)
        if changes:
            character.expect(Health)
            character.update(Saves, **changes)


@extends("add")
class AddSaves(SetSaves):
    pass


@hookimpl
def describe(character: Character) -> Iterator[Fact | Action]:
    if not character.has(Health):
        return
    saves = saves_of(character)
    for save, value in saves.items():
        if save == "fear" or (save == "sanity" and not character.has(Sanity)):
            yield Fact(save, value, SAVE_LABELS[save])
    if character.objection("act"):
        return
    if saves:
        yield Action(Text("Make a save"), "save", pressing=True)
        yield Action(Text("Rest save"), "rest-save")
    yield Action(Text("Panic check"), "panic")
