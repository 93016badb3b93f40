"""Armour takes its share of each blow, and may break."""

# mypy: disable-error-code="empty-body"

from collections.abc import Iterator
from typing import Literal

from convalesce import (
    Amount,
    Character,
    Effect,
    Fact,
    Plugin,
    Refused,
    Table,
    Text,
    arg,
    component,
    extends,
    hookimpl,
    hookspec,
    options,
)
from convalesce_rules.common import given
from convalesce_rules.shared_fields import ARMOUR_SPELLINGS, MOST_ARMOUR, ArmourOfABlow

_FROM_WITHIN = ("effects", "blood")
"""The plugins whose blows, such as poison and hunger, meet no armour."""


@options
class Options:
    mode: Literal["absorbs", "breaks"] = arg(
        "Whether armour comes off every blow, or stops weak blows and is destroyed by the others.",
        default="absorbs",
    )


@component("convalesce.armour")
class Worn:
    armour: int | Amount = 0
    reduction: int = 0


@hookimpl
def declare() -> Plugin:
    return Plugin(
        title=Text("Armour"),
        after=["health_ladder"],  # Whether armour is dice depends on the rest of `add`.
        before=["soak"],
        independent=True,
    )


@hookspec(firstresult=True)
def rolls_armour(character: Character) -> bool | None:
    """Say True if this plugin rolls the character's armour as dice, so that none is subtracted.

    A blow whose field `soak` is set then has the number of dice in its field `armour`.
    """


@extends("add")
class AddArmour:
    armour: int | Amount | None = arg(
        "Armour", default=None, maximum=MOST_ARMOUR, aliases=ARMOUR_SPELLINGS, empty=0
    )
    reduction: int | None = arg("Damage reduction", default=None, maximum=MOST_ARMOUR, empty=0)

    def apply(self, table: Table, character: Character) -> None:
        if changes := given(self):
            character.update(Worn, **changes)
        if self.reduction and table.hook.rolls_armour(character=character):
            reason = Text(
                "The armour of {name} is rolled as dice, and has no reduction.", name=character.name
            )
            raise Refused(reason, field="reduction")
        if isinstance(self.armour, Amount) and table.hook.rolls_armour(character=character):
            reason = Text("The armour of {name} is a number of soak dice.", name=character.name)
            raise Refused(reason, field="armour")


@extends("set")
class SetArmour(AddArmour):
    """The same fields correct it, or mend it."""


@extends("damage")
class Piercing(ArmourOfABlow):
    anti_armour: bool = arg("Anti-armour", default=False, aliases=["anti_armor"])
    past_armour: bool = arg("Ignores all armour", default=False, aliases=["past_armor"])

    def __attrs_post_init__(self) -> None:
        if (self.armour is not None) + self.anti_armour + self.past_armour > 1:
            reason = Text.term(
                Text("A blow has its own armour, is anti-armour or ignores armour: choose one."),
                Text("Give only one of armour, anti-armour and past-armour."),
            )
            raise Refused(reason, field="armour")


@hookimpl
def adjust_blow(table: Table, character: Character, blow: Effect) -> Effect | None:
    worn, asked = character[Worn], blow.read(Piercing)
    if asked.past_armour or blow.origin in _FROM_WITHIN:
        return None
    if table.hook.rolls_armour(character=character):
        return _with_armour_dice(character, blow)
    left = _take_off(character, blow.amount, worn.reduction, Text("Damage reduction"))
    armour = worn.armour if asked.armour is None else asked.armour
    what = Text("Armour")
    if isinstance(armour, Amount):
        if not left or asked.anti_armour:
            armour = armour.maximum
        else:
            tally = armour.roll(character, what, by=table)
            armour, what = tally.total, Text("{text} ({reasons})", text=what, reasons=str(tally))
    if not (left and armour):
        return blow.with_amount(left)
    pierced = asked.anti_armour or left >= armour
    if asked.anti_armour:
        character.log(Text("The blow ignores armour."))
    else:
        left = _take_off(character, left, armour, what)
    # Armour given for one blow, such as cover, is not the character's own.
    if pierced and asked.armour is None and table.options(Options).mode == "breaks":
        character.update(Worn, armour=0)
        character.log(Text("The armour is destroyed."), tag="armour_destroyed", option="mode")
    return blow.with_amount(left)


def _with_armour_dice(character: Character, blow: Effect) -> Effect:
    dice, asked = character[Worn].armour, blow.read(Piercing)
    if not dice or isinstance(dice, Amount) or asked.armour is not None or asked.anti_armour:
        return blow
    return blow.with_fields(armour=dice) if blow.fields.get("soak") else blow


def _take_off(character: Character, amount: int, points: int, what: Text) -> int:
    """Return what is left of the blow."""
    if stopped := min(amount, points):
        told = Text(
            "{what} stops {stopped} of {amount}.", what=what, stopped=stopped, amount=amount
        )
        character.log(told, audience="owner")
    return amount - stopped


@hookimpl
def describe(character: Character) -> Iterator[Fact]:
    worn = character[Worn]
    armour = str(worn.armour) if isinstance(worn.armour, Amount) else worn.armour
    yield Fact("armour", armour, Text("Armour") if armour else None)
    yield Fact("reduction", worn.reduction, Text("Damage reduction") if worn.reduction else None)
