"""First aid and medicine."""

from typing import Literal

from convalesce import (
    DAY,
    HOUR,
    Character,
    Dice,
    Effect,
    Refused,
    Table,
    Text,
    arg,
    command,
    hookimpl,
)
from convalesce_rules.dying.peril import Peril, end_peril, stabilise
from convalesce_rules.health import Health, check, regain


@command("treat", example="treat Ana first-aid --skill 60")
class Treat:
    """Try first aid or medicine on a character."""

    character: Character = arg("Character")
    method: Literal["first-aid", "medicine"] = arg("Treatment")
    skill: int = arg("The healer's skill", flag=True)

    def run(self, table: Table) -> dict[str, bool]:
        self.character.expect(Health)
        treat = _first_aid if self.method == "first-aid" else _medicine
        return {"success": treat(table, self.character, self.skill)}


def _first_aid(table: Table, character: Character, skill: int) -> bool:
    peril, name = character[Peril], character.name
    if peril.state != "dying":
        if peril.last_blow is None or table.now - peril.last_blow > HOUR:
            raise Refused(
                Text("First aid must come within an hour of {name}'s last blow.", name=name)
            )
        if peril.had_first_aid:
            raise Refused(Text("{name} has had first aid since the last blow.", name=name))
    if not check(table, character, Text("First aid"), Text("Skill"), skill, "first_aid").succeeded:
        return False
    character.update(Peril, had_first_aid=True)
    if peril.state == "dying":
        stabilise(table, character)
    else:
        regain(table, character, 1)
    return True


def _medicine(table: Table, character: Character, skill: int) -> bool:
    peril, name = character[Peril], character.name
    if peril.state == "dying":
        raise Refused(Text("{name} is dying, and needs first aid before medicine.", name=name))
    if peril.had_medicine and peril.state != "stabilised":
        raise Refused(Text("{name} has had medicine since the last blow.", name=name))
    label = Text("Skill")
    if peril.last_blow is None or peril.last_blow // DAY < table.now // DAY:
        label, skill = Text("Half skill, after the day of the blow,"), skill // 2
    if not check(table, character, Text("Medicine"), label, skill, "medicine").succeeded:
        return False
    healing = character.roll(Dice(1, 3), Text("Health regained"))
    character.update(Peril, had_medicine=True)
    regain(table, character, healing)
    end_peril(character)
    return True


@hookimpl
def apply_healing(character: Character, healing: Effect) -> None:
    """The GM's `heal` ends dying; healing by a rule does not."""
    if healing.origin == "gm":
        end_peril(character)
