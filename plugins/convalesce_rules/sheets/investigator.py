"""What a Call of Cthulhu sheet holds beside hit points: Sanity, skills and armour."""

import re
from typing import Any

from convalesce import Text, fold
from convalesce.sheets import Document, Facts
from convalesce_rules.sheets.common import extra, known, protection

SANITY = "system.attribs.san.value"
NEED_SANITY = ("intelligence", "mythos")

_MOST_SANITY = 99
_ARMOUR = "system.attribs.armor.value"
_DICE = re.compile(r"[0-9]{0,2}d[0-9]{1,3}(?:\+[0-9]{1,2})?")
# How an effect changes a value. Foundry numbers these ways, and from version 14 names them.
_ADDS, _UPGRADES, _OVERRIDES = (2, "add"), (4, "upgrade"), (5, "override")
# The system's id for each skill. One that was made by hand has only its name.
_SKILLS = {
    "first_aid": ("i.skill.first-aid", "first aid", "premiers soins"),
    "medicine": ("i.skill.medicine", "medicine", "medecine"),
    "mythos": ("i.skill.cthulhu-mythos", "cthulhu mythos", "mythe de cthulhu"),
}


def traits(actor: Document, notes: list[Text]) -> dict[str, Any]:
    found = known(intelligence=extra(actor, "system.characteristics.int.value", notes))
    found |= _armour(actor, notes)
    for skill in actor.items("skill"):
        marks = {skill.text("flags.CoC7.cocidFlag.id"), fold(skill.name)}
        for name in (name for name, known_by in _SKILLS.items() if marks.intersection(known_by)):
            found[name] = _value(skill, notes)
    if "mythos" in found:
        found["mythos"] = min(found["mythos"], _MOST_SANITY)
    return found


def _armour(actor: Document, notes: list[Text]) -> dict[str, Any]:
    if _DICE.fullmatch(dice := actor.text(_ARMOUR).lower().replace(" ", "")):
        return {"armour": dice}
    points = extra(actor, _ARMOUR, notes) or 0
    for change in () if actor.live else _changes_to_armour(actor):
        value, way = extra(change, "value", notes) or 0, change.get("mode") or change.get("type")
        if way in _ADDS:
            points += value
        elif way in _OVERRIDES or (way in _UPGRADES and value > points):
            points = value
    return protection(actor, armour=points)


def _changes_to_armour(actor: Document) -> list[Document]:
    """Worn armour is an item's effect, which a file has not added up."""
    items = actor.children("items")
    carried = [
        e for item in items for e in item.children("effects") if e.get("transfer") is not False
    ]
    # Older worlds keep a copy of each item's effect on the actor.
    own = [e for e in actor.children("effects") if not (carried and "Item." in e.text("origin"))]
    return [
        change
        for effect in (*own, *carried)
        if not effect.switch("disabled")
        for change in effect.children("changes") or effect.children("system.changes")
        if change.text("key") == _ARMOUR
    ]


def lost_today(actor: Document) -> int:
    return min(extra(actor, "system.attribs.san.dailyLoss", []) or 0, _MOST_SANITY)


def sanity(actor: Document, traits: Facts, notes: list[Text]) -> int | None:
    """A monster's sheet gives 0, and means that it has none to lose."""
    value = extra(actor, SANITY, notes)
    if value is None or (value == 0 and actor.type == "creature"):
        return None
    return min(value, _MOST_SANITY - int(traits.get("mythos", 0)))


def _value(skill: Document, notes: list[Text]) -> int:
    """Since version 8 the base is among the adjustments. Before, an NPC's skill had a value."""
    adjustments = skill.get("system.adjustments")
    parts = (
        [f"system.adjustments.{key}" for key in adjustments]
        if isinstance(adjustments, dict)
        else []
    )
    if "system.adjustments.base" not in parts:
        if stored := extra(skill, "system.value", notes):
            return stored
        parts.append("system.base")
    return sum(extra(skill, part, notes) or 0 for part in parts)
