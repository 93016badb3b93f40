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
    hookspec,
    options,
)
from convalesce_rules.health import STAT_LABELS, Health, HealthStat, Outcome, check, regain

_RECOVERY = Text("Short-term recovery")


@options
class Options:
    longer_than: Duration = arg(
        "A rest must last longer than this to give a roll.", default=6 * HOUR
    )
    or_exactly: bool = arg("Whether a rest of exactly that length is enough.", default=False)
    stat: HealthStat = arg("The stat that is rolled.", default="physique")


@component("short_term_recovery")
class Attempt:
    day: int = -1


@hookimpl
def declare() -> Plugin:
    return Plugin(
        title=_RECOVERY,
        requires=["health"],
        independent=True,
        only_when_due=True,
        gives_way=["on_failed_recovery"],
    )


@hookspec
def on_failed_recovery(table: Table, character: Character, stat: str, critical: bool) -> None:
    """The roll after a rest has failed."""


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
    options = table.options(Options)
    if not health.missing:
        character.log(Text("No recovery roll: Health is full."), weight="routine")
    elif too_short := _too_short(duration, options):
        character.log(too_short, weight="routine", option="longer_than")
    elif character[Attempt].day == table.now // DAY:
        character.log(Text("No recovery roll: today's was already made."), weight="routine")
    elif objection := character.objection("short_term_recovery"):
        character.log(objection, weight="routine", option="major_wounds.blocks_rest")
    else:
        _roll(table, character, duration)


def _too_short(duration: int, options: Options) -> Text | None:
    needed = options.longer_than
    if duration > needed or (duration == needed and options.or_exactly):
        return None
    if options.or_exactly:
        return Text("No recovery roll: the rest must last {time}.", time=Text.duration(needed))
    return Text("No recovery roll: the rest must last over {time}.", time=Text.duration(needed))


def _roll(table: Table, character: Character, duration: int) -> None:
    health, stat = character[Health], table.options(Options).stat
    value = getattr(health, stat)
    if value is not None:
        character.put(Attempt(day=table.now // DAY))
    outcome = check(table, character, _RECOVERY, STAT_LABELS[stat], value, stat, "rest")
    if outcome.succeeded:
        decided = ("longer_than", "or_exactly") if duration <= Options().longer_than else ()
        regain(table, character, health.missing, option=decided)
    elif outcome.failed:
        critical = outcome is Outcome.CRITICAL_FAILURE
        character.announce("on_failed_recovery", stat=stat, critical=critical)
