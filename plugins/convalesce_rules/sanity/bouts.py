"""A bout of madness, during which no more Sanity is lost."""

from collections.abc import Iterator

from convalesce import (
    Action,
    Badge,
    Character,
    Dice,
    Due,
    Fact,
    Refused,
    Table,
    Text,
    arg,
    command,
    hookimpl,
)
from convalesce_rules.sanity.mind import Sanity

_BOUT, _END = Text("Bout of madness"), Text("End the bout")


def is_in_a_bout(character: Character) -> bool:
    mind = character.get(Sanity)
    return mind is not None and mind.bout_until is not None


def start_bout(table: Table, character: Character) -> None:
    rounds = character.roll(Dice(1, 10), Text("Rounds of madness"), by=table).total
    character.update(Sanity, bout_until=table.now + rounds * table.turn)
    told = Text(
        "A bout of madness for {count} round, for the GM to play.",
        "A bout of madness for {count} rounds, for the GM to play.",
        count=rounds,
    )
    character.log(told, audience="owner", tag="bout")


def _end_bout(table: Table, character: Character) -> None:
    character.update(Sanity, bout_until=None)
    character.log(Text("The bout of madness ends."), audience="owner")


@command("end-bout", example="end-bout Ana", title=_END)
class EndBout:
    """End a bout of madness now, so that Sanity can be lost again."""

    character: Character = arg("Character")

    def run(self, table: Table) -> None:
        if not is_in_a_bout(self.character):
            raise Refused(Text("{name} is in no bout of madness.", name=self.character.name))
        _end_bout(table, self.character)


@hookimpl
def next_due(character: Character) -> Iterator[Due]:
    mind = character.get(Sanity)
    if mind and mind.bout_until is not None:
        yield Due(mind.bout_until, Text("The end of the bout"), then=_end_bout)


@hookimpl
def describe(character: Character) -> Iterator[Fact | Badge | Action]:
    if mind := character.get(Sanity):
        yield Fact("bout", is_raving := is_in_a_bout(character) and not character.dead)
        if is_raving:
            yield Badge("bout", _BOUT, "danger", public=False, until=mind.bout_until)
            yield Action(_END, "end-bout", pressing=True)
