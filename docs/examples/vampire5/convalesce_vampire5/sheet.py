"""Foundry's `wod5e` sheets."""

from collections.abc import Iterator

from convalesce import Refused, Text
from convalesce.sheets import (
    Change,
    Document,
    Facts,
    Play,
    Reading,
    SheetAdapter,
    Status,
    Update,
    Write,
)
from convalesce_vampire5.profile import TRACKS
from convalesce_vampire5.tracks import KINDS

_MARKS = {f"{track}_{kind}": f"system.{track}.{kind}" for track in TRACKS for kind in KINDS}
_STATE = _MARKS | {"hunger": "system.hunger.value"}
_VAMPIRES_ONLY = {"potency": "system.blood.potency", "humanity": "system.humanity.value"}


class Wod5e(SheetAdapter):
    systems = ("wod5e", "vtm5e")
    requires = ("vampire5",)

    def recognises(self, actor: Document) -> bool:
        return actor.get(_MARKS["health_superficial"]) is not None

    def read(self, actor: Document) -> Reading:
        if not self.recognises(actor):
            raise Refused(Text("This actor has no Health track."))
        vampire = actor.type == "vampire"
        # The sheet's own sizes correct those that `add` works out, since powers add boxes.
        traits = {f"max_{track}": actor.require(f"system.{track}.max") for track in TRACKS}
        for fact, path in _VAMPIRES_ONLY.items() if vampire else ():
            traits[fact] = actor.require(path)
        state = {f: actor.number(path) or 0 for f, path in (_STATE if vampire else _MARKS).items()}
        stamina = actor.number("system.attributes.stamina.value") or 1
        return Reading(
            add={"stamina": stamina, "nature": "vampire" if vampire else "mortal"},
            traits=traits,
            state={**state, "dead": actor.has_status("dead")},
            npc=actor.type == "spc",
        )

    def write(self, actor: Document, changes: Facts) -> Iterator[Write]:
        if values := {_STATE[fact]: value for fact, value in changes.items() if fact in _STATE}:
            yield Update(values)
        if "dead" in changes:
            yield Status("dead", changes["dead"])

    def interpret(self, change: Change) -> Iterator[Play]:
        """New marks of one kind are a blow that the sheet has halved. Anything else corrects."""
        marks = {fact: edit for fact, edit in change.edits.items() if fact in _MARKS}
        struck = [f for f, edit in marks.items() if edit.new > edit.old] if len(marks) == 1 else []
        struck = [] if change.facts["dead"] else struck
        yield from self.correct(change.facts, change.values(but=struck))
        for fact in struck:
            track, _, kind = fact.partition("_")
            amount = marks[fact].new - marks[fact].old
            yield Play("damage", {"amount": amount, "track": track, "type": kind, "halve": False})
