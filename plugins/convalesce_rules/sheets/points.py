"""Sheets that count Health in points."""

from collections.abc import Iterator

from convalesce import Text
from convalesce.sheets import (
    Ask,
    Change,
    Document,
    Facts,
    Notice,
    Play,
    Reading,
    SheetAdapter,
    Status,
)
from convalesce_rules.sheets.common import DEAD, assumed, wound_icon

NO_WOUND = {"major_wounds.cause": "declared"}
"""Options for a blow whose wound the game system counts."""

_USUAL_PHYSIQUE = 50


class PointsSheet(SheetAdapter):
    requires = ("health",)

    def icons(self, actor: Document, facts: Facts) -> Iterator[Status]:
        yield wound_icon(facts, Text("Major wound"), wounded=bool(facts.get("major_wounds")))

    def interpret(self, change: Change) -> Iterator[Play | Ask | Notice]:
        edit = change.edits.get("health")
        # Health that moves with its maximum, or on a corpse, is bookkeeping.
        if edit is None or "max_health" in change.edits or change.facts[DEAD]:
            yield from self.correct(change.facts, change.values())
            return
        yield Play(
            "damage" if edit.new < edit.old else "heal", {"amount": abs(edit.new - edit.old)}
        )
        yield from self.correct(change.facts, change.values(but=["health"]))


def points_reading(traits: Facts, state: Facts, *notes: Text, npc: bool = False) -> Reading:
    add = {name: value for name, value in traits.items() if name != "max_health"}
    add["health"] = traits["max_health"]
    if "physique" not in add:
        add["physique"] = _USUAL_PHYSIQUE
        notes = (*notes, assumed("physique", _USUAL_PHYSIQUE))
    return Reading(add=add, traits=traits, state=state, npc=npc, notes=notes)
