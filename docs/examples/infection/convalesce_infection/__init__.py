"""A major wound left without medical care may fester, which gives disadvantage."""

from convalesce import Character, Plugin, Risk, Table, Text, arg, hookimpl, options
from convalesce_rules.effects import effects_of, impose, lift
from convalesce_rules.health import Care

INFECTION = "Infection"


@options
class Options:
    chance: int = arg("The chance in 100 that a wound festers in a week.", default=25, maximum=100)


@hookimpl
def declare() -> Plugin:
    return Plugin(
        requires=["health", "major_wounds", "effects"],
        forecast=[Risk("infection", INFECTION)],
        independent=True,
    )


@hookimpl
def on_week_end(table: Table, character: Character) -> None:
    is_infected = any(effect.name == INFECTION for effect in effects_of(character))
    if character.orders(Care).medical or not character.is_("major_wound"):
        lift(character, INFECTION)
    elif not is_infected:
        chance = table.options(Options).chance
        against = Text("over {chance}", chance=chance)
        if character.roll("1d100", INFECTION, against=against).total <= chance:
            character.log(
                "The wound festers.", weight="milestone", tag="infection", option="chance"
            )
            impose(table, character, INFECTION, disadvantage=True, rolls=("physique",))
