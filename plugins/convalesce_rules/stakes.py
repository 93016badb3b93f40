"""A vampire with a stake through the heart can do nothing, and still pays for each night."""

from collections.abc import Iterator

from convalesce import (
    Action,
    Badge,
    Character,
    Fact,
    Plugin,
    Refused,
    Table,
    Text,
    arg,
    command,
    component,
    hookimpl,
)
from convalesce_rules.health_ladder import Ladder, is_vampire


@component("convalesce.stakes", needs=Ladder)
class Staked:
    """Being carried is all that it says."""


@hookimpl
def declare() -> Plugin:
    return Plugin(title=Text("Stakes"), requires=["health_ladder"], independent=True)


@command("stake", example="stake Vic", title="Drive a stake in")
class Stake:
    """Paralyse a vampire with a stake through the heart. Deal its damage separately."""

    character: Character = arg("Character")

    def run(self, table: Table) -> None:
        character, name = self.character, self.character.name
        if not is_vampire(character):
            raise Refused(Text("{name} is no vampire: a stake is only a weapon.", name=name))
        if character.has(Staked):
            raise Refused(Text("{name} is already staked.", name=name))
        character.put(Staked())
        character.log(Text("Staked through the heart."), weight="milestone", tag="staked")


@command("unstake", example="unstake Vic", title="Pull the stake out")
class Unstake:
    """Pull the stake out."""

    character: Character = arg("Character")

    def run(self, table: Table) -> None:
        if not self.character.has(Staked):
            raise Refused(Text("{name} is not staked.", name=self.character.name))
        self.character.drop(Staked)
        self.character.log(Text("The stake is pulled out."), weight="milestone", tag="unstaked")


@hookimpl
def refuse(character: Character, action: str) -> Text | None:
    if action in ("act", "hunt_at_night") and character.has(Staked):
        return Text("{name} is staked, and cannot act.", name=character.name)
    if action in ("spend_blood", "leave_torpor") and character.has(Staked):
        return Text("{name} is staked, and cannot spend blood.", name=character.name)
    return None


@hookimpl
def on_change(character: Character) -> None:
    if not is_vampire(character):
        character.drop(Staked)


@hookimpl
def describe(character: Character) -> Iterator[Fact | Badge | Action]:
    if character.has(Ladder):
        staked = character.has(Staked) and not character.dead
        yield Fact("staked", staked, public=True)
        if staked:
            yield Badge("staked", Text("Staked"), "danger")
            yield Action(Text("Pull the stake out"), "unstake", pressing=True)
