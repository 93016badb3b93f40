"""The d100 roll against a stat."""

from collections.abc import Callable
from enum import IntEnum
from typing import Literal, TypeAlias

from convalesce import Character, Dice, Modifier, Table, Text, arg, options


@options
class Options:
    dice: Literal["doubles", "cthulhu"] = arg(
        "How a d100 is read: 0-99 with criticals on doubles, or 1-100 as in Call of Cthulhu.",
        default="doubles",
    )


class Outcome(IntEnum):
    """From worst to best. A roll is `SKIPPED` for a character who lacks its stat."""

    SKIPPED = -1
    CRITICAL_FAILURE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL_SUCCESS = 3

    @property
    def succeeded(self) -> bool:
        return self >= Outcome.SUCCESS


_OUTCOMES = {
    Outcome.CRITICAL_FAILURE: Text("critical failure"),
    Outcome.FAILURE: Text("failure"),
    Outcome.SUCCESS: Text("success"),
    Outcome.CRITICAL_SUCCESS: Text("critical success"),
}

Thrower: TypeAlias = Callable[[Dice, Text], tuple[int, ...]]


def check(
    table: Table,
    character: Character,
    why: Text | str,
    stat: Text | str,
    value: int | None,
    *tags: str,
) -> Outcome:
    """Roll against a stat, with whatever plugins say bears on these tags, and log the roll."""
    why = Text(why) if isinstance(why, str) else why
    if value is None:
        told = Text("{why}: no roll, for lack of {stat}.", why=why, stat=stat)
        character.log(told, audience="owner", weight="routine")
        return Outcome.SKIPPED
    modifiers = character.modifiers(*tags)
    target = value + sum(modifier.bonus for modifier in modifiers)
    edge = any(m.advantage for m in modifiers) - any(m.disadvantage for m in modifiers)
    against = _explain(Text("{stat} {value}", stat=stat, value=target), modifiers, edge)

    def throw(dice: Dice, reason: Text) -> tuple[int, ...]:
        return character.roll(dice, reason, against=against).faces

    read = _doubles if table.options(Options).dice == "doubles" else _cthulhu
    totals, outcome = read(throw, why, target, edge)
    told = Text(
        "{why}. {against}: {faces}, {outcome}.",
        why=why,
        against=against,
        faces=totals,
        outcome=_OUTCOMES[outcome],
    )
    character.log(told, audience="owner", tag="roll", option="health.dice")
    return outcome


def _doubles(throw: Thrower, why: Text, target: int, edge: int) -> tuple[list[int], Outcome]:
    def judge(face: int) -> Outcome:
        double = face % 11 == 0
        if face == 0 or face < min(target, 90):
            return Outcome.CRITICAL_SUCCESS if double else Outcome.SUCCESS
        return Outcome.CRITICAL_FAILURE if double else Outcome.FAILURE

    faces = list(throw(Dice(1 + abs(edge), 100, lowest=0), why))
    return faces, (max if edge > 0 else min)(map(judge, faces))


def _cthulhu(throw: Thrower, why: Text, target: int, edge: int) -> tuple[list[int], Outcome]:
    totals = list(throw(Dice(1, 100), why))
    if edge:
        (tens,) = throw(Dice(1, 10, lowest=0, step=10), Text("{why}, second tens die", why=why))
        totals.append(tens + totals[0] % 10 or 100)
    total = min(totals) if edge > 0 else max(totals)
    if total >= (96 if target < 50 else 100):
        return totals, Outcome.CRITICAL_FAILURE
    if total <= max(1, target // 5):
        return totals, Outcome.CRITICAL_SUCCESS
    return totals, Outcome.SUCCESS if total <= target else Outcome.FAILURE


def _explain(target: Text, modifiers: list[Modifier], edge: int) -> Text:
    parts = [target]
    parts += [
        Text("{text} ({reasons})", text=f"{modifier.bonus:+}", reasons=modifier.reason)
        for modifier in modifiers
        if modifier.bonus
    ]
    if reasons := [m.reason for m in modifiers if m.advantage or m.disadvantage]:
        verdicts = {
            1: Text("advantage"),
            0: Text("advantage and disadvantage cancel"),
            -1: Text("disadvantage"),
        }
        parts.append(Text("{text} ({reasons})", text=verdicts[edge], reasons=reasons))
    return Text("{parts}", parts=parts) if len(parts) > 1 else target
