"""Seven health levels, three kinds of damage, and the dice that wounds take away."""

from convalesce import Plugin, Text, hookimpl
from convalesce_rules.health_ladder.ladder import (
    KINDS,
    AddLadder,
    Kind,
    Ladder,
    Options,
    SetLadder,
)
from convalesce_rules.health_ladder.marking import (
    BlowKind,
    HealKind,
    apply_blow,
    apply_healing,
    needs_healing,
    on_overflow,
    on_revive,
    unmark,
)
from convalesce_rules.health_ladder.pools import Pool, Roll
from convalesce_rules.health_ladder.view import describe
from convalesce_rules.health_ladder.willpower import SpendWillpower, next_due, restore_points

__all__ = [
    "KINDS",
    "AddLadder",
    "BlowKind",
    "HealKind",
    "Kind",
    "Ladder",
    "Options",
    "Pool",
    "Roll",
    "SetLadder",
    "SpendWillpower",
    "apply_blow",
    "apply_healing",
    "describe",
    "needs_healing",
    "next_due",
    "on_overflow",
    "on_revive",
    "restore_points",
    "unmark",
]


@hookimpl
def declare() -> Plugin:
    return Plugin(title=Text("Health ladder"), requires=["restore"], independent=True)
