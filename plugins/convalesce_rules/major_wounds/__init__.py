"""A heavy blow leaves a wound that heals by a weekly Physique roll, or leaves its mark."""

from convalesce import Plugin, Risk, Text, hookimpl
from convalesce_rules.major_wounds.healing import (
    NameInjury,
    needs_healing,
    next_due,
    on_heal,
    on_week_end,
    refuse,
)
from convalesce_rules.major_wounds.wounds import (
    AddWounds,
    DeclareWound,
    Options,
    SetWounds,
    Wounds,
    describe,
    on_health_lost,
    on_major_wound,
)

__all__ = [
    "AddWounds",
    "DeclareWound",
    "NameInjury",
    "Options",
    "SetWounds",
    "Wounds",
    "describe",
    "needs_healing",
    "next_due",
    "on_heal",
    "on_health_lost",
    "on_major_wound",
    "on_week_end",
    "refuse",
]


@hookimpl
def declare() -> Plugin:
    return Plugin(
        title=Text("Major wounds"),
        requires=["health"],
        forecast=[Risk("lasting_injury", Text("Lasting injury"))],
        independent=True,
    )
