"""A blow can be harder or easier to soak, as fire and sunlight are."""

from convalesce import Character, Effect, Plugin, Refused, Text, arg, extends, hookimpl
from convalesce_rules.health_ladder import Ladder


@extends("damage")
class Difficulty:
    difficulty: int | None = arg("Difficulty of the soak", default=None, minimum=2, maximum=10)

    @staticmethod
    def applies(character: Character) -> bool:
        return character.has(Ladder)


@hookimpl
def declare() -> Plugin:
    return Plugin(
        title=Text("Soak difficulty"), requires=["soak"], independent=True, gives_way=True
    )


@hookimpl
def difficulty_of_soak(blow: Effect) -> int | None:
    return blow.read(Difficulty).difficulty


@hookimpl
def adjust_blow(character: Character, blow: Effect) -> None:
    if difficulty_of_soak(blow) and character.has(Ladder) and not blow.fields.get("soak"):
        raise Refused(Text("A difficulty counts only in a soak roll."), field="difficulty")
