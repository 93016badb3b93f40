"""Falling asleep for a period that Humanity gives, and the GM's word on it."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from convalesce import (
    DAY,
    MONTH,
    WEEK,
    YEAR,
    Action,
    Badge,
    Character,
    Duration,
    Fact,
    Moment,
    Refused,
    Table,
    Text,
    arg,
    command,
    component,
    hookimpl,
    options,
)
from convalesce_rules.health_ladder import Ladder, is_vampire, unmark

Cause: TypeAlias = Literal["hunger", "wounds", "will"]

_PERIOD_BY_HUMANITY = (
    *(years * YEAR for years in (1000, 500, 100, 50, 10, 1)),
    *(MONTH, 2 * WEEK, WEEK, 3 * DAY, DAY),
)


@options
class Options:
    starved_rise_when_fed: bool = arg(
        "Whether torpor from lack of blood ends on feeding, whatever the period.", default=False
    )
    starved_need: int = arg(
        "The blood that a starved vampire must hold to rise. Rising costs 1 of it.",
        default=1,
        minimum=1,
    )


@component("torpor", needs=Ladder)
class Torpor:
    """Once the period is over, `until` is None and the vampire rises as soon as they can.

    `blood_seen` tells a feeding from blood that was there already. One who was `held` down
    by another rule is let go by a timer, so that switching that rule off and on wakes nobody.
    """

    cause: Cause
    until: Moment | None
    blood_seen: int = 0
    held: bool = False

    @property
    def tags(self) -> tuple[str, ...]:
        return ("torpor",)


def fall(table: Table, character: Character, cause: Cause, period: int | None = None) -> None:
    until = table.now + (period or _PERIOD_BY_HUMANITY[character[Ladder].humanity])
    character.put(Torpor(cause=cause, until=until))
    character.log(Text("Falls into torpor."), weight="milestone", tag="torpor")
    character.log(Text("It lasts until {when}.", when=Text.moment(until)), audience="owner")
    character.halt(Text("Falls into torpor."), badge="torpor")


def rise(character: Character, option: str = "") -> None:
    character.drop(Torpor)
    character.log(Text("Rises from torpor."), weight="milestone", tag="risen", option=option)
    while (ladder := character[Ladder]).incapacitated and ladder.lightest:
        unmark(character, ladder.lightest, 1)
    character.halt(Text("Rises from torpor."))


@command("torpor", example="torpor Vic")
class Sleep:
    """Put a vampire into torpor."""

    character: Character = arg("Character")
    for_: Duration | None = arg("How long, if not by Humanity", default=None, minimum=1)

    def run(self, table: Table) -> None:
        character = self.character
        if not is_vampire(character):
            raise Refused(Text("{name} is no vampire, so knows no torpor.", name=character.name))
        if character.has(Torpor):
            raise Refused(Text("{name} is already in torpor.", name=character.name))
        fall(table, character, "will", self.for_)


@command("wake", example="wake Vic")
class Wake:
    """End torpor now, at no cost."""

    character: Character = arg("Character")

    def run(self, table: Table) -> None:
        if not self.character.has(Torpor):
            raise Refused(Text("{name} is not in torpor.", name=self.character.name))
        rise(self.character)


@hookimpl
def needs_healing(character: Character) -> bool:
    return character.has(Torpor)


@hookimpl
def describe(character: Character) -> Iterator[Fact | Badge | Action]:
    if is_vampire(character):
        asleep = character.has(Torpor) and not character.dead
        yield Fact("torpor", asleep, public=True)
        if asleep:
            yield Badge("torpor", Text("Torpor"), "danger")
            yield Action(Text("Wake"), "wake", pressing=True)
    elif character.has(Ladder):
        yield Fact("torpor", False, public=True)
