"""A day of Sanity, which runs from a first loss until the character has had a respite."""

from collections.abc import Iterator

from convalesce import (
    DAY,
    HOUR,
    Action,
    Badge,
    Character,
    Due,
    Fact,
    Refused,
    Table,
    Text,
    arg,
    command,
    extends,
    hookimpl,
)
from convalesce_rules.sanity.mind import Sanity, end_the_day, fifth_of, require_sanity

_ENOUGH_REST = 6 * HOUR
_NEW_DAY = Text("New day of Sanity")


def _has_lost_today(table: Table, character: Character) -> bool:
    mind = character.get(Sanity)
    return mind is not None and mind.lost > 0 and not mind.day_is_over(table.now)


@command("sanity-day", example="sanity-day Ana", title=_NEW_DAY)
class NewDay:
    """End the day of Sanity, so that its losses no longer count towards a fifth."""

    characters: tuple[Character, ...] = arg("Characters")

    def run(self, table: Table) -> None:
        shaken = [each for each in self.characters if _has_lost_today(table, each)]
        if not shaken:
            names = [character.name for character in self.characters]
            raise Refused(Text("No Sanity has been lost today by {names}.", names=names))
        for character in shaken:
            end_the_day(table, character)
            character.log(Text("A new day of Sanity begins."), audience="owner")


@extends("set")
class SetDay:
    sanity_lost_today: int | None = arg("Sanity lost today", default=None, maximum=99, empty=0)

    def apply(self, table: Table, character: Character) -> None:
        if (lost := self.sanity_lost_today) is None:
            return
        require_sanity(character)
        if not (lost and _has_lost_today(table, character)):
            end_the_day(table, character)
        if lost:
            ends = character[Sanity].day_ends or table.now + DAY
            character.update(Sanity, lost=lost, day_ends=ends)


@extends("add")
class AddDay(SetDay):
    """For one who is brought in from a sheet in the middle of a bad day."""


@hookimpl
def on_rest(table: Table, character: Character, duration: int) -> None:
    if duration >= _ENOUGH_REST and _has_lost_today(table, character):
        end_the_day(table, character)


@hookimpl
def next_due(table: Table, character: Character) -> Iterator[Due]:
    mind = character.get(Sanity)
    if mind and mind.day_ends is not None:
        yield Due(mind.day_ends, then=end_the_day)
        if rest_end := table.next_rest_end:
            yield Due(rest_end)


@hookimpl
def describe(table: Table, character: Character) -> Iterator[Fact | Badge | Action]:
    if not character.has(Sanity):
        return
    mind = character[Sanity]
    lost = mind.lost if _has_lost_today(table, character) else 0
    fifth = fifth_of(mind.at_start_of_day if lost else mind.points)
    yield Fact("sanity_lost_today", lost)
    yield Fact("sanity_fifth", fifth)
    if lost and not character.dead:
        label = Text("Sanity lost today: {lost} of {fifth}", lost=lost, fifth=fifth)
        yield Badge("sanity_day", label, "info", public=False, until=mind.day_ends)
        yield Action(_NEW_DAY, "sanity-day")
