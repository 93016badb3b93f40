"""Health points, Physique and Body, the d100 roll, and care orders."""

from convalesce import Plugin, Text, hookimpl
from convalesce_rules.health.care import COMPARED_ORDERS, Care, modify_roll, refuse
from convalesce_rules.health.checks import Options, Outcome, check
from convalesce_rules.health.points import (
    STAT_LABELS,
    AddHealth,
    Health,
    SetHealth,
    Stat,
    apply_blow,
    apply_healing,
    describe,
    needs_healing,
    on_health_lost,
    on_revive,
    regain,
)

__all__ = [
    "STAT_LABELS",
    "AddHealth",
    "Care",
    "Health",
    "Options",
    "Outcome",
    "SetHealth",
    "Stat",
    "apply_blow",
    "apply_healing",
    "check",
    "describe",
    "modify_roll",
    "needs_healing",
    "on_health_lost",
    "on_revive",
    "refuse",
    "regain",
]


@hookimpl
def declare() -> Plugin:
    return Plugin(title=Text("Health"), forecast=COMPARED_ORDERS, independent=True)
