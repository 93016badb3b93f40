"""Mothership, where Health refills each time that it runs out and a wound is taken."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from attrs import evolve

from convalesce import Text, fold
from convalesce.sheets import (
    Ask,
    Change,
    CreateItem,
    DeleteItem,
    Document,
    Facts,
    Notice,
    Play,
    Reading,
    Update,
    Write,
)
from convalesce_rules.sheets import companion, printed
from convalesce_rules.sheets.common import (
    DEAD,
    extra,
    known,
    numbers,
    protection,
    role,
    write_fields,
)
from convalesce_rules.sheets.points import NO_WOUND, PointsSheet, points_reading
from convalesce_rules.sheets.refills import ForkRefills, Refills

_PATHS = {
    "health": "system.health.value",
    "major_wounds": "system.hits.value",
    "stress": "system.other.stress.value",
}
_MAX_HEALTH, _MAX_WOUNDS = "system.health.max", "system.hits.max"
_BLEEDING = "Bleeding"
"""A condition on the sheet, and a fact of its own where the rules keep one."""
_NAMES_OF_BLEEDING = ("bleeding", "saignement", "hemorragie")
_EDITION_0 = NO_WOUND | {"conditions.max_stress": None}


class Mothership(PointsSheet):
    systems = ("mosh",)
    sample: ClassVar[Mapping[str, Any]] = {
        "type": "character",
        "system.health.value": 10,
        "system.health.max": 10,
    }
    signals: ClassVar[Sequence[str]] = ("Mosh.HealthZeroMessage", "Mosh.HealthZeroMessage2")
    refills: ClassVar[type[Refills]] = Refills
    headings: ClassVar[Mapping[str, Sequence[str]]] = {
        "body": ("Body save",),
        "sanity": ("Sanity save",),
        "fear": ("Fear save", "Peur"),
        "bleeding": ("Saignement",),
        "combat": ("C",),
    }

    def as_actor(self, file: Document) -> Mapping[str, Any] | None:
        return companion.as_actor(file)

    def others_in(self, file: Document) -> list[dict[str, Any]]:
        return companion.contractors_in(file)

    def reword(self, row: dict[str, str], notes: list[Text]) -> None:
        printed.as_in_mothership(row, notes)

    def recognises(self, actor: Document) -> bool:
        return actor.get("system.hits") is not None and actor.get(_MAX_HEALTH) is not None

    def read(self, actor: Document) -> Reading:
        npc, notes = role(actor, npcs=("creature",), things=("ship",))
        if actor.get("system.health") is None and not actor.live:
            return _contractor(actor, notes)
        traits = known(
            max_health=actor.require(_MAX_HEALTH),
            max_wounds=actor.number(_MAX_WOUNDS) or None,
            physique=_stat(actor, "strength"),
            body=_stat(actor, "body"),
            sanity=_stat(actor, "sanity"),
            fear=_stat(actor, "fear"),
            min_stress=extra(actor, "system.other.stress.min", notes),
        )
        hide = extra(actor, "system.stats.armor.value", notes) or 0
        traits |= protection(
            actor,
            armour=hide + _worn(actor, "armorPoints", notes),
            reduction=_worn(actor, "damageReduction", notes),
        )
        state: dict[str, Any] = {
            **numbers(actor, _PATHS, "major_wounds", "stress"),
            "health": actor.require(_PATHS["health"]),
            "conditions": sorted(_conditions(actor).values()),
            "bleeding": sum(_severity(item, notes) for item in _bleeding(actor)),
            DEAD: actor.has_status(DEAD),
        }
        if actor.text("system.other.stress.label") == "Calm":
            state.pop("stress", None)
            traits.pop("min_stress", None)
            notes.append(Text("The sheet counts Calm, which is not Stress, and is left alone."))
        if _is_edition_0(actor):
            notes.append(
                Text(
                    "This world plays 0e, with no Wounds and no limit on Stress. Set the options "
                    "major_wounds.cause to declared, and conditions.max_stress to none."
                )
            )
        reading = points_reading(traits, state, *notes, npc=npc)
        if "stress" in state and traits.get("min_stress", 0) > state["stress"]:
            # The system leaves Stress under a minimum that rose. So do we, by raising it after.
            return evolve(reading, add={**reading.add, "min_stress": max(0, state["stress"])})
        return reading

    def show(self, actor: Document, facts: Facts) -> Facts:
        spelt = _conditions(actor)
        names = _but_bleeding(facts, facts.get("conditions", ()))
        if "bleeding" in facts:
            names += {fold(item.name): item.name for item in _bleeding(actor)}.values()
        return {"conditions": sorted(spelt.get(fold(name), name) for name in names)}

    def write(self, actor: Document, changes: Facts) -> Iterator[Write]:
        yield from write_fields(_PATHS, changes)
        if "conditions" in changes:
            wanted, present = (
                {fold(name): name for name in changes["conditions"]},
                _conditions(actor),
            )
            for item in actor.items("condition"):
                if fold(item.name) in present.keys() - wanted.keys():
                    yield DeleteItem(item.id)
            for key in sorted(wanted.keys() - present.keys()):
                yield CreateItem({"name": wanted[key], "type": "condition"})
        if "bleeding" in changes:
            yield from _write_bleeding(actor, changes["bleeding"])

    def correct(self, facts: Facts, values: Facts) -> Iterator[Play]:
        others = {name: value for name, value in values.items() if name != "conditions"}
        # The dead take no condition, so death comes last and its reversal first.
        death = {DEAD: others.pop(DEAD)} if others.get(DEAD) else {}
        last = others.get("max_wounds", facts.get("max_wounds", 0))
        if "death_save" in facts and facts["major_wounds"] < last <= others.get("major_wounds", 0):
            others |= {} if death else {"death_save": "due"}
        yield from super().correct(facts, others)
        if "conditions" in values:
            old, new = (
                {fold(name): name for name in _but_bleeding(facts, side["conditions"])}
                for side in (facts, values)
            )
            yield from (Play("cure", {"condition": old[key]}) for key in old if key not in new)
            yield from (Play("afflict", {"condition": new[key]}) for key in new if key not in old)
        yield from super().correct(facts, death)

    def interpret(self, change: Change) -> Iterator[Play | Ask | Notice]:
        if _is_edition_0(change.actor):
            for play in super().interpret(change):
                yield evolve(play, options=_EDITION_0) if isinstance(play, Play) else play
        elif "max_health" in change.edits or change.facts[DEAD]:
            yield from super().interpret(change)
        elif question := (bars := self.refills(change)).question():
            yield question
        elif bars.ran_out:
            yield from self._roll_over(change, bars)
        elif change.answer == "counted":
            edits = {name: edit for name, edit in change.edits.items() if name != "major_wounds"}
            yield from super().interpret(evolve(change, edits=edits))
        else:
            yield from super().interpret(change)

    def _roll_over(self, change: Change, bars: Refills) -> Iterator[Play | Notice]:
        if bars.blow:
            yield Play("damage", {"amount": bars.blow}, NO_WOUND | {"dying.kills_at": "never"})
        health, uncounted = bars.outcome()
        yield from self.correct(change.facts, change.values() | {"health": health})
        if uncounted > 0:
            yield Notice(
                Text(
                    "The Health of {name} ran out once. Roll on a Wound table, which counts the "
                    "wound.",
                    "The Health of {name} ran out {count} times. Roll on a Wound table for each.",
                    name=change.actor.name,
                    count=uncounted,
                )
            )


class MothershipFork(Mothership):
    systems = ("mothershiprpg",)
    signals = ("Mothership.HealthZeroMessage2",)
    refills = ForkRefills


def _contractor(actor: Document, notes: list[Text]) -> Reading:
    traits = {"max_wounds": actor.require(_MAX_WOUNDS)}
    traits |= protection(actor, armour=_worn(actor, "armorPoints", notes))
    state = numbers(actor, _PATHS, "major_wounds")
    return Reading(add=traits, traits=traits, state=state, npc=True, notes=notes)


def _is_edition_0(actor: Document) -> bool:
    return actor.get("settings.firstEdition") is False


def _stat(actor: Document, name: str) -> int | None:
    value = actor.number(f"system.stats.{name}.value")
    return value and max(0, value + (actor.number(f"system.stats.{name}.mod") or 0))


def _worn(actor: Document, key: str, notes: list[Text]) -> int:
    worn = [item for item in actor.items("armor") if item.switch("system.equipped")]
    return sum(extra(item, f"system.{key}", notes) or 0 for item in worn)


def _bleeding(actor: Document) -> list[Document]:
    return [item for item in actor.items("condition") if fold(item.name) in _NAMES_OF_BLEEDING]


def _severity(condition: Document, notes: list[Text]) -> int:
    severity = extra(condition, "system.severity", notes)
    return 1 if severity is None else severity


def _but_bleeding(facts: Facts, names: Sequence[str]) -> list[str]:
    return [
        name for name in names if "bleeding" not in facts or fold(name) not in _NAMES_OF_BLEEDING
    ]


def _write_bleeding(actor: Document, severity: int) -> Iterator[Write]:
    items = _bleeding(actor)
    if severity and items:
        yield Update({"system.severity": severity}, items.pop(0).id)
    elif severity:
        yield CreateItem({"name": _BLEEDING, "type": "condition", "system": {"severity": severity}})
    yield from (DeleteItem(item.id) for item in items)


def _conditions(actor: Document) -> dict[str, str]:
    """Each name once, by its folded form."""
    return {key: item.name for item in actor.items("condition") if (key := fold(item.name))}
