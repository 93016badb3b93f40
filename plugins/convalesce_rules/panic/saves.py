"""Rolling a save, and what failing it costs."""

from convalesce import Character, Modifier, Refused, Table, Text, arg, command, hookimpl
from convalesce_rules.advantage import CIRCUMSTANCES
from convalesce_rules.conditions import Conditions, change_stress
from convalesce_rules.health import Outcome, roll_under
from convalesce_rules.panic.stats import SAVE_LABELS, Save, saves_of
from convalesce_rules.panic.stress import check_for_panic, gain_stress


@command("save", example="save Rip fear", players=True, title="Make a save")
class MakeSave:
    """Roll a save. A failure adds 1 Stress, and a critical one calls for a Panic check."""

    character: Character = arg("Character")
    save: Save = arg("Which save")
    advantage: bool = arg("With advantage", default=False)
    disadvantage: bool = arg("With disadvantage", default=False)

    def run(self, table: Table) -> dict[str, bool]:
        character, label = self.character, SAVE_LABELS[self.save]
        if self.save not in saves_of(character):
            reason = Text("{name} has no {stat}.", name=character.name, stat=label)
            raise Refused(reason, field="save")
        edge = Modifier(CIRCUMSTANCES, advantage=self.advantage, disadvantage=self.disadvantage)
        outcome, _ = _roll(table, character, Text("Saving throw"), self.save, edge)
        return _result(outcome)


@command("rest-save", example="rest-save Rip", players=True)
class RestSave:
    """Roll the worst save, in safety. Success takes its units digit off Stress; failure adds 1."""

    character: Character = arg("Character")
    advantage: bool = arg("With advantage", default=False)
    disadvantage: bool = arg("With disadvantage", default=False)

    def run(self, table: Table) -> dict[str, bool]:
        character = self.character
        character.require("act")
        if not (saves := saves_of(character)):
            raise Refused(Text("{name} has no save to roll.", name=character.name))
        worst = min(saves, key=saves.__getitem__)
        edge = Modifier(CIRCUMSTANCES, advantage=self.advantage, disadvantage=self.disadvantage)
        outcome, number = _roll(table, character, Text("Rest save"), worst, edge, "rest_save")
        if outcome.succeeded:
            lost = -change_stress(table, character, -(number % 10))
            stress = character[Conditions].stress
            told = Text("-{amount} Stress, down to {stress}.", amount=lost, stress=stress)
            unmoved = Text("Stress stays at {stress}.", stress=stress)
            character.log(told if lost else unmoved, audience="owner")
        return _result(outcome)


def _roll(
    table: Table, character: Character, why: Text, save: Save, edge: Modifier, *tags: str
) -> tuple[Outcome, int]:
    modifiers = [*character.modifiers("save", save, *tags), edge]
    value = saves_of(character)[save]
    outcome, number = roll_under(table, character, why, SAVE_LABELS[save], value, modifiers)
    if outcome.failed:
        _pay_for_failure(table, character, save, outcome is Outcome.CRITICAL_FAILURE)
    return outcome, number


def _result(outcome: Outcome) -> dict[str, bool]:
    critical = outcome in (Outcome.CRITICAL_SUCCESS, Outcome.CRITICAL_FAILURE)
    return {"success": outcome.succeeded, "critical": critical}


def _pay_for_failure(table: Table, character: Character, save: str, critical: bool) -> None:
    if character.objection("act"):  # The unconscious fear nothing.
        return
    gain_stress(table, character, 1, save)
    if critical:
        check_for_panic(character)


@hookimpl(optionalhook=True)
def on_failed_recovery(table: Table, character: Character, stat: str, critical: bool) -> None:
    """Where a night's rest rolls Body, that is a save like any other."""
    if stat in SAVE_LABELS:
        _pay_for_failure(table, character, stat, critical)
