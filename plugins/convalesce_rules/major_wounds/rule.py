"""The source rule: someone with a major wound rolls Physique as each week ends.

A success gives 1d3 Health, and a critical one 2d3. The wound heals on a critical success, or
when Health passes its maximum. A critical failure leaves a lasting injury.
The advantage that care gives is in `health.care`.
"""

from convalesce import (
    WEEK,
    Character,
    Dice,
    Effect,
    Table,
    Text,
    hookimpl,
)
from convalesce_rules.health import STAT_LABELS, Health, Outcome, check, is_pointless, regain
from convalesce_rules.major_wounds.contractors import Contractor
from convalesce_rules.major_wounds.injuries import leave_lasting_injury
from convalesce_rules.major_wounds.wounds import Options, Wounds, close_wounds, open_wound

WEEKLY_ROLL = Text("Weekly roll for a major wound")


@hookimpl(tryfirst=True)  # Other rules that answer the blow may ask whether it left a wound.
def on_damage(table: Table, character: Character, blow: Effect) -> None:
    """The source does not say what makes a wound major. We take half of the maximum Health."""
    health = character.get(Health)
    if health and table.options(Options).cause == "half_maximum" and blow.amount >= health.half:
        open_wound(table, character, blow.amount)
        character.announce("on_major_wound", count=1)


@hookimpl
def on_week_end(table: Table, character: Character) -> None:
    if not has_a_roll(character) or table.options(Options).week != "campaign":
        return
    if table.now >= character[Wounds].covered_until:
        roll_for_the_week(table, character)


def has_a_roll(character: Character) -> bool:
    if not character.is_("major_wound"):
        return False
    return not is_pointless(
        character, WEEKLY_ROLL, STAT_LABELS["physique"], character[Health].physique
    )


def roll_for_the_week(table: Table, character: Character) -> None:
    health, options = character[Health], table.options(Options)
    character.update(Wounds, last_roll=table.now, rolled_on=table.now)
    if objection := character.objection("wound_recovery"):
        character.log(objection, weight="routine")
        return
    if options.week == "from_wound":
        character.log(Text("Another week since the wound."), option="week")
    stat, tags = STAT_LABELS["physique"], ("physique", "weekly", "major_wound")
    with character.looking_back(max(table.now - WEEK, character[Wounds].open[0].weeks_from)):
        outcome = check(table, character, WEEKLY_ROLL, stat, health.physique, *tags)
    if outcome is Outcome.CRITICAL_FAILURE:
        leave_lasting_injury(character)
    if not outcome.succeeded:
        return
    critical = outcome is Outcome.CRITICAL_SUCCESS
    dice = Dice(2 if critical else 1, 3)
    rolled = character.roll(dice, Text("Health regained"), outcome=lambda each: each.total)
    healing = regain(table, character, rolled)
    if not health.missing:
        character.log(Text("Nothing is left to regain."), audience="owner")
    needed = health.missing + (options.heals_at == "beyond_maximum")
    if critical or healing >= needed:
        close_wounds(character, 1, option="" if critical else "heals_at")
    elif healing == health.missing:
        character.log(Text("Health did not pass its maximum: the wound stays."), option="heals_at")


@hookimpl
def needs_healing(character: Character) -> bool:
    contractor = character.get(Contractor)
    return character.is_("major_wound") or bool(contractor and contractor.wounds)
