"""Once a day, after a long enough rest, a Physique roll restores all Health."""

from collections.abc import Iterator

from convalesce import (
    DAY,
    HOUR,
    Character,
    Due,
    Duration,
    Plugin,
    Table,
    Text,
    arg,
    component,
    hookimpl,
    options,
)
from convalesce_rules.health import STAT_LABELS, Health, check, regain

_RECOVERY = Text("Short-term recovery")


@options
class Options:
    longer_than: Duration = arg(
        "A rest must last longer than this to give a roll.", default=6 * HOUR
    )


@component("short_term_recovery")
class Attempt:
    day: int = -1


@hookimpl
def declare() -> Plugin:
    return Plugin(title=_RECOVERY, requires=["health"], independent=True, only_when_due=True)


@hookimpl
def next_due(table: Table, character: Character) -> Iterator[Due]:
    health = character.get(Health)
    if health is None or not health.missing:
        return
    if day_of_rest := table.next_day_of_rest:
        yield Due(day_of_rest)
    if (rest_end := table.next_rest_end) and not character.objection("sleep"):
        yield Due(rest_end)


@hookimpl
def on_day_of_rest(table: Table, character: Character, duration: int) -> None:
    if (health := character.get(Health)) and health.missing:
        on_rest(table, character, duration)


@hookimpl
def on_rest(table: Table, character: Character, duration: int) -> None:
    health = character.get(Health)
    if health is None:
        return
    needed, today = table.options(Options).longer_than, table.now // DAY
    if not health.missing:
        character.log(Text("No recovery roll: Health is full."), weight="routine")
    elif duration <= needed:
        told = Text("No recovery roll: the rest must last over {time}.", time=Text.duration(needed))
        character.log(told, weight="routine", option="longer_than")
    elif character[Attempt].day == today:
        character.log(Text("No recovery roll: today's was already made."), weight="routine")
    elif objection := character.objection("short_term_recovery"):
        character.log(objection, weight="routine", option="major_wounds.blocks_rest")
    else:
        if health.physique is not None:
            character.put(Attempt(day=today))
        stat = STAT_LABELS["physique"]
        if check(table, character, _RECOVERY, stat, health.physique, "physique", "rest").succeeded:
            decided = "longer_than" if duration <= Options().longer_than else ()
            regain(table, character, health.missing, option=decided)
