"""Call of Cthulhu 7th edition. For a blow dealt there, the system's flags and CON card decide."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from attrs import evolve

from convalesce import Refused, Text
from convalesce.sheets import (
    Ask,
    Change,
    Document,
    Facts,
    Notice,
    Play,
    Reading,
    Status,
    Update,
    Write,
)
from convalesce_rules.sheets import dholes_house, investigator, printed
from convalesce_rules.sheets.common import DEAD, known, role
from convalesce_rules.sheets.points import NO_WOUND, PointsSheet, points_reading

_HP = "system.attribs.hp"
_CON, _SIZ = "system.characteristics.con.value", "system.characteristics.siz.value"
_FLAGS = {
    "major_wounds": "criticalWounds",
    "unconscious": "unconscious",
    "dying": "dying",
    DEAD: "dead",
}
_INSANITIES = {"indefinite": "indefInsane", "temporary": "tempoInsane"}
_CLEARED_BY_DEATH = {"major_wounds": 0, "unconscious": False, "dying": False}
_LEFT_TO_THE_SYSTEM = NO_WOUND | {"dying.heavy_blow": False}
_PULP_RULES = ("pulpRuleIgnoreMajorWounds", "pulpRuleFasterRecovery")


class Cthulhu(PointsSheet):
    systems = ("CoC7",)
    sample: ClassVar[Mapping[str, Any]] = {
        "type": "character",
        f"{_HP}.value": 12,
        _CON: 60,
        "system.characteristics.siz.value": 60,
    }
    signals = ("coc7-rest-block", "CoC7.healthRecovered")  # The Keeper's rest tool.
    headings: ClassVar[Mapping[str, Sequence[str]]] = {
        "physique": ("CON", "Constitution"),
        "sanity": ("SAN", "Sanity points", "Santé mentale", "SM"),
        "intelligence": ("INT",),
        "mythos": ("Mythos", "Mythe", "Cthulhu Mythos", "Mythe de Cthulhu"),
        "first_aid": ("Premiers soins",),
        "medicine": ("Médecine",),
        "magic_points": ("MP", "PM", "Points de magie"),
        "pow": ("POW", "POU"),
        "luck": ("Luck", "Chance"),
    }

    def as_actor(self, file: Document) -> Mapping[str, Any] | None:
        return dholes_house.as_actor(file)

    def reword(self, row: dict[str, str], notes: list[Text]) -> None:
        printed.as_in_cthulhu(row, notes)

    def recognises(self, actor: Document) -> bool:
        return actor.get(_HP) is not None

    def read(self, actor: Document) -> Reading:
        npc, doubts = role(actor, npcs=("npc", "creature"), things=("vehicle", "container"))
        health, maximum, notes = _hit_points(actor)
        flags = {name: _flag(actor, flag) for name, flag in _FLAGS.items()}
        state: dict[str, Any] = {"health": health, **flags}
        state["major_wounds"] = int(flags["major_wounds"])
        con = actor.number(_CON) or None
        traits = known(max_health=maximum, physique=con, body=con)
        traits |= investigator.traits(actor, notes)
        if (sanity := investigator.sanity(actor, traits, notes)) is not None:
            insanity = next(
                (kind for kind, flag in _INSANITIES.items() if _flag(actor, flag)), "none"
            )
            state |= {"sanity": sanity, "insanity": insanity}
        else:
            traits = {name: traits[name] for name in traits if name not in investigator.NEED_SANITY}
        if any(actor.switch(f"settings.{rule}") for rule in _PULP_RULES):
            notes.append(Text("This world plays Pulp Cthulhu, whose rules are the preset “pulp”."))
        reading = points_reading(traits, state, *doubts, *notes, npc=npc)
        if sanity is not None and (lost := investigator.lost_today(actor)):
            return evolve(reading, add={**reading.add, "sanity_lost_today": lost})
        return reading

    def show(self, actor: Document, facts: Facts) -> Facts:
        shown: dict[str, Any] = {
            "health": min(facts["health"], _hit_points(actor)[1]),
            "major_wounds": min(facts.get("major_wounds", 0), 1),
        }
        if facts.get("insanity") == "permanent":  # The sheet has no flag for it.
            shown["insanity"] = "indefinite"
        return shown | _CLEARED_BY_DEATH if facts[DEAD] else shown

    def write(self, actor: Document, changes: Facts) -> Iterator[Write]:
        flags = {flag: bool(changes[name]) for name, flag in _FLAGS.items() if name in changes}
        if "insanity" in changes:
            flags |= {flag: changes["insanity"] == kind for kind, flag in _INSANITIES.items()}
        values = {f"system.conditions.{flag}.value": held for flag, held in flags.items()}
        points = {f"{_HP}.value": changes.get("health"), investigator.SANITY: changes.get("sanity")}
        yield Update(values | known(**points))
        for flag, held in flags.items():
            # The system answers its own wound icon with a CON card, and our rules have rolled.
            if not (held and flag == "criticalWounds"):
                yield Status(flag, held)

    def icons(self, actor: Document, facts: Facts) -> Iterator[Status]:
        shown_already = actor.has_status("criticalWounds")
        return super().icons(actor, {**facts, "major_wounds": 0} if shown_already else facts)

    def interpret(self, change: Change) -> Iterator[Play | Ask | Notice]:
        edit, facts = change.edits.get("health"), change.facts
        dead = _flag(change.actor, "dead")
        values = change.values(but=_CLEARED_BY_DEATH if dead else ())
        if edit and "max_health" not in values and not facts[DEAD]:
            del values["health"]
            if edit.new < edit.old:
                spared = {} if dead else {"dying.kills_at": "beyond_maximum"}
                yield Play("damage", {"amount": edit.old - edit.new}, _LEFT_TO_THE_SYSTEM | spared)
            else:
                yield from _heal(change, edit.new - edit.old)
        yield from self.correct(facts, values)


def _heal(change: Change, amount: int) -> Iterator[Play | Notice]:
    if change.signals and (ours := change.options.get("minor_wounds.per_day")):
        # What the world's rules give beyond the campaign's, as Pulp's second point, stays.
        amount -= min(ours, change.actor.number("system.config.naturalHealing") or 1)
        yield Notice(
            Text(
                "The rest tool's healing of {name} is taken back: Convalesce gives the daily "
                "point at midnight. Let the night pass instead.",
                name=change.actor.name,
            )
        )
    if amount > 0:
        yield Play("heal", {"amount": amount})


def _flag(actor: Document, flag: str) -> bool:
    group = "status" if actor.get("system.conditions") is None else "conditions"
    return actor.switch(f"system.{group}.{flag}.value")


def _hit_points(actor: Document) -> tuple[int, int, list[Text]]:
    """The present and maximum hit points, as the system would work them out on loading."""
    value, stored = actor.number(f"{_HP}.value"), actor.number(f"{_HP}.max")
    con, siz = actor.number(_CON), actor.number(_SIZ)
    automatic = actor.get(f"{_HP}.auto") is None or actor.switch(f"{_HP}.auto")
    maximum, notes = stored, []
    if con is not None and siz is not None and (not stored or (automatic and not actor.live)):
        maximum = (con + siz) // 10
        # A file does not record the world setting that doubles hit points.
        doubled = (con + siz) // 5
        if actor.type == "character" and (doubled == stored or maximum < (value or 0) <= doubled):
            maximum = doubled
            notes.append(Text("Pulp Cthulhu's doubled hit points are assumed."))
    elif not stored and value:
        maximum = value
        notes.append(Text("The sheet gives no maximum: the present {value} is taken.", value=value))
    if not maximum:
        raise Refused(Text("The sheet has no hit points. Fill in CON and SIZ, or the hit points."))
    if value is None or (automatic and value == stored):
        value = maximum
    elif value > maximum:
        notes.append(Text("{value} hit points are over the maximum, and are capped.", value=value))
    return max(0, min(value, maximum)), maximum, notes
