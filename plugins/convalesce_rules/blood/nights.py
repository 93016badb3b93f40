"""What each night costs a vampire, and the standing orders that meet it."""

from collections.abc import Iterator

from convalesce import Character, Due, Orders, Table, Text, arg, component, hookimpl, options
from convalesce_rules.blood.mending import clear_aggravated, mend_by_order
from convalesce_rules.blood.pool import Blood
from convalesce_rules.blood.spending import fill


@options
class Options:
    nightly_cost: int = arg("Blood that a vampire pays at each day's end.", default=1)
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


COMPARED_ORDERS = (
    Orders("feed_1", Text("Feed 1, mend above 3"), {"feed": 1, "mend_above": 3}),
    Orders("feed_2", Text("Feed 2, mend above 3"), {"feed": 2, "mend_above": 3}),
    Orders("feed_4", Text("Feed 4, mend above 1"), {"feed": 4, "mend_above": 1}),
)


def _wakes_each_night(character: Character) -> bool:
    return Upkeep.applies(character) and not character.is_("torpor")


def _hunts(table: Table, character: Character) -> bool:
    return character.npc and table.options(Options).npcs_hunt and not character.orders(Upkeep).feed


@hookimpl
def next_due(table: Table, character: Character) -> Iterator[Due]:
    if (blood := character.get(Blood)) and blood.mending:
        yield Due(blood.mending[0], Text("An aggravated level clears"), then=clear_aggravated)
    if _wakes_each_night(character):
        if table.options(Options).nightly_cost and not _hunts(table, character):
            yield Due(table.next_day_end, Text("The night's blood"))
        elif character.orders(Upkeep) != Upkeep():
            yield Due(table.next_day_end)


@hookimpl
def on_day_end(table: Table, character: Character) -> None:
    if _wakes_each_night(character):
        orders = character.orders(Upkeep)
        fill(character, orders.feed, routine=True)
        if not _hunts(table, character):
            _pay_for_the_night(character, table.options(Options))
        if orders.mend_above is not None and not character.dead:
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
            character.halt(Text("The last blood point is spent."))
    if paid < options.nightly_cost:
        told = Text("Cannot pay for the night.")
        character.log(told, audience="owner", weight="routine", option="starvation")
        if options.starvation:
            character.damage(1, type="lethal")
