"""Each condition gets a weekly Body roll, and raises Stress until it goes."""

from collections.abc import Iterator

from convalesce import (
    Action,
    Badge,
    Bar,
    Character,
    Cost,
    Dice,
    Due,
    Fact,
    Plugin,
    Refused,
    Table,
    Text,
    arg,
    command,
    component,
    extends,
    fold,
    hookimpl,
    options,
)
from convalesce_rules.common import require_within
from convalesce_rules.health import Health, Outcome, check
from convalesce_rules.health.points import STAT_LABELS


@options
class Options:
    stress_on_failure: int = arg("Stress gained when a condition's weekly roll fails.", default=5)
    stress_relief: Dice = arg("Stress lost on a critical success.", default=Dice(1, 10))
    min_stress: int = arg("Stress starts here, and never falls lower.", default=0)
    max_stress: int | None = arg("Stress never rises higher, if this is set.", default=None)

    def __attrs_post_init__(self) -> None:
        require_within("min_stress", self.min_stress, 0, self.max_stress)

    def bound(self, stress: int) -> int:
        return max(
            self.min_stress, stress if self.max_stress is None else min(stress, self.max_stress)
        )


@component("conditions")
class Conditions:
    names: tuple[str, ...] = ()
    stress: int = 0


@hookimpl
def declare() -> Plugin:
    return Plugin(
        title=Text("Conditions"),
        requires=["health"],
        after=["major_wounds"],
        forecast=[Cost("stress_gained", Text("Stress gained"))],
        independent=True,
    )


def _set_stress(table: Table, character: Character, stress: int | None) -> None:
    if stress is not None:
        character.expect(Health)
        options = table.options(Options)
        require_within("stress", stress, options.min_stress, options.max_stress)
        character.update(Conditions, stress=stress)


@extends("add")
class AddStress:
    stress: int | None = arg("Stress", default=None)

    def apply(self, table: Table, character: Character) -> None:
        _set_stress(table, character, self.stress)


@extends("set")
class SetStress:
    stress: int | None = arg("Stress", default=None)

    def apply(self, table: Table, character: Character) -> None:
        _set_stress(table, character, self.stress)


@hookimpl
def on_change(table: Table, character: Character) -> None:
    """Keep Stress within bounds that the table may have just moved."""
    if character.has(Health):
        stress = character[Conditions].stress
        if (bounded := table.options(Options).bound(stress)) != stress:
            character.update(Conditions, stress=bounded)


@command("afflict", example="afflict Ana fever")
class Afflict:
    """Give a character a condition."""

    character: Character = arg("Character")
    condition: str = arg("Condition")

    def run(self, table: Table) -> None:
        character = self.character
        character.expect(Health)
        if known := _find(character, self.condition):
            reason = Text("{name} already has: {condition}.", name=character.name, condition=known)
            raise Refused(reason, field="condition")
        character.update(Conditions, names=(*character[Conditions].names, self.condition))
        told = Text("New condition: {condition}.", condition=self.condition)
        character.log(told, weight="milestone", tag="condition")


@command("cure", example="cure Ana fever")
class Cure:
    """End a condition, with no roll."""

    character: Character = arg("Character")
    condition: str = arg("Condition")

    def run(self, table: Table) -> None:
        character = self.character
        known = _find(character, self.condition)
        if known is None:
            reason = Text(
                "{name} does not have: {condition}. Present conditions: {conditions}.",
                name=character.name,
                condition=self.condition,
                conditions=character[Conditions].names or Text("none at all"),
            )
            raise Refused(reason, field="condition")
        _end(character, known)


def _find(character: Character, condition: str) -> str | None:
    return next(
        (name for name in character[Conditions].names if fold(name) == fold(condition)), None
    )


def _end(character: Character, condition: str) -> None:
    names = tuple(name for name in character[Conditions].names if name != condition)
    character.update(Conditions, names=names)
    told = Text("The condition is gone: {condition}.", condition=condition)
    character.log(told, weight="milestone", tag="condition_ended")


@hookimpl
def next_due(table: Table, character: Character) -> Iterator[Due]:
    if needs_healing(character):
        yield Due(table.next_week_end, Text("Weekly roll for conditions"))


@hookimpl
def on_week_end(table: Table, character: Character) -> None:
    options = table.options(Options)
    for condition in character[Conditions].names:
        why = Text("Weekly roll for {condition}", condition=condition)
        body, tags = character[Health].body, ("body", "weekly", "condition")
        outcome = check(table, character, why, STAT_LABELS["body"], body, *tags)
        if not outcome.succeeded:
            gained, decided = _move_stress(character, options, options.stress_on_failure)
            told = Text("The condition stays. +{amount} Stress.", amount=gained)
            decided.append("stress_on_failure")
            character.log(told, audience="owner", tag="stress_gained", option=decided)
            continue
        _end(character, condition)
        if outcome is Outcome.CRITICAL_SUCCESS:
            relief = character.roll(options.stress_relief, Text("Stress relieved"))
            moved, decided = _move_stress(character, options, -relief.total)
            told = Text("-{amount} Stress ({dice}).", amount=-moved, dice=str(relief))
            character.log(told, audience="owner", option=[*decided, "stress_relief"])


def _move_stress(character: Character, options: Options, by: int) -> tuple[int, list[str]]:
    """Return how far Stress moved, and the bound that stopped it, if one did."""
    before = character[Conditions].stress
    after = options.bound(before + by)
    character.update(Conditions, stress=after)
    stopped_by = [] if after == before + by else ["max_stress" if by > 0 else "min_stress"]
    return after - before, stopped_by


@hookimpl
def needs_healing(character: Character) -> bool:
    conditions = character.get(Conditions)
    return conditions is not None and bool(conditions.names)


@hookimpl
def describe(table: Table, character: Character) -> Iterator[Fact | Bar | Badge | Action]:
    if not character.has(Health):
        return
    conditions, options = character[Conditions], table.options(Options)
    stress = options.bound(conditions.stress)
    yield Fact("conditions", list(conditions.names), public=True)
    yield Fact("stress", stress)
    yield Bar("stress", Text("Stress"), stress, options.max_stress, burden=True)
    yield Action(Text("Afflict"), "afflict")
    for name in conditions.names:
        yield Badge("condition", Text("{name}", name=name))
        yield Action(Text("Cure: {condition}", condition=name), "cure", {"condition": name})
