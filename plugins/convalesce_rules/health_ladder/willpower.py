"""Willpower against pain."""

from collections.abc import Iterator

from convalesce import Character, Due, Refused, Table, Text, arg, command, hookimpl
from convalesce_rules.health_ladder.ladder import Ladder


@command("willpower", example="willpower Vic", players=True, title="Spend Willpower")
class SpendWillpower:
    """Spend a point of Willpower to ignore wound penalties for this turn."""

    character: Character = arg("Character")

    def run(self, table: Table) -> None:
        character, ladder, name = self.character, self.character[Ladder], self.character.name
        character.require("act")
        if ladder.incapacitated:
            raise Refused(Text("{name} is Incapacitated, beyond the help of Willpower.", name=name))
        if ladder.willpower_spent_at is not None:
            raise Refused(Text("{name} has already spent Willpower this turn.", name=name))
        if not ladder.willpower:
            raise Refused(Text("{name} has no Willpower left.", name=name))
        character.update(Ladder, willpower=ladder.willpower - 1, willpower_spent_at=table.now)
        character.log(Text("Spends 1 Willpower: no wound penalty this turn."), audience="owner")


@hookimpl
def next_due(character: Character) -> Iterator[Due]:
    ladder = character.get(Ladder)
    if ladder and ladder.willpower_spent_at is not None:
        yield Due(ladder.willpower_spent_at + 1, then=_feel_pain_again)


def _feel_pain_again(table: Table, character: Character) -> None:
    character.update(Ladder, willpower_spent_at=None)


@hookimpl
def restorable_stats() -> list[str]:
    return ["willpower"]


@hookimpl
def restore_points(character: Character, stat: str, amount: int) -> bool | None:
    if stat != "willpower":
        return None
    ladder = character[Ladder]
    if gained := min(amount, ladder.max_willpower - ladder.willpower):
        character.update(Ladder, willpower=ladder.willpower + gained)
        character.log(Text("+{amount} Willpower.", amount=gained), audience="owner")
    return True
