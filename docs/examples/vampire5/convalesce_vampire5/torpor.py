"""The sleep of a vampire whose Health is all aggravated, or who is too hungry to wake."""

from collections.abc import Iterator

from convalesce import (
    DAY,
    MONTH,
    WEEK,
    YEAR,
    Action,
    Badge,
    Character,
    Due,
    Fact,
    Moment,
    Refused,
    Table,
    Text,
    arg,
    command,
    component,
    hookimpl,
)
from convalesce_vampire5.profile import HUMANITY, Profile

# Our sources give none for 10 and 0, so those take their neighbour's.
_PERIOD_BY_HUMANITY = (
    *(years * YEAR for years in (500, 500, 100, 50, 10, 1)),
    *(MONTH, 2 * WEEK, WEEK, 3 * DAY, 3 * DAY),
)


@component("torpor")
class Torpor:
    until: Moment


def fall(table: Table, character: Character) -> None:
    character.put(Torpor(until=table.now + _PERIOD_BY_HUMANITY[HUMANITY[character]]))
    character.log(Text("Falls into torpor."), weight="milestone", tag="torpor")
    character.halt(Text("Falls into torpor."))


def _rise(table: Table, character: Character) -> None:
    """Our ruling: a sleeper whose Health is all aggravated rises with one box clear."""
    character.drop(Torpor)
    character.log(Text("Rises from torpor."), weight="milestone")
    if character[Profile].health.ruined:
        character.heal(1, type="aggravated")
    character.halt(Text("Rises from torpor."))


@command("wake", example="wake Vic")
class Wake:
    """End torpor now."""

    character: Character = arg("Character")

    def run(self, table: Table) -> None:
        if not self.character.has(Torpor):
            raise Refused(Text("{name} is not in torpor.", name=self.character.name))
        _rise(table, self.character)


@hookimpl
def next_due(character: Character) -> Iterator[Due]:
    if torpor := character.get(Torpor):
        yield Due(torpor.until, Text("The end of torpor"), then=_rise)


@hookimpl
def refuse(character: Character, action: str) -> Text | None:
    if action in ("rouse", "mend") and character.has(Torpor):
        return Text("{name} is in torpor.", name=character.name)
    return None


@hookimpl
def needs_healing(character: Character) -> bool:
    return character.has(Torpor)


@hookimpl
def describe(character: Character) -> Iterator[Fact | Badge | Action]:
    if character.has(Profile):
        yield Fact("torpor", character.has(Torpor), public=True)
    if character.has(Torpor):
        yield Badge("torpor", Text("Torpor"), "danger")
        yield Action(Text("Wake"), "wake")
