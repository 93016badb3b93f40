"""Physique and Body can be lost, and given back up to what they were."""

from collections.abc import Iterator

from convalesce import (
    Badge,
    Character,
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
    hookimpl,
    options,
)
from convalesce_rules.common import characters_field, for_those_who_can
from convalesce_rules.health import STAT_LABELS, Health, HealthStat

_NOTHING = Dice(0, 1)
_RECOVERY = Text("Recovery of lost points")


@options
class Options:
    weekly_recovery: Dice = arg(
        "Points, or dice, that each lowered stat regains at a week's end.", default=_NOTHING
    )


@component("stat_loss", needs=Health)
class Originals:
    """What each lowered stat was before."""

    physique: int | None = None
    body: int | None = None


@hookimpl
def declare() -> Plugin:
    return Plugin(
        title=Text("Stat loss"),
        requires=["health", "restore"],
        after=["major_wounds", "conditions"],
        independent=True,
        only_when_due=True,
    )


def _lost(character: Character) -> dict[HealthStat, int]:
    """The points that each lowered stat lacks."""
    originals = character.get(Originals)
    if originals is None:
        return {}
    health = character[Health]
    gaps = {
        stat: (getattr(originals, stat) or 0) - (getattr(health, stat) or 0) for stat in STAT_LABELS
    }
    return {stat: gap for stat, gap in gaps.items() if gap > 0}


@command("lose", example="lose Ana physique 5", title="Lose points")
class Lose:
    """Lower Physique or Body. Rolls use the lowered value."""

    characters: tuple[Character, ...] = characters_field()
    stat: HealthStat = arg("Stat")
    amount: int = arg("Amount", minimum=1, rolled=True)

    def run(self, table: Table) -> None:
        for_those_who_can(self.characters, self._lower)

    def _lower(self, character: Character) -> None:
        stat = self.stat
        before = getattr(character[Health], stat)
        if before is None:
            reason = Text("{name} has no {stat}.", name=character.name, stat=STAT_LABELS[stat])
            raise Refused(reason, field="stat")
        if lost := min(self.amount, before):
            character.update(Originals, **{stat: before + _lost(character).get(stat, 0)})
            character.update(Health, **{stat: before - lost})
            told = Text(
                "Loses {amount} {stat}, down to {left}.",
                amount=lost,
                stat=STAT_LABELS[stat],
                left=before - lost,
            )
            character.log(told, audience="owner", weight="milestone", tag="stat_lost")


@hookimpl
def restorable_stats() -> list[HealthStat]:
    return list(STAT_LABELS)


@hookimpl
def restore_points(character: Character, stat: str, amount: int) -> bool | None:
    for own in STAT_LABELS:
        if own == stat:
            _give_back(character, own, amount)
            return True
    return None


def _give_back(character: Character, stat: HealthStat, amount: int, option: str = "") -> None:
    before = getattr(character[Health], stat)
    if gained := min(amount, _lost(character).get(stat, 0)):
        character.update(Health, **{stat: before + gained})
        told = Text(
            "Regains {amount} {stat}, up to {value}.",
            amount=gained,
            stat=STAT_LABELS[stat],
            value=before + gained,
        )
        character.log(told, audience="owner", weight="milestone", tag="stat_back", option=option)


@hookimpl
def on_change(character: Character) -> None:
    """Forget the original of a stat that is whole again."""
    if character.has(Originals):
        lost = _lost(character)
        character.update(Originals, **{stat: None for stat in STAT_LABELS if stat not in lost})


@hookimpl
def next_due(table: Table, character: Character) -> Iterator[Due]:
    if _lost(character) and table.options(Options).weekly_recovery != _NOTHING:
        yield Due(table.next_week_end, _RECOVERY)


@hookimpl
def on_week_end(table: Table, character: Character) -> None:
    for stat in _lost(character):
        why = Text("Recovery of {stat}", stat=STAT_LABELS[stat])
        rolled = character.roll(table.options(Options).weekly_recovery, why)
        _give_back(character, stat, rolled.total, option="weekly_recovery")


@hookimpl
def describe(character: Character) -> Iterator[Fact | Badge]:
    for stat, points in _lost(character).items():
        yield Fact(f"lost_{stat}", points)
        label = Text("{stat} -{points}", stat=STAT_LABELS[stat], points=points)
        yield Badge(f"lost_{stat}", label, public=False)
