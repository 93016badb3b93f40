"""A ghoul pays a point of blood every month, and without it is a mortal again."""

from collections.abc import Iterator

from convalesce import (
    MONTH,
    Character,
    CharacterId,
    Due,
    Moment,
    Plugin,
    Risk,
    Table,
    Text,
    arg,
    component,
    hookimpl,
)
from convalesce_rules.blood import Blood, full_pool
from convalesce_rules.health_ladder import Ladder, is_vampire


def _is_ghoul(character: Character) -> bool:
    ladder = character.get(Ladder)
    return ladder is not None and ladder.nature == "ghoul"


@component("convalesce.ghouls", needs=Ladder)
class Dependence:
    next_payment: Moment


@component("convalesce.ghouls_kept", orders=True)
class Kept:
    kept: bool = arg("A vampire gives the ghoul's monthly blood", default=False)
    kept_by: CharacterId | None = arg("The vampire who pays for it", default=None)

    applies = staticmethod(_is_ghoul)


@hookimpl
def declare() -> Plugin:
    return Plugin(
        title=Text("Ghouls' upkeep"),
        requires=["blood"],
        forecast=[Risk("ghoul_lapsed", Text("Becomes a mortal again"))],
        independent=True,
    )


@hookimpl
def on_enable(table: Table, character: Character) -> None:
    """No month is owed that ended while this rule was off."""
    if (dependence := character.get(Dependence)) and dependence.next_payment <= table.now:
        character.drop(Dependence)


@hookimpl
def on_change(table: Table, character: Character) -> None:
    if not (_is_ghoul(character) and (blood := character.get(Blood)) and blood.hungers):
        character.drop(Dependence)
    elif not character.has(Dependence):
        character.put(Dependence(next_payment=table.now + MONTH))


@hookimpl
def next_due(character: Character) -> Iterator[Due]:
    if dependence := character.get(Dependence):
        yield Due(dependence.next_payment, Text("The month's blood"), then=_pay_for_the_month)


@hookimpl
def on_vitae(table: Table, character: Character) -> None:
    character.update(Ladder, nature="ghoul")
    character.put(full_pool(table, character))
    character.update(Blood, points=0)
    character.log(Text("Becomes a ghoul."), audience="owner", weight="milestone")


def _is_paid_by(keeper: Character | None, ghoul: Character) -> bool:
    """Take the month's blood from the keeper, and say whether there was any to take."""
    if keeper and is_vampire(keeper) and not keeper.dead and (points := keeper[Blood].points):
        keeper.update(Blood, points=points - 1)
        told = Text("Gives a ghoul the month's blood: {left} left.", left=points - 1)
        keeper.log(told, audience="owner", tag="blood_spent")
        return True
    if ghoul.orders(Kept).kept_by:
        ghoul.log(Text("Their keeper has no vampire's blood to give."), audience="owner")
    return False


def _pay_for_the_month(table: Table, character: Character) -> None:
    character.put(Dependence(next_payment=table.now + MONTH))
    orders = character.orders(Kept)
    if _is_paid_by(table.character(orders.kept_by or ""), character) or (
        orders.kept and not orders.kept_by
    ):
        character.log(Text("Is given the month's blood."), audience="owner", weight="routine")
    elif points := character[Blood].points:
        character.update(Blood, points=points - 1)
        told = Text("Pays {amount} blood for the month: {left} left.", amount=1, left=points - 1)
        character.log(told, audience="owner", tag="blood_spent")
    else:
        character.update(Ladder, nature="mortal")
        told = Text("Has no blood for the month, and is a mortal again.")
        character.log(told, audience="owner", weight="milestone", tag="ghoul_lapsed")
        character.halt(told)
