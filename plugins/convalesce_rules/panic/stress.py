"""Gaining Stress, what it costs past its limit, and the Panic check."""

from convalesce import Character, Dice, Modifier, Table, Text, arg, command, hookimpl, hookspec
from convalesce_rules import secret_dice
from convalesce_rules.advantage import CIRCUMSTANCES, edge_of, explain
from convalesce_rules.conditions import Conditions, change_stress, most_stress
from convalesce_rules.health import Health
from convalesce_rules.panic.stats import SAVE_LABELS, lower, saves_of

_PANIC_DIE = Dice(1, 20)
_PANIC_CHECK = Text("Panic check")
_ANOTHER_STAT = "other"


@command("stress", example="stress Rip 2", title="Give Stress")
class GiveStress:
    """Give Stress. What goes past its limit comes off a stat."""

    characters: tuple[Character, ...] = arg("Characters")
    amount: int = arg("Amount", minimum=1, rolled=True)

    def run(self, table: Table) -> None:
        for character in self.characters:
            character.expect(Health)
            gain_stress(table, character, self.amount, _ANOTHER_STAT)


def gain_stress(table: Table, character: Character, amount: int, likely_stat: str) -> None:
    """In a campaign that sets no limit on Stress, the limit is the top of the Panic die."""
    limit = most_stress(table)
    room = (_PANIC_DIE.sides if limit is None else limit) - character[Conditions].stress
    if gained := change_stress(table, character, max(0, min(amount, room))):
        stress = character[Conditions].stress
        told = Text("+{amount} Stress, up to {stress}.", amount=gained, stress=stress)
        character.log(told, audience="owner", tag="save_stress")
    if excess := amount - gained:
        character.announce("on_excess_stress", excess=excess, likely_stat=likely_stat)


@hookspec
def on_excess_stress(table: Table, character: Character, excess: int, likely_stat: str) -> None:
    """So much Stress has gone past the limit. `likely_stat` is the save that failed, if any."""


@hookimpl(specname="on_excess_stress")
def lower_a_stat(table: Table, character: Character, excess: int, likely_stat: str) -> None:
    saves = saves_of(character)
    choices: dict[str, Text] = {save: SAVE_LABELS[save] for save in saves}
    choices[_ANOTHER_STAT] = Text("Another stat, on the sheet")
    why = Text(
        "{name} has {excess} Stress too many. Which stat pays?", name=character.name, excess=excess
    )
    default = likely_stat if likely_stat in choices else _ANOTHER_STAT
    chosen = table.choose(why, choices, default=default) if saves else default
    told = Text("Stress past its limit: take {amount} off a stat, on the sheet.", amount=excess)
    for save, value in saves.items():
        if save == chosen:
            lower(character, save, left := max(0, value - excess))
            told = Text(
                "Stress past its limit: {stat} falls by {amount}, to {left}.",
                stat=SAVE_LABELS[save],
                amount=value - left,
                left=left,
            )
    character.log(told, audience="owner", weight="milestone", tag="stat_lost")


@command("panic", example="panic Rip", players=True, title="Panic check")
class PanicCheck:
    """Roll a d20 above Stress, or panic."""

    character: Character = arg("Character")
    advantage: bool = arg("With advantage", default=False)
    disadvantage: bool = arg("With disadvantage", default=False)

    def run(self, table: Table) -> dict[str, bool | int | None]:
        self.character.expect(Health)
        self.character.require("act")
        edge = Modifier(CIRCUMSTANCES, advantage=self.advantage, disadvantage=self.disadvantage)
        row = check_for_panic(self.character, edge)
        return {"panicked": row is not None, "row": row}


def check_for_panic(character: Character, *given: Modifier) -> int | None:
    """Return the row of the book's Panic table, or None for one who keeps calm."""
    stress, modifiers = character[Conditions].stress, [*character.modifiers("panic"), *given]
    known, edge = secret_dice.known(modifiers), edge_of(modifiers)
    target = Text("{stat} {value}", stat=Text("Stress"), value=stress)
    against = explain(target, known, edge_of(known))
    dice, expected = Dice(1 + abs(edge), _PANIC_DIE.sides), 1 + abs(edge_of(known))
    seen, counted = secret_dice.throw(character, dice, expected, _PANIC_CHECK, against)
    face = max(counted) if edge > 0 else min(counted)
    panics = face + sum(modifier.bonus for modifier in modifiers) <= stress
    told = Text(
        "{why}. {against}: {faces}, {outcome}.",
        why=_PANIC_CHECK,
        against=against,
        faces=seen,
        outcome=Text("failure") if panics else Text("success"),
    )
    character.log(told, audience="owner", tag="roll")
    if not panics:
        return None
    told = Text("Panics: read row {row} of the book's Panic table.", row=face)
    character.log(told, weight="milestone", tag="panic")
    return face
