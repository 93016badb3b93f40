"""Dice pools, less what wounds take."""

from collections.abc import Sequence
from typing import Literal

from attrs import evolve

from convalesce import Character, Dice, Modifier, Refused, Table, Text, arg, command, hookimpl
from convalesce_rules import secret_dice
from convalesce_rules.advantage import explain
from convalesce_rules.health_ladder.ladder import Ladder
from convalesce_rules.health_ladder.rule import dice_lost

_LARGEST_POOL = 100
_DIFFICULTIES = tuple(str(number) for number in range(2, 11))
_OUTSTANDING = 5


@hookimpl
def refuse(character: Character, action: str) -> Text | None:
    # They may still spend blood, so there is no objection to "act".
    if (
        action in ("give_treatment", "take_a_go")
        and (ladder := character.get(Ladder))
        and ladder.incapacitated
    ):
        return Text("{name} is Incapacitated, and cannot act.", name=character.name)
    if action == "roll_with_advantage" and character.has(Ladder):
        return Text(
            "{name} rolls dice pools, which know no advantage. Give a modifier instead.",
            name=character.name,
        )
    return None


@command("pool", example="pool Vic 6 --moved 3", players=True, query=True, title="Dice pool")
class Pool:
    """Work out a dice pool after wounds, without rolling it."""

    character: Character = arg("Character")
    size: int = arg("Dice before wounds", maximum=_LARGEST_POOL)
    for_: Literal["action", "strength-damage", "weapon-damage", "soak", "virtue", "reflex"] = arg(
        "What the roll is for", default="action"
    )
    moved: int = arg("Metres moved this turn", default=0)
    modifier: int = arg(
        "Dice added or taken by the GM",
        default=0,
        minimum=-_LARGEST_POOL,
        maximum=_LARGEST_POOL,
        gm_only=True,
    )
    ignore_wounds: bool = arg("Ignore wounds", default=False, gm_only=True)

    def run(self, table: Table) -> dict[str, int]:
        dice, sum_told = self.work_out(self.character.modifiers("pool", self.for_))
        told = Text("{count} die: {sum}.", "{count} dice: {sum}.", count=dice, sum=sum_told)
        self.character.log(told, audience="owner")
        return {"dice": dice}

    def work_out(self, modifiers: Sequence[Modifier]) -> tuple[int, Text]:
        character, ladder = self.character, self.character[Ladder]
        if self.for_ != "soak" and (objection := character.objection("act")):
            return 0, objection
        terms = [] if self.ignore_wounds else self._wound_terms(ladder)
        if terms is None:
            return 0, Text("{name} is Incapacitated", name=character.name)
        terms.append((self.modifier, Text("the GM's modifier")))
        terms += [(m.bonus, m.reason) for m in modifiers]
        parts = [Text("a pool of {size}", size=self.size)]
        parts += [Text("{text} ({reasons})", text=f"{n:+}", reasons=why) for n, why in terms if n]
        return max(0, self.size + sum(n for n, _ in terms)), Text("{parts}", parts=parts)

    def _wound_terms(self, ladder: Ladder) -> list[tuple[int, Text]] | None:
        """None if wounds allow no such roll at all."""
        if self.moved > ladder.movement:
            reason = Text(
                "{level}: {name} can move {metres} m a turn at most.",
                level=ladder.level.label,
                name=self.character.name,
                metres=ladder.movement,
            )
            raise Refused(reason, field="moved")
        return dice_lost(self.character, self.for_, self.moved)


@command("roll", example="roll Vic 6 --difficulty 7", players=True)
class Roll(Pool):
    """Roll a dice pool, after wounds."""

    difficulty: int = arg("Difficulty", default=6, minimum=2, maximum=10)

    def run(self, table: Table) -> dict[str, int]:
        character = self.character
        modifiers = character.modifiers("pool", self.for_)
        dice, sum_told = self.work_out(secret_dice.known(modifiers))
        if not dice:
            if self.for_ != "soak":
                character.require("act")
            raise Refused(
                Text("{name} has no dice to roll: {sum}.", name=character.name, sum=sum_told)
            )
        against = Text("difficulty {difficulty}", difficulty=self.difficulty)
        due = Dice(self.work_out(modifiers)[0], 10)
        seen, faces = secret_dice.throw(character, due, dice, Text("Dice pool"), against)
        hits = sum(face >= self.difficulty for face in faces)
        successes, botch = max(0, hits - faces.count(1)), not hits and 1 in faces
        outcome = Text("{count} success", "{count} successes", count=successes)
        told = Text(
            "Rolls {sum}, {against}: {faces}; {outcome}.",
            sum=sum_told,
            against=against,
            faces=seen,
            outcome=Text("a botch") if botch else outcome,
        )
        character.log(told, audience="owner", tag="roll")
        return {"dice": dice, "successes": successes, "botch": botch}


@hookimpl(optionalhook=True)
def check_difficulties() -> list[str]:
    return list(_DIFFICULTIES)


@hookimpl(optionalhook=True)
def roll_check(
    character: Character,
    why: Text,
    stat: str,
    label: Text | str,
    value: int,
    difficulty: str,
    modifiers: Sequence[Modifier],
) -> str | None:
    """So many dice as the stat, with no wound penalty."""
    if not character.has(Ladder):
        return None
    if difficulty not in ("", *_DIFFICULTIES):
        raise Refused(Text("A dice pool's difficulty is from 2 to 10."), field="difficulty")
    if any(modifier.advantage or modifier.disadvantage for modifier in modifiers):
        character.require("roll_with_advantage")
    needed, bearing = int(difficulty or 6), [*character.modifiers("pool", stat), *modifiers]
    known = [evolve(m, advantage=False, disadvantage=False) for m in secret_dice.known(bearing)]
    due, expected = (
        max(0, min(value + sum(m.bonus for m in each), _LARGEST_POOL)) for each in (bearing, known)
    )
    pool = explain(Text("{stat} {value}", stat=label, value=value), known, 0)
    against = Text("{parts}", parts=[pool, Text("difficulty {difficulty}", difficulty=needed)])
    seen, faces = secret_dice.throw(character, Dice(due, 10), expected, why, against)
    hits = sum(face >= needed for face in faces)
    successes, botch = max(0, hits - faces.count(1)), not hits and 1 in faces
    counted = Text("{count} success", "{count} successes", count=successes)
    told = Text(
        "{why}. {against}: {faces}, {outcome}.",
        why=why,
        against=against,
        faces=seen or Text("no dice"),
        outcome=Text("a botch") if botch else counted,
    )
    character.log(told, audience="owner", tag="roll")
    if botch or not successes:
        return "critical_failure" if botch else "failure"
    return "critical_success" if successes >= _OUTSTANDING else "success"
