"""First aid and medicine, and the healers who give them."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from convalesce import (
    DAY,
    HOUR,
    Action,
    Character,
    Dice,
    Effect,
    Fact,
    Refused,
    Table,
    Text,
    arg,
    command,
    component,
    extends,
    hookimpl,
)
from convalesce_rules.common import given
from convalesce_rules.dying.peril import Options, Peril, end_peril, stabilise
from convalesce_rules.health import Health, check, regain

_FIRST_AID, _MEDICINE = Text("First aid"), Text("Medicine")


@component("convalesce.skills")
class Skills:
    first_aid: int | None = None
    medicine: int | None = None


@extends("set")
class SetSkills:
    first_aid: int | None = arg("First aid skill", default=None)
    medicine: int | None = arg("Medicine skill", default=None)

    def apply(self, table: Table, character: Character) -> None:
        if changes := given(self):
            character.update(Skills, **changes)


@extends("add")
class AddSkills(SetSkills):
    pass


class _Carer(NamedTuple):
    """Who rolls, and against what. With no healer named, the patient rolls for a stranger."""

    roller: Character
    skill: int
    why: Text


@command("treat", example="treat Ana first-aid --by Doc", players=True)
class Treat:
    """Try first aid or medicine on a character."""

    character: Character = arg("Character", target=True)
    method: Literal["first-aid", "medicine"] = arg("Treatment")
    skill: int | None = arg("The healer's skill", default=None, gm_only=True)
    by: Character | None = arg("The healer", default=None)

    def run(self, table: Table) -> dict[str, bool]:
        self.character.expect(Health)
        treat = _first_aid if self.method == "first-aid" else _medicine
        return {"success": treat(table, self.character, self._carer())}

    def _carer(self) -> _Carer:
        patient, healer, skill = self.character, self.by, self.skill
        why = _FIRST_AID if self.method == "first-aid" else _MEDICINE
        if healer is None:
            if skill is None:
                reason = Text.term(
                    Text("Name the healer, or give a stranger's skill."),
                    Text("Name the healer (by), or give a stranger's skill (skill)."),
                )
                raise Refused(reason, field="by")
            return _Carer(patient, skill, why)
        _require_fit(healer)
        if skill is None:
            skill = getattr(healer[Skills], self.method.replace("-", "_"))
        if skill is None:
            reason = Text("{name} has no such skill: {skill}.", name=healer.name, skill=why)
            raise Refused(reason, field="by")
        if healer is not patient and not patient.npc:  # The healer's player reads this line.
            why = Text("{treatment} for {name}", treatment=why, name=patient.name)
        return _Carer(healer, skill, why)


def _require_fit(healer: Character) -> None:
    if healer.shelved:
        raise Refused(Text("{name} is shelved.", name=healer.name), field="by")
    healer.require("act")
    healer.require("give_treatment")


def _first_aid(table: Table, patient: Character, carer: _Carer) -> bool:
    peril, name = patient[Peril], patient.name
    if peril.state != "dying":
        if peril.last_blow is None or table.now - peril.last_blow > HOUR:
            raise Refused(
                Text("First aid must come within an hour of {name}'s last blow.", name=name)
            )
        if peril.had_first_aid:
            raise Refused(Text("{name} has had first aid since the last blow.", name=name))
    if not check(table, carer.roller, carer.why, Text("Skill"), carer.skill, "first_aid").succeeded:
        return False
    patient.update(Peril, had_first_aid=True)
    if peril.state == "dying":
        stabilise(table, patient)
    else:
        _give_back(table, patient, carer, table.options(Options).first_aid, "first_aid")
    return True


def _medicine(table: Table, patient: Character, carer: _Carer) -> bool:
    peril, name = patient[Peril], patient.name
    if peril.state == "dying":
        raise Refused(Text("{name} is dying, and needs first aid before medicine.", name=name))
    if peril.had_medicine and peril.state != "stabilised":
        raise Refused(Text("{name} has had medicine since the last blow.", name=name))
    label, skill = Text("Skill"), carer.skill
    if peril.last_blow is None or table.now - peril.last_blow >= DAY:
        label, skill = Text("Half skill, a day after the blow,"), skill // 2
    if not check(table, carer.roller, carer.why, label, skill, "medicine").succeeded:
        return False
    patient.update(Peril, had_medicine=True)
    _give_back(table, patient, carer, table.options(Options).medicine, "medicine")
    end_peril(patient)
    return True


def _give_back(table: Table, patient: Character, carer: _Carer, dice: Dice, option: str) -> None:
    rolled = patient.roll(dice, Text("Health regained"), by=carer.roller)
    regain(table, patient, rolled if rolled.faces else rolled.total, option=option)


@hookimpl
def apply_healing(character: Character, healing: Effect) -> None:
    """The GM's `heal` ends dying; healing by a rule does not."""
    if healing.origin == "gm":
        end_peril(character)


def _action(label: Text, method: str) -> Action:
    """It is on the patient's card, for whoever would be the healer."""
    return Action(label, "treat", {"method": method}, pressing=True, asks=True, audience="all")


@hookimpl
def describe(character: Character) -> Iterator[Fact | Action]:
    skills = character[Skills]
    for method, skill, label, button in (
        ("first-aid", skills.first_aid, _FIRST_AID, Text("Give first aid")),
        ("medicine", skills.medicine, _MEDICINE, Text("Give medicine")),
    ):
        if skill is not None:
            yield Fact(method.replace("-", "_"), skill, label)
            # On a tabletop, a player can open no sheet but the healer's.
            if not (character.objection("act") or character.objection("give_treatment")):
                yield Action(button, "treat", {"method": method, "by": {"id": character.id}})
    if health := character.get(Health):
        peril = character[Peril]
        is_dying, is_hurt = peril.state == "dying", health.missing > 0
        if is_dying or (is_hurt and peril.last_blow is not None and not peril.had_first_aid):
            yield _action(_FIRST_AID, "first-aid")
        if peril.state == "stabilised" or (is_hurt and not (is_dying or peril.had_medicine)):
            yield _action(_MEDICINE, "medicine")
