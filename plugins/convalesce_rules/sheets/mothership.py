"""Mothership, where Health refills each time that it runs out and a wound is taken."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from convalesce import Text, fold
from convalesce.sheets import (
    Ask,
    Change,
    CreateItem,
    DeleteItem,
    Document,
    Edit,
    Facts,
    Notice,
    Play,
    Reading,
    Update,
    Write,
)
from convalesce_rules.sheets import companion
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

_PATHS = {
    "health": "system.health.value",
    "major_wounds": "system.hits.value",
    "stress": "system.other.stress.value",
}
_MAX_HEALTH, _MAX_WOUNDS = "system.health.max", "system.hits.max"
_BLEEDING = "Bleeding"
"""A condition on the sheet, and a fact of its own where the rules keep one."""


class Mothership(PointsSheet):
    systems = ("mosh",)
    signals = ("Mosh.HealthZeroMessage",)
    headings: ClassVar[Mapping[str, Sequence[str]]] = {
        "body": ("Body save",),
        "sanity": ("Sanity save",),
        "fear": ("Fear save", "Peur"),
        "bleeding": ("Saignement",),
    }

    def as_actor(self, file: Document) -> Mapping[str, Any] | None:
        return companion.as_actor(file)

    def recognises(self, actor: Document) -> bool:
        return actor.get("system.hits") is not None and actor.get(_MAX_HEALTH) is not None

    def read(self, actor: Document) -> Reading:
        npc, notes = role(actor, npcs=("creature",), things=("ship",))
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
        state = {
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
        return points_reading(traits, state, *notes, npc=npc)

    def show(self, actor: Document, facts: Facts) -> Facts:
        spelt = _conditions(actor)
        names = _but_bleeding(facts, facts.get("conditions", ()))
        if "bleeding" in facts and _bleeding(actor):
            names.append(_BLEEDING)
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
        health, wounds = change.edits.get("health"), change.edits.get("major_wounds")
        taken = wounds.new - wounds.old if wounds else 0
        if "max_health" in change.edits or change.facts[DEAD]:
            yield from super().interpret(change)
        elif health and (taken > 0 or change.signals or change.answer == "blow"):
            yield from self._roll_over(change, health, taken)
        elif health and change.answer is None and self._may_be_a_refill(change.actor, health):
            yield _blow_or_healing(change, health)
        elif wounds and taken == 1 and wounds.replaced is not None and wounds.replaced < wounds.old:
            yield Notice(
                Text(
                    "The Wound table counted a wound of {name} that Convalesce had counted, so "
                    "it is taken back. If it is another one, add it again.",
                    name=change.actor.name,
                )
            )
            yield from self.correct(change.facts, change.values(but=["major_wounds"]))
        else:
            yield from super().interpret(change)

    def _may_be_a_refill(self, actor: Document, health: Edit) -> bool:
        """This system refills the bar and leaves the count of wounds for a later roll."""
        left = (actor.number(_MAX_WOUNDS) or 0) - (actor.number(_PATHS["major_wounds"]) or 0)
        return bool(health.new > health.old and left > 1)

    def _roll_over(self, change: Change, health: Edit, taken: int) -> Iterator[Play | Notice]:
        if amount := _blow(change, health, taken):
            yield Play("damage", {"amount": amount}, NO_WOUND | {"dying.kills_at": "never"})
        yield from self.correct(change.facts, change.values())
        if taken <= 0:
            yield Notice(
                Text(
                    "The Health of {name} ran out. Roll on a Wound table, which counts the wound.",
                    name=change.actor.name,
                )
            )


class MothershipFork(Mothership):
    """It counts the wound in the same write as the refill, so a rise alone is healing."""

    systems = ("mothershiprpg",)

    def _may_be_a_refill(self, actor: Document, health: Edit) -> bool:
        return False


def _blow(change: Change, health: Edit, taken: int) -> int:
    """The least damage that empties the bar so many times and leaves it as it is."""
    refills = max(taken, 1) - (health.new == 0)
    return max(0, int(health.old + refills * change.actor.require(_MAX_HEALTH) - health.new))


def _blow_or_healing(change: Change, health: Edit) -> Ask:
    question = Text(
        "The Health of {name} went from {old} to {new}. What happened?",
        name=change.actor.name,
        old=health.old,
        new=health.new,
    )
    blow = Text("A blow of {amount}, and the bar refilled", amount=_blow(change, health, 0))
    return Ask(question, {"healing": Text("Healing"), "blow": blow})


def _stat(actor: Document, name: str) -> int | None:
    value = actor.number(f"system.stats.{name}.value")
    return value and max(0, value + (actor.number(f"system.stats.{name}.mod") or 0))


def _worn(actor: Document, key: str, notes: list[Text]) -> int:
    worn = [item for item in actor.items("armor") if item.switch("system.equipped")]
    return sum(extra(item, f"system.{key}", notes) or 0 for item in worn)


def _bleeding(actor: Document) -> list[Document]:
    return [item for item in actor.items("condition") if fold(item.name) == fold(_BLEEDING)]


def _severity(condition: Document, notes: list[Text]) -> int:
    severity = extra(condition, "system.severity", notes)
    return 1 if severity is None else severity


def _but_bleeding(facts: Facts, names: Sequence[str]) -> list[str]:
    return [name for name in names if "bleeding" not in facts or fold(name) != fold(_BLEEDING)]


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
