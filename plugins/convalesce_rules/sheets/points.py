"""Sheets that count Health in points."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from convalesce import Refused, Text, fold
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
from convalesce_rules.sheets.common import DEAD, known, wound_icon

NO_WOUND = {"major_wounds.cause": "declared"}
"""Options for a blow whose wound the game system counts."""
_TICKS = dict.fromkeys(("x", "✓", "yes", "true", "oui", "vrai"), "1") | dict.fromkeys(
    ("no", "false", "non", "faux"), "0"
)


class PointsSheet(SheetAdapter):
    requires = ("health",)
    headings: ClassVar[Mapping[str, Sequence[str]]] = {
        "health": ("HP", "Hit points", "Hit pts", "PV", "PdV", "Points de vie", "Vie"),
        "major_wounds": ("Major wound", "Wounds", "Blessure grave", "Blessures"),
        "max_wounds": ("Max wounds", "Wounds max", "Maximum wounds", "Blessures max", "W"),
        "armour": (
            "Armor",
            "Armor points",
            "Armour points",
            "AP",
            "Points d'armure",
            "PA",
            "Protection",
        ),
        "reduction": ("DR", "Damage reduction"),
    }

    def reword(self, row: dict[str, str], notes: list[Text]) -> None:
        if (ticks := _TICKS.get(fold(row.get("major_wounds", "")))) is not None:
            row["major_wounds"] = ticks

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

    def correct(self, facts: Facts, values: Facts) -> Iterator[Play]:
        """Some sheets count on below 0."""
        floor = {"health": 0} if values.get("health", 0) < 0 else {}
        return super().correct(facts, {**values, **floor})


def points_reading(traits: Facts, state: Facts, *notes: Text, npc: bool = False) -> Reading:
    if traits["max_health"] < 1:
        raise Refused(Text("The sheet gives no Health. Fill in its maximum, which is 1 or more."))
    add = {name: value for name, value in traits.items() if name != "max_health"}
    add |= known(health=traits["max_health"], sanity=state.get("sanity", add.get("sanity")))
    if "physique" not in add:
        # An assumed one would decide who dies, and which wounds leave their mark.
        told = Text("The sheet gives no {fact}: rolls that need it are skipped.", fact="physique")
        notes = (*notes, told)
    return Reading(add=add, traits=traits, state=state, npc=npc, notes=notes)
