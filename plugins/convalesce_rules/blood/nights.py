"""What each night costs a vampire, and the standing orders that meet it."""

from collections.abc import Iterator

from attrs import Factory

from convalesce import (
    DAY,
    Action,
    Amount,
    Badge,
    Character,
    Date,
    Due,
    Orders,
    Table,
    Text,
    arg,
    component,
    hookimpl,
)
from convalesce_rules.blood.pool import Blood, Options
from convalesce_rules.blood.rule import clear_aggravated, mend_by_order
from convalesce_rules.blood.spending import fill
from convalesce_rules.common import require_within
from convalesce_rules.health_ladder import Ladder

_USUAL_HUNT = "1d3"


@component("upkeep", orders=True)
class Upkeep:
    feed: int | Amount = arg("Blood fed each night", default=0)
    mend_above: int | None = arg("Mend each night, keeping this much blood", default=None)

    def __attrs_post_init__(self) -> None:
        if isinstance(self.feed, int):
            require_within("feed", self.feed, 0, label="Blood fed each night")

    @staticmethod
    def applies(character: Character) -> bool:
        blood = character.get(Blood)
        return blood is not None and blood.generation is not None


def _night_of(instant: int) -> int:
    """A dusk, and the midnight after it, belong to the same night. The first is night 0."""
    return (instant - 1) // DAY


@component("convalesce.blood_dusk", needs=Ladder)
class Nights:
    """The last night that was `paid`, and when the next is, since no hook tells of a dusk."""

    at: Date | None = None
    # Older campaigns kept only the next dusk, so the night before that one is paid.
    paid: int = Factory(lambda nights: _night_of(nights.at or 1) - 1, takes_self=True)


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


def _has_business(table: Table, character: Character) -> bool:
    if not _wakes_each_night(character):
        return False
    return _pays(table, character) or character.orders(Upkeep) != Upkeep()


def _next_payment(table: Table, character: Character) -> int:
    """When the first night that is neither paid nor past falls due, under the present options."""
    nights = character[Nights]
    midnight = (max(nights.paid + 1, table.now // DAY) + 1) * DAY
    if table.options(Options).paid_at == "midnight":
        return midnight
    dusk = table.next_dusk + (_night_of(midnight) - _night_of(table.next_dusk)) * DAY
    if dusk > table.now:
        return dusk
    # A night whose hour was moved into the past is still owed, and is paid as it ends.
    owed = nights.at is not None and table.now < nights.at <= midnight
    return midnight if owed else dusk + DAY


@hookimpl
def next_due(table: Table, character: Character) -> Iterator[Due]:
    if (blood := character.get(Blood)) and blood.mending:
        yield Due(blood.mending[0], Text("An aggravated level clears"), then=clear_aggravated)
    if _has_business(table, character):
        why = Text("The night's blood") if _pays(table, character) else None
        if table.options(Options).paid_at == "midnight":
            yield Due(_next_payment(table, character), why)
        elif (at := character[Nights].at) is not None:
            yield Due(at, why, then=_meet_the_dusk)


@hookimpl
def on_change(table: Table, character: Character) -> None:
    """The next payment moves with the options, and does not wait for sleepers or the shelved."""
    at = character[Nights].at
    if not _wakes_each_night(character):
        if at is not None:
            character.update(Nights, at=None)
    elif table.options(Options).paid_at == "midnight":
        character.update(Nights, at=_next_payment(table, character))
    elif at != table.now:
        # A night whose dusk went by with nothing owed must not fall due if an option is tried.
        at = _next_payment(table, character)
        character.put(Nights(at=at, paid=_night_of(at) - 1))


def _meet_the_dusk(table: Table, character: Character) -> None:
    """One that is long past came while there was nothing to do, and nothing is owed for it."""
    tonight = character[Nights].at == table.now
    character.update(Nights, at=None)
    if tonight:
        _pass_the_night(table, character)


@hookimpl
def on_day_end(table: Table, character: Character) -> None:
    if table.options(Options).paid_at == "midnight" and _has_business(table, character):
        _pass_the_night(table, character)


def _pass_the_night(table: Table, character: Character) -> None:
    if character[Nights].paid >= _night_of(table.now):
        return
    character.update(Nights, paid=_night_of(table.now))
    orders, was_down = character.orders(Upkeep), _is_down_and_dry(character)
    if _can_hunt(character):
        _hunt(character, orders.feed)
    if _pays(table, character):
        _pay_for_the_night(character, table.options(Options))
        if _is_down_and_dry(character) and not was_down:
            told = Text("Brought down by hunger.")
            character.log(told, audience="owner", weight="milestone", tag="starved")
    able = not (character.dead or character.objection("spend_blood"))
    if orders.mend_above is not None and able:
        mend_by_order(table, character, orders.mend_above)


def _hunt(character: Character, feed: int | Amount) -> None:
    if isinstance(feed, Amount):
        has_room = character[Blood].points < character[Blood].maximum
        feed = feed.roll(character, Text("The night's hunt")).total if has_room else 0
    fill(character, feed, routine=True)


def _is_down_and_dry(character: Character) -> bool:
    return character[Ladder].incapacitated and not character[Blood].points


@hookimpl
def describe(table: Table, character: Character) -> Iterator[Badge | Action]:
    dry = Upkeep.applies(character) and not (character[Blood].points or character.dead)
    if dry and _pays(table, character):
        yield Badge("starving", Text("Starving"), "danger", public=False)
        if not character.orders(Upkeep).feed:
            label = Text("Hunt each night ({dice})", dice=_USUAL_HUNT)
            yield Action(label, "care", {"feed": _USUAL_HUNT}, pressing=True)


def _pay_for_the_night(character: Character, options: Options) -> None:
    points = character[Blood].points
    if paid := min(points, options.nightly_cost):
        character.update(Blood, points=points - paid)
        told = Text("Pays {amount} blood for the night.", amount=paid)
        character.log(
            told, audience="owner", weight="routine", tag="blood_spent", option="nightly_cost"
        )
        if paid == points:
            words = Text("The last blood point is spent.")
            typed = Text(
                "{text} To hunt each night: “care --feed {dice}”.", text=words, dice=_USUAL_HUNT
            )
            character.halt(Text.term(words, typed), badge="starving")
    if paid < options.nightly_cost:
        told = Text("Cannot pay for the night.")
        character.log(told, audience="owner", weight="routine", option="starvation")
        if options.starvation:
            character.damage(1, type="lethal")
