"""A vampire or a ghoul in frenzy ignores wound penalties, until the GM ends it."""

from collections.abc import Iterator

from convalesce import (
    Action,
    Badge,
    Character,
    Plugin,
    Refused,
    Table,
    Text,
    arg,
    command,
    hookimpl,
)
from convalesce_rules.health_ladder import Ladder


@hookimpl
def declare() -> Plugin:
    return Plugin(
        title=Text("Frenzy"), requires=["health_ladder"], independent=True, gives_way=True
    )


@command("frenzy", example="frenzy Vic")
class Frenzy:
    """Start or end a frenzy, in which wounds take no dice."""

    character: Character = arg("Character")
    end: bool = arg("End it", default=False)

    def run(self, table: Table) -> None:
        character, ladder, name = self.character, self.character[Ladder], self.character.name
        if self.end:
            if not ladder.ignores_pain:
                raise Refused(Text("{name} is not in frenzy.", name=name))
        elif reason := _why_no_frenzy(character):
            raise Refused(reason)
        character.update(Ladder, ignores_pain=not self.end)
        told = Text("The frenzy ends.") if self.end else Text("Frenzies: no wound penalty.")
        character.log(told, tag="frenzy")


def _why_no_frenzy(character: Character) -> Text | None:
    ladder, name = character[Ladder], character.name
    if ladder.nature == "mortal":
        return Text("{name} is mortal, and knows no frenzy.", name=name)
    if ladder.ignores_pain:
        return Text("{name} is already in frenzy.", name=name)
    if ladder.incapacitated:
        return Text("{name} is Incapacitated, beyond even frenzy.", name=name)
    return character.objection("act")


@hookimpl
def describe(character: Character) -> Iterator[Badge | Action]:
    ladder = character.get(Ladder)
    if ladder is None or ladder.nature == "mortal" or character.dead:
        return
    if ladder.ignores_pain:
        yield Badge("frenzy", Text("Frenzy"), "danger")
        yield Action(Text("End the frenzy"), "frenzy", {"end": True})
    elif not _why_no_frenzy(character):
        yield Action(Text("Frenzy"), "frenzy", {"end": False})
