"""What each night costs a vampire, and the standing orders that meet it."""

from collections.abc import Iterator
from typing import Literal

from convalesce import (
    Character,
    Due,
    Moment,
    Orders,
    Table,
    Text,
    arg,
    component,
    hookimpl,
    options,
)
from convalesce_rules.blood.mending import clear_aggravated, mend_by_order
from convalesce_rules.blood.pool import Blood
from convalesce_rules.blood.spending import fill


@options
class Options:
    nightly_cost: int = arg("Blood that a vampire pays each night.", default=1)
    paid_at: Literal["midnight", "dusk"] = arg(
        "When the night's blood is paid.", default="midnight"
    )
    starvation: bool = arg("Whether a vampire who cannot pay takes a lethal level.", default=True)
    npcs_hunt: bool = arg(
        "Whether an NPC with no feeding order hunts off stage, and neither pays nor starves.",
        default=True,
    )


@component("upkeep", orders=True)
class Upkeep:
    feed: int = arg("Blood fed each night", default=0)
    mend_above: int | None = arg("Mend each night, keeping this much blood", default=None)

    @staticmethod
    def applies(character: Character) -> bool:
        blood = character.get(Blood)
        return blood is not None and blood.generation is not None


@component("convalesce.blood_dusk")
class Dusk:
    """A vampire's next one, kept as a deadline since no hook tells of a dusk."""

    at: Moment


COMPARED_ORDERS = (
    Orders("feed_1", Text("Feed 1, mend above 3"), {"feed": 1, "mend_above": 3}),
    Orders("feed_2", Text("Feed 2, mend above 3"), {"feed": 2, "mend_above": 3}),
    Orders("feed_4", Text("Feed 4, mend above 1"), {"feed": 4, "mend_above": 1}),
)


def _wakes_each_night(character: Character) -> bool:
    return Upkeep.applies(character) and not character.is_("torpor")


def _hunts(table: Table, character: Character) -> bool:
    unordered = character.npc and not character.orders(Upkeep).feed
    return unordered and table.options(Options).npcs_hunt and _can_hunt(character)


def _can_hunt(character: Character) -> bool:
    return character.objection("hunt_at_night") is None


def _pays(table: Table, character: Character) -> bool:
    owed = table.options(Options).nightly_cost if character[Blood].hungers else 0
    return bool(owed) and not _hunts(table, character)


@hookimpl
def next_due(table: Table, character: Character) -> Iterator[Due]:
    if (blood := character.get(Blood)) and blood.mending:
        yield Due(blood.mending[0], Text("An aggravated level clears"), then=clear_aggravated)
    if _wakes_each_night(character):
        why = Text("The night's blood") if _pays(table, character) else None
        if not why and character.orders(Upkeep) == Upkeep():
            return
        if table.options(Options).paid_at == "midnight":
            yield Due(table.next_day_end, why)
        elif dusk := character.get(Dusk):
            yield Due(dusk.at, why, then=_meet_the_dusk)


@hookimpl
def on_change(table: Table, character: Character) -> None:
    """Dusk moves with the calendar, and does not wait for the shelved."""
    dusk = character.get(Dusk)
    if table.options(Options).paid_at != "dusk" or not _wakes_each_night(character):
        character.drop(Dusk)
    elif dusk is None or dusk.at != table.now:
        character.put(Dusk(at=table.next_dusk))


def _meet_the_dusk(table: Table, character: Character) -> None:
    """One that is long past came while there was nothing to do, and nothing is owed for it."""
    tonight = character[Dusk].at == table.now
    character.put(Dusk(at=table.next_dusk))
    if tonight:
        _pass_the_night(table, character)


@hookimpl
def on_day_end(table: Table, character: Character) -> None:
    if _wakes_each_night(character) and table.options(Options).paid_at == "midnight":
        _pass_the_night(table, character)


def _pass_the_night(table: Table, character: Character) -> None:
    orders = character.orders(Upkeep)
    if _can_hunt(character):
        fill(character, orders.feed, routine=True)
    if _pays(table, character):
        _pay_for_the_night(character, table.options(Options))
    able = not (character.dead or character.objection("spend_blood"))
    if orders.mend_above is not None and able:
        mend_by_order(table, character, orders.mend_above)


def _pay_for_the_night(character: Character, options: Options) -> None:
    points = character[Blood].points
    if paid := min(points, options.nightly_cost):
        character.update(Blood, points=points - paid)
        told = Text("Pays {amount} blood for the night.", amount=paid)
        character.log(
            told, audience="owner", weight="routine", tag="blood_spent", option="nightly_cost"
        )
        if paid == points:
            character.halt(Text("The last blood point is spent."), badge="starving")
    if paid < options.nightly_cost:
        told = Text("Cannot pay for the night.")
        character.log(told, audience="owner", weight="routine", option="starvation")
        if options.starvation:
            character.damage(1, type="lethal")
