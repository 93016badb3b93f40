"""Any other game system: the GM says which field holds each fact."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from convalesce import Refused, Text
from convalesce.sheets import Document, Facts, Reading, SheetAdapter, Write
from convalesce_rules.sheets.common import DEAD, numbers, write_fields
from convalesce_rules.sheets.points import PointsSheet, points_reading
from convalesce_rules.sheets.track import KINDS, TrackSheet, track_reading


class MappedPoints(PointsSheet):
    sample: ClassVar[Mapping[str, Any]] = {"health": 10, "max_health": 10}
    slots: ClassVar[Mapping[str, Text | str]] = {
        "max_health": Text("Maximum Health"),
        "health": Text("Health"),
        "damage_taken": Text("Damage taken, if the sheet counts that instead"),
        "physique": Text("Physique"),
        "body": Text("Body"),
        "major_wounds": Text("Major wounds"),
        "stress": Text("Stress"),
    }

    def read(self, actor: Document) -> Reading:
        paths = self.paths
        if ("health" in paths) == ("damage_taken" in paths):
            raise Refused(Text("Map either health or damage_taken."))
        maximum = actor.require(paths["max_health"])
        if "health" in paths:
            health = actor.require(paths["health"])
        else:
            health = maximum - (actor.number(paths["damage_taken"]) or 0)
        traits = {"max_health": maximum, **numbers(actor, paths, "physique", "body")}
        state = {"health": health, **numbers(actor, paths, "major_wounds", "stress")}
        state |= _counters(actor, self)
        return points_reading(traits, state | {DEAD: actor.has_status(DEAD)})

    def write(self, actor: Document, changes: Facts) -> Iterator[Write]:
        if "health" in changes:
            maximum = actor.require(self.paths["max_health"])
            changes = {**changes, "damage_taken": maximum - changes["health"]}
        return _write_as_stored(actor, self.paths, changes)


class MappedTrack(TrackSheet):
    slots: ClassVar[Mapping[str, Text | str]] = {
        "lethal": Text("Lethal levels"),
        "bashing": Text("Bashing levels"),
        "aggravated": Text("Aggravated levels"),
        "stamina": Text("Stamina"),
        "dexterity": Text("Dexterity"),
        "fortitude": Text("Fortitude"),
        "willpower": Text("Willpower"),
        "max_willpower": Text("Willpower rating"),
        "generation": Text("Generation, which makes a vampire"),
        "blood": Text("Blood"),
        "humanity": Text("Humanity"),
    }

    def read(self, actor: Document) -> Reading:
        paths = self.paths
        traits = numbers(actor, paths, "stamina", "dexterity", "fortitude", "max_willpower")
        state = {kind: actor.require(paths[kind]) for kind in KINDS if kind in paths}
        state |= numbers(actor, paths, "willpower")
        vampire = "generation" in paths and bool(actor.number(paths["generation"]))
        if vampire:
            traits |= numbers(actor, paths, "generation", "humanity")
            state |= numbers(actor, paths, "blood")
        state |= _counters(actor, self)
        nature = {"nature": "vampire" if vampire else "mortal"}
        return track_reading({**nature, **traits}, state | {DEAD: actor.has_status(DEAD)})

    def write(self, actor: Document, changes: Facts) -> Iterator[Write]:
        return _write_as_stored(actor, self.paths, changes)


def _counters(actor: Document, sheet: SheetAdapter) -> Facts:
    return numbers(actor, sheet.paths, *(name for name in sheet.paths if name not in sheet.slots))


def _write_as_stored(actor: Document, paths: Mapping[str, str], changes: Facts) -> Iterator[Write]:
    """A sheet that keeps its numbers as strings gets strings."""
    spelt = {
        name: str(changes[name])
        for name, path in paths.items()
        if name in changes and isinstance(actor.get(path), str)
    }
    return write_fields(paths, {**changes, **spelt})
