"""What a Call of Cthulhu sheet holds beside hit points: Sanity, skills and armour."""

from convalesce import Text, fold
from convalesce.sheets import Document, Facts
from convalesce_rules.sheets.common import extra, known, protection

SANITY = "system.attribs.san.value"
NEED_SANITY = ("intelligence", "mythos")

_MOST_SANITY = 99
# The system's id for each skill. One that was made by hand has only its name.
_SKILLS = {
    "first_aid": ("i.skill.first-aid", "first aid", "premiers soins"),
    "medicine": ("i.skill.medicine", "medicine", "medecine"),
    "mythos": ("i.skill.cthulhu-mythos", "cthulhu mythos", "mythe de cthulhu"),
}


def traits(actor: Document, notes: list[Text]) -> dict[str, int]:
    found = known(intelligence=extra(actor, "system.characteristics.int.value", notes))
    found |= protection(actor, armour=extra(actor, "system.attribs.armor.value", notes))
    for skill in actor.items("skill"):
        marks = {skill.text("flags.CoC7.cocidFlag.id"), fold(skill.name)}
        for name in (name for name, known_by in _SKILLS.items() if marks.intersection(known_by)):
            found[name] = _value(skill, notes)
    if "mythos" in found:
        found["mythos"] = min(found["mythos"], _MOST_SANITY)
    return found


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
