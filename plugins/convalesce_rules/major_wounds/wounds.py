"""What a major wound is, and the GM's word on one."""

from collections.abc import Iterator
from typing import Any, Literal

from attrs import Factory, frozen

from convalesce import (
    DAY,
    WEEK,
    Action,
    Badge,
    Character,
    Date,
    Fact,
    Moment,
    Table,
    Text,
    arg,
    command,
    component,
    extends,
    hookimpl,
    hookspec,
    options,
)
from convalesce_rules.common import given, require_within
from convalesce_rules.health import Health
from convalesce_rules.major_wounds.contractors import Contractor

_MOST_WOUNDS = 100


@options
class Options:
    cause: Literal["half_maximum", "rollover", "declared"] = arg(
        "What makes a major wound: a blow of half the maximum, Health running out, or only the GM.",
        default="half_maximum",
    )
    week: Literal["campaign", "from_wound", "never"] = arg(
        "The weekly roll: by the campaign's weeks, counted from the oldest wound, or never.",
        default="campaign",
    )
    heals_at: Literal["maximum", "beyond_maximum", "half"] = arg(
        "The Health that closes a wound: the maximum, more than the maximum, or half of it.",
        default="maximum",
    )
    blocks_rest: bool = arg("Whether a major wound also stops short-term recovery.", default=False)


@frozen
class Wound:
    """Its date stays as it is, while its weeks wait for a character who is shelved."""

    since: Date
    blow: int | None = None
    weeks_from: Moment = Factory(lambda wound: wound.since, takes_self=True)

    @property
    def date(self) -> Text:
        """Nobody remembers a wound by its hour."""
        return Text.moment(self.since - self.since % DAY)


@component("major_wounds", needs=Health)
class Wounds:
    """`last_roll` moves on while the character is shelved, and `rolled_on` stays its true date."""

    open: tuple[Wound, ...] = ()
    max_wounds: int = 2
    last_roll: Moment | None = None
    rolled_on: Date | None = None
    lasting_injuries: tuple[str, ...] = ()
    unnamed_injuries: int = 0

    def __attrs_post_init__(self) -> None:
        require_within(
            "max_wounds", self.max_wounds, 1, _MOST_WOUNDS, label="Wounds before a death save"
        )
        require_within(
            "unnamed_injuries", self.unnamed_injuries, 0, label="Lasting injuries to name"
        )

    @property
    def covered_until(self) -> int:
        """A whole week passes between two rolls, even if weeks are then counted another way."""
        return 0 if self.rolled_on is None else self.rolled_on + WEEK

    @property
    def tags(self) -> tuple[str, ...]:
        return ("major_wound",) if self.open else ()


@hookspec
def on_major_wound(table: Table, character: Character, count: int = 1) -> None:
    """The character has taken `count` new major wounds from one blow, and is alive."""


def _rolls_over(table: Table) -> bool:
    return table.options(Options).cause == "rollover"


def _max_wounds_field() -> Any:
    label = Text("Wounds before a death save")
    return arg(label, default=None, minimum=1, maximum=_MOST_WOUNDS, shown_if=_rolls_over)


@extends("add")
class AddWounds:
    max_wounds: int | None = _max_wounds_field()

    def apply(self, table: Table, character: Character) -> None:
        if self.max_wounds is None:
            return
        if character.vital_bar is None:
            character.put(Contractor(maximum=self.max_wounds))
        else:
            character.expect(Health)
            character.put(Wounds(max_wounds=self.max_wounds))


@extends("set")
class SetWounds:
    major_wounds: int | None = arg(
        "Major wounds", default=None, maximum=_MOST_WOUNDS, out_of="max_wounds", empty=0
    )
    max_wounds: int | None = _max_wounds_field()
    unnamed_injuries: int | None = arg("Lasting injuries to name", default=None, empty=0)

    def apply(self, table: Table, character: Character) -> None:
        if (contractor := character.get(Contractor)) and not self.unnamed_injuries:
            maximum = self.max_wounds or contractor.maximum
            taken = min(contractor.wounds, maximum)
            taken = taken if self.major_wounds is None else self.major_wounds
            character.put(Contractor(maximum=maximum, wounds=taken))
        elif changes := given(self):
            character.expect(Health)
            wounds = character[Wounds].open
            count = changes.pop("major_wounds", len(wounds))
            for _ in range(len(wounds), count):
                open_wound(table, character, None)
            close_wounds(character, len(wounds) - count)
            character.update(Wounds, **changes)


@command("wound", example="wound Ana", title="Give a major wound")
class DeclareWound:
    """Give a character a major wound, with no loss of Health."""

    character: Character = arg("Character")

    def run(self, table: Table) -> None:
        self.character.expect(Health)
        open_wound(table, self.character, None)
        self.character.announce("on_major_wound", count=1)


def open_wound(
    table: Table, character: Character, blow: int | None, *, again: bool = False
) -> None:
    character.update(Wounds, open=(*character[Wounds].open, Wound(table.now, blow)))
    decided = () if blow is None else "cause"
    told = Text("And another.") if again else Text("A major wound.")
    character.log(told, weight="milestone", tag="wound", option=decided)


def close_wounds(character: Character, count: int, option: str = "") -> None:
    """The oldest heal first."""
    wounds = character[Wounds].open
    for wound in wounds[: max(0, count)]:
        character.update(Wounds, open=character[Wounds].open[1:])
        told = Text("The wound of {when} heals.", when=wound.date)
        character.log(told, weight="milestone", tag="wound_healed", option=option)


@hookimpl
def describe(table: Table, character: Character) -> Iterator[Fact | Badge | Action]:
    if not character.has(Health):
        return
    wounds = character[Wounds]
    yield Fact("major_wounds", len(wounds.open), public=True)
    label = Text("Wounds before a death save") if _rolls_over(table) else None
    yield Fact("max_wounds", wounds.max_wounds, label)
    yield Fact("lasting_injuries", list(wounds.lasting_injuries), public=True)
    yield Fact("unnamed_injuries", wounds.unnamed_injuries, public=True)
    if count := len(wounds.open):
        label = Text("{count} major wound", "{count} major wounds", count=count)
        yield Badge("major_wound", label, "danger")
    for name in wounds.lasting_injuries:
        yield Badge("lasting_injury", Text("Lasting injury: {name}", name=name), "info")
    if count := wounds.unnamed_injuries:
        label = Text(
            "{count} lasting injury to name", "{count} lasting injuries to name", count=count
        )
        yield Badge("unnamed_injury", label)
        yield Action(Text("Name the injury"), "injury", pressing=True)
