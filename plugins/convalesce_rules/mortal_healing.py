"""Mortals and ghouls heal with time, one box after another."""

from collections.abc import Iterator

from convalesce import (
    DAY,
    HOUR,
    MONTH,
    WEEK,
    Character,
    Due,
    Moment,
    Plugin,
    Table,
    Text,
    component,
    hookimpl,
)
from convalesce_rules.health_ladder import Ladder

# From Bruised to Incapacitated.
_BASHING = (HOUR, HOUR, HOUR, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR)
_WORSE = (DAY, 3 * DAY, WEEK, MONTH, 2 * MONTH, 3 * MONTH, 5 * MONTH)


@component("mortal_healing", needs=Ladder)
class Mending:
    """Since when the lowest marked box has been healing."""

    box: int
    since: Moment


@hookimpl
def declare() -> Plugin:
    return Plugin(title=Text("Mortal healing"), requires=["health_ladder"], independent=True)


@hookimpl
def on_change(table: Table, character: Character) -> None:
    ladder, mending = character.get(Ladder), character.get(Mending)
    if ladder is None or ladder.nature == "vampire" or not ladder.marked:
        character.drop(Mending)
    elif mending is None or mending.box != ladder.marked:
        character.put(Mending(box=ladder.marked, since=table.now))


@hookimpl
def on_damage(table: Table, character: Character) -> None:
    if character.has(Mending):
        character.update(Mending, since=table.now)


@hookimpl
def next_due(character: Character) -> Iterator[Due]:
    if mending := character.get(Mending):
        ladder = character[Ladder]
        time = (_BASHING if ladder.lightest == "bashing" else _WORSE)[ladder.rank - 1]
        yield Due(mending.since + time, Text("A health level mends"), then=_mend_a_box)


def _mend_a_box(table: Table, character: Character) -> None:
    character.drop(Mending)
    character.heal(1)
