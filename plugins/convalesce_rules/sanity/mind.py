"""A character's Sanity: keeping it, correcting it, getting it back and showing it."""

from collections.abc import Iterator
from typing import Any, Literal, TypeAlias

from convalesce import (
    DAY,
    Action,
    Badge,
    Bar,
    Character,
    Due,
    Fact,
    Moment,
    Refused,
    Table,
    Text,
    arg,
    component,
    extends,
    hookimpl,
)
from convalesce_rules.common import given, require_within
from convalesce_rules.shared_fields import MOST_SANITY, SanityScore

Insanity: TypeAlias = Literal["none", "temporary", "indefinite", "permanent"]

SANITY, INTELLIGENCE = Text("Sanity"), Text("Intelligence")
_SHARE_OF_A_DAY = 5
_INSANITIES = {
    "temporary": Text("Temporary insanity"),
    "indefinite": Text("Indefinite insanity"),
    "permanent": Text("Permanent insanity"),
}


def _end_the_day_at_midnight(data: dict[str, Any]) -> dict[str, Any]:
    """Version 1 kept the number of a calendar day, and not the time of its first loss."""
    midnight = (data.pop("day", 0) + 1) * DAY
    return data | ({"day_ends": midnight} if data.get("lost") else {"gained": 0})


@component("convalesce.sanity", migrations=[_end_the_day_at_midnight])
class Sanity:
    """`lost` and `gained` add up the changes since the day's first loss, corrections aside.

    `horrors` has the points lost to each named horror so far, under its folded name.
    """

    points: int
    intelligence: int | None = None
    mythos: int = 0
    insanity: Insanity = "none"
    insane_until: Moment | None = None
    day_ends: Moment | None = None
    lost: int = 0
    gained: int = 0
    bout_until: Moment | None = None
    horrors: tuple[tuple[str, int], ...] = ()

    def __attrs_post_init__(self) -> None:
        require_within("mythos", self.mythos, 0, MOST_SANITY)
        require_within("sanity", self.points, 0, self.maximum)

    @property
    def maximum(self) -> int:
        return MOST_SANITY - self.mythos

    @property
    def at_start_of_day(self) -> int:
        return self.points + self.lost - self.gained

    def day_is_over(self, now: int) -> bool:
        """A campaign may be opened with a day that is over, and whose timer has yet to fire."""
        return self.day_ends is not None and self.day_ends <= now


def fifth_of(points: int) -> int:
    """The fewest points whose loss brings indefinite insanity, in a day that began with these."""
    return max(1, -(-points // _SHARE_OF_A_DAY))


def end_the_day(table: Table, character: Character) -> None:
    character.update(Sanity, day_ends=None, lost=0, gained=0)


def require_sanity(character: Character) -> None:
    if not character.has(Sanity):
        raise Refused(Text("{name} has no {stat}.", name=character.name, stat=SANITY))


def shift(table: Table, character: Character, by: int) -> int:
    """Raise or lower Sanity within its bounds, and return how many points that was."""
    if character[Sanity].day_is_over(table.now):
        end_the_day(table, character)
    mind = character[Sanity]
    lost, gained = min(max(0, -by), mind.points), min(max(0, by), mind.maximum - mind.points)
    character.update(Sanity, points=mind.points + gained - lost)
    if lost or mind.lost:
        ends = mind.day_ends or table.now + DAY
        character.update(Sanity, day_ends=ends, lost=mind.lost + lost, gained=mind.gained + gained)
    return lost + gained


def regain(table: Table, character: Character, points: int, dice: str = "") -> None:
    if gained := shift(table, character, points):
        told = Text(
            "Regains {amount} {stat}, up to {value}.",
            amount=gained,
            stat=sanity_with(dice),
            value=character[Sanity].points,
        )
        character.log(told, audience="owner", tag="sanity_regained")


def sanity_with(dice: str) -> Text:
    """The stat's name, followed by the dice behind a change if there were any."""
    return Text("{text} ({reasons})", text=SANITY, reasons=dice) if dice else SANITY


def end_insanity(table: Table, character: Character) -> None:
    character.update(Sanity, insanity="none", insane_until=None)
    character.log(Text("Sane again."), audience="owner", weight="milestone", tag="sane")


@extends("add")
class AddSanity(SanityScore):
    intelligence: int | None = arg(INTELLIGENCE, default=None, aliases=["int"])
    mythos: int | None = arg("Mythos", default=None, maximum=MOST_SANITY, empty=0)

    def apply(self, table: Table, character: Character) -> None:
        changes = given(self)
        if not changes:
            return
        if not character.has(Sanity):
            if self.sanity is None:
                reason = Text("Give {name} a Sanity as well.", name=character.name)
                raise Refused(reason, field="sanity")
            character.put(Sanity(points=MOST_SANITY))
        old = character[Sanity]
        maximum = MOST_SANITY - changes.get("mythos", old.mythos)
        points = changes.pop("sanity", min(old.points, maximum))
        if (points == 0) != (old.points == 0):
            changes.setdefault("insanity", _insanity_at(points, old.insanity))
        if changes.get("insanity", old.insanity) != old.insanity:
            changes["insane_until"] = None  # One that the GM sets lasts until the GM ends it.
        character.update(Sanity, points=points, **changes)


@extends("set")
class SetSanity(AddSanity):
    insanity: Insanity | None = arg("Insanity", default=None)


def _insanity_at(points: int, before: Insanity) -> Insanity:
    """What a correction to or from 0 Sanity leaves."""
    if points == 0:
        return "permanent"
    return "none" if before == "permanent" else before


@hookimpl
def restorable_stats() -> list[str]:
    return ["sanity"]


@hookimpl
def restore_points(table: Table, character: Character, stat: str, amount: int) -> bool | None:
    if stat != "sanity":
        return None
    require_sanity(character)
    regain(table, character, amount)
    return True


@hookimpl
def next_due(character: Character) -> Iterator[Due]:
    mind = character.get(Sanity)
    if mind and mind.insane_until is not None:
        yield Due(mind.insane_until, Text("The end of temporary insanity"), then=end_insanity)


@hookimpl
def needs_healing(character: Character) -> bool:
    """Permanent insanity counts too, or a forecast would take it for a cure."""
    mind = character.get(Sanity)
    return mind is not None and mind.insanity in ("indefinite", "permanent")


@hookimpl
def describe(character: Character) -> Iterator[Fact | Bar | Badge | Action]:
    mind = character.get(Sanity)
    if mind is None:
        return
    yield Bar("sanity", SANITY, mind.points, mind.maximum)
    yield Fact("sanity", mind.points)
    yield Fact("max_sanity", mind.maximum)
    yield Fact("insanity", mind.insanity)
    yield Fact("intelligence", mind.intelligence, INTELLIGENCE if mind.intelligence else None)
    yield Fact("mythos", mind.mythos, Text("Mythos") if mind.mythos else None)
    yield Action(Text("Sanity roll"), "sanity")
    if label := _INSANITIES.get(mind.insanity):
        tone: Literal["warning", "danger"] = "warning" if mind.insanity == "temporary" else "danger"
        yield Badge("insanity", label, tone, public=False, until=mind.insane_until)
